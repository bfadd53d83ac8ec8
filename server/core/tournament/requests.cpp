#include "server/core/tournament/requests.hpp"

#include "protocol/number.hpp"
#include "server/core/refusals.hpp"

namespace marienbad::core {
namespace {

/// All that a handler may look at, and the change that it may add to.
struct Hearing {
    const Player& player;
    const Field& field;
    TournamentChange& change;
    bool by_operator;
};

Verdict deny(protocol::ErrorCode code, std::string message) {
    return {protocol::Error{code, std::move(message)}};
}

std::optional<Verdict> unless_organiser(const Hearing& here) {
    return here.by_operator || here.player.id == here.change.next.organiser
               ? std::nullopt
               : std::optional{deny(protocol::ErrorCode::not_allowed, "Only the organiser can do that.")};
}

Verdict decide(const protocol::request::Follow& asked, const Hearing& /*here*/) {
    return {.reply = asked.on ? Verdict::Reply::standings : Verdict::Reply::ok,
            .then = asked.on ? Answer::Then::subscribe : Answer::Then::unsubscribe,
            .plays = asked.play};
}

Verdict decide(const protocol::request::Standings& asked, const Hearing& /*here*/) {
    const auto first = asked.after ? protocol::parse_number<std::size_t>(*asked.after) : std::size_t{0};
    return first ? Verdict{Verdict::Reply::standings, *first} : Verdict{refusal::bad_cursor()};
}

Verdict decide(const protocol::request::Enter& /*asked*/, const Hearing& here) {
    using protocol::ErrorCode;
    const Tournament& tournament = here.change.next;
    const Field::Line* line = here.field.find(here.player.id);
    const bool over = tournament.status == TournamentStatus::finished || tournament.ending;
    const std::size_t pending = here.change.entrants.size();
    if (line != nullptr && line->removed) {
        return deny(ErrorCode::not_allowed, "The organiser has removed you from this tournament.");
    }
    if (line == nullptr && over) {
        return deny(ErrorCode::not_allowed, "This tournament is over. You can still see its standings.");
    }
    if (line == nullptr && here.player.program && !tournament.programs) {
        return deny(ErrorCode::not_allowed, "This tournament is not open to programs.");
    }
    if (line == nullptr &&
        (here.field.size() + pending >= max_entrants || here.field.lines().size() >= 2 * max_entrants)) {
        return deny(ErrorCode::limit_reached, "This tournament is full: it has room for 2,000.");
    }
    if (!over && (line == nullptr || line->withdrawn || pending > 0)) {
        here.change.entrants.push_back({here.player});
    }
    return {.then = Answer::Then::subscribe, .plays = true};
}

Verdict decide(const protocol::request::Withdraw& /*asked*/, const Hearing& here) {
    if (here.field.find(here.player.id) == nullptr) {
        return deny(protocol::ErrorCode::not_allowed, "You have not entered this tournament.");
    }
    if (here.change.next.status != TournamentStatus::finished) {
        here.change.entrants.push_back({here.player, true});
    }
    return {};
}

Verdict decide(const protocol::request::RemoveEntrant& asked, const Hearing& here) {
    const Field::Line* line = here.field.find(parse_player_id(asked.player).value_or(PlayerId{}));
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    if (line == nullptr) {
        return {protocol::Error{protocol::ErrorCode::no_such_player, "Nobody with that id has entered.", "player"}};
    }
    if (here.change.next.status == TournamentStatus::finished) {
        return deny(protocol::ErrorCode::not_allowed, "This tournament is over, and its results cannot be changed.");
    }
    here.change.entrants.push_back({line->player, true, true});
    return {.audit_detail = name_and_id(line->player)};
}

Verdict decide(const protocol::request::Start& /*asked*/, const Hearing& here) {
    Tournament& tournament = here.change.next;
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    if (tournament.status == TournamentStatus::finished) {
        return deny(protocol::ErrorCode::not_allowed, "This tournament is over.");
    }
    if (tournament.status == TournamentStatus::waiting && !can_start(tournament, here.field)) {
        return deny(protocol::ErrorCode::too_early, "A Swiss needs two entrants to start.");
    }
    tournament.status = TournamentStatus::running;
    return {};
}

Verdict decide(const protocol::request::Stop& /*asked*/, const Hearing& here) {
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    here.change.next.ending = true;
    if (here.field.under_way() == 0) {
        here.change.next.status = TournamentStatus::finished;
    }
    return {};
}

Verdict decide(const protocol::request::EditTournament& asked, const Hearing& here) {
    Tournament& tournament = here.change.next;
    if (!asked.title && !asked.is_public) {
        return deny(protocol::ErrorCode::bad_request, R"(Say what to change: "title", "public" or both.)");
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

Verdict judge(const Call& call, const Field& field, TournamentChange& change) {
    return visit(
        [&]<class Request>(const Request& asked) -> Verdict {
            if constexpr (std::derived_from<Request, protocol::request::InTournament>) {
                return decide(asked, {call.player, field, change, call.by_operator});
            } else {
                stop_at_broken_promise("a tournament gets only what is addressed to it",
                                       std::source_location::current());
            }
        },
        call.request);
}

std::variant<Tournament, protocol::Error> tournament_from(const protocol::request::OpenTournament& wish,
                                                          PlayerId organiser, WallTime now) {
    const bool arena = wish.system == System::arena;
    const auto length = arena ? wish.minutes : wish.rounds;
    if (!length || (wish.minutes && wish.rounds)) {
        return protocol::Error{protocol::ErrorCode::bad_request,
                               arena ? R"(An arena needs "minutes", and has no "rounds".)"
                                     : R"(A Swiss needs "rounds", and has no "minutes".)",
                               arena == length.has_value() ? "rounds" : "minutes"};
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

bool can_start(const Tournament& tournament, const Field& field) {
    return tournament.system == System::arena || field.active() >= 2;
}

}  // namespace marienbad::core
