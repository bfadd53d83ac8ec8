#include "server/core/tournament/requests.hpp"

#include "protocol/number.hpp"
#include "server/core/tournament/schedule.hpp"

namespace marienbad::core {
namespace {

struct TournamentContext {
    const Player& player;
    const Scoreboard& scoreboard;
    TournamentChange& change;
    bool by_operator;
};

std::optional<TournamentOutcome> unless_organiser(const TournamentContext& here) {
    return here.by_operator || here.player.id == here.change.next.organiser
               ? std::nullopt
               : std::optional{TournamentOutcome{refusal("only_organiser")}};
}

TournamentOutcome decide(const protocol::request::Follow& asked, const TournamentContext& /*here*/) {
    return {.reply = asked.on ? TournamentOutcome::Reply::standings : TournamentOutcome::Reply::ok,
            .then = asked.on ? Answer::Then::subscribe : Answer::Then::unsubscribe,
            .plays = asked.play};
}

TournamentOutcome decide(const protocol::request::Standings& asked, const TournamentContext& /*here*/) {
    const auto first = asked.after ? protocol::parse_number<std::size_t>(*asked.after) : std::size_t{0};
    return first ? TournamentOutcome{TournamentOutcome::Reply::standings, *first}
                 : TournamentOutcome{refusal("bad_cursor")};
}

TournamentOutcome decide(const protocol::request::Enter& /*asked*/, const TournamentContext& here) {
    const Tournament& tournament = here.change.next;
    const Scoreboard::Row* row = here.scoreboard.find(here.player.id);
    const bool over = tournament.status == TournamentStatus::finished || tournament.ending;
    const std::size_t pending = here.change.entrants.size();
    if (row != nullptr && row->removed) {
        return {refusal("removed_from_tournament")};
    }
    if (row == nullptr && over) {
        return {refusal("too_late_to_enter")};
    }
    if (row == nullptr && here.player.program && !tournament.programs) {
        return {refusal("no_programs")};
    }
    if (row == nullptr &&
        (here.scoreboard.size() + pending >= max_entrants || here.scoreboard.rows().size() >= 2 * max_entrants)) {
        return {refusal("tournament_full")};
    }
    if (!over && (row == nullptr || row->withdrawn || pending > 0)) {
        here.change.entrants.push_back({here.player});
    }
    return {.then = Answer::Then::subscribe, .plays = true};
}

TournamentOutcome decide(const protocol::request::Withdraw& /*asked*/, const TournamentContext& here) {
    if (here.scoreboard.find(here.player.id) == nullptr) {
        return {refusal("not_entered")};
    }
    if (here.change.next.status != TournamentStatus::finished) {
        here.change.entrants.push_back({here.player, true});
    }
    return {};
}

TournamentOutcome decide(const protocol::request::RemoveEntrant& asked, const TournamentContext& here) {
    const Scoreboard::Row* row = here.scoreboard.find(parse_player_id(asked.player).value_or(PlayerId{}));
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    if (row == nullptr) {
        return {refusal("no_such_entrant")};
    }
    if (here.change.next.status == TournamentStatus::finished) {
        return {refusal("results_final")};
    }
    here.change.entrants.push_back({row->player, true, true});
    return {.audit_detail = name_and_id(row->player)};
}

TournamentOutcome decide(const protocol::request::Start& /*asked*/, const TournamentContext& here) {
    Tournament& tournament = here.change.next;
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    if (tournament.status == TournamentStatus::finished) {
        return {refusal("tournament_over")};
    }
    if (tournament.status == TournamentStatus::waiting && !can_start(tournament, here.scoreboard)) {
        return {refusal("too_few_entrants")};
    }
    tournament.status = TournamentStatus::running;
    return {};
}

TournamentOutcome decide(const protocol::request::Stop& /*asked*/, const TournamentContext& here) {
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    here.change.next.ending = true;
    if (here.scoreboard.under_way() == 0) {
        here.change.next.status = TournamentStatus::finished;
    }
    return {};
}

TournamentOutcome decide(const protocol::request::EditTournament& asked, const TournamentContext& here) {
    Tournament& tournament = here.change.next;
    if (!asked.title && !asked.is_public) {
        return {refusal("nothing_to_edit")};
    }
    std::string detail = '"' + tournament.title + '"';
    if (asked.title) {
        tournament.title = *asked.title;
        detail += " retitled \"" + tournament.title + '"';
    }
    if (asked.is_public) {
        tournament.is_public = *asked.is_public;
        detail += tournament.is_public ? " made public" : " hidden";
    }
    return {.audit_detail = std::move(detail)};
}

}  // namespace

TournamentOutcome judge(const Call& call, const Scoreboard& scoreboard, TournamentChange& change) {
    return dispatch<protocol::Destination::tournament, TournamentOutcome>(call.request, [&](const auto& asked) {
        return decide(asked, {call.player, scoreboard, change, call.by_operator});
    });
}

std::variant<Tournament, protocol::Error> tournament_from(const protocol::request::OpenTournament& wish,
                                                          PlayerId organiser, WallTime now) {
    const bool arena = wish.system == System::arena;
    const auto length = arena ? wish.minutes : wish.rounds;
    if (!length || (wish.minutes && wish.rounds)) {
        protocol::Error error = arena ? refusal("arena_length") : refusal("swiss_length");
        error.field = arena == length.has_value() ? "rounds" : "minutes";
        return error;
    }
    const protocol::TimeControl clock = wish.clock.value_or(protocol::TimeControl{60'000, 2000});
    return Tournament{.created = now,
                      .organiser = organiser,
                      .title = wish.title,
                      .system = wish.system,
                      .length = *length,
                      .initial = Millis{clock.initial_ms},
                      .increment = Millis{clock.increment_ms},
                      .pause = Millis{wish.break_ms},
                      .is_public = wish.is_public,
                      .rated = wish.rated,
                      .programs = wish.programs,
                      .starts = wish.starts_in_ms ? std::optional{now + Millis{*wish.starts_in_ms}} : std::nullopt,
                      .left = std::chrono::minutes{arena ? *length : 0}};
}

}  // namespace marienbad::core
