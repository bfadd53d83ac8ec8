#include "server/core/tournament/requests.hpp"

#include "protocol/json_writer.hpp"
#include "protocol/number.hpp"
#include "server/core/player/accounts.hpp"
#include "server/core/tournament/schedule.hpp"
#include "server/core/tournament/terms.hpp"

namespace marienbad::core {
namespace {

struct TournamentContext {
    const Player& player;
    const Scoreboard& scoreboard;
    TournamentChange& change;
    bool by_operator;
    WallTime now;
    Storage& storage;
    std::uint32_t ip_hash;
};

std::optional<TournamentOutcome> unless_organiser(const TournamentContext& here) {
    return here.by_operator || here.player.id == here.change.next.organiser
               ? std::nullopt
               : std::optional{TournamentOutcome{refusal("only_organiser")}};
}

/// An organiser who also plays must not be able to keep a loss out of their rating.
bool is_own_rated(const Pairing& pairing, const TournamentContext& here) {
    return here.change.next.rated && std::ranges::count(pairing.players.values, here.player.id) > 0;
}

std::optional<Seat> seat_in(const Pairing& pairing, std::optional<PlayerId> player) {
    const auto* found =
        std::ranges::find_if(game::both_seats, [&](Seat seat) { return pairing.players[seat] == player; });
    return found == game::both_seats.end() ? std::nullopt : std::optional{*found};
}

/// The first ruling on a match stands, since its room may already have obeyed it.
void rule_on(const Pairing& pairing, std::optional<Seat> forfeiter, TournamentChange& change) {
    if (!pairing.ruling && std::ranges::count(change.rulings, pairing.room.value(), &Ruling::room) == 0) {
        change.rulings.push_back({pairing.room.value(), forfeiter});
    }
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
    if (auto error = row == nullptr ? here.storage.admit(here.ip_hash, Storage::small_row_bytes) : std::nullopt) {
        return {std::move(*error)};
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
    if (row->room) {
        const Pairing& pairing = here.scoreboard.under_way().at(*row->room);
        if (is_own_rated(pairing, here)) {
            return {refusal("own_rated_pairing")};
        }
        rule_on(pairing, seat_in(pairing, row->player.id), here.change);
    }
    if (!row->removed) {
        here.change.entrants.push_back({row->player, true, true});
    }
    return {.audit_detail = name_and_id(row->player)};
}

TournamentOutcome decide(const protocol::request::RenameEntrant& asked, const TournamentContext& here) {
    const Scoreboard::Row* row = here.scoreboard.find(parse_player_id(asked.player).value_or(PlayerId{}));
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    if (row == nullptr || row->player.deleted) {
        return {refusal("no_such_entrant")};
    }
    if (asked.name && is_reserved_name(*asked.name)) {
        return {refusal("name_reserved")};
    }
    if (here.change.next.aliases_locked && !here.by_operator) {
        return {refusal("names_set_by_operator")};
    }
    here.change.next.aliases_locked = here.change.next.aliases_locked || here.player.id != here.change.next.organiser;
    here.change.aliases.push_back({row->player.id, asked.name.value_or("")});
    return {.audit_detail = name_and_id(row->player) + " named \"" + asked.name.value_or(row->player.name) + '"'};
}

TournamentOutcome decide(const protocol::request::EndPairing& asked, const TournamentContext& here) {
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    const auto found = here.scoreboard.under_way().find(RoomCode::parse(asked.room).value_or(RoomCode{}));
    if (found == here.scoreboard.under_way().end()) {
        return {refusal("no_such_pairing")};
    }
    const auto forfeiter = seat_in(found->second, parse_player_id(asked.loser.value_or("")));
    if (asked.loser && !forfeiter) {
        return {refusal("loser_not_in_pairing")};
    }
    if (is_own_rated(found->second, here)) {
        return {refusal("own_rated_pairing")};
    }
    rule_on(found->second, forfeiter, here.change);
    return {.audit_detail = "room " + found->first.str()};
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

TournamentOutcome decide(const protocol::request::Stop& asked, const TournamentContext& here) {
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    for (const auto& [room, pairing] : here.scoreboard.under_way()) {
        if (asked.now && !is_own_rated(pairing, here)) {
            rule_on(pairing, std::nullopt, here.change);
        }
    }
    here.change.next.ending = true;
    if (here.scoreboard.under_way().empty()) {
        here.change.next.status = TournamentStatus::finished;
    }
    return {};
}

/// The terms that an edit gives, as a JSON object.
std::string terms_in(const protocol::request::TournamentTerms& terms) {
    return protocol::to_json(terms);
}

std::optional<protocol::Error> why_not_edit(const protocol::request::EditTournament& asked,
                                            const TournamentContext& here) {
    const Tournament& tournament = here.change.next;
    const bool has_terms = terms_in(asked) != "{}";
    const bool relists = !here.by_operator && asked.is_public.value_or(tournament.is_public) != tournament.is_public;
    const auto is_program = [](const Scoreboard::Row& row) { return row.player.program && !row.removed; };
    if (!has_terms && !asked.title && !asked.is_public && !asked.chat) {
        return refusal("nothing_to_edit");
    }
    if (!here.by_operator && tournament.title_locked && asked.title.value_or(tournament.title) != tournament.title) {
        return refusal("title_set_by_operator");
    }
    if (relists && tournament.hidden) {
        return refusal("hidden_by_operator");
    }
    if ((has_terms || relists) && tournament.status != TournamentStatus::waiting) {
        return refusal("terms_fixed");
    }
    if (asked.programs == false && std::ranges::any_of(here.scoreboard.rows(), is_program)) {
        return refusal("programs_have_entered");
    }
    return std::nullopt;
}

TournamentOutcome decide(const protocol::request::EditTournament& asked, const TournamentContext& here) {
    if (auto denial = unless_organiser(here)) {
        return *denial;
    }
    if (auto error = why_not_edit(asked, here)) {
        return {std::move(*error)};
    }
    Tournament& tournament = here.change.next;
    std::string detail = '"' + tournament.title + '"';
    if (const std::string terms = terms_in(asked); terms != "{}") {
        auto edited = with_terms(tournament, asked, here.now);
        if (auto* error = get_if<protocol::Error>(&edited)) {
            return {std::move(*error)};
        }
        tournament = get<Tournament>(std::move(edited));
        detail += ' ' + terms;
    }
    const bool overrules = here.player.id != tournament.organiser;
    if (asked.title) {
        tournament.title = *asked.title;
        tournament.title_locked = tournament.title_locked || overrules;
        detail += " retitled \"" + tournament.title + '"';
    }
    if (asked.is_public) {
        tournament.is_public = *asked.is_public;
        tournament.hidden = !tournament.is_public && (tournament.hidden || overrules);
        detail += tournament.is_public ? " made public" : " hidden";
    }
    if (asked.chat) {
        tournament.chat_off = !*asked.chat;
        detail += tournament.chat_off ? " chat off" : " chat on";
    }
    return {.audit_detail = std::move(detail)};
}

}  // namespace

TournamentOutcome judge(const Call& call, const Scoreboard& scoreboard, TournamentChange& change, Context& context) {
    return dispatch<protocol::Destination::tournament, TournamentOutcome>(call.request, [&](const auto& asked) {
        return decide(asked, {call.player, scoreboard, change, call.by_operator, context.now.wall, context.storage,
                              call.options.ip_hash});
    });
}

}  // namespace marienbad::core
