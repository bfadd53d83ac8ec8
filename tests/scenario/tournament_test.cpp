// Arenas and Swiss tournaments.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

using protocol::System;
using protocol::TournamentStatus;

/// Plays until the tournament is over. With `crashes`, the server restarts every four seconds.
void play_to_the_end(Club& club, bool crashes) {
    for (int spell = 0; spell < 60 && club.standings().status != TournamentStatus::finished; ++spell) {
        club.play(4s);
        if (crashes) {
            club.restart(1h);
        }
    }
}

/// A private, unrated Swiss of five players and three rounds.
struct SwissOfFive : Club {
    SwissOfFive() : Club({.system = System::swiss, .rounds = 3, .break_ms = 1000}, 5) {}
};

struct RatedSwissOfTwo : Club {
    RatedSwissOfTwo() : Club({.system = System::swiss, .rounds = 1, .rated = true}, 2) {}
};

/// Ada's opponent in an arena disconnected just after entering, and has come back 18 seconds later.
struct ArenaWithNoShow : Club {
    ArenaWithNoShow() : Club({.minutes = 10, .break_ms = 0}, 1) {
        Actor& absent = scene.guest("Absent");
        absent.post(ask::Enter{code});
        absent.disconnect();
        play(18s);
        back = &scene.again(absent);
    }
    Actor& ada = *entrants[0];
    Actor* back = nullptr;
};

/// An arena of four players that lasts one minute.
struct ShortArena : Club {
    ShortArena() : Club({.minutes = 1, .break_ms = 1000}, 4) {}
    /// The players stop moving before the end, so their matches are unfinished when the time is up.
    void run_out_of_time() {
        play(50s);
        scene->pass(11s);
    }
};

struct ArenaOfOne : Club {
    ArenaOfOne() : Club({.minutes = 10}, 1) {}
    Actor& ada = *entrants[0];
};

/// 2,001 players have tried to enter a tournament within the last second.
struct FullTournament {
    FullTournament() {
        for (int each = 0; each <= 2000; ++each) {
            last_to_enter = &scene.stranger();
            last_to_enter->post(ask::Hello{});
            last_to_enter->post(ask::Enter{code});
            last_to_enter->post(ask::Follow{code, false});
        }
        scene->pass(999ms);
    }
    Scene scene{{.limits = {.enforced = false}}};
    Actor& organiser = scene.guest("Teacher");
    ask::InTournament code{
        organiser.get<protocol::Standings>(ask::OpenTournament{.title = "T", .minutes = 5}).tournament};
    Actor* last_to_enter = nullptr;
};

}  // namespace

TEST_CASE_METHOD(SwissOfFive, "a Swiss counts every round once for every player, even through restarts") {
    play_to_the_end(*this, GENERATE(false, true));
    const auto result = standings();
    CHECK(result.status == TournamentStatus::finished);
    CHECK(result.round == 3);
    int points = 0;
    for (const auto& row : result.players) {
        CHECK(row.played + row.byes == 3);
        CHECK(row.points == row.played + 2 * row.byes);  // Perfect play draws each match 1-1, and a bye is worth 2.
        points += row.points;
    }
    CHECK(points == 3 * 6);
}

TEST_CASE_METHOD(SwissOfFive, "a Swiss gives nobody a second bye") {
    play_to_the_end(*this, GENERATE(false, true));
    for (const auto& row : standings().players) {
        CHECK(row.byes <= 1);
    }
}

TEST_CASE_METHOD(SwissOfFive, "history names the tournament that a game belongs to") {
    play_to_the_end(*this, GENERATE(false, true));
    CHECK(entrants[0]->get<protocol::History>(ask::History{}).games.at(0).tournament == code.tournament);
}

TEST_CASE_METHOD(SwissOfFive, "an unrated tournament does not affect ratings") {
    play_to_the_end(*this, GENERATE(false, true));
    CHECK(entrants[0]->get<protocol::Profile>(ask::Profile{}).player.matches == 0);
}

TEST_CASE_METHOD(SwissOfFive, "a private tournament is listed for its entrants but not for strangers") {
    play_to_the_end(*this, GENERATE(false, true));
    CHECK(entrants[0]->get<protocol::Tournaments>(ask::Tournaments{}).tournaments.size() == 1);
    CHECK(scene.guest("Stranger").get<protocol::Tournaments>(ask::Tournaments{}).tournaments.empty());
}

TEST_CASE_METHOD(RatedSwissOfTwo, "a tournament game allows no take-back") {
    CHECK(entrants[0]->act<ask::Takeback>() == "not_allowed");
}

TEST_CASE_METHOD(RatedSwissOfTwo, "a spectator cannot ask who is winning a tournament game") {
    CHECK(scene.spectator("Cy", *entrants[0]).act<ask::Evaluate>() == "not_allowed");
}

