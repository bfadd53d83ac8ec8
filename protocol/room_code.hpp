#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace marienbad::protocol {

/// The low `digits * 5` bits of `bits` in Crockford's base 32.
[[nodiscard]] std::string to_base32(std::uint64_t bits, unsigned digits);
/// Reads exactly `digits` digits as people type them: in any case, with dashes and spaces, O for 0, I or L for 1.
[[nodiscard]] std::optional<std::uint64_t> from_base32(std::string_view text, unsigned digits);
/// Normalises any number of digits, typed as `from_base32` accepts them, to the spelling of `to_base32`.
[[nodiscard]] std::optional<std::string> canonical_base32(std::string_view text);

/// The public identifier of a room or a tournament: eight digits of base 32.
struct RoomCode {
    static constexpr unsigned digits = 8;
    std::uint64_t bits = 0;

    [[nodiscard]] static RoomCode from_random(std::uint64_t random) { return {random >> (64 - digits * 5)}; }
    [[nodiscard]] static std::optional<RoomCode> parse(std::string_view text);
    /// As on the wire: `K7QM2XPD`.
    [[nodiscard]] std::string str() const { return to_base32(bits, digits); }
    /// As people see it: `K7QM-2XPD`.
    [[nodiscard]] std::string display() const { return str().insert(digits / 2, "-"); }
    auto operator<=>(const RoomCode&) const = default;

    /// For messages between servers. Clients get `str()`.
    static void fields(auto& m, auto& field) { field("bits", m.bits); }
};

}  // namespace marienbad::protocol

template <>
struct std::hash<marienbad::protocol::RoomCode> {
    std::size_t operator()(marienbad::protocol::RoomCode code) const noexcept { return code.bits; }
};
