#pragma once

#include "protocol/messages.hpp"
#include "server/model/chat_message.hpp"
#include "server/model/history.hpp"
#include "server/model/live_room.hpp"
#include "server/model/settings.hpp"

namespace marienbad::model::view {

[[nodiscard]] constexpr int seat(Seat seat) {
    return static_cast<int>(seat);
}
[[nodiscard]] constexpr std::optional<int> seat(std::optional<Seat> taken) {
    return taken ? std::optional{seat(*taken)} : std::nullopt;
}
/// Zero if `then` has passed.
[[nodiscard]] std::int64_t millis_until(Instant then, Instant now);

/// The seat that is ahead, if one is.
[[nodiscard]] std::optional<int> leader(const PerSeat<int>& score);
[[nodiscard]] protocol::Person person(const Player& player);
[[nodiscard]] protocol::ChatEntry chat_entry(const ChatMessage& message);
/// Like `chat_entry`, with the name that the speaker has in this room.
[[nodiscard]] protocol::ChatEntry chat_entry_in(const Room& room, ChatMessage message);
[[nodiscard]] std::optional<protocol::Player> occupant(const Room& room, Seat seat);
[[nodiscard]] protocol::Players players(const Room& room);
[[nodiscard]] protocol::Rules rules(const game::Rules& rules);
[[nodiscard]] protocol::Result result(const Result& result);
[[nodiscard]] std::optional<protocol::MissedDeadline> missed(const Room& room);
[[nodiscard]] protocol::RatedPlayer rated_player(const PlayerStats& record);
[[nodiscard]] protocol::RoomSummary summary(const Room& room);
[[nodiscard]] protocol::RoomSummary summary_with_board(const LiveRoom& live, std::string cursor);
[[nodiscard]] std::vector<protocol::PlayedMove> moves(const Room& room);
[[nodiscard]] protocol::OwnRoom own_room(const Room& room, PlayerId player);
[[nodiscard]] std::optional<protocol::MatchResult> match_result(const PastGame& game);

[[nodiscard]] protocol::State state(const LiveRoom& live, const Periods& periods, Instant now);
[[nodiscard]] protocol::Joined joined(const Room& room, PlayerId player);
[[nodiscard]] protocol::Presence presence(const LiveRoom& live, const Settings& settings, Instant now);
[[nodiscard]] std::optional<protocol::Clock> clock(const LiveRoom& live, Instant now);
/// The number of people who are present in the room and have no seat.
[[nodiscard]] int spectators(const LiveRoom& live);

}  // namespace marienbad::model::view
