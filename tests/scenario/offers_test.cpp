// Offers that the opponent must accept: take-backs and rematches.

#include <algorithm>
#include <array>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a take-back undoes the asker's move and any reply, and history has the game as it finally went") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.act<ask::Takeback>() == "too_early");
    ada.move(3, 7);
    if (GENERATE(false, true)) {
        ben.move(2, 5);
    }
    CHECK(ada.act<ask::Takeback>() == "ok");
    CHECK(ben.state().takeback == std::array{true, false});
    scene->crash(1s);
    Actor& ada2 = scene.again(ada);
    Actor& ben2 = scene.again(ben);
    CHECK(ben2.act<ask::Takeback>() == "ok");
    const auto state = ada2.state();
    CHECK(std::tuple{state.rows, state.turn, state.ply, state.undone} == std::tuple{std::vector{1, 3, 5, 7}, 0, 0, 1});
    CHECK_FALSE(state.takeback);

    CHECK(ada2.outcome(ask::Move{ada.room, 3, 7, 1, 0}) == "stale_move");
    CHECK(ada2.outcome(ask::Move{ada.room, 0, 1, 1, 0, 1}) == "ok");
    ben2.act<ask::Resign>();
    const auto moves = ada2.get<protocol::Analysis>(ask::Analysis{ada.room, 1}).moves;
    CHECK(std::tuple{moves.size(), moves.at(0).row} == std::tuple{1, 0});
}

TEST_CASE("a take-back takes the increments back too, and refunds no thinking") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{60'000, 5000}});
    ada.move(3, 1);
    for (int round = 0; round < 5; ++round) {
        scene->pass(2s);
        ben.outcome(ask::Move{ben.room, 3, 1});
        scene->pass(1s);
        ben.act<ask::Takeback>();
        ada.act<ask::Takeback>();
    }
    CHECK(ada.state().clock.value().remaining_ms == std::array<std::int64_t, 2>{55'000, 50'000});
}

TEST_CASE("a bot agrees to a take-back at once, except in a lesson, and a match has none") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}});
    ada.move(3, 1);
    scene->pass(1s);
    CHECK(ada.act<ask::Takeback>() == "ok");
    CHECK(ada.state().ply == 0);

    ada.request(ask::Learn{"two-two"});
    ada.move(1, 1);
    CHECK(ada.act<ask::Takeback>() == "not_allowed");

    ada.request(ask::Queue{true});
    scene.guest("Ben").request(ask::Queue{true});
    REQUIRE(ada.state().rated);
    CHECK(ada.act<ask::Takeback>() == "not_allowed");
    CHECK(ada.act<ask::GiveTime>() == "not_allowed");
}

TEST_CASE("an offer is declined, withdrawn or lapses, and cannot be used to pester") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.move(3, 1);
    const bool over = GENERATE(false, true);
    if (over) {
        ben.act<ask::Resign>();
    }
    const auto offer = [over](Actor& who) { return over ? who.act<ask::Rematch>() : who.act<ask::Takeback>(); };
    const auto stands = [&ben = ben] { return ben.state().takeback.value_or(ben.state().rematch)[0]; };

    SECTION("until its maker has asked three times") {
        for (Actor* refuser : {&ben, &ada, &ben}) {
            CHECK(offer(ada) == "ok");
            CHECK(stands());
            CHECK(refuser->act<ask::Decline>() == "ok");
            CHECK_FALSE(stands());
        }
        CHECK(std::ranges::count(ada.all<protocol::Notice>(), protocol::NoticeKind::declined,
                                 &protocol::Notice::kind) == 2);
        ben.news();
        CHECK(offer(ada) == "limit_reached");
        CHECK(ben.news().empty());
    }
    SECTION("when its maker leaves") {
        offer(ada);
        CHECK(scene.spectator("Cy", ada).act<ask::Decline>() == "not_seated");
        ada.disconnect();
        CHECK_FALSE(stands());
    }
}

TEST_CASE("an offer of a rematch lapses when its maker leaves") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Resign{{ada.room}});
    ada.request(ask::Rematch{{ada.room}});
    ada.request(GENERATE(true, false) ? protocol::Request{ask::Leave{{ada.room}}} : ask::Watch{{ada.room}, true});
    CHECK_FALSE(ben.state().rematch[0]);
    ben.request(ask::Rematch{{ben.room}});
    CHECK(ben.state().game == 1);
}

}  // namespace marienbad::test
