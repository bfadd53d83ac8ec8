// Nobody can keep the server's places for tournaments to themselves.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

struct TournamentPlaces {
    ask::InTournament open(ask::OpenTournament wish = {.title = "T", .system = protocol::System::swiss, .rounds = 3}) {
        return {organiser.get<protocol::Standings>(std::move(wish)).tournament};
    }
    bool is_finished(const ask::InTournament& code) {
        return scene.guest("Reader").get<protocol::Standings>(ask::Standings{code}).status ==
               protocol::TournamentStatus::finished;
    }

    Scene scene{with_operator()};
    Actor& organiser = scene.guest("Organiser");
};

}  // namespace

TEST_CASE_METHOD(TournamentPlaces,
                 "guests at one address can open 50 tournaments at once, and others can still open theirs") {
    const ask::OpenTournament wish{.title = "T", .minutes = 720};
    int opened = 0;
    for (int guest = 0; guest < 60; ++guest) {
        opened += scene.guest("Guest").outcome(wish) == "standings" ? 1 : 0;
    }
    CHECK(opened == 50);
    CHECK(organiser.get<protocol::Error>(wish).reason == "too_many_new_tournaments");
    CHECK(scene.guest("Far", "192.0.2.9").outcome(wish) == "standings");
}

TEST_CASE_METHOD(TournamentPlaces, "a tournament that nobody enters ends after a day") {
    const auto code = open();
    scene->pass(23h);
    CHECK_FALSE(is_finished(code));
    scene->pass(61min);
    CHECK(is_finished(code));
}

TEST_CASE_METHOD(TournamentPlaces, "a scheduled Swiss that nobody enters ends an hour after its start") {
    const auto code = open({.title = "T", .system = protocol::System::swiss, .rounds = 3, .starts_in_ms = 172'800'000});
    scene->pass(48h + 59min);
    CHECK_FALSE(is_finished(code));
    scene->pass(2min);
    CHECK(is_finished(code));
}

TEST_CASE_METHOD(TournamentPlaces, "a tournament with an entrant waits eight days to be started") {
    const auto code = open();
    scene.guest("Ada").get<protocol::Ok>(ask::Enter{code});
    scene->pass(191h);
    CHECK_FALSE(is_finished(code));
    scene->pass(2h);
    CHECK(is_finished(code));
}

TEST_CASE_METHOD(TournamentPlaces, "a ban ends the organiser's tournaments, and nobody else's") {
    const auto code = open();
    const ask::InTournament other{
        scene.guest("Other").get<protocol::Standings>(ask::OpenTournament{.title = "T", .minutes = 5}).tournament};
    scene->pass(1s);
    scene.the_operator().get<protocol::Ok>(ask::Sanction{organiser.id(), protocol::SanctionKind::ban, "Spam"});
    scene->pass(1s);
    CHECK(is_finished(code));
    CHECK_FALSE(is_finished(other));
}

TEST_CASE_METHOD(TournamentPlaces, "a ban ends the organiser's tournaments even if the server stops just after it") {
    const auto code = open();
    scene.the_operator().get<protocol::Ok>(ask::Sanction{organiser.id(), protocol::SanctionKind::ban, "Spam"});
    REQUIRE(scene.database().number("SELECT count(*) FROM tournaments WHERE status = 0") == 1);
    scene->crash(1s);
    scene->pass(1s);
    CHECK(is_finished(code));
}

TEST_CASE("when an organiser is banned, the matches under way are played to their end") {
    Club club({.minutes = 10}, 2);
    club.scene.the_operator().get<protocol::Ok>(
        ask::Sanction{club.organiser->id(), protocol::SanctionKind::ban, "Spam"});
    club.play(30s);
    const auto standings = club.entrants[0]->get<protocol::Standings>(ask::Standings{club.code});
    CHECK(standings.status == protocol::TournamentStatus::finished);
    CHECK(standings.players.at(0).played == 1);
}

}  // namespace marienbad::test
