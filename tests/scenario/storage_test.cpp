// What players see when the disk is slow, failing or damaged.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// The disk failed two seconds into Ben's turn. His move was refused, and a minute has passed since.
struct FailedDisk {
    FailedDisk() {
        ada.move(3, 1);
        scene->pass(2s);
        scene->disk_works = false;
        REQUIRE(ben.move(3, 1) == "unavailable");
        scene->pass(1min);
    }
    void repair_disk() {
        scene->disk_works = true;
        scene->pass(250ms);
    }
    Scene scene;
    std::pair<Actor&, Actor&> players = scene.start_game({.clock = protocol::TimeControl{10'000, 1000}});
    Actor& ada = players.first;
    Actor& ben = players.second;
};

/// The commit of Ada's move has been running for four seconds, and Ben has asked for a new room meanwhile.
struct HungCommit {
    HungCommit() {
        ada.post(ask::Move{ada.room, 3, 1});
        scene->begin_commit();
        ben.post(ask::Create{});
        scene->finish_read();
        scene->jump(4s);
        scene->hub().advance();
    }
    Scene scene;
    std::pair<Actor&, Actor&> players = scene.start_game();
    Actor& ada = players.first;
    Actor& ben = players.second;
};

/// Ada's first room and its finished game are corrupt in the store. She has since opened a second room.
struct DamagedRoom {
    DamagedRoom() {
        ada.act<ask::Resign>();
        scene.database().run("UPDATE rooms SET state = x'01ff'");
        scene.database().run("UPDATE games SET state = x'02'");
        ada.request(ask::Create{});
    }
    Scene scene;
    Actor& ada = scene.start_game().first;
    std::string damaged_room = ada.room;
};

}  // namespace

TEST_CASE("a change that is not yet on disk is shown to nobody") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& cy = scene.guest("Cy");
    cy.news();
    ada.post(ask::Move{ada.room, 3, 1});
    cy.post(ask::Watch{{ada.room}});
    scene->begin_commit();
    scene->hub().advance();
    CHECK(ada.news().empty());
    CHECK(ben.news().empty());
    CHECK(cy.news().empty());
    scene->crash(1s);
    CHECK(scene.again(ben).state().ply == 0);
}

TEST_CASE_METHOD(FailedDisk, "a move that cannot be stored is not played") {
    CHECK(scene.again(ada).state().ply == 1);
}

TEST_CASE_METHOD(FailedDisk, "the server is unhealthy until the disk works again") {
    CHECK_FALSE(scene->hub().healthy());
    repair_disk();
    CHECK(scene->hub().healthy());
}

TEST_CASE_METHOD(FailedDisk, "the clocks are stopped while the disk fails") {
    repair_disk();
    CHECK(ben.move(3, 1) == "ok");
    CHECK(ada.state().clock.value().remaining_ms[1] >= 8750);
}

TEST_CASE_METHOD(HungCommit, "a commit that hangs makes the server unavailable for later changes") {
    CHECK(ben.news() == "unavailable");
    CHECK_FALSE(scene->hub().healthy());
}

TEST_CASE_METHOD(HungCommit, "a move whose commit hung is answered when the commit ends") {
    scene->settle();
    CHECK(ada.news() == "ok state");
}

TEST_CASE_METHOD(DamagedRoom, "a damaged room is left out of its player's welcome") {
    CHECK(scene.again(ada).welcome.rooms == std::vector{ada.room});
}

TEST_CASE_METHOD(DamagedRoom, "a damaged game is left out of history") {
    scene->crash(1s);
    CHECK(scene.again(ada).get<protocol::History>(ask::History{}).games.empty());
}

TEST_CASE_METHOD(DamagedRoom, "a damaged room is moved to a table of its own when the server starts") {
    scene->crash(1s);
    CHECK(scene.again(ada).outcome(ask::Watch{{damaged_room}}) == "no_such_room");
    CHECK(scene.database().number("SELECT count(*) FROM damaged_rooms WHERE state = x'01ff'") == 1);
}

}  // namespace marienbad::test
