#include "server/core/owners.hpp"

#include <utility>

namespace marienbad::core {

void Owners::call(Call call) {
    if (call.to.kind == Address::Kind::room) {
        return changes_.call(std::move(call));
    }
    if (call.to.kind == Address::Kind::tournament) {
        return tournaments_.call(std::move(call));
    }
    visit(
        [&]<class Request>(const Request& asked) {
            using protocol::Addressee;
            if constexpr (Request::traits.to == Addressee::new_room) {
                changes_.open(call, open(asked, call.player, context_.random));
            } else if constexpr (Request::traits.to == Addressee::queue) {
                matchmaker_.handle(asked, call);
            } else if constexpr (Request::traits.to == Addressee::showcase) {
                showcase_.handle(asked, call);
            } else {
                require(false, "a call goes where its request is addressed");
            }
        },
        call.request);
}

LiveRoom* Owners::room_at(Address address) const {
    return address.kind == Address::Kind::room ? rooms_.find(address.room()) : nullptr;
}

void Owners::subscribe(Address to, const Subscription& subscription) {
    LiveRoom* live = room_at(to);
    if (to == Address::queue()) {
        matchmaker_.subscribe(subscription);
    } else if (to.kind == Address::Kind::tournament) {
        tournaments_.subscribe(to, subscription);
    } else if (live != nullptr && live->room->bans(subscription.player)) {
        context_.listener->publish(rooms_.expel(*live, subscription.connection));
    } else if (live != nullptr) {
        rooms_.enter(*live, subscription);
    }
}

void Owners::unsubscribe(Address from, ConnectionId connection) {
    if (from == Address::queue()) {
        matchmaker_.unsubscribe(connection);
    } else if (from.kind == Address::Kind::tournament) {
        tournaments_.unsubscribe(from, connection);
    } else if (LiveRoom* live = room_at(from)) {
        rooms_.leave(*live, connection);
    } else {
        showcase_.unsubscribe(from, connection);
    }
}

void Owners::repeat(Address address) {
    if (address == Address::queue()) {
        matchmaker_.repeat();
    } else if (address.kind == Address::Kind::tournament) {
        tournaments_.repeat(address);
    } else if (const LiveRoom* live = room_at(address)) {
        rooms_.repeat(*live);
    }
}

void Owners::excuse(Address address, PlayerId player) {
    if (LiveRoom* live = room_at(address)) {
        rooms_.excuse(*live, player);
    }
}

void Owners::update(const Credentials& credentials) {
    rooms_.rename(credentials.player);
    if (in_force(credentials.sanctions, SanctionKind::ban, context_.now.wall) != nullptr) {
        rooms_.banish(credentials.player.id);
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
    showcase_.advance();
    house_.advance();
    tournaments_.advance();
}

}  // namespace marienbad::core
