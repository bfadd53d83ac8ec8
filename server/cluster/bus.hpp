#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/store/worker.hpp"

namespace marienbad::cluster {

/// Core NATS. It keeps the order of what one node sends to another, and may drop any of it: while it reconnects,
/// or when the receiver is slow. Links notices that.
class Bus {
public:
    using Receiver = std::function<void(std::string_view payload)>;

    /// No message is larger than this, and the NATS server must allow it.
    static constexpr std::size_t max_payload = std::size_t{256} * 1024;

    /// Connects, or throws std::runtime_error. After that it reconnects for ever. `receiver` runs through `post`.
    Bus(const std::string& urls, store::Worker::Post post, Receiver receiver);

    /// Receives what is published to `subject`, and no longer to the one before.
    void listen(const std::string& subject);
    /// Drops the message while there is no connection, so that nothing stale is delivered after an outage.
    void publish(const std::string& subject, std::string_view payload);
    [[nodiscard]] bool connected() const;

private:
    struct Impl;
    struct Close {
        void operator()(Impl* impl) const;
    };
    std::unique_ptr<Impl, Close> impl_;
};

}  // namespace marienbad::cluster
