#include "server/core/room/referee.hpp"

#include <algorithm>

#include "server/core/query/analysis.hpp"
#include "server/core/refusals.hpp"

namespace marienbad::core {
namespace {

namespace request = protocol::request;
using protocol::Error;
using protocol::ErrorCode;
using protocol::Ok;

constexpr std::size_t max_banned = 200;

class Referee {
public:
    Referee(const LiveRoom& live, const Call& call, const Settings& settings, game::Random& random, Instant now)
        : live_(live), room_(*live.room), call_(call), settings_(settings), random_(random), now_(now) {}

    template <class Request>
    Verdict operator()(const Request& asked) const {
        if constexpr (requires { enter(asked); }) {
            return enter(asked);
        } else if (!live_.presence.has(call_.connection)) {
            return Error{ErrorCode::not_seated, "This connection is not in that room. Join or watch it first."};
        } else if constexpr (requires { play(asked, Seat{}); }) {
            const auto seat = room_.seat_of(call_.player.id);
            return seat ? play(asked, *seat)
                        : Error{ErrorCode::not_seated, "You are watching. Only players can do that."};
        } else {
            return attend(asked);
        }
    }

private:
    // Requests from outside the room.

    [[nodiscard]] Verdict enter(const request::Join& /*asked*/) const {
        if (room_.seat_of(call_.player.id)) {
            return Ok{};
        }
        Room next = room_;
        if (room_.is_bot_table() && room_.status == Status::finished && live_.is_away(Seat::first)) {
            next.vacate(Seat::first);
        }
        const Seat seat = next.is_free(Seat::first) ? Seat::first : Seat::second;
        if (!next.is_free(seat)) {
            return Error{ErrorCode::room_full, "Both seats are taken. You can watch instead."};
        }
        if (is_banned()) {
            return banned();
        }
        next.sit(seat, call_.player, random_);
        return next;
    }

    [[nodiscard]] Verdict enter(const request::Watch& /*asked*/) const {
        if (is_banned()) {
            return banned();
        }
        const bool belongs = room_.seat_of(call_.player.id) || live_.presence.has(call_.connection);
        if (!belongs && live_.presence.connections() - seated_connections() >= settings_.limits.spectators_per_room) {
            return Error{ErrorCode::limit_reached, "This room has as many spectators as it can hold. Try again later."};
        }
        return Ok{};
    }

    // Requests from anyone in the room.

    [[nodiscard]] Verdict attend(const request::Leave& /*asked*/) const {
        if (room_.status == Status::waiting && room_.host == call_.player.id) {
            return protocol::CloseReason::host_left;
        }
        const auto seat = room_.seat_of(call_.player.id);
        const bool gives_up_seat =
            room_.status == Status::waiting || (room_.status == Status::finished && room_.is_bot_table());
        if (seat && gives_up_seat && live_.presence.connections_of(call_.player.id) == 1) {
            Room next = room_;
            next.vacate(*seat);
            return next;
        }
        return Ok{};
    }

    [[nodiscard]] Verdict attend(const request::Say& /*asked*/) const {
        return settings_.chat ? Verdict{Ok{}} : Error{ErrorCode::not_allowed, "Chat is turned off on this server."};
    }

    [[nodiscard]] Verdict attend(const request::Remove& asked) const {
        const auto target = parse_player_id(asked.player);
        if (!target) {
            return Error{ErrorCode::bad_request, R"(The field "player" must be the id of a person.)", "player"};
        }
        if (room_.host != call_.player.id || room_.host == target) {
            return Error{ErrorCode::not_allowed, "Only the host can remove someone, and not themselves."};
        }
        const auto seat = room_.seat_of(*target);
        if (seat && room_.status == Status::playing) {
            return Error{ErrorCode::not_allowed,
                         "A player cannot be removed during a game. Finish or resign it first."};
        }
        if (std::ranges::count(room_.banned, *target) > 0) {
            return Ok{};
        }
        if (room_.banned.size() >= max_banned) {
            return Error{ErrorCode::limit_reached, "Too many people have been removed from this room. Host a new one."};
        }
        Room next = room_;
        next.banned.push_back(*target);
        if (seat) {
            next.vacate(*seat);
        }
        return next;
    }

    /// For requests that need only be in the room, such as `mute`.
    [[nodiscard]] static Verdict attend(const auto& /*asked*/) { return Ok{}; }

    // Requests from a player.

