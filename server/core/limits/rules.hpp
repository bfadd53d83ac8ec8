// Every rate limit of the server. A rule's name labels it in the metrics, the log and docs/limits.md.
#pragma once

#include "server/model/settings.hpp"

namespace marienbad::core {

/// What a rule counts separately.
enum class Per : std::uint8_t { connection, player, ip_address, room };

struct RuleDefinition {
    std::string_view name;
    Per per;
    int count;  ///< So many are allowed in each `period`,
    std::chrono::seconds period;
    int burst;  ///< and so many at once.
    /// The error for whatever is beyond the limit, or `waits`.
    protocol::Reason<0> refusal{};
    /// The flag that scales `count` and `burst`. The numbers here are for the flag's default.
    int Limits::*setting = nullptr;
    /// The rule protects the database, which a cluster's nodes share. See Limiter::share_with_nodes.
    bool is_shared = false;
};

namespace rule_table {

using enum Per;
using namespace std::chrono_literals;
inline constexpr protocol::Reason<0> waits;
inline constexpr bool shared = true;

inline constexpr auto rules = std::to_array<RuleDefinition>({
    {"requests", connection, 50, 1s, 200, "too_many_requests", &Limits::requests_per_second},
    {"lookups", ip_address, 40, 1s, 400, "too_many_lookups", &Limits::lookups_per_second},
    {"guests", ip_address, 720, 1h, 360, "too_many_guests", &Limits::guests_per_hour},
    {"identity_changes", player, 10, 1min, 10, "too_many_identity_changes"},
    {"reports", ip_address, 20, 1h, 10, "too_many_reports"},
    {"tournaments", ip_address, 1, 1h, 50, "too_many_new_tournaments"},
    {"lasting_rooms", ip_address, 480, 24h, 2000, "too_many_lasting_rooms"},  // A standing table counts as five.
    {"storage", ip_address, 50'000'000, 24h, 50'000'000, "too_much_stored", &Limits::stored_mb_per_day,
     shared},  // Bytes.

    {"tournament_changes", player, 1, 1s, 60, "too_many_tournament_changes"},
    {"chat", player, 60, 1min, 10, "chatting_too_fast", &Limits::chat_per_minute},
    {"room_chat", room, 50'000, 1s, 500'000, "room_chat_too_busy"},  // Counts each delivery of a spectator's message.
    {"repeated_chat", player, 1, 20s, 2, "chat_repeated"},
    {"guest_links", player, 1, 1min, 2, "too_many_links"},
    {"address_links", ip_address, 1, 20s, 6, "too_many_links"},

    // Wrong guesses. See Limiter::admit_guess.
    {"wrong_sign_in_codes", ip_address, 60, 1min, 60, "too_many_wrong_codes", &Limits::wrong_codes_per_minute},
    {"wrong_room_codes", ip_address, 60, 1min, 60, "too_many_wrong_codes", &Limits::wrong_codes_per_minute},
    {"all_wrong_room_codes", ip_address, 600, 1min, 600, "too_many_wrong_codes", &Limits::wrong_codes_per_minute},
    {"own_wrong_room_codes", player, 1, 1min, 5, "too_many_wrong_codes"},

    // Units of work. See Ledger.
    {"player_play", player, 1200, 1s, 6000, waits, &Limits::work_per_second},
    {"player_reads", player, 1200, 1s, 6000, waits, &Limits::work_per_second},
    {"address_play", ip_address, 6000, 1s, 30'000, waits, &Limits::work_per_second, shared},
    {"address_reads", ip_address, 6000, 1s, 30'000, waits, &Limits::work_per_second, shared},
    {"connecting", ip_address, 6000, 1s, 30'000, waits, &Limits::work_per_second},
    {"handshakes", ip_address, 100'000, 1s, 5'000'000, waits, &Limits::work_per_second},  // Microseconds of CPU time.
    {"before_move", player, 2, 1s, 16, waits},  // Requests that stop waiting because a move is queued behind them.
});

}  // namespace rule_table

/// Refers to a rule by its name. A name that is not in the table does not compile.
struct Rule {
    consteval Rule(const char* name)
        : index(static_cast<std::size_t>(std::ranges::find(rule_table::rules, name, &RuleDefinition::name) -
                                         rule_table::rules.begin())) {
        std::ignore = rule_table::rules.at(index);
    }

    const RuleDefinition* operator->() const { return &rule_table::rules.at(index); }

    std::size_t index;
};

}  // namespace marienbad::core
