// What a tournament's organiser can choose, change and see.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

using protocol::BoardSize;
using protocol::System;

/// A Swiss of two rounds on the board 2-3, which whoever starts can win. It has no clock.
struct SmallSwiss : Club {
    explicit SmallSwiss(bool starts = true)
        : Club({.system = System::swiss, .rounds = 2, .no_clock = true, .rules = protocol::Rules{{2, 3}}}, 2, starts) {}

    /// Whoever is to move throws the win away, and loses the game.
    Actor& lose_by_a_mistake() {
        Actor& loser = mover_at(0);
        loser.move(1, 2);
        mover_at(0).move(0, 2);
        loser.move(1, 1);
        return loser;
    }

    std::vector<protocol::ListedGame> games(std::optional<std::string> player = {}) {
        return organiser->get<protocol::GameList>(ask::TournamentGames{code, std::move(player)}).games;
    }

    static ask::EditTournament retitled(const ask::InTournament& code, const char* title) { return {code, {}, title}; }
};

struct UnstartedSwiss : SmallSwiss {
    UnstartedSwiss() : SmallSwiss(false) {}
};

}  // namespace

TEST_CASE("every pairing is played by the organiser's rules, also after a restart") {
    Club club({.minutes = 5, .rules = protocol::Rules{{1, 3, 5, 7}, protocol::LastItem::wins, 3}}, 2, false);
    club.restart(1min);
    club.start();
    const protocol::Rules rules = club.entrants[0]->state().rules;
    CHECK(rules.rows == std::vector{1, 3, 5, 7});
    CHECK(rules.last == protocol::LastItem::wins);
    CHECK(rules.max_take == 3);
    CHECK_FALSE(club.standings().board_size);
}

TEST_CASE("random boards have the size that the organiser chose") {
    const auto [size, most_rows, longest] =
        GENERATE(table<BoardSize, std::size_t, int>({{BoardSize::small, 3, 5}, {BoardSize::medium, 4, 9}}));
    Club club({.minutes = 5, .rules = protocol::Rules{.max_take = 4}, .board_size = size}, 40);
    std::set<std::vector<int>> boards;
    for (const Actor* entrant : club.entrants) {
        const protocol::Rules rules = entrant->state().rules;
        boards.insert(rules.rows);
        CHECK(rules.rows.size() <= most_rows);
        CHECK(std::ranges::max(rules.rows) <= longest);
        CHECK(rules.max_take == 4);
    }
    CHECK(boards.size() > 3);
}

TEST_CASE_METHOD(UnstartedSwiss, "terms that contradict each other are refused by name, and change nothing") {
    const auto refusal_of = [&](const ask::TournamentTerms& terms) {
        return organiser->refusal(ask::EditTournament{code, terms, "New"});
    };
    CHECK(refusal_of({.clock = protocol::TimeControl{5000}, .no_clock = true}) == "clock_and_no_clock");
    CHECK(refusal_of({.rules = protocol::Rules{{4}}, .board_size = BoardSize::small}) == "rows_and_board_size");
    CHECK(refusal_of({.starts_in_ms = 5, .unscheduled = true}) == "scheduled_and_unscheduled");
    CHECK(refusal_of({.system = System::arena}) == "arena_length");
    CHECK(refusal_of({.minutes = 5}) == "swiss_length");
    CHECK(refusal_of({.rated = true}) == "rated_without_clock");
    scene->pass(24h);
    CHECK(refusal_of({.starts_in_ms = 604'000'000}) == "start_too_late");
    CHECK(standings().title == "Class");
}

