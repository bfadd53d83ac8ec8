#include "server/core/lobby/survey.hpp"

#include <algorithm>

#include "server/core/refusals.hpp"

namespace marienbad::core {
namespace {

namespace request = protocol::request;

protocol::Message part(const request::List& asked, const Knowledge& here) {
    return here.rooms.page(asked);
}

void merge(const request::List& /*asked*/, protocol::Rooms& whole, const protocol::Rooms& more) {
    auto& [rooms, next] = whole;
    rooms.insert(rooms.end(), more.rooms.begin(), more.rooms.end());
    std::ranges::sort(rooms, std::greater{}, &protocol::RoomSummary::cursor);
    const auto repeats = std::ranges::unique(rooms, {}, &protocol::RoomSummary::cursor);  // One is changing hands.
    rooms.erase(repeats.begin(), repeats.end());
    if (!rooms.empty() && (next || more.next || rooms.size() > protocol::page_size)) {
        rooms.resize(std::min(rooms.size(), protocol::page_size));
        next = rooms.back().cursor;
    }
}

protocol::Message part(const request::Player& asked, const Knowledge& here) {
    const auto id = parse_player_id(asked.player);
    if (!id) {
        return refusal::no_such_player("player");
    }
    return protocol::PlayerCard{.online = !here.subscribers.members(Address::of(*id)).empty()};
}

void merge(const request::Player& /*asked*/, protocol::PlayerCard& whole, const protocol::PlayerCard& more) {
    whole.online = whole.online || more.online;
}

}  // namespace

protocol::Message own_part(const protocol::Request& question, const Knowledge& here) {
    return std::visit(
        [&]<class Request>(const Request& asked) -> protocol::Message {
            if constexpr (Request::traits.to == protocol::Addressee::everywhere) {
                return part(asked, here);
            } else {
                return refusal::unavailable();  // Only another version of the server could ask this.
            }
        },
        question);
}

void merge_part(const protocol::Request& question, protocol::Message& whole, const protocol::Message& part) {
    std::visit(
        [&]<class Request>(const Request& asked) {
            if constexpr (Request::traits.to == protocol::Addressee::everywhere) {
                if (const auto* more = std::get_if<typename Request::Reply>(&part)) {
                    merge(asked, std::get<typename Request::Reply>(whole), *more);
                }
            }
        },
        question);
}

}  // namespace marienbad::core