TEST_CASE_METHOD(RatedSwissOfTwo, "of two players with equal points, the one who used less time ranks higher") {
    const Actor& slow = *entrants[0];
    play(500ms);
    if (slow.state().turn != slow.last<protocol::Joined>().seat) {
        entrants[1]->play_well();
    }
    scene->pass(20s);
    play(30s);
    const auto rows = standings().players;
    CHECK(rows[0].points == 1);
    CHECK(rows[1].points == 1);
    CHECK(rows[1].id == slow.id());
    CHECK(rows[1].time_used_ms - rows[0].time_used_ms > 15'000);
}

TEST_CASE_METHOD(RatedSwissOfTwo, "a match in a rated tournament is rated") {
    play(30s);
    CHECK(entrants[0]->get<protocol::Profile>(ask::Profile{}).player.matches == 1);
}

TEST_CASE_METHOD(ArenaWithNoShow, "an entrant whose opponent does not come gets both points") {
    CHECK(placing(ada).points == 2);
    CHECK_FALSE(placing(ada).withdrawn);
}

TEST_CASE_METHOD(ArenaWithNoShow, "an entrant who does not come is withdrawn without a loss on their record") {
    CHECK(placing(*back).withdrawn);
    CHECK(back->get<protocol::Profile>(ask::Profile{}).losses == 0);
}

TEST_CASE_METHOD(ArenaWithNoShow, "an entrant who did not come can enter again") {
    back->request(ask::Enter{code});
    scene->pass(1s);
    CHECK(back->room == ada.room);
}

TEST_CASE_METHOD(ShortArena, "an arena does not pair the same two players twice in a row") {
    play(60s);
    std::string previous_opponent;
    for (const auto& state : entrants[0]->all<protocol::State>()) {
        if (state.game == 1 && state.ply == 0) {
            // This entrant is named "0", so the opponent has the greater name.
            const std::string opponent = std::max(state.players[0]->name, state.players[1]->name);
            CHECK(opponent != previous_opponent);
            previous_opponent = opponent;
        }
    }
}

TEST_CASE_METHOD(ShortArena, "an arena pairs a player who enters late") {
    play(10s);
    Actor& late = enter("Late");
    entrants[1]->request(ask::Withdraw{code});
    play(40s);
    CHECK(placing(late).played > 0);
}

TEST_CASE_METHOD(ShortArena, "an arena whose time is up finishes only when its last matches do") {
    run_out_of_time();
    CHECK(standings().status == TournamentStatus::running);
    CHECK(standings().ends_in_ms == 0);
    play(20s);
    CHECK(organiser->last<protocol::Standings>().status == TournamentStatus::finished);
}

TEST_CASE_METHOD(ShortArena, "an arena whose time is up takes no new entrants") {
    run_out_of_time();
    REQUIRE(standings().status == TournamentStatus::running);
    CHECK(scene.guest("Later").outcome(ask::Enter{code}) == "not_allowed");
}

TEST_CASE("downtime does not count towards an arena's length") {
    Club club({.minutes = 10}, 0);
    club.scene->pass(4min);
    club.restart(3h);
    club.scene->disk_works = false;
    club.scene->pass(1h);
    club.scene->disk_works = true;
    club.scene->pass(1s);
    const auto left = club.standings().ends_in_ms.value();
    CHECK(left > 355'000);
    CHECK(left <= 362'000);
}

TEST_CASE_METHOD(ArenaOfOne, "an entrant cannot manage the tournament") {
    CHECK(ada.outcome(ask::Stop{code}) == "not_allowed");
    CHECK(ada.outcome(ask::RemoveEntrant{code, ada.id()}) == "not_allowed");
}

TEST_CASE_METHOD(ArenaOfOne, "entering with an unknown tournament code is refused") {
    CHECK(ada.outcome(ask::Enter{{"ZZZZZZZZ"}}) == "no_such_tournament");
}

TEST_CASE_METHOD(ArenaOfOne, "a Swiss cannot be given a length in minutes") {
    CHECK(ada.outcome(ask::OpenTournament{.title = "T", .system = System::swiss, .minutes = 5}) == "bad_request");
}

TEST_CASE_METHOD(ArenaOfOne, "a program cannot enter a tournament that does not allow programs") {
    Actor& program = scene.stranger();
    program.request(ask::Hello{.program = true});
    CHECK(program.outcome(ask::Enter{code}) == "not_allowed");
}

TEST_CASE_METHOD(ArenaOfOne, "an entrant whom the organiser removes cannot enter again") {
    CHECK(organiser->outcome(ask::RemoveEntrant{code, ada.id()}) == "ok");
    CHECK(ada.outcome(ask::Enter{code}) == "not_allowed");
    CHECK(standings().players.empty());
}

TEST_CASE_METHOD(ArenaOfOne, "the organiser can stop a tournament early") {
    organiser->request(ask::Stop{code});
    CHECK(standings().status == TournamentStatus::finished);
}

TEST_CASE_METHOD(FullTournament, "a tournament takes at most 2,000 entrants") {
    CHECK(last_to_enter->last<protocol::Error>().code == protocol::ErrorCode::limit_reached);
}

TEST_CASE_METHOD(FullTournament, "standings are pushed at most once a second") {
    CHECK(organiser.all<protocol::Standings>().size() <= 2);  // One of them answered the request to open it.
}

TEST_CASE_METHOD(FullTournament, "the pages of the standings list every entrant") {
    std::size_t listed = 0;
    for (ask::Standings page{code}; listed == 0 || page.after;) {
        const auto reply = organiser.get<protocol::Standings>(page);
        listed += reply.players.size();
        page.after = reply.next;
    }
    CHECK(listed == 2000);
}

TEST_CASE("a large arena's matches start a few at a time, and a stop is served once they have") {
    Club club({.minutes = 60}, 100, false);
    club.organiser->get<protocol::Ok>(ask::Start{club.code});
    const auto seated = [&] {
        return std::ranges::count_if(club.entrants, [](const Actor* each) { return !each->room.empty(); });
    };
    while (seated() == 0) {
        club.scene->pass(1ms);
    }
    CHECK(seated() == 8);
    club.organiser->get<protocol::Ok>(ask::Stop{club.code});
    club.scene->pass(1ms);
    CHECK(seated() == 100);
}

}  // namespace marienbad::test
