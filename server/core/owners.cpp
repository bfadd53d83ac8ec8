#include "server/core/owners.hpp"

#include <utility>

namespace marienbad::core {

void Owners::call(Call call) {
    if (call.to.kind == Topic::Kind::room) {
        return changes_.call(std::move(call));
    }
    if (call.to.kind == Topic::Kind::tournament) {
        return tournaments_.call(std::move(call));
    }
    visit(
        [&]<class Request>(const Request& asked) {
            using protocol::Destination;
            if constexpr (Request::traits.to == Destination::new_room) {
                changes_.open(call, open(asked, call.player, context_.random));
            } else if constexpr (Request::traits.to == Destination::queue) {
                matchmaker_.handle(asked, call);
            } else if constexpr (Request::traits.to == Destination::lobby_feed) {
                lobby_feed_.handle(asked, call);
            } else {
                require(false, "a call goes where its request is addressed");
            }
        },
        call.request);
}

LiveRoom* Owners::room_at(Topic topic) const {
    return topic.kind == Topic::Kind::room ? rooms_.find(topic.room()) : nullptr;
}

void Owners::subscribe(Topic to, const Subscription& subscription) {
    LiveRoom* live = room_at(to);
    if (to == Topic::queue()) {
        matchmaker_.subscribe(subscription);
    } else if (to.kind == Topic::Kind::tournament) {
        tournaments_.subscribe(to, subscription);
    } else if (live != nullptr && live->room->bans(subscription.player)) {
        context_.listener->publish(rooms_.expel(*live, subscription.connection));
    } else if (live != nullptr) {
        rooms_.enter(*live, subscription);
    }
}

void Owners::unsubscribe(Topic from, ConnectionId connection) {
    if (from == Topic::queue()) {
        matchmaker_.unsubscribe(connection);
    } else if (from.kind == Topic::Kind::tournament) {
        tournaments_.unsubscribe(from, connection);
    } else if (LiveRoom* live = room_at(from)) {
        rooms_.leave(*live, connection);
    } else {
        lobby_feed_.unsubscribe(from, connection);
    }
}

void Owners::repeat(Topic topic) {
    if (topic == Topic::queue()) {
        matchmaker_.repeat();
    } else if (topic.kind == Topic::Kind::tournament) {
        tournaments_.repeat(topic);
    } else if (const LiveRoom* live = room_at(topic)) {
        rooms_.repeat(*live);
    }
}

void Owners::excuse(Topic topic, PlayerId player) {
    if (LiveRoom* live = room_at(topic)) {
        rooms_.excuse(*live, player);
    }
}

void Owners::update(const Credentials& credentials) {
    rooms_.rename(credentials.player);
    if (in_force(credentials.sanctions, SanctionKind::ban, context_.now.wall) != nullptr) {
        rooms_.apply_ban(credentials.player.id);
    }
    chats_.rename(credentials.player);
    matchmaker_.update(credentials);
    tournaments_.rename(credentials.player);
}

void Owners::clear() {
    rooms_.clear();
    chats_.clear();
    matchmaker_.clear();
    tournaments_.clear();
}

void Owners::advance() {
    changes_.advance();
    rooms_.send_presence();
    matchmaker_.advance();
    lobby_feed_.advance();
    house_tables_.advance();
    tournaments_.advance();
}

}  // namespace marienbad::core
