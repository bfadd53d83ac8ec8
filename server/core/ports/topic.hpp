#pragma once

#include <compare>
#include <optional>

#include "protocol/requests.hpp"
#include "server/model/basics.hpp"

namespace marienbad::core {

/// Something that connections call, subscribe to and get events from.
struct Topic {
    /// These values are sent between nodes, so they must not change.
    enum class Kind : std::uint8_t {
        room = 0,
        queue = 1,
        player = 2,
        new_room = 4,
        lobby = 5,
        tv = 6,
        programs = 7,
        tournament = 8,
        everyone = 9
    };

    Kind kind = Kind::room;
    std::uint64_t id = 0;

    [[nodiscard]] static Topic of(RoomCode room) { return {Kind::room, room.bits}; }
    [[nodiscard]] static Topic of(PlayerId player) { return {Kind::player, static_cast<std::uint64_t>(player)}; }
    [[nodiscard]] static Topic queue() { return {Kind::queue}; }

    [[nodiscard]] static Topic of_tournament(RoomCode code) { return {Kind::tournament, code.bits}; }

    [[nodiscard]] bool belongs_to_leader() const { return kind == Kind::queue || kind == Kind::tournament; }
    [[nodiscard]] RoomCode room() const {
        require(kind == Kind::room, "only a room's topic has a code");
        return {id};
    }
    auto operator<=>(const Topic&) const = default;
};

/// The topic that a request is for. Empty if it has none, or if its room or tournament code is malformed.
[[nodiscard]] inline std::optional<Topic> topic_of(const protocol::Request& request) {
    return visit(
        []<class Request>(const Request& asked) -> std::optional<Topic> {
            using protocol::Destination;
            constexpr protocol::Traits traits = Request::traits;
            if constexpr (traits.names == protocol::Code::room) {
                const auto code = RoomCode::parse(asked.room);
                return code ? std::optional{Topic::of(*code)} : std::nullopt;
            } else if constexpr (traits.names == protocol::Code::tournament) {
                const auto code = RoomCode::parse(asked.tournament);
                return code ? std::optional{Topic::of_tournament(*code)} : std::nullopt;
            }
            switch (traits.to) {
                case Destination::queue:
                    return Topic::queue();
                case Destination::new_tournament:
                    return Topic::of_tournament({});
                case Destination::lobby_feed:
                    return Topic{std::same_as<Request, protocol::request::Tv> ? Topic::Kind::tv : Topic::Kind::lobby};
                case Destination::new_room:
                    return Topic{Topic::Kind::new_room};
                default:
                    return std::nullopt;
            }
        },
        request);
}

}  // namespace marienbad::core

template <>
struct std::hash<marienbad::core::Topic> {
    std::size_t operator()(marienbad::core::Topic topic) const noexcept {
        return topic.id << 4U | static_cast<std::uint64_t>(topic.kind);
    }
};
