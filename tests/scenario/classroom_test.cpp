// Tournaments whose entrants' phones sleep, or lose their connections.

#include "server/core/tournament/scoreboard.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

using protocol::Pause;
using protocol::TournamentStatus;

/// A Swiss with no breaks, which has not started.
struct ClassSwiss : Club {
    ClassSwiss(int players, int rounds)
        : Club({.system = protocol::System::swiss, .rounds = rounds, .break_ms = 0}, players, false) {}

    void all_drop_out() {
        for (std::size_t each = 0; each < entrants.size(); ++each) {
            drop_out(each);
        }
    }

    void all_come_back() {
        for (std::size_t each = 0; each < entrants.size(); ++each) {
            come_back(each);
        }
    }

    bool is_finished() { return standings().status == TournamentStatus::finished; }
};

}  // namespace

TEST_CASE("before the start, the standings say who is connected") {
    ClassSwiss swiss(2, 1);
    swiss.drop_out(1);
    swiss.scene->pass(2s);
    const auto pushed = swiss.organiser->last<protocol::Standings>().players;
    CHECK_FALSE(pushed.at(0).away);
    CHECK(pushed.at(1).away);
    swiss.come_back(1);
    CHECK_FALSE(swiss.row(1).away);
}

TEST_CASE("a Swiss that starts while every phone is locked waits, and then plays all its rounds") {
    ClassSwiss swiss(5, 5);
    swiss.all_drop_out();
    swiss.start();
    swiss.scene->pass(10min);
    const auto wait = swiss.organiser->last<protocol::Standings>().wait.value();
    CHECK(wait.reason == protocol::WaitReason::away);
    CHECK(wait.round == 1);
    CHECK(wait.total == 5);
    CHECK(wait.ends);
    swiss.all_come_back();
    swiss.play(2min);
    REQUIRE(swiss.is_finished());
    for (const auto& row : swiss.standings().players) {
        CHECK(row.played == 4);
        CHECK(row.byes == 1);
    }
}

TEST_CASE("a Swiss that nobody comes back to ends after 15 minutes, with no points") {
    ClassSwiss swiss(5, 5);
    swiss.all_drop_out();
    swiss.start();
    swiss.scene->pass(15min - 1s);
    CHECK_FALSE(swiss.is_finished());
    swiss.scene->pass(2s);
    CHECK(swiss.is_finished());
    CHECK(swiss.standings().players.front().points == 0);
}

TEST_CASE("a round that nobody came to is played again, and its bye is cancelled") {
    const int rounds = GENERATE(1, 3);
    ClassSwiss swiss(5, rounds);
    swiss.start();
    swiss.all_drop_out();
    swiss.scene->pass(1min);
    if (GENERATE(false, true)) {
        swiss.scene->crash(5s);
        swiss.organiser = &swiss.scene.again(*swiss.organiser);
        swiss.scene->pass(1s);
    }
    CHECK(swiss.standings().wait.value().round == 1);
    CHECK(swiss.standings().players.front().points == 0);
    swiss.all_come_back();
    swiss.play(2min);
    REQUIRE(swiss.is_finished());
    for (const auto& row : swiss.standings().players) {
        CHECK(row.played + row.byes == rounds);
    }
}

TEST_CASE("cancelling an entrant's second bye leaves their score as it was after the first") {
    const core::PlayerId ada{1};
    core::Scoreboard scoreboard(core::StoredTournament{.entrants = {{.player = {ada, "Ada"}}}}, {});
    core::TournamentChange change{};
    const auto give_bye = [&](int round) {
        change.next.round = round;
        change.opened = {{.round = round, .players = {{ada}}, .points = {{2}}, .counted = true}};
        scoreboard.apply(change, {});
    };
    give_bye(1);
    const core::Score after_first = scoreboard.rows().front();
    give_bye(2);
    change.opened.clear();
    change.cancels_byes = true;
    scoreboard.apply(change, {});
    CHECK(static_cast<const core::Score&>(scoreboard.rows().front()) == after_first);
}

TEST_CASE("an entrant who never comes gets no bye, no points and the last place") {
    ClassSwiss swiss(5, 3);
    if (GENERATE(false, true)) {
        swiss.drop_out(4);
    } else {  // The phone is locked, and its connection has not closed yet.
        swiss.scene->set_asleep(swiss.entrants[4]->connection, true);
        swiss.scene->pass(5s);
    }
    swiss.start();
    swiss.play(90s);
    REQUIRE(swiss.is_finished());
    CHECK(swiss.row(4).points == 0);
    CHECK(swiss.row(4).played + swiss.row(4).byes == 0);
    CHECK(swiss.row(4).rank == 5);
    CHECK(swiss.row(0).played == 3);
}

