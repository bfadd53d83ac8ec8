#pragma once

// The values that requests, replies and events are made of. Seats and rows count from 0.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "protocol/fields.hpp"

namespace marienbad::protocol {

inline constexpr int version = 1;
inline constexpr std::uint16_t default_port = 1357;
inline constexpr std::size_t max_request_bytes = std::size_t{16} * 1024;
inline constexpr std::size_t page_size = 100;
inline constexpr Text name_text{Text::Kind::name, 32};
inline constexpr Text title_text{Text::Kind::title, 60};
inline constexpr Text chat_text{Text::Kind::chat, 300};
inline constexpr Text note_text{Text::Kind::note, 300};  ///< A reason, or an announcement.
inline constexpr Between seat_range{0, 1, false};

enum class LastItem : std::uint8_t { loses, wins };
constexpr auto names_of(LastItem /*tag*/) {
    return std::array{"loses", "wins"};
}

enum class BotLevel : std::uint8_t { easy, medium, hard, perfect };
constexpr auto names_of(BotLevel /*tag*/) {
    return std::array{"easy", "medium", "hard", "perfect"};
}

enum class Status : std::uint8_t { waiting, playing, finished };
constexpr auto names_of(Status /*tag*/) {
    return std::array{"waiting", "playing", "finished"};
}

enum class EndReason : std::uint8_t { last_item, resigned, timeout, abandoned, aborted };
constexpr auto names_of(EndReason /*tag*/) {
    return std::array{"last_item", "resigned", "timeout", "abandoned", "aborted"};
}

enum class CloseReason : std::uint8_t { idle, host_left, removed, declined };
constexpr auto names_of(CloseReason /*tag*/) {
    return std::array{"idle", "host_left", "removed", "declined"};
}

enum class MatchStatus : std::uint8_t { playing, finished, called_off };
constexpr auto names_of(MatchStatus /*tag*/) {
    return std::array{"playing", "finished", "called_off"};
}

/// Why a player can lose something by not acting. Only the inbox uses `clock` and `days`.
enum class DeadlineReason : std::uint8_t { first_move, others_wait, absent, clock, days };
constexpr auto names_of(DeadlineReason /*tag*/) {
    return std::array{"first_move", "others_wait", "absent", "clock", "days"};
}

enum class NoticeKind : std::uint8_t { started, your_turn, challenge, declined, withdrawn, announcement, sanction };
constexpr auto names_of(NoticeKind /*tag*/) {
    return std::array{"started", "your_turn", "challenge", "declined", "withdrawn", "announcement", "sanction"};
}

/// The seat that starts: 0, 1, or "random" on the wire when it has no value.
struct First {
    std::optional<int> seat;
};

struct Rules {
    std::vector<int> rows{1, 3, 5, 7};
    LastItem last = LastItem::loses;
    std::optional<int> max_take;

    static void fields(auto& m, auto& field) {
        field("rows", m.rows, Defaulted{}, Count{1, 12}, Between{1, 99});
        field("last", m.last, Defaulted{});
        field("max_take", m.max_take, Between{1, 99});
    }
};

struct TimeControl {
    std::int64_t initial_ms = 0;
    std::int64_t increment_ms = 0;

