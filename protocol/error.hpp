#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/fields.hpp"

namespace marienbad::protocol {

/// In order of precedence: when several codes apply to a request, the server sends the first.
enum class ErrorCode : std::uint8_t {
    bad_json,
    unknown_type,
    unsupported_protocol,
    bad_request,
    hello_required,
    bad_token,
    no_such_room,
    no_such_game,
    no_such_player,
    no_such_tournament,
    room_full,
    not_seated,
    stale_move,
    not_playing,
    not_your_turn,
    illegal_move,
    too_early,
    not_allowed,
    rate_limited,
    limit_reached,
    unavailable,
};

constexpr auto names_of(ErrorCode /*tag*/) {
    return std::array{"bad_json",     "unknown_type", "unsupported_protocol", "bad_request",    "hello_required",
                      "bad_token",    "no_such_room", "no_such_game",         "no_such_player", "no_such_tournament",
                      "room_full",    "not_seated",   "stale_move",           "not_playing",    "not_your_turn",
                      "illegal_move", "too_early",    "not_allowed",          "rate_limited",   "limit_reached",
                      "unavailable"};
}

using QuotedValue = std::variant<std::int64_t, std::string>;
using QuotedValues = std::map<std::string, QuotedValue>;

/// An error reply. The server builds each one with `refusal`, from the catalogue in refusals.hpp.
struct Error {
    static constexpr std::string_view type = "error";
    ErrorCode code = ErrorCode::bad_request;
    std::string message;    ///< A sentence for a person: the cause, and what to do.
    std::string field{};    ///< The field at fault, such as `rules.rows`, if there is one.
    std::string reason{};   ///< A stable identifier of the message, for clients to act on.
    QuotedValues values{};  ///< The values that were substituted into the message.

    /// Whether the request named a room, game, tournament, token or sign-in code that does not exist.
    [[nodiscard]] bool is_wrong_code() const {
        using enum ErrorCode;
        return code == no_such_room || code == no_such_game || code == no_such_tournament || code == bad_token;
    }

    static void fields(auto& m, auto& field) {
        field("code", m.code);
        field("message", m.message);
        field("field", m.field, Sparse{});
        field("reason", m.reason, Defaulted{});
        field("values", m.values, Sparse{});
    }
};

}  // namespace marienbad::protocol
