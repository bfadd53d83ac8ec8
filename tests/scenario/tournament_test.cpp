// Arenas and Swiss tournaments.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

using protocol::System;
using protocol::TournamentStatus;

}  // namespace

TEST_CASE("a Swiss of five plays its rounds, gives each bye to someone new, and survives a crash in each") {
    Club club({.system = System::swiss, .rounds = 3, .break_ms = 1000}, 5);
    const bool crashes = GENERATE(false, true);
    for (int spell = 0; spell < 60 && club.standings().status != TournamentStatus::finished; ++spell) {
        club.play(4s);
        if (crashes) {
            club.restart(1h);
        }
    }
    const auto result = club.standings();
    CHECK(std::tuple{result.status, result.round} == std::tuple{TournamentStatus::finished, 3});
    int points = 0;
    for (const auto& row : result.players) {
        CHECK(std::tuple{row.played + row.byes, row.byes <= 1, row.points} ==
              std::tuple{3, true, row.played + 2 * row.byes});
        points += row.points;
    }
    CHECK(points == 3 * 6);
    CHECK(club.entrants[0]->get<protocol::History>(ask::History{}).games.at(0).tournament == club.code.tournament);
    CHECK(club.entrants[0]->get<protocol::Profile>(ask::Profile{}).player.matches == 0);
    CHECK(club.entrants[0]->get<protocol::Tournaments>(ask::Tournaments{}).tournaments.size() == 1);
    CHECK(club.scene.guest("Stranger").get<protocol::Tournaments>(ask::Tournaments{}).tournaments.empty());
}

TEST_CASE("two who share the points are ranked by time used, and a rated pairing moves ratings") {
    Club club({.system = System::swiss, .rounds = 1, .rated = true}, 2);
    Actor& slow = *club.entrants[0];
    CHECK(slow.act<ask::Takeback>() == "not_allowed");
    CHECK(club.scene.spectator("Cy", slow).act<ask::Evaluate>() == "not_allowed");
    club.play(500ms);
    if (slow.state().turn != slow.last<protocol::Joined>().seat) {
        club.entrants[1]->play_well();
    }
    club.scene->pass(20s);
    club.play(30s);
    const auto rows = club.standings().players;
    CHECK(std::tuple{rows[0].points, rows[1].points, rows[1].name} == std::tuple{1, 1, "0"});
    CHECK(rows[1].time_used_ms - rows[0].time_used_ms > 15'000);
    CHECK(slow.get<protocol::Profile>(ask::Profile{}).player.matches == 1);
}

TEST_CASE("someone who does not come forfeits quickly, is paused without a loss, and can return") {
    Club club({.minutes = 10, .break_ms = 0}, 1);
    Actor& ada = *club.entrants[0];
    Actor& ghost = club.scene.guest("Ghost");
    ghost.post(ask::Enter{club.code});
    ghost.disconnect();
    club.play(16s);
    Actor& back = club.scene.again(ghost);
    CHECK(std::tuple{club.placing(ada).points, club.placing(ada).withdrawn, club.placing(back).withdrawn} ==
          std::tuple{2, false, true});
    CHECK(back.get<protocol::Profile>(ask::Profile{}).losses == 0);
    back.request(ask::Enter{club.code});
    club.scene->pass(1s);
    CHECK(back.room == ada.room);
}

TEST_CASE("an arena avoids the last opponent, takes latecomers, and plays out its last matches") {
    Club club({.minutes = 2, .break_ms = 1000}, 4);
    club.play(60s);
    std::string last;
    for (const auto& state : club.entrants[0]->all<protocol::State>()) {
        if (state.game == 1 && state.ply == 0) {
            CHECK(std::exchange(last, std::max(state.players[0]->name, state.players[1]->name)) !=
                  std::max(state.players[0]->name, state.players[1]->name));
        }
    }
    Actor& late = club.enter("Late");
    club.entrants[1]->request(ask::Withdraw{club.code});
    club.play(50s);
    CHECK(club.placing(late).played > 0);
    club.scene->pass(11s);
    CHECK(std::tuple{club.standings().status, club.standings().ends_in_ms} == std::tuple{TournamentStatus::running, 0});
    CHECK(club.scene.guest("Later").outcome(ask::Enter{club.code}) == "not_allowed");
    club.play(20s);
    CHECK(club.organiser->last<protocol::Standings>().status == TournamentStatus::finished);
}

TEST_CASE("downtime is not taken from an arena") {
    Club club({.minutes = 10}, 0);
    club.scene->pass(4min);
    club.restart(3h);
    club.scene->disk_works = false;
    club.scene->pass(1h);
    club.scene->disk_works = true;
    club.scene->pass(1s);
    const auto left = club.standings().ends_in_ms.value();
    CHECK((left > 355'000 && left <= 362'000));
}

TEST_CASE("only the organiser starts, stops and removes, and programs need leave") {
    Club club({.minutes = 10}, 1);
    Actor& ada = *club.entrants[0];
    CHECK(ada.outcome(ask::Stop{club.code}) == "not_allowed");
    CHECK(ada.outcome(ask::RemoveEntrant{club.code, ada.id()}) == "not_allowed");
    CHECK(ada.outcome(ask::Enter{{"ZZZZZZZZ"}}) == "no_such_tournament");
    CHECK(ada.outcome(ask::OpenTournament{.title = "T", .system = System::swiss, .minutes = 5}) == "bad_request");
    Actor& program = club.scene.stranger();
    program.request(ask::Hello{.program = true});
    CHECK(program.outcome(ask::Enter{club.code}) == "not_allowed");
    CHECK(club.organiser->outcome(ask::RemoveEntrant{club.code, ada.id()}) == "ok");
    CHECK(ada.outcome(ask::Enter{club.code}) == "not_allowed");
    CHECK(club.standings().players.empty());
    club.organiser->request(ask::Stop{club.code});
    CHECK(club.standings().status == TournamentStatus::finished);
}

TEST_CASE("a tournament holds 2,000, whose standings come in pages and at most once a second") {
    Scene scene({.limits = {.enforced = false}});
    Actor& organiser = scene.guest("Teacher");
    const ask::InTournament code{
        organiser.get<protocol::Standings>(ask::OpenTournament{.title = "T", .minutes = 5}).tournament};
    std::vector<Actor*> crowd;
    for (int each = 0; each <= 2000; ++each) {
        crowd.push_back(&scene.stranger());
        crowd.back()->post(ask::Hello{});
        crowd.back()->post(ask::Enter{code});
        crowd.back()->post(ask::Follow{code, false});
    }
    organiser.news();
    scene->pass(999ms);
    CHECK(organiser.all<protocol::Standings>().size() <= 2);
    CHECK(crowd.back()->last<protocol::Error>().code == protocol::ErrorCode::limit_reached);
    std::size_t listed = 0;
    for (ask::Standings page{code}; listed == 0 || page.after;) {
        const auto reply = organiser.get<protocol::Standings>(page);
        listed += reply.players.size();
        page.after = reply.next;
    }
    CHECK(listed == 2000);
}

}  // namespace marienbad::test
