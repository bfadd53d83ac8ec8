#include "server/core/tournament/terms.hpp"

namespace marienbad::core {
namespace {

using protocol::request::TournamentTerms;

std::optional<protocol::Error> find_conflict(const TournamentTerms& asked) {
    if (asked.clock && asked.no_clock == true) {
        return refusal("clock_and_no_clock");
    }
    if (asked.board_size && asked.rules && asked.rules->rows != protocol::Rules{}.rows) {
        return refusal("rows_and_board_size");
    }
    if (asked.starts_in_ms && asked.unscheduled) {
        return refusal("scheduled_and_unscheduled");
    }
    return std::nullopt;
}

std::optional<protocol::Error> set_length(Tournament& tournament, const TournamentTerms& asked) {
    const System system = asked.system.value_or(tournament.system);
    const bool arena = system == System::arena;
    const auto length = arena ? asked.minutes : asked.rounds;
    const bool keeps_length = system == tournament.system && tournament.length > 0;
    if ((arena ? asked.rounds : asked.minutes) || (!length && !keeps_length)) {
        protocol::Error error = arena ? refusal("arena_length") : refusal("swiss_length");
        error.field = arena == length.has_value() ? "rounds" : "minutes";
        return error;
    }
    tournament.system = system;
    tournament.length = length.value_or(tournament.length);
    tournament.left = std::chrono::minutes{arena ? tournament.length : 0};
    return std::nullopt;
}

void set_clock(Tournament& tournament, const TournamentTerms& asked) {
    constexpr protocol::TimeControl usual{60'000, 2000};
    if (asked.clock || asked.no_clock.value_or(!tournament.has_clock()) == tournament.has_clock()) {
        const auto clock = asked.clock.value_or(asked.no_clock == true ? protocol::TimeControl{} : usual);
        tournament.initial = Millis{clock.initial_ms};
        tournament.increment = Millis{clock.increment_ms};
    }
}

void set_board(Tournament& tournament, const TournamentTerms& asked) {
    if (asked.rules) {
        tournament.set_rules(*asked.rules);
    }
    if (asked.board_size) {
        tournament.rows.clear();
        tournament.board_size = *asked.board_size;
    }
}

}  // namespace

std::variant<Tournament, protocol::Error> tournament_from(const protocol::request::OpenTournament& wish,
                                                          PlayerId organiser, WallTime now) {
    const Tournament blank{.created = now,
                           .organiser = organiser,
                           .title = wish.title,
                           .length = 0,
                           .is_public = wish.is_public,
                           .chat_off = wish.chat == false};
    return with_terms(blank,
                      {.system = wish.system,
                       .minutes = wish.minutes,
                       .rounds = wish.rounds,
                       .clock = wish.clock,
                       .no_clock = wish.no_clock,
                       .rules = wish.rules,
                       .board_size = wish.board_size,
                       .rated = wish.rated,
                       .programs = wish.programs,
                       .starts_in_ms = wish.starts_in_ms,
                       .break_ms = wish.break_ms},
                      now);
}

std::variant<Tournament, protocol::Error> with_terms(Tournament tournament, const TournamentTerms& asked,
                                                     WallTime now) {
    auto error = find_conflict(asked);
    // Otherwise an organiser could keep a tournament's place for ever, by putting its start off again and again.
    if (asked.starts_in_ms && now + Millis{*asked.starts_in_ms} > tournament.created + std::chrono::days{7}) {
        error = refusal("start_too_late");
    }
    error = error ? error : set_length(tournament, asked);
    if (error) {
        return *error;
    }
    set_clock(tournament, asked);
    set_board(tournament, asked);
    tournament.rated = asked.rated.value_or(tournament.rated);
    tournament.programs = asked.programs.value_or(tournament.programs);
    tournament.pause = Millis{asked.break_ms.value_or(tournament.pause.count())};
    if (asked.starts_in_ms || asked.unscheduled) {
        tournament.starts = asked.starts_in_ms ? std::optional{now + Millis{*asked.starts_in_ms}} : std::nullopt;
    }
    tournament.terms_set = now;
    if (tournament.rated && !tournament.has_clock()) {
        return refusal("rated_without_clock");
    }
    return tournament;
}

}  // namespace marienbad::core
