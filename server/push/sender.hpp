#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

#include "server/push/outbox.hpp"

namespace marienbad::push {

/// Encrypts messages and posts them to their push services (RFC 8030), on a thread of its own.
class Sender {
public:
    enum class Outcome : std::uint8_t {
        sent,
        failed,   ///< It is tried again, unless the push service has refused it for good.
        gone,     ///< The subscription no longer exists.
        dropped,  ///< Too many messages are waiting.
    };
    /// Is called on either thread. `why` explains a failure.
    using Report = std::function<void(Outcome outcome, const std::string& endpoint, const std::string& why)>;

    struct Options {
        Key key;
        std::string contact;
        std::string ca_file;  ///< If empty, the system's authorities are trusted.
    };

    Sender(Options options, Report report);
    /// Drops whatever has not been sent.
    ~Sender();
    Sender(const Sender&) = delete;
    Sender& operator=(const Sender&) = delete;

    /// Never waits for the network. The caller must have checked the message's endpoint.
    void send(Message message);

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

constexpr auto names_of(Sender::Outcome /*tag*/) {
    return std::array{"sent", "failed", "gone", "dropped"};
}

}  // namespace marienbad::push