TEST_CASE("a round waits 30 seconds for someone who is away, and names them") {
    ClassSwiss swiss(4, 3);
    swiss.drop_out(3);
    swiss.start();
    swiss.scene->pass(29s);
    CHECK(swiss.standings().wait.value().players.at(0).name == "3");
    CHECK_FALSE(swiss.standings().wait.value().ends);
    SECTION("and starts as soon as they are back") {
        swiss.come_back(3);
        swiss.scene->pass(700ms);
        CHECK(swiss.standings().matches == 2);
    }
    SECTION("and then goes on without them, until they are back") {
        swiss.scene->pass(2s);
        CHECK(swiss.standings().matches == 1);
        CHECK(swiss.row(3).pause == Pause::away);
        swiss.come_back(3);
        swiss.scene->pass(200ms);
        CHECK_FALSE(swiss.row(3).withdrawn);
        swiss.play(1min);
        CHECK(swiss.row(3).played == 2);
    }
}

TEST_CASE("a restart does not make a Swiss wait again for someone whom it has gone on without") {
    ClassSwiss swiss(5, 3);
    swiss.drop_out(4);
    swiss.entrants.pop_back();
    swiss.start();
    swiss.scene->pass(31s);
    swiss.restart(5s);
    swiss.organiser->request(ask::Follow{swiss.code});
    swiss.play(1min);
    CHECK(swiss.is_finished());
    for (const auto& each : swiss.organiser->all<protocol::Standings>()) {
        CHECK_FALSE(each.wait);
    }
}

TEST_CASE("a few entrants who have kept their connections do not play the rounds by themselves") {
    ClassSwiss swiss(10, 3);
    for (std::size_t each = 0; each < 7; ++each) {
        swiss.drop_out(each);
    }
    swiss.start();
    swiss.scene->pass(4min);
    CHECK(swiss.standings().round == 0);
    SECTION("and when half are back, the others get 30 seconds more") {
        swiss.come_back(0);
        swiss.come_back(1);
        swiss.scene->pass(25s);
        CHECK(swiss.standings().round == 0);
        swiss.scene->pass(6s);
        CHECK(swiss.standings().round == 1);
    }
    SECTION("for five minutes") {
        swiss.scene->pass(61s);
        CHECK(swiss.standings().round == 1);
    }
}