    [[nodiscard]] Verdict play(const request::Move& move, Seat seat) const {
        if (move.ply && (move.game != room_.game || *move.ply != std::ssize(room_.moves))) {
            return is_repeat(move, seat)
                       ? Verdict{Ok{}}
                       : Error{ErrorCode::stale_move, "The board has changed since. Look again, then move."};
        }
        if (const auto error = check_turn(seat)) {
            return *error;
        }
        if (const auto why = game::why_illegal(room_.rules, room_.board, move.row, move.take)) {
            return refusal::illegal_move(room_, move, *why);
        }
        Room next = room_;
        next.play({static_cast<std::uint8_t>(move.row), static_cast<std::uint8_t>(move.take)}, live_.spent(now_));
        return next;
    }

    [[nodiscard]] Verdict play(const request::Resign& /*asked*/, Seat seat) const {
        return room_.status == Status::playing ? won_by(other(seat), EndReason::resigned) : refusal::not_playing(room_);
    }

    [[nodiscard]] Verdict play(const request::Claim& /*asked*/, Seat seat) const {
        if (room_.status != Status::playing) {
            return refusal::not_playing(room_);
        }
        if (!live_.is_away(other(seat))) {
            return Error{ErrorCode::too_early,
                         "Your opponent is here. You can claim only once they have been gone a while."};
        }
        const auto wait = std::chrono::ceil<std::chrono::seconds>(live_.away_since[other(seat)] +
                                                                  settings_.periods.claim_after - now_);
        if (wait.count() > 0) {
            return Error{ErrorCode::too_early, "Your opponent may yet come back. You can claim the win in " +
                                                   std::to_string(wait.count()) + " s."};
        }
        return won_by(seat, EndReason::abandoned);
    }

    [[nodiscard]] Verdict play(const request::Rematch& /*asked*/, Seat seat) const {
        if (room_.status != Status::finished) {
            return Error{ErrorCode::too_early, "Ask for a rematch once the game is over."};
        }
        if (room_.rated) {
            return Error{ErrorCode::not_allowed, "A rated match is two games, and no more. Queue again for another."};
        }
        if (room_.rematch[seat]) {
            return Ok{};
        }
        Room next = room_;
        next.rematch[seat] = true;
        if (next.rematch[other(seat)] || next.bot(other(seat)) != nullptr) {
            next.start_next_game();
        }
        return next;
    }

    [[nodiscard]] Verdict play(const request::Hint& /*asked*/, Seat seat) const {
        if (const auto error = check_turn(seat)) {
            return *error;
        }
        if (room_.bot(other(seat)) == nullptr) {
            return Error{ErrorCode::not_allowed, "Hints are only for games against a bot."};
        }
        return advise(room_, live_.hints_given);
    }

    [[nodiscard]] std::optional<Error> check_turn(Seat seat) const {
        if (room_.status != Status::playing) {
            return refusal::not_playing(room_);
        }
        if (room_.turn() != seat) {
            return Error{ErrorCode::not_your_turn, "It is not your turn. Wait for your opponent's move."};
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_repeat(const request::Move& move, Seat seat) const {
        const auto ply = static_cast<std::size_t>(move.ply.value_or(-1));
        return move.game == room_.game && ply < room_.moves.size() && room_.mover_of(ply) == seat &&
               room_.moves[ply].row == move.row && room_.moves[ply].take == move.take;
    }

    [[nodiscard]] Verdict won_by(Seat winner, EndReason reason) const {
        Room next = room_;
        next.finish({winner, reason}, live_.spent(now_));
        return next;
    }

    [[nodiscard]] std::size_t seated_connections() const {
        std::size_t count = 0;
        for (const Seat seat : game::both_seats) {
            count += room_.person(seat) != nullptr ? live_.presence.connections_of(room_.person(seat)->id) : 0;
        }
        return count;
    }

    [[nodiscard]] bool is_banned() const { return std::ranges::count(room_.banned, call_.player.id) > 0; }
    static Error banned() { return {ErrorCode::not_allowed, "The host has removed you from this room. Find another."}; }

    const LiveRoom& live_;
    const Room& room_;
    const Call& call_;
    const Settings& settings_;
    game::Random& random_;
    Instant now_;
};

}  // namespace

Verdict judge(const LiveRoom& live, const Call& call, const Settings& settings, game::Random& random, Instant now) {
    return std::visit(Referee(live, call, settings, random, now), call.request);
}

}  // namespace marienbad::core
