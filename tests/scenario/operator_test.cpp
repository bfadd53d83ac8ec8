// What the operator can do in other people's rooms and tournaments, and the log of it.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

std::vector<protocol::Action> log_of(Actor& op) {
    return op.get<protocol::Actions>(ask::Actions{}).actions;
}

}  // namespace

TEST_CASE("the operator's start and removal of an entrant are logged, and the organiser's actions are not") {
    Club club({.minutes = 10}, 1);
    Actor& op = club.scene.the_operator();
    const std::string entrant = club.entrants[0]->id();
    REQUIRE(op.outcome(ask::Start{club.code}) == "ok");
    REQUIRE(op.outcome(ask::RemoveEntrant{club.code, entrant, "Cheat"}) == "ok");
    REQUIRE(op.outcome(ask::RemoveEntrant{club.code, op.id()}) == "no_such_player");
    const auto log = log_of(op);
    REQUIRE(log.size() == 2);
    CHECK(log[1].what == "start");
    CHECK(log[0].what == "remove_entrant");
    CHECK(log[0].whom.ends_with("0 (" + entrant + ')'));
    CHECK(log[0].why == "Cheat");
}

TEST_CASE("a crash just after the operator closes a room does not lose the log's entry") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    scene.the_operator().post(ask::Close{{ada.room}, "Spam"});
    scene->advance();
    REQUIRE(scene->begin_commit());
    scene->sync();
    scene->crash(1s);
    CHECK(log_of(scene.the_operator()).at(0).why == "Spam");
}

TEST_CASE("the operator can hide and retitle a finished tournament, and that outlasts a restart") {
    Club club({.minutes = 10, .is_public = true}, 1);
    club.organiser->request(ask::Stop{club.code});
    const ask::EditTournament edit{club.code, "Untitled", false, "Offensive"};
    CHECK(club.organiser->outcome(edit) == "not_allowed");
    REQUIRE(club.scene.the_operator().outcome(edit) == "ok");
    club.restart(1s);
    CHECK(club.scene.guest("Stranger").get<protocol::Tournaments>(ask::Tournaments{}).tournaments.empty());
    CHECK(club.standings().title == "Untitled");
    CHECK(club.standings().players.size() == 1);
    CHECK(log_of(club.scene.the_operator()).at(0).whom.ends_with(R"("Class" retitled "Untitled" hidden)"));
}

TEST_CASE("a tournament's games under way take its new title, and leave the lobby when it is hidden") {
    Club club({.minutes = 10, .is_public = true}, 2);
    Actor& op = club.scene.the_operator();
    REQUIRE(op.outcome(ask::EditTournament{club.code, "Untitled"}) == "ok");
    club.scene->pass(1s);
    CHECK(op.get<protocol::Rooms>(ask::List{}).rooms.at(0).title == "Untitled");
    CHECK(club.organiser->last<protocol::Standings>().title == "Untitled");
    REQUIRE(op.outcome(ask::EditTournament{club.code, {}, false}) == "ok");
    club.scene->pass(1s);
    CHECK(op.get<protocol::Rooms>(ask::List{}).rooms.empty());
    CHECK(club.entrants[0]->state().status == protocol::Status::playing);
}

TEST_CASE("a ban bars every address that the player is connected from, and not those of others named after their id") {
    Scene scene(with_operator({.limits = {.enforced = false}}));
    Actor& troll = scene.guest("Troll", "203.0.113.1");
    scene.stranger("203.0.113.2").request(ask::Hello{.token = troll.welcome.token});
    for (int decoy = 0; decoy < 300; ++decoy) {
        scene.guest(troll.id(), "203.0.113.3");
    }
    const ask::Sanction ban{troll.id(), protocol::SanctionKind::ban, "Abuse", {}, 60'000};
    REQUIRE(scene.the_operator().outcome(ban) == "ok");
    CHECK(scene.stranger("203.0.113.1").outcome(ask::Hello{}) == "not_allowed");
    CHECK(scene.stranger("203.0.113.2").outcome(ask::Hello{}) == "not_allowed");
    CHECK(scene.stranger("203.0.113.3").outcome(ask::Hello{}) == "welcome");
}

}  // namespace marienbad::test
