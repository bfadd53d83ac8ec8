// What players see when the disk is slow, failing or damaged.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a change that is not yet on disk is shown to nobody") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& cy = scene.guest("Cy");
    cy.news();
    ada.post(ask::Move{ada.room, 3, 1});
    cy.post(ask::Watch{{ada.room}});
    scene->begin_commit();
    scene->hub().advance();
    CHECK((ada.news() + ben.news() + cy.news()).empty());
    scene->crash(1s);
    CHECK(scene.again(ben).state().ply == 0);
}

TEST_CASE("a failing disk refuses the move, stops the clocks, and heals by itself") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{10'000, 1000}});
    ada.move(3, 1);
    scene->pass(2s);
    scene->disk_works = false;
    CHECK(ben.move(3, 1) == "unavailable");
    scene->pass(1min);
    CHECK_FALSE(scene->hub().healthy());
    CHECK(scene.again(ada).state().ply == 1);
    scene->disk_works = true;
    scene->pass(250ms);
    CHECK(scene->hub().healthy());
    CHECK(ben.move(3, 1) == "ok");
    CHECK(ada.state().clock.value().remaining_ms[1] >= 8750);
}

TEST_CASE("a commit that hangs makes later changes unavailable, and is itself answered when it ends") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.post(ask::Move{ada.room, 3, 1});
    scene->begin_commit();
    ben.post(ask::Create{});
    scene->finish_read();
    scene->jump(4s);
    scene->hub().advance();
    CHECK(ben.news() == "unavailable");
    CHECK_FALSE(scene->hub().healthy());
    scene->settle();
    CHECK(ada.news() == "ok state");
}

TEST_CASE("a room that cannot be read is set aside, and stops nothing else") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Resign{{ada.room}});
    const std::string spoilt = ada.room;
    scene.database().run("UPDATE rooms SET state = x'01ff'");
    scene.database().run("UPDATE games SET state = x'02'");
    ada.request(ask::Create{});
    CHECK(scene.again(ada).welcome.rooms == std::vector{ada.room});
    scene->crash(1s);
    Actor& back = scene.again(ada);
    CHECK(back.get<protocol::History>(ask::History{}).games.empty());
    CHECK(back.outcome(ask::Watch{{spoilt}}) == "no_such_room");
    CHECK(scene.database().number("SELECT count(*) FROM damaged_rooms WHERE state = x'01ff'") == 1);
}

}  // namespace marienbad::test
