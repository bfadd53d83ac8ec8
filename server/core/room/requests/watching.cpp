// The spectators' requests: use the waiting list, list who is in the room, and evaluate the position.

#include "server/core/room/requests/referee.hpp"
#include "server/model/analysis.hpp"
#include "server/model/views.hpp"
#include "server/store/players.hpp"

namespace marienbad::core {

Outcome handle(const protocol::request::JoinWaitingList& /*asked*/, const RoomContext& here) {
    const PlayerId player = here.call.player.id;
    const std::string code = here.room.code.str();
    if (!here.room.is_bots_table()) {
        return {refusal("no_waiting_list")};
    }
    if (const auto position = here.room.position_of(player)) {
        return {protocol::WaitingPosition{code, position}};
    }
    if (here.room.seat_of(player) && here.room.status == Status::playing) {
        return {refusal("already_seated")};
    }
    if (here.room.waiting_list().size() >= Table::max_waiting) {
        return {refusal("waiting_list_full")};
    }
    if (auto error = here.room.host == player || here.room.seat_of(player)
                         ? std::nullopt
                         : here.directory.check_quota(player, here.settings.limits)) {
        return {std::move(*error)};
    }
    const auto index = here.settings.limits.enforced ? here.live.waiting.place_for(here.call.options.ip_hash)
                                                     : here.room.waiting_list().size();
    if (!index) {
        return {refusal("too_many_waiting_from_address")};
    }
    Room next = here.room;
    if (next.seat_of(player)) {
        next.vacate(Seat::first);
    }
    std::vector<PlayerId>& list = get<Table>(next.format).waiting_list;
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(*index), player);
    protocol::WaitingPosition place{code, next.position_of(player)};
    return {std::move(place), std::move(next)};
}

Outcome handle(const protocol::request::LeaveWaitingList& /*asked*/, const RoomContext& here) {
    if (!here.room.position_of(here.call.player.id)) {
        return {};
    }
    Room next = here.room;
    next.leave_waiting_list(here.call.player.id);
    return {.next = std::move(next)};
}

Outcome handle(const protocol::request::Who& asked, const RoomContext& here) {
    const auto after = asked.after ? parse_player_id(*asked.after) : PlayerId{};
    if (!after) {
        return {refusal("bad_cursor")};
    }
    auto ids = here.live.presence.list_present(*after, protocol::page_size + 1);
    protocol::Visitors page{.room = here.room.code.str(),
                            .total = static_cast<int>(here.live.presence.people_present())};
    if (ids.size() > protocol::page_size) {
        ids.pop_back();
        page.next = to_string(ids.back());
    }
    return {.look_up = [page, ids, room = here.live.room](Database& database) -> protocol::Message {
        protocol::Visitors named = page;
        for (const PlayerId id : ids) {
            if (const auto stats = store::player_stats(database, id)) {
                named.people.push_back({view::person(room->as_named_here(stats->player)), view::seat(room->seat_of(id)),
                                        room->position_of(id).value_or(0)});
            }
        }
        return named;
    }};
}

Outcome handle(const protocol::request::Evaluate& /*asked*/, const RoomContext& here) {
    if (here.room.status == Status::waiting) {
        return {here.room.not_playing()};
    }
    if (here.room.format->is_match() && !here.room.is_over()) {
        return {refusal("no_evaluation_in_match")};
    }
    if (here.room.seat_of(here.call.player.id) && !here.room.result) {
        return {refusal("no_evaluation_for_players")};
    }
    return {evaluate(here.room)};
}

}  // namespace marienbad::core
