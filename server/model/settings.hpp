#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <vector>

#include "server/game/bots.hpp"
#include "server/model/basics.hpp"
#include "server/model/word_list.hpp"

namespace marienbad::model {

/// The rate limits and caps. docs/limits.md lists them in one table.
struct Limits {
    bool enforced = true;  ///< False lifts the rate limits, and the caps per IP address, player and connection.
    int requests_per_second = 50;
    int lookups_per_second = 40;
    int chat_per_minute = 60;
    int work_per_second = 6000;  ///< Per IP address. See `Ledger`.
    int guests_per_hour = 720;
    int wrong_codes_per_minute = 60;
    int stored_mb_per_day = 100;  ///< Per IP address. See `Storage`.
    std::size_t rooms_per_player = 20;
    std::size_t rooms_per_connection = 32;
    std::size_t spectators_per_room = 10'000;
    std::size_t rooms = 500'000;
    std::size_t large_tournament = 500;  ///< With so many entrants and pairings together, its scores are saved.

    /// How many messages one chat message counts as against the rate limit, in a room with `audience` connections.
    [[nodiscard]] static int chat_weight(std::size_t audience) {
        constexpr std::size_t crowd = 500;
        return audience == 0 ? 1 : static_cast<int>(1 + (audience - 1) / crowd);
    }
};

/// The timeouts and delays. docs/rules.md lists them in one table.
struct Periods {
    Millis bot_delay{600};
    Millis claim_after = std::chrono::seconds{60};
    Millis hello = std::chrono::seconds{60};
    Millis presence_batch{400};
    Millis restart_grace = std::chrono::seconds{30};
    /// In a cluster, a loss on time is delayed this long, in case it turns out that a node failure cut the player off.
    Millis loss_delay{0};
    Millis first_move_rated = std::chrono::seconds{30};
    Millis first_move_timed = std::chrono::minutes{2};
    Millis first_move_untimed = std::chrono::minutes{30};
    Millis between_rated_games = std::chrono::seconds{2};
    Millis between_series_games = std::chrono::seconds{3};
    Millis table_turnover = std::chrono::seconds{2};
    Millis no_show = std::chrono::seconds{15};  ///< For a tournament's player to turn up. Capped by `claim_after`.
    // How long a Swiss round waits for entrants who are away. See RoundGate.
    Millis round_waits_for_some = std::chrono::seconds{30};  ///< Capped by `claim_after`.
    Millis round_waits_for_most = std::chrono::minutes{5};
    Millis round_waits_if_unpairable = std::chrono::minutes{15};
    Millis round_waits_for_busy = std::chrono::minutes{2};  ///< For entrants who are in another timed game.
    Millis seat_idle = std::chrono::seconds{60};
    /// How long a challenge or a place on a waiting list outlasts its player's connection, as when a phone is locked.
    Millis sleep_grace = std::chrono::minutes{5};
    Millis seat_offered = std::chrono::seconds{3};  ///< For the next in line to sit down, before they are passed over.
    Millis deserted = std::chrono::minutes{10};     ///< For a public room that is waiting, or any finished room.
    Millis idle = std::chrono::hours{24};
    Millis link_code = std::chrono::minutes{5};
    Millis unseen_news = std::chrono::days{30};
    Millis unused_guest = std::chrono::days{7};
    Millis deserted_tournament = std::chrono::days{2};  ///< From its opening, for one that finished with no entrant.

    /// The timeout for a deserted private room or game in progress, which people expect to come back to.
    [[nodiscard]] Millis long_deserted() const { return 6 * deserted; }
};

struct Settings {
    Limits limits;
    Periods periods;
    bool chat = true;
    std::vector<game::BotLevel> house_tables;
    std::optional<Digest> operator_key;
    WordList refused_words;
    std::string public_url;
    std::string lan_url;
    std::string ssh_url;
};

}  // namespace marienbad::model
