#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/store/records.hpp"

namespace marienbad::cluster {

using store::Epoch;

/// Carries messages between nodes. It keeps the order of what one node sends to another, and may drop any of it:
/// while it reconnects, or when the receiver is slow. Links notices that.
class Transport {
public:
    using Receiver = std::function<void(std::string_view payload)>;

    /// No message is larger than this.
    static constexpr std::size_t max_payload = std::size_t{256} * 1024;

    virtual ~Transport() = default;
    /// Receives what is sent to `self`, and no longer what is sent to the name before.
    virtual void listen(Epoch self, Receiver receiver) = 0;
    /// Drops the message while there is no connection, so that nothing stale is delivered after an outage.
    virtual void send(Epoch to, std::string_view payload) = 0;
    [[nodiscard]] virtual bool connected() const = 0;
};

}  // namespace marienbad::cluster