TEST_CASE("a phone that slept through its game plays on when it wakes on the same connection") {
    Club club({.minutes = 10, .break_ms = 20'000}, 2);
    club.play(15s);
    club.scene->set_asleep(club.entrants[1]->connection, true);
    club.scene->pass(35s);
    REQUIRE(club.row(1).pause == Pause::away);
    club.scene->set_asleep(club.entrants[1]->connection, false);
    club.entrants[1]->request(ask::Ping{});
    club.scene->pass(200ms);
    CHECK_FALSE(club.row(1).withdrawn);
}

TEST_CASE("coming back does not end a pause that was chosen, or one for not moving") {
    Club club({.minutes = 10}, 2);
    const std::size_t idle = &club.mover_at(0) == club.entrants[0] ? 0 : 1;
    club.entrants[1 - idle]->request(ask::Withdraw{club.code});
    club.scene->pass(61s);
    for (const std::size_t each : {0U, 1U}) {
        club.drop_out(each);
        club.come_back(each);
    }
    club.scene->pass(1s);
    CHECK(club.row(idle).pause == Pause::idle);
    CHECK(club.row(1 - idle).pause == Pause::chosen);
}

TEST_CASE("a Swiss whose other entrants have all met does not wait for one who has chosen to pause") {
    ClassSwiss swiss(3, 3);
    swiss.entrants[2]->request(ask::Withdraw{swiss.code});
    swiss.start();
    swiss.play(20s);
    CHECK(swiss.is_finished());
}

TEST_CASE("a Swiss waits while nearly everybody has paused") {
    ClassSwiss swiss(3, 3);
    swiss.start();
    for (Actor* each : swiss.entrants) {
        each->request(ask::Withdraw{swiss.code});
    }
    swiss.play(5min);
    CHECK(swiss.standings().wait.value().total == 3);
    for (Actor* each : swiss.entrants) {
        each->request(ask::Enter{swiss.code});
    }
    swiss.play(1min);
    CHECK(swiss.standings().round == 3);
}

TEST_CASE("an entrant who is awake but on another page has a minute to come to their game, not 15 seconds") {
    Club club({.minutes = 10, .no_clock = true}, 2);
    Actor& ada = *club.entrants[0];
    ada.request(ask::Watch{{ada.room}, true});
    club.scene->pass(59s);
    CHECK(ada.state().turn);
    club.scene->pass(2s);
    CHECK(ada.state().match.value().forfeited);
}

TEST_CASE("a Swiss does not wait long for a program that has stopped") {
    Club club({.system = protocol::System::swiss, .rounds = 3, .programs = true}, 2, false);
    Actor& program = club.scene.stranger();
    program.request(ask::Hello{.program = true});
    program.request(ask::Enter{club.code});
    program.disconnect();
    club.start();
    club.play(1min);
    CHECK(club.standings().status == TournamentStatus::finished);
}

TEST_CASE("an entrant who has only stopped following is still paired") {
    ClassSwiss swiss(2, 1);
    swiss.entrants[0]->request(ask::Follow{swiss.code, false});
    swiss.start();
    CHECK(swiss.entrants[0]->last<protocol::Notice>().room == swiss.entrants[1]->room);
}

TEST_CASE("an arena pairs those who are there with each other") {
    Club club({.minutes = 10}, 4, false);
    club.drop_out(0);
    club.drop_out(2);
    club.start();
    CHECK(club.standings().matches == 1);
    CHECK(club.entrants[1]->room == club.entrants[3]->room);
}

TEST_CASE("the first move has the clock's initial time, but at least 30 seconds and at most two minutes") {
    const auto [initial, allowed] = GENERATE(table<int, int>({{5, 30}, {60, 60}, {180, 120}, {0, 120}}));
    const auto clock = initial > 0 ? std::optional{protocol::TimeControl{initial * std::int64_t{1000}}} : std::nullopt;
    Club club({.minutes = 30, .clock = clock, .no_clock = initial == 0}, 2);
    for (const int game : {1, 2}) {
        Actor& mover = club.mover_at(0);
        CHECK(mover.state().game == game);
        CHECK(mover.state().deadline.value().in_ms > (allowed - 1) * std::int64_t{1000});
        club.scene->pass(std::chrono::seconds{allowed - 2});
        REQUIRE(mover.act<ask::Resign>() == "ok");
        club.scene->pass(2100ms);
    }
}

TEST_CASE("six entrants and five rounds give all 15 pairings") {
    ClassSwiss swiss(6, 5);
    swiss.start();
    swiss.play(2min);
    CHECK(swiss.scene.database().number("SELECT count(*) FROM pairings WHERE room IS NOT NULL") == 15);
}

TEST_CASE("perfect players end level in a round robin, although one entrant drops out of its first round") {
    ClassSwiss swiss(5, 5);
    swiss.start();
    const std::size_t quitter = swiss.entrants[4]->room.empty() ? 3 : 4;
    swiss.drop_out(quitter);
    swiss.play(5min);
    for (const auto& row : swiss.standings().players) {
        CHECK(row.points == (row.id == swiss.entrants[quitter]->id() ? 0 : 5));
    }
}

TEST_CASE("everyone who is there and cannot be paired has a bye, and is told") {
    ClassSwiss swiss(2, 3);
    swiss.start();
    swiss.enter("2");
    swiss.enter("3");
    swiss.entrants[2]->request(ask::Withdraw{swiss.code});
    for (int steps = 0; steps < 200 && swiss.standings().round < 2; ++steps) {
        swiss.play(250ms);
    }
    swiss.scene->pass(1s);
    const auto rows = swiss.entrants[0]->last<protocol::Standings>().players;
    const auto holder = std::ranges::find(rows, true, &protocol::Placing::has_bye);
    REQUIRE(holder != rows.end());
    CHECK(holder->points == 3);
    CHECK(swiss.row(2).byes == 0);
}

TEST_CASE("entrants whom no tie-break separates share a rank") {
    Club club({.system = protocol::System::swiss, .rounds = 1, .no_clock = true}, 3);
    club.play(20s);
    const auto rows = club.standings().players;
    CHECK(rows.at(0).shared_rank == 0);
    CHECK(rows.at(1).shared_rank == 2);
    CHECK(rows.at(2).shared_rank == 2);
    CHECK(rows.at(2).rank == 3);
}

TEST_CASE("two in an arena wait for a slower pair instead of playing each other again") {
    Club club({.minutes = 10, .break_ms = 0}, 4);
    const std::string first_room = club.entrants[0]->room;
    club.scene.lose_match(*club.entrants[0]);
    club.scene->pass(25s);
    CHECK(club.entrants[0]->room == first_room);
}

}  // namespace marienbad::test
