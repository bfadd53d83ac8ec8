#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <boost/container/flat_set.hpp>

#include "protocol/refusals.hpp"
#include "protocol/room_code.hpp"
#include "server/game/clock.hpp"
#include "server/model/require.hpp"

namespace marienbad::model {

using game::Millis;
using game::PerSeat;
using game::Seat;
using protocol::is;
using protocol::refusal;
using protocol::RoomCode;

/// Monotonic time. Every clock and deadline runs on it.
using Instant = std::chrono::steady_clock::time_point;
inline constexpr Instant never = Instant::max();

/// Calendar time, for dates in the store. No game depends on it.
using WallTime = std::chrono::sys_time<std::chrono::microseconds>;

/// A date as the protocol gives it: milliseconds since the Unix epoch.
[[nodiscard]] inline std::int64_t epoch_ms(WallTime time) {
    return std::chrono::floor<Millis>(time).time_since_epoch().count();
}

struct Moment {
    Instant instant;
    WallTime wall;
};

enum class ConnectionId : std::uint64_t {};

/// Only the low 60 bits are used, and they are random.
enum class PlayerId : std::uint64_t {};
inline constexpr unsigned player_id_digits = 12;

/// An anonymous connection has a temporary id, so that it is counted as a spectator and has rate limits of its own.
/// That id is this number plus 60 random bits, so it sorts after every player's. It is never stored or shown.
inline constexpr std::uint64_t first_anonymous_id = std::uint64_t{1} << (player_id_digits * 5);

[[nodiscard]] inline bool is_anonymous(PlayerId id) {
    return static_cast<std::uint64_t>(id) >= first_anonymous_id;
}

[[nodiscard]] inline std::string to_string(PlayerId id) {
    return 'p' + protocol::to_base32(static_cast<std::uint64_t>(id), player_id_digits);
}

[[nodiscard]] inline std::optional<PlayerId> parse_player_id(std::string_view text) {
    const bool marked = text.starts_with('p') || text.starts_with('P');
    const auto bits = marked ? protocol::from_base32(text.substr(1), player_id_digits) : std::nullopt;
    return bits ? std::optional{PlayerId{*bits}} : std::nullopt;
}

/// One of 4,096 groups that IP addresses are spread over, or zero if it is not known. That is fine enough to share out
/// a public list, and too coarse to identify anybody, so it can be stored.
enum class AddressGroup : std::uint16_t {};
inline constexpr std::uint16_t address_groups = 4096;

[[nodiscard]] constexpr AddressGroup group_of_address(std::uint64_t ip_hash) {
    return ip_hash == 0 ? AddressGroup{} : static_cast<AddressGroup>(1 + ip_hash % address_groups);
}

struct Player {
    PlayerId id{};
    std::string name;
    bool deleted = false;
    bool program = false;
    bool operator==(const Player&) const = default;
};

[[nodiscard]] inline std::string name_and_id(const Player& player) {
    return player.name + " (" + to_string(player.id) + ')';
}

/// The players whom someone has blocked. They cannot chat to, challenge or be paired from the queue with that person.
using Blocked = boost::container::flat_set<PlayerId>;
inline constexpr std::size_t max_blocked = 500;

[[nodiscard]] inline std::string guest_name(PlayerId id) {
    return "Guest " + protocol::to_base32(static_cast<std::uint64_t>(id), 4);
}

/// The placeholder that is shown in place of a deleted player.
[[nodiscard]] inline Player deleted_player(PlayerId id) {
    return {id, "Anonymous", true};
}

/// The hash of a token or of a link code. The secret itself is never kept.
struct Digest {
    std::string hex;
    bool operator==(const Digest&) const = default;
};

}  // namespace marienbad::model

// The namespaces that build on the model use its names without a prefix.
namespace marienbad::store {
using namespace model;
}
namespace marienbad::core {
using namespace model;
}
namespace marienbad::cluster {
using namespace model;
}
