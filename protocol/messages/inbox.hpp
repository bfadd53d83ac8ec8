#pragma once

#include <string_view>

#include "protocol/values.hpp"

namespace marienbad::protocol {

/// In order of urgency. The kinds from `chat` on need nothing of the player, and are listed in `Inbox::others`.
enum class InboxKind : std::uint8_t {
    your_turn,
    challenge,
    offer,
    result,
    declined,
    lapsed,
    line,
    tournament,
    playing,
    chat,
    between_games,
    waiting,
    hosting
};
constexpr auto names_of(InboxKind /*tag*/) {
    return std::array{"your_turn",  "challenge", "offer", "result",        "declined", "lapsed", "line",
                      "tournament", "playing",   "chat",  "between_games", "waiting",  "hosting"};
}

enum class Offer : std::uint8_t { takeback, rematch };
constexpr auto names_of(Offer /*tag*/) {
    return std::array{"takeback", "rematch"};
}

/// What a player lost by staying away for too long, or for `entry` by being removed from a tournament.
enum class Lost : std::uint8_t { place, seat, room, entry };
constexpr auto names_of(Lost /*tag*/) {
    return std::array{"place", "seat", "room", "entry"};
}

/// A person, a program or a bot.
struct Counterpart : Person {
    std::optional<BotLevel> bot{};

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("bot", m.bot, Sparse{});
    }
};

/// protocol/README.md says which fields each kind has.
struct InboxItem {
    InboxKind kind = InboxKind::your_turn;
    std::string room{};
    std::string tournament{};
    std::optional<Counterpart> from{};
    std::optional<std::int64_t> in_ms{};
    std::optional<DeadlineReason> reason{};
    std::optional<int> seat{};
    int game = 0;
    std::vector<int> rows{};
    std::string title{};
    std::string lesson{};
    int days_per_move = 0;
    bool host = false;
    bool started = false;
    bool standing = false;
    std::optional<Rules> rules{};
    std::optional<TimeControl> clock{};
    int first_to = 0;
    std::string opponent{};
    std::optional<Offer> offer{};
    std::optional<Result> result{};
    std::optional<MissedDeadline> missed{};
    bool unanswered = false;
    std::string text{};
    std::optional<Lost> lost{};
    int position = 0;
    bool paused = false;
    int unread = 0;

    static void fields(auto& m, auto& field) {
        field("kind", m.kind);
        field("room", m.room, Sparse{});
        field("tournament", m.tournament, Sparse{});
        field("from", m.from, Sparse{});
        field("in_ms", m.in_ms, Sparse{}, Between{0, 2'000'000'000});
        field("reason", m.reason, Sparse{});
        field("seat", m.seat, Sparse{}, seat_range);
        field("game", m.game, Sparse{});
        field("rows", m.rows, Sparse{}, Between{0, 99});
        field("title", m.title, Sparse{});
        field("lesson", m.lesson, Sparse{});
        field("days_per_move", m.days_per_move, Sparse{});
        field("host", m.host, Sparse{});
        field("started", m.started, Sparse{});
        field("standing", m.standing, Sparse{});
        field("rules", m.rules, Sparse{});
        field("clock", m.clock, Sparse{});
        field("first_to", m.first_to, Sparse{});
        field("opponent", m.opponent, Sparse{});
        field("offer", m.offer, Sparse{});
        field("result", m.result, Sparse{});
        field("missed", m.missed, Sparse{});
        field("unanswered", m.unanswered, Sparse{});
        field("text", m.text, Sparse{});
        field("lost", m.lost, Sparse{});
        field("position", m.position, Sparse{});
        field("paused", m.paused, Sparse{});
        field("unread", m.unread, Sparse{});
    }
};

/// Everything that needs a player now. It is a reply, and then an event whenever it changes.
struct Inbox {
    static constexpr std::string_view type = "inbox";
    std::vector<InboxItem> items;
    std::vector<InboxItem> others;

    static void fields(auto& m, auto& field) {
        field("items", m.items);
        field("others", m.others, Sparse{});
    }
};

}  // namespace marienbad::protocol