    static void fields(auto& m, auto& field) {
        field("initial_ms", m.initial_ms, Between{1'000, 10'800'000});
        field("increment_ms", m.increment_ms, Defaulted{}, Between{0, 180'000});
    }
};

struct Clock {
    std::int64_t initial_ms = 0;
    std::int64_t increment_ms = 0;
    std::array<std::int64_t, 2> remaining_ms{};
    std::int64_t paused_ms = 0;  ///< After a restart, the time until the clock of the player to move runs again.

    static void fields(auto& m, auto& field) {
        constexpr Between duration{0, 1'000'000'000};
        field("initial_ms", m.initial_ms, duration);
        field("increment_ms", m.increment_ms, duration);
        field("remaining_ms", m.remaining_ms, duration);
        field("paused_ms", m.paused_ms, Sparse{}, duration);
    }
};

struct Person {
    std::string id;
    std::string name;
    bool program = false;

    static void fields(auto& m, auto& field) {
        field("id", m.id);
        field("name", m.name);
        field("program", m.program, Sparse{});
    }
};

struct Player {
    std::string id;
    std::string name;
    std::optional<BotLevel> bot;
    bool program = false;

    static void fields(auto& m, auto& field) {
        field("id", m.id);
        field("name", m.name);
        field("bot", m.bot);
        field("program", m.program, Sparse{});
    }
};

using Players = std::array<std::optional<Player>, 2>;

struct ChatEntry {
    Person from;
    std::string text;
    std::optional<int> seat;  ///< The speaker's seat. Empty for a spectator.
    bool aside = false;       ///< A spectator sent it during a game, so the players did not see it then.

    static void fields(auto& m, auto& field) {
        field("from", m.from);
        field("text", m.text);
        field("seat", m.seat, seat_range);
        field("aside", m.aside, Sparse{});
    }
};

/// The results of a table's bot against its challengers.
struct TableRecord {
    int games = 0;
    int wins = 0;
    int streak = 0;
    std::string last_winner;  ///< The id of the last player who beat the bot.

    static void fields(auto& m, auto& field) {
        field("games", m.games);
        field("wins", m.wins);
        field("streak", m.streak);
        field("last_winner", m.last_winner, Sparse{});
    }
};

struct Take {
    int row = 0;
    int take = 0;
    bool operator==(const Take&) const = default;

    static void fields(auto& m, auto& field) {
        field("row", m.row, Between{0, 11});
        field("take", m.take, Between{1, 99});
    }
};

struct PlayedMove {
    int seat = 0;
    int row = 0;
    int take = 0;
    bool operator==(const PlayedMove&) const = default;

    static void fields(auto& m, auto& field) {
        field("seat", m.seat, seat_range);
        Take::fields(m, field);
    }
};

/// Why a move would have won.
struct Why {
    std::string rule;       ///< The id of the first lesson that explains the move.
    std::vector<int> rows;  ///< The board that the move leaves.

    static void fields(auto& m, auto& field) {
        field("rule", m.rule);
        field("rows", m.rows, Between{0, 99});
    }
};

/// A move of a live game that turned a won position into a lost one.
struct Mistake {
    int ply = 0;  ///< The number of moves before it.
    Take better;
    Why why;

    static void fields(auto& m, auto& field) {
        field("ply", m.ply);
        field("better", m.better);
        field("why", m.why);
    }
};

struct AnalysedMove {
    int seat = 0;
    int row = 0;
    int take = 0;
    bool mistake = false;        ///< The move turned a won position into a lost one.
    int favoured = 0;            ///< The seat that can force a win after the move.
    std::optional<Take> better;  ///< For a mistake, a move that would have won.
    std::optional<Why> why;

    static void fields(auto& m, auto& field) {
        PlayedMove::fields(m, field);
        field("mistake", m.mistake);
        field("favoured", m.favoured, seat_range);
        field("better", m.better);
        field("why", m.why, Sparse{});
    }
};

struct Result {
    std::optional<int> winner;
    EndReason reason = EndReason::aborted;
    bool operator==(const Result&) const = default;

    static void fields(auto& m, auto& field) {
        field("winner", m.winner, seat_range);
        field("reason", m.reason);
    }
};

/// A limit other than the clock, after which a seat loses or the game is aborted.
struct Deadline {
    int seat = 0;
    std::int64_t in_ms = 0;
    DeadlineReason reason = DeadlineReason::first_move;

    static void fields(auto& m, auto& field) {
        field("seat", m.seat, seat_range);
        field("in_ms", m.in_ms, Between{0, 2'000'000'000});
        field("reason", m.reason);
    }
};

/// The deadline that ended a game, and the seat that missed it.
struct MissedDeadline {
    int seat = 0;
    DeadlineReason reason = DeadlineReason::first_move;

    bool operator==(const MissedDeadline&) const = default;

    static void fields(auto& m, auto& field) {
        field("seat", m.seat, seat_range);
        field("reason", m.reason);
    }
};

/// The progress of a two-game match. While its status is `playing`, the next game starts automatically.
struct MatchState {
    MatchStatus status = MatchStatus::playing;
    std::optional<int> winner;
    bool forfeited = false;  ///< A tournament's match was called off because somebody did not come.
    bool ended_by_organiser = false;
    std::optional<int> forfeiter{};  ///< The seat against which the organiser has decided the unfinished games.

    static void fields(auto& m, auto& field) {
        field("status", m.status);
        field("winner", m.winner, seat_range);
        field("forfeited", m.forfeited, Sparse{});
        field("ended_by_organiser", m.ended_by_organiser, Sparse{});
        field("forfeiter", m.forfeiter, Sparse{}, seat_range);
    }
};

}  // namespace marienbad::protocol
