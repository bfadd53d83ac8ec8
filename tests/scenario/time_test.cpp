// Clocks, absence, restarts and a failing disk.

#include <array>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using protocol::EndReason;
using Remaining = std::array<std::int64_t, 2>;

ask::Create timed() {
    return {.clock = protocol::TimeControl{10'000, 1000}};
}

}  // namespace

TEST_CASE("clocks start after the first move, gain their increment, and ignore the wall clock") {
    Scene scene;
    auto [ada, ben] = scene.start_game(timed());
    scene->pass(20s);
    ada.move(3, 1);
    scene->now().wall += GENERATE(1h, -1h);
    scene->pass(3s);
    CHECK(scene.again(ada).state().clock.value().remaining_ms == Remaining{10'000, 7000});
    ben.move(3, 1);
    CHECK(ada.state().clock.value().remaining_ms == Remaining{10'000, 8000});
    scene->pass(9999ms);
    CHECK_FALSE(ada.state().result);
    scene->pass(1ms);
    CHECK((ada.state().result == protocol::Result{1, EndReason::timeout}));
    CHECK(ada.state().clock.value().remaining_ms == Remaining{0, 8000});
}

TEST_CASE("a move that arrives after the flag, before the timer has fired, loses on time") {
    Scene scene;
    auto [ada, ben] = scene.start_game(timed());
    ada.move(3, 1);
    scene->jump(10'001ms);
    CHECK(ben.move(3, 1) == "not_playing");
    CHECK((ada.state().result == protocol::Result{0, EndReason::timeout}));
}

TEST_CASE("downtime is charged to nobody, and the clock waits for the mover to come back") {
    Scene scene;
    auto [ada, ben] = scene.start_game(timed());
    ada.move(3, 1);
    scene->crash(2h);
    Actor& ada_again = scene.again(ada);
    CHECK(ada_again.state().version == ada.state().version);
    scene->pass(25s);
    CHECK(ada_again.outcome(ask::Claim{{ada.room}}) == "too_early");
    if (GENERATE(true, false)) {
        CHECK(scene.again(ben).state().clock.value().remaining_ms == Remaining{10'000, 10'000});
        CHECK(ada_again.last<protocol::ClockResumed>().clock.paused_ms == 0);
    } else {
        scene->pass(5s);
    }
    scene->pass(9999ms);
    CHECK_FALSE(ada_again.state().result);
    scene->pass(1ms);
    CHECK((ada_again.state().result == protocol::Result{0, EndReason::timeout}));
}

TEST_CASE("a bot whose turn it was moves after a restart") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}});
    ada.move(3, 1);
    scene->crash(1s);
    scene->pass(1s);
    CHECK(scene.again(ada).state().ply == 2);
}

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
    auto [ada, ben] = scene.start_game(timed());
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

TEST_CASE("a win can be claimed once the opponent has been gone long enough") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.outcome(ask::Claim{{ada.room}}) == "too_early");
    ben.disconnect();
    scene->pass(59s);
    CHECK(ada.last<protocol::Presence>().claim_in_ms.value()[1] == 59'600);
    CHECK(ada.outcome(ask::Claim{{ada.room}}) == "too_early");
    scene->pass(1s);
    CHECK(ada.outcome(ask::Claim{{ada.room}}) == "ok");
    CHECK((ada.state().result == protocol::Result{0, EndReason::abandoned}));
}

TEST_CASE("a game in which nobody moves is aborted, and so is one that both have left") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& cy = scene.guest("Cy");
    cy.request(ask::Watch{{ada.room}});
    scene->pass(29min);
    if (GENERATE(true, false)) {
        ada.move(0, 1);
        ada.disconnect();
        ben.disconnect();
        scene->pass(59min);
    }
    CHECK_FALSE(cy.state().result);
    scene->pass(1min);
    CHECK((cy.state().result == protocol::Result{std::nullopt, EndReason::aborted}));
}

TEST_CASE("10,000 rooms abandoned in every status all leave memory, with their timers") {
    Scene scene({.limits = {.enforced = false}});
    Actor& ada = scene.guest("Ada");
    for (int count = 0; count < 10'000; ++count) {
        ada.request(ask::Create{.is_public = count % 2 == 0,
                                .bot = count % 3 == 0 ? std::nullopt : std::optional{protocol::BotLevel::easy},
                                .play = count % 5 != 0});
        if (count % 3 == 1) {
            ada.request(ask::Resign{{ada.room}});
        }
        ada.inbox.clear();
    }
    CHECK(scene->hub().rooms().size() == 10'000);
    ada.disconnect();
    scene->pass(25h);
    CHECK(scene->hub().entry_count() == 0);
}

}  // namespace marienbad::test
