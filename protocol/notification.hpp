#pragma once

// The payload of a Web Push message. It never travels on a WebSocket.

#include <array>
#include <string>
#include <string_view>

#include "protocol/fields.hpp"

namespace marienbad::protocol {

enum class NotificationKind : std::uint8_t { your_turn, started, challenge, offer, result, declined, tournament };
constexpr auto names_of(NotificationKind /*tag*/) {
    return std::array{"your_turn", "started", "challenge", "offer", "result", "declined", "tournament"};
}

/// One thing that a notification can say. Clients translate by `reason`, so a reason is never renamed or reused.
struct Occasion {
    std::string_view reason;
    NotificationKind kind;
    std::string_view sentence;  ///< `{name}` stands for the other player's name, or for the tournament's title.
};

namespace occasion {

using Kind = NotificationKind;

inline constexpr Occasion turn{"turn", Kind::your_turn, "It is your move."};
inline constexpr Occasion turn_against{"turn_against", Kind::your_turn, "It is your move against {name}."};
inline constexpr Occasion sat_down{"sat_down", Kind::started, "{name} has sat down."};
inline constexpr Occasion sat_down_your_turn{"sat_down_your_turn", Kind::started,
                                             "{name} has sat down. It is your move."};
inline constexpr Occasion began{"began", Kind::started, "Your game against {name} has begun."};
inline constexpr Occasion began_your_turn{"began_your_turn", Kind::started,
                                          "Your game against {name} has begun. It is your move."};
inline constexpr Occasion challenge{"challenge", Kind::challenge, "{name} challenges you."};
inline constexpr Occasion declined{"declined", Kind::declined, "{name} has declined your challenge."};
inline constexpr Occasion rematch{"rematch", Kind::offer, "{name} offers a rematch."};
inline constexpr Occasion takeback{"takeback", Kind::offer, "{name} asks for a take-back."};
inline constexpr Occasion won{"won", Kind::result, "You won against {name}."};
inline constexpr Occasion lost{"lost", Kind::result, "You lost against {name}."};
inline constexpr Occasion aborted{"aborted", Kind::result, "Your game against {name} was aborted."};
inline constexpr Occasion ended{"ended", Kind::result, "Your game has ended."};
inline constexpr Occasion tournament_started{"tournament_started", Kind::tournament,
                                             "Your tournament has started: {name}"};
inline constexpr Occasion round_waits{"round_waits", Kind::tournament, "The next round is waiting for you: {name}"};

}  // namespace occasion

struct Notification {
    NotificationKind kind = NotificationKind::your_turn;
    std::string text;
    std::string reason;
    std::string name;
    std::string room{};
    std::string tournament{};

    /// `code` is the tournament's if the occasion is a tournament's, and otherwise the room's.
    [[nodiscard]] static Notification of(const Occasion& occasion, const std::string& code,
                                         const std::string& name = "") {
        constexpr std::string_view placeholder = "{name}";
        Notification made{occasion.kind, std::string(occasion.sentence), std::string(occasion.reason), name};
        if (const std::size_t at = made.text.find(placeholder); at != std::string::npos) {
            made.text.replace(at, placeholder.size(), name);
        }
        (occasion.kind == NotificationKind::tournament ? made.tournament : made.room) = code;
        return made;
    }

    static void fields(auto& m, auto& field) {
        field("kind", m.kind);
        field("text", m.text);
        field("reason", m.reason);
        field("name", m.name, Sparse{});
        field("room", m.room, Sparse{});
        field("tournament", m.tournament, Sparse{});
    }
};

}  // namespace marienbad::protocol