TEST_CASE_METHOD(UnstartedSwiss, "an edit changes only the terms that it gives") {
    organiser->get<protocol::Ok>(ask::EditTournament{code, {.system = System::arena, .minutes = 7}});
    CHECK(standings().no_clock);
    organiser->get<protocol::Ok>(ask::EditTournament{code, {.no_clock = false, .starts_in_ms = 60'000}});
    scene->pass(61s);
    CHECK(entrants[0]->state().rules.rows == std::vector{2, 3});
    CHECK(entrants[0]->state().clock.value().initial_ms == 60'000);
    CHECK(standings().ends_in_ms > 410'000);
}

TEST_CASE_METHOD(UnstartedSwiss, "a scheduled start can be cancelled") {
    organiser->get<protocol::Ok>(ask::EditTournament{code, {.starts_in_ms = 60'000}});
    organiser->get<protocol::Ok>(ask::EditTournament{code, {.unscheduled = true}});
    scene->pass(2min);
    CHECK(standings().status == protocol::TournamentStatus::waiting);
}

TEST_CASE("cancelling the start of a tournament that nobody has entered yet does not end it") {
    Club club({.minutes = 5, .starts_in_ms = 259'200'000}, 0, false);
    club.scene->pass(48h);
    club.organiser->get<protocol::Ok>(ask::EditTournament{club.code, {.unscheduled = true}});
    club.scene->pass(23h);
    CHECK(club.standings().status == protocol::TournamentStatus::waiting);
    club.scene->pass(2h);
    CHECK(club.standings().status == protocol::TournamentStatus::finished);
}

TEST_CASE("a new board size keeps the other rules") {
    Club club({.minutes = 5, .rules = protocol::Rules{{9}, protocol::LastItem::wins, 3}}, 0, false);
    club.organiser->get<protocol::Ok>(ask::EditTournament{club.code, {.board_size = BoardSize::small}});
    CHECK(club.standings().board_size == BoardSize::small);
    CHECK(club.standings().rules.value().max_take == 3);
}

TEST_CASE_METHOD(SmallSwiss, "after the start the organiser can change the title and the chat, but no other term") {
    CHECK(organiser->refusal(ask::EditTournament{code, {.rounds = 9}}) == "terms_fixed");
    organiser->get<protocol::Ok>(ask::EditTournament{code, {}, "4B", {}, {}, false});
    scene->pass(1s);
    CHECK(entrants[0]->state().title == "4B");
    CHECK(entrants[0]->refusal(ask::Say{entrants[0]->room, "hi"}) == "chat_off_in_tournament");
}

TEST_CASE("a tournament can be opened with chat off") {
    Club club({.minutes = 5, .chat = false}, 2);
    CHECK(club.entrants[0]->state().chat_off);
}

TEST_CASE_METHOD(SmallSwiss, "an entrant cannot use the organiser's requests") {
    Actor& ada = *entrants[0];
    CHECK(ada.refusal(retitled(code, "Mine")) == "only_organiser");
    CHECK(ada.refusal(ask::RenameEntrant{code, ada.id(), "Mine"}) == "only_organiser");
    CHECK(ada.refusal(ask::EndPairing{code, ada.room}) == "only_organiser");
}

TEST_CASE_METHOD(UnstartedSwiss, "the organiser cannot undo the operator's title, hiding or renaming") {
    scene.the_operator().get<protocol::Ok>(ask::EditTournament{code, {}, "Untitled", false});
    scene.the_operator().get<protocol::Ok>(ask::RenameEntrant{code, entrants[0]->id()});
    restart(1s);
    CHECK(organiser->refusal(ask::RenameEntrant{code, entrants[0]->id(), "Rude"}) == "names_set_by_operator");
    CHECK(organiser->refusal(retitled(code, "Rude")) == "title_set_by_operator");
    CHECK(organiser->refusal(ask::EditTournament{code, {}, {}, true}) == "hidden_by_operator");
    CHECK(organiser->outcome(ask::EditTournament{code, {.rounds = 3}, "Untitled", false}) == "ok");
}

TEST_CASE_METHOD(SmallSwiss, "an entrant's other name is shown everywhere in the tournament, and nowhere else") {
    Actor& ada = *entrants[0];
    const auto seat = static_cast<std::size_t>(ada.last<protocol::Joined>().seat.value());
    lose_by_a_mistake();
    organiser->get<protocol::Ok>(ask::RenameEntrant{code, ada.id(), "Ada L"});
    ada.request(ask::Rename{"poo"});
    scene->pass(1s);
    ada.request(ask::Say{ada.room, "hi"});
    CHECK(entrants[1]->state().players.at(seat).value().name == "Ada L");
    CHECK(entrants[1]->last<protocol::Chat>().from.name == "Ada L");
    CHECK(games().at(0).players.at(seat).value().name == "Ada L");
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).player.name == "poo");
    CHECK(ada.get<protocol::History>(ask::History{}).games.at(0).players.at(seat).value().name == "poo");
    restart(1s);
    CHECK(row(0).name == "Ada L");
    organiser->get<protocol::Ok>(ask::RenameEntrant{code, entrants[0]->id()});
    scene->pass(1s);
    CHECK(row(0).name == "poo");
    CHECK(entrants[1]->state().players.at(seat).value().name == "poo");
}

TEST_CASE_METHOD(SmallSwiss, "an entrant's other name is erased with their identity") {
    organiser->get<protocol::Ok>(ask::RenameEntrant{code, entrants[0]->id(), "Ada Lovelace"});
    lose_by_a_mistake();
    entrants[0]->request(ask::DeleteIdentity{});
    scene->pass(10s);
    for (const auto& each : standings().players) {
        CHECK(each.name != "Ada Lovelace");
    }
    CHECK(scene.database().number("SELECT count(*) FROM entrants WHERE alias <> ''") == 0);
    CHECK(scene.database().number("SELECT count(*) FROM games WHERE instr(state, CAST('Lovelace' AS BLOB))") == 0);
}

TEST_CASE_METHOD(SmallSwiss, "an entrant cannot be named for the operator") {
    CHECK(organiser->refusal(ask::RenameEntrant{code, entrants[0]->id(), "The Operator"}) == "name_reserved");
}

TEST_CASE_METHOD(SmallSwiss, "a game with no clock waits for a slow player") {
    mover_at(0).move(1, 1);
    scene->pass(30min);
    CHECK(entrants[0]->state().turn);
}

TEST_CASE_METHOD(SmallSwiss, "a pairing that the organiser ends keeps the points of its finished games") {
    Actor& loser = lose_by_a_mistake();
    Actor& winner = *entrants[&loser == entrants[0] ? 1 : 0];
    scene->pass(GENERATE(0s, 3s));  // Between the games, or in the second.
    const auto [forfeiter, winners_points, losers_points] =
        GENERATE(table<int, int, int>({{0, 1, 0}, {1, 2, 0}, {2, 1, 1}}));
    const std::array<std::optional<std::string>, 3> ids{std::nullopt, loser.id(), winner.id()};
    organiser->get<protocol::Ok>(ask::EndPairing{code, loser.room, ids.at(static_cast<std::size_t>(forfeiter))});
    scene->pass(1s);
    CHECK(loser.state().match.value().ended_by_organiser);
    CHECK(placing(winner).points == winners_points);
    CHECK(placing(loser).points == losers_points);
    CHECK_FALSE(placing(loser).withdrawn);
    CHECK(organiser->refusal(ask::EndPairing{code, loser.room}) == "no_such_pairing");
}

TEST_CASE_METHOD(SmallSwiss, "a pairing is ended even if the server stops before its room is told") {
    organiser->post(ask::EndPairing{code, entrants[0]->room, entrants[0]->id()});
    scene->advance();
    REQUIRE((scene->begin_commit() && scene->sync()));
    restart(1s);
    scene->pass(1s);
    CHECK(row(1).points == 2);
}

TEST_CASE_METHOD(SmallSwiss, "the organiser can stop at once") {
    organiser->get<protocol::Ok>(ask::Stop{code, {}, true});
    scene->pass(1s);
    CHECK(standings().status == protocol::TournamentStatus::finished);
}

TEST_CASE("an organiser who plays cannot end their own rated match") {
    Club club({.minutes = 5, .rated = true}, 1);
    Actor& organiser = *club.organiser;
    organiser.request(ask::Enter{club.code});
    club.scene->pass(1s);
    CHECK(organiser.refusal(ask::EndPairing{club.code, organiser.room}) == "own_rated_pairing");
    CHECK(organiser.refusal(ask::RemoveEntrant{club.code, club.entrants[0]->id()}) == "own_rated_pairing");
    organiser.request(ask::Stop{club.code, {}, true});
    club.scene->pass(1s);
    CHECK(organiser.state().turn);
}

TEST_CASE_METHOD(SmallSwiss, "a removed entrant is told, and their opponent gets the points") {
    Actor& ada = *entrants[0];
    organiser->get<protocol::Ok>(ask::RemoveEntrant{code, ada.id()});
    CHECK(ada.last<protocol::Standings>().removed);
    scene->pass(1s);
    CHECK(ada.state().match.value().ended_by_organiser);
    CHECK(row(1).points == 2);
    CHECK(ada.get<protocol::Standings>(ask::Standings{code}).removed);
    CHECK_FALSE(entrants[1]->last<protocol::Standings>().removed);
    const auto item = ada.get<protocol::Inbox>(ask::Inbox{}).items.at(0);
    CHECK(item.lost == protocol::Lost::entry);
    CHECK(item.title == "Class");
    ada.request(ask::Seen{{item.room}});
    CHECK(ada.get<protocol::Inbox>(ask::Inbox{}).items.empty());
}

TEST_CASE_METHOD(SmallSwiss, "mistakes are counted and listed only once their match is over") {
    const std::string careless = lose_by_a_mistake().id();
    scene->pass(1s);
    CHECK_FALSE(games().at(0).mistakes);
    CHECK(row(0).mistakes + row(1).mistakes == 0);
    play(10s);
    restart(1s);
    for (const auto& each : standings().players) {
        CHECK(each.mistakes == (each.id == careless ? 1 : 0));
    }
    const auto listed = games(careless);
    REQUIRE(listed.size() == 2);
    CHECK(listed[0].mistakes == std::vector<int>{});
    CHECK(listed[1].mistakes == std::vector{0});
    CHECK(listed[1].round == 1);
    CHECK(listed[1].moves.size() == 3);
    CHECK(games(organiser->id()).empty());
}

}  // namespace marienbad::test
