#include "server/app/web_push.hpp"

#include "protocol/json_writer.hpp"
#include "server/push/endpoints.hpp"
#include "server/store/push.hpp"

namespace marienbad::app {

WebPush::WebPush(const Options& options, core::Context& context, Backend& backend, Metrics& metrics,
                 const store::Worker::Post& post)
    : options_(options),
      context_(context),
      metrics_(metrics),
      key_(push::Key::load(backend.server_key("vapid", push::Key::generate().save()))),
      sender_({key_, options.core.public_url, options.push_ca_file},
              [this, post](push::Sender::Outcome outcome, const std::string& endpoint, const std::string& why) {
                  post([this, outcome, endpoint, why] { note(outcome, endpoint, why); });
              }) {
    context.notifier.service = this;
}

std::variant<push::Recipient, protocol::Error> WebPush::recipient_of(
    const store::row::PushSubscription& subscription) const {
    const auto origin = push::origin_of(subscription.endpoint);
    if (!origin) {
        return protocol::refusal("push_endpoint_malformed");
    }
    if (!push::is_allowed(*origin, options_.push_origins)) {
        return protocol::refusal("push_host_unknown");
    }
    const auto key = push::Key::from(push::from_base64url(subscription.p256dh).value_or(push::Bytes{}));
    if (!key) {
        return protocol::refusal("push_key_malformed");
    }
    const auto auth = push::from_base64url(subscription.auth);
    if (!auth || auth->size() != push::Recipient::auth_bytes) {
        return protocol::refusal("push_secret_malformed");
    }
    return push::Recipient{*key, *auth};
}

std::optional<protocol::Error> WebPush::check(const store::row::PushSubscription& subscription) const {
    const auto found = recipient_of(subscription);
    return core::is<protocol::Error>(found) ? std::optional{get<protocol::Error>(found)} : std::nullopt;
}

/// The subscription is checked again, because the operator may have changed the hosts since it was stored.
void WebPush::send(const store::row::PushSubscription& to, const protocol::Notification& notification) {
    constexpr std::chrono::days lifetime{1};
    const auto found = recipient_of(to);
    if (const auto* recipient = get_if<push::Recipient>(&found)) {
        const std::string& topic = notification.room.empty() ? notification.tournament : notification.room;
        sender_.send({to.endpoint, *recipient, topic, protocol::to_json(notification), lifetime});
    }
}

/// The log names only the push service, since whoever knows an endpoint can tell its device apart.
void WebPush::note(push::Sender::Outcome outcome, const std::string& endpoint, const std::string& why) {
    metrics_.count_push(protocol::name_of(outcome));
    if (outcome == push::Sender::Outcome::gone) {
        context_.tasks.start(context_.journal.commit({store::deferred(store::remove_dead_subscription, endpoint)}));
    } else if (outcome != push::Sender::Outcome::sent) {
        quiet_log_.warn("push", "a notification to " + push::origin_of(endpoint).value_or("") + " was not sent: " + why,
                        context_.now.instant);
    }
}

}  // namespace marienbad::app
