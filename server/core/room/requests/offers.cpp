// Rematches, take-backs and challenges: one player offers, and the other agrees or declines. A challenge is made by
// `create` and accepted by `join`.

#include "server/core/room/notices.hpp"
#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {
namespace {

/// A limit on a player's offers that were not accepted, so that offers cannot be used to pester the opponent.
constexpr int most_unmet_offers = 3;

/// Accepts the opponent's offer if there is one, and otherwise makes an offer. A bot always accepts. `fulfil` applies
/// the offer to the room, and is given the seat that made it.
Outcome offer_or_agree(const RoomContext& here, Seat seat, auto fulfil) {
    if (here.room.offer == seat) {
        return {};
    }
    Room next = here.room;
    if (next.offer && !here.live.is_missed(other(seat))) {
        fulfil(next, other(seat));
    } else if (next.status == Status::playing && !next.has_moved(seat)) {
        return {refusal("nothing_to_take_back")};
    } else if (next.bot(other(seat)) != nullptr) {
        fulfil(next, seat);
    } else if (next.offers_unmet[seat] >= most_unmet_offers) {
        return {refusal("too_many_offers")};
    } else {
        next.offer = seat;
    }
    return {.next = std::move(next)};
}

}  // namespace

Outcome handle(const protocol::request::Rematch& /*asked*/, const RoomContext& here, Seat seat) {
    if (auto error = here.room.why_no_rematch()) {
        return {std::move(*error)};
    }
    return offer_or_agree(here, seat, [](Room& next, Seat /*asker*/) { next.start_next_game(); });
}

Outcome handle(const protocol::request::Takeback& /*asked*/, const RoomContext& here, Seat seat) {
    if (here.room.status != Status::playing) {
        return {here.room.not_playing()};
    }
    if (auto error = here.room.format->why_no_takeback()) {
        return {std::move(*error)};
    }
    return offer_or_agree(here, seat,
                          [&](Room& next, Seat asker) { next.take_back(asker, here.live.spent(here.now)); });
}

Outcome handle(const protocol::request::Decline& /*asked*/, const RoomContext& here) {
    const Player& player = here.call.player;
    const auto seat = here.room.seat_of(player.id);
    if (!seat && here.room.invited != player.id) {
        return {refusal("nothing_offered")};
    }
    if (!here.room.offer) {
        return {};  // The offer has lapsed, or was already declined.
    }
    Outcome outcome{.next = seat ? protocol::CloseReason::host_left : protocol::CloseReason::declined};
    if (!here.room.invited) {
        outcome.next.emplace<Room>(here.room).drop_offer();
    }
    if (seat != here.room.offer) {
        outcome.effects.emplace_back(effect::Publish{notice::declined(here.room, player)});
    }
    return outcome;
}

}  // namespace marienbad::core
