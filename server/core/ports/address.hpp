#pragma once

#include <compare>
#include <optional>

#include "protocol/requests.hpp"
#include "server/core/basics.hpp"

namespace marienbad::core {

/// Something that connections call, subscribe to and get events from.
struct Address {
    /// The numbers travel between nodes.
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

    [[nodiscard]] static Address of(RoomCode room) { return {Kind::room, room.bits}; }
    [[nodiscard]] static Address of(PlayerId player) { return {Kind::player, static_cast<std::uint64_t>(player)}; }
    [[nodiscard]] static Address queue() { return {Kind::queue}; }

    [[nodiscard]] static Address of_tournament(RoomCode code) { return {Kind::tournament, code.bits}; }

    /// In a cluster it belongs to the eldest node.
    [[nodiscard]] bool is_central() const { return kind == Kind::queue || kind == Kind::tournament; }
    [[nodiscard]] RoomCode room() const {
        require(kind == Kind::room, "only a room's address has a code");
        return {id};
    }
    auto operator<=>(const Address&) const = default;
};

/// Where a request goes. Empty if its own session serves it, or if what it names could not be a code.
[[nodiscard]] inline std::optional<Address> address_of(const protocol::Request& request) {
    return visit(
        []<class Request>(const Request& asked) -> std::optional<Address> {
            using protocol::Addressee;
            constexpr Addressee to = Request::traits.to;
            if constexpr (to == Addressee::room) {
                const auto code = RoomCode::parse(asked.room);
                return code ? std::optional{Address::of(*code)} : std::nullopt;
            } else if constexpr (to == Addressee::queue) {
                return Address::queue();
            } else if constexpr (requires { asked.tournament; }) {
                const auto code = RoomCode::parse(asked.tournament);
                return code ? std::optional{Address::of_tournament(*code)} : std::nullopt;
            } else if constexpr (to == Addressee::tournament) {
                return Address::of_tournament({});
            } else if constexpr (to == Addressee::showcase) {
                return Address{std::same_as<Request, protocol::request::Tv> ? Address::Kind::tv : Address::Kind::lobby};
            } else if constexpr (to == Addressee::new_room) {
                return Address{Address::Kind::new_room};
            } else {
                return std::nullopt;
            }
        },
        request);
}

}  // namespace marienbad::core

template <>
struct std::hash<marienbad::core::Address> {
    std::size_t operator()(marienbad::core::Address address) const noexcept {
        return address.id << 4U | static_cast<std::uint64_t>(address.kind);
    }
};
