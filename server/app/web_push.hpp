#pragma once

#include "server/app/backend.hpp"
#include "server/app/logging.hpp"
#include "server/app/metrics.hpp"
#include "server/core/ports/context.hpp"
#include "server/push/sender.hpp"

namespace marienbad::app {

/// Connects the core's notifications to the push::Sender, and deletes the subscriptions that turn out to be dead.
class WebPush final : public core::PushService {
public:
    /// Installs itself in the context. Call this before `Backend::start`, because it may store the server's key.
    WebPush(const Options& options, core::Context& context, Backend& backend, Metrics& metrics,
            const store::Worker::Post& post);

    [[nodiscard]] std::string public_key() const override { return public_key_; }
    [[nodiscard]] std::optional<protocol::Error> check(const store::row::PushSubscription& subscription) const override;
    void send(const store::row::PushSubscription& to, const protocol::Notification& notification) override;

private:
    [[nodiscard]] std::variant<push::Recipient, protocol::Error> recipient_of(
        const store::row::PushSubscription& subscription) const;
    void note(push::Sender::Outcome outcome, const std::string& endpoint, const std::string& why);

    const Options& options_;
    core::Context& context_;
    Metrics& metrics_;
    QuietLog quiet_log_;
    push::Key key_;
    std::string public_key_ = push::to_base64url(key_.point());
    push::Sender sender_;
};

}  // namespace marienbad::app
