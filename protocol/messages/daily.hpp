#pragma once

#include "protocol/values.hpp"

namespace marienbad::protocol {

/// How one player has done on the board of the day. Only their first try counts.
struct DailyProgress {
    bool tried = false;
    bool solved = false;
    int streak = 0;    ///< The days in a row that they have solved, up to today, or yesterday if today is still open.
    std::string room;  ///< The room of their first try, while that is unfinished.

    static void fields(auto& m, auto& field) {
        field("tried", m.tried);
        field("solved", m.solved);
        field("streak", m.streak);
        field("room", m.room, Sparse{});
    }
};

struct Daily {
    static constexpr std::string_view type = "daily";
    std::string date;  ///< YYYY-MM-DD, in UTC.
    Rules rules;
    int players = 0;  ///< How many have tried it.
    int solved = 0;   ///< How many of them have solved it at the first try.
    DailyProgress you;
    std::int64_t next_in_ms = 0;

    static void fields(auto& m, auto& field) {
        field("date", m.date);
        field("rules", m.rules);
        field("players", m.players);
        field("solved", m.solved);
        field("you", m.you);
        field("next_in_ms", m.next_in_ms, Between{0, 86'400'000});
    }
};

}  // namespace marienbad::protocol
