// What the TV shows: the liveliest public game, or else a replay.

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

struct Broadcasting {
    /// A public game that is long enough for a move every few seconds.
    std::pair<Actor&, Actor&> start_long_game() {
        return scene.start_game({.rules = {.rows = {99}}, .is_public = true});
    }

    /// Lets the two players move once a second.
    void play_for(std::pair<Actor&, Actor&> players, std::chrono::seconds duration) {
        for (auto left = duration; left > 0s; --left) {
            REQUIRE((players.first.state().turn == 0 ? players.first : players.second).move(0, 1) == "ok");
            scene->pass(1s);
        }
    }

    Actor& tune_in() {
        Actor& viewer = scene.onlooker();
        viewer.get<protocol::Ok>(ask::Tv{});
        scene->pass(1s);
        return viewer;
    }

    Scene scene;
};

}  // namespace

TEST_CASE_METHOD(Broadcasting, "the tv leaves a game that stands still within 15 seconds, if another is lively") {
    auto stuck = start_long_game();
    Actor& viewer = tune_in();
    REQUIRE(viewer.room == stuck.first.room);
    auto lively = start_long_game();
    stuck.first.move(0, 1);
    SECTION("because a player has gone") {
        stuck.second.disconnect();
    }
    SECTION("because a player does not move") {}
    play_for(lively, 15s);
    CHECK(viewer.room == lively.first.room);
}

TEST_CASE_METHOD(Broadcasting, "the tv stays with a lively game") {
    auto first = start_long_game();
    Actor& viewer = tune_in();
    auto second = start_long_game();
    for (int round = 0; round < 10; ++round) {
        play_for(first, 1s);
        play_for(second, 2s);
    }
    CHECK(viewer.all<protocol::Joined>().size() == 1);
}

TEST_CASE_METHOD(Broadcasting, "next shows one viewer another game, and then a replay") {
    auto first = start_long_game();
    Actor& viewer = tune_in();
    Actor& other = tune_in();
    auto second = start_long_game();
    viewer.get<protocol::Ok>(ask::Tv{{true}, true});
    scene->pass(1s);
    CHECK(viewer.room == second.first.room);
    CHECK(viewer.all<protocol::Replay>().empty());

    viewer.get<protocol::Ok>(ask::Tv{{true}, true});
    scene->pass(1s);
    CHECK_FALSE(viewer.all<protocol::Replay>().empty());
    CHECK(other.room == first.first.room);
    CHECK(other.all<protocol::Replay>().empty());
}

TEST_CASE_METHOD(Broadcasting, "with no game at all, the tv shows two bots, and stores nothing") {
    Actor& viewer = tune_in();
    scene->pass(1min);
    const auto positions = viewer.all<protocol::Replay>();
    CHECK(std::ranges::any_of(positions, [](const auto& each) { return each.result.has_value(); }));
    CHECK(std::ranges::all_of(positions, [](const auto& each) { return each.room.empty() && each.players[0]->bot; }));
    CHECK(scene.database().number("SELECT count(*) FROM games") == 0);
}

TEST_CASE_METHOD(Broadcasting, "the tv replays public games only, until one is live") {
    std::vector<std::string> rooms;
    for (const bool is_public : {true, false}) {
        auto [ada, ben] = scene.start_game({.rules = {.rows = {2}}, .is_public = is_public});
        ada.move(0, 1);
        ben.move(0, 1);
        rooms.push_back(ada.room);
    }
    scene->pass(5s);
    Actor& viewer = tune_in();
    scene->pass(2min);
    const auto positions = viewer.all<protocol::Replay>();
    CHECK((positions.at(0).room == rooms[0] && positions.at(0).ply == 0));
    CHECK(positions.at(2).result.value().winner == 0);
    CHECK(std::ranges::count(positions, rooms[1], &protocol::Replay::room) == 0);

    auto live = start_long_game();
    play_for(live, 2s);
    CHECK(viewer.room == live.first.room);
    viewer.inbox.clear();
    play_for(live, 5s);
    CHECK(viewer.all<protocol::Replay>().empty());
}

TEST_CASE("the tv does not replay the games of someone who is banned") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game({.rules = {.rows = {2}}, .is_public = true});
    ada.move(0, 2);
    scene.the_operator().get<protocol::Ok>(ask::Sanction{ada.id(), protocol::SanctionKind::ban, "Rude"});
    scene->pass(5s);
    Actor& viewer = scene.onlooker();
    viewer.request(ask::Tv{});
    scene->pass(1s);
    CHECK(viewer.last<protocol::Replay>().room.empty());
}

TEST_CASE_METHOD(Broadcasting, "an abandoned game gives way to a replay") {
    auto [ada, ben] = start_long_game();
    Actor& viewer = tune_in();
    ada.move(0, 1);
    ben.disconnect();
    scene->pass(40s);
    CHECK_FALSE(viewer.last<protocol::Featured>().game);
    CHECK_FALSE(viewer.all<protocol::Replay>().empty());
}

TEST_CASE_METHOD(Broadcasting, "a viewer who was removed from the featured room is shown something else") {
    auto [ada, ben] = start_long_game();
    Actor& cy = scene.spectator("Cy", ada);
    REQUIRE(ada.outcome(ask::Remove{ada.room, cy.id()}) == "ok");
    cy.get<protocol::Ok>(ask::Tv{});
    scene->pass(2s);
    CHECK_FALSE(cy.all<protocol::Replay>().empty());
}

}  // namespace marienbad::test
