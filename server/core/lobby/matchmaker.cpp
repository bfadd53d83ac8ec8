#include "server/core/lobby/matchmaker.hpp"

#include <algorithm>

#include "server/core/refusals.hpp"
#include "server/core/room/room_setup.hpp"

namespace marienbad::core {

void Matchmaker::seek(Seeker seeker, bool asked) {
    if (const auto error = asked ? rooms_.check_quota(seeker.player.id, true) : std::nullopt) {
        return listener_.answer(seeker.connection, *error);
    }
    if (!being_paired_.contains(seeker.connection)) {
        withdraw(seeker.connection);
        const auto match = std::ranges::find_if(waiting_, [&](const Seeker& other) {
            return other.rated == seeker.rated && other.player.id != seeker.player.id;
        });
        if (match != waiting_.end()) {
            Seeker earlier = std::move(*match);
            waiting_.erase(match);
            return pair(std::move(earlier), std::move(seeker), asked);
        }
        waiting_.push_back(seeker);
    }
    if (asked) {
        listener_.answer(seeker.connection, protocol::Ok{});
    }
}

void Matchmaker::pair(Seeker earlier, Seeker later, bool asked) {
    being_paired_.insert({earlier.connection, later.connection});
    Room room = matched_room({{earlier.player, later.player}}, later.rated, context_.random);
    // The later request is answered only now, so that it can be told if the room could not be stored.
    rooms_.open(std::move(room), [this, earlier = std::move(earlier), later = std::move(later),
                                  asked](std::optional<RoomCode> code) {
        if (asked) {
            listener_.answer(later.connection, code ? protocol::Message{protocol::Ok{}} : refusal::unavailable());
        }
        for (const Seeker* seeker : {&earlier, &later}) {
            const bool still_waits = being_paired_.erase(seeker->connection) > 0;
            if (code) {
                listener_.paired(seeker->connection, *code);
            } else if (still_waits && (seeker == &earlier || !asked)) {
                waiting_.push_back(*seeker);
            }
        }
    });
}

void Matchmaker::withdraw(ConnectionId connection) {
    std::erase_if(waiting_, [&](const Seeker& seeker) { return seeker.connection == connection; });
    being_paired_.erase(connection);
}

}  // namespace marienbad::core
