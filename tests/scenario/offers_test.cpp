// Take-backs, rematches, challenges, series and gifts of time.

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

TEST_CASE("a series goes on by itself, alternates its starter, and has a winner") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.first_to = 2});
    for (const auto& [loser, starter] : {std::pair{&ben, 0}, {&ada, 1}, {&ben, 0}}) {
        CHECK(ada.state().turn == starter);
        CHECK_FALSE(ada.state().series_winner);
        loser->act<ask::Resign>();
        scene->pass(3s);
    }
    scene->crash(1s);
    Actor& ada2 = scene.again(ada);
    CHECK(std::tuple{ada2.state().series_winner, ada2.state().score, ada2.state().game} ==
          std::tuple{0, std::array{2, 1}, 3});
    ada2.act<ask::Rematch>();
    scene.again(ben).act<ask::Rematch>();
    CHECK(std::tuple{ada2.state().first_to, ada2.state().score} == std::tuple{2, std::array{0, 0}});
}

TEST_CASE("a series waits for a player who has stepped out") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.first_to = 3});
    ben.act<ask::Resign>();
    ben.disconnect();
    scene->pass(5min);
    CHECK(ada.state().series_goes_on);
    scene.again(ben);
    CHECK(ada.state().game == 2);
}

TEST_CASE("time that is given puts the flag off") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{10'000, 0}});
    ada.move(3, 1);
    scene->pass(9s);
    CHECK(ada.act<ask::GiveTime>() == "ok");
    scene->pass(15'999ms);
    CHECK_FALSE(ada.state().result);
    scene->pass(1ms);
    CHECK(ada.state().result.value().reason == protocol::EndReason::timeout);
    CHECK(scene.start_game().first.act<ask::GiveTime>() == "not_allowed");
}

TEST_CASE("a challenge reaches its player anywhere, and its seat is theirs alone") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    CHECK(ada.outcome(ask::Create{.is_public = true, .opponent = ben.id()}) == "joined");
    const auto notice = ben.last<protocol::Notice>();
    CHECK(std::tuple{notice.kind, notice.room, notice.from.value().name} ==
          std::tuple{protocol::NoticeKind::challenge, ada.room, "Ada"});
    CHECK(ben.get<protocol::Games>(ask::Games{}).challenges.at(0).room == ada.room);
    CHECK(ben.get<protocol::Rooms>(ask::List{}).rooms.empty());
    CHECK(scene.guest("Cy").outcome(ask::Join{{ada.room}}) == "room_full");

    SECTION("accepted") {
        CHECK(ben.outcome(ask::Join{{ada.room}}) == "joined");
        ben.act<ask::Resign>();
        const auto card = ada.get<protocol::PlayerCard>(ask::Player{ben.id()});
        CHECK(std::tuple{card.player.name, card.online, card.record.wins, card.record.losses} ==
              std::tuple{"Ben", true, 1, 0});
        ada.disconnect();
        CHECK_FALSE(ben.get<protocol::PlayerCard>(ask::Player{ada.id()}).online);
    }
    SECTION("declined") {
        CHECK(ben.outcome(ask::Decline{{ada.room}}) == "ok");
        CHECK(ada.last<protocol::Notice>().kind == protocol::NoticeKind::declined);
        CHECK(ada.last<protocol::Closed>().reason == protocol::CloseReason::declined);
    }
    SECTION("lapsed") {
        ada.disconnect();
        scene->pass(5s);
        CHECK(ben.last<protocol::Notice>().kind == protocol::NoticeKind::withdrawn);
        CHECK(ben.outcome(ask::Join{{ada.room}}) == "no_such_room");
    }
    CHECK(ben.get<protocol::Games>(ask::Games{}).challenges.empty());
}

TEST_CASE("challenges that make no sense, or pester, are refused") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    CHECK(ada.outcome(ask::Create{.opponent = ada.id()}) == "not_allowed");
    CHECK(ada.outcome(ask::Create{.opponent = "p000000000001"}) == "no_such_player");
    CHECK(ada.outcome(ask::Player{"Ben"}) == "no_such_player");
    CHECK(ada.outcome(ask::Create{.bot = protocol::BotLevel::easy, .opponent = ben.id()}) == "bad_request");
    for (int asked = 0; asked < 5; ++asked) {
        ada.request(ask::Create{.opponent = ben.id()});
        ada.act<ask::Decline>();
    }
    ben.news();
    CHECK(scene.again(scene.guest("Cy")).outcome(ask::Player{ben.id()}) == "player");
    CHECK(ada.outcome(ask::Create{.opponent = ben.id()}) == "limit_reached");
    CHECK(ben.news().empty());
    scene->pass(16min);
    CHECK(ada.outcome(ask::Create{.opponent = ben.id()}) == "joined");
}

TEST_CASE("a block is stored, and stops challenges and quick matches") {
    Scene scene;
    Actor& first_ada = scene.guest("Ada");
    Actor& first_ben = scene.guest("Ben");
    CHECK(first_ada.outcome(ask::Block{first_ben.id()}) == "ok");
    scene->crash(1s);
    Actor& ada = scene.again(first_ada);
    Actor& ben = scene.again(first_ben);
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).blocked.at(0).name == "Ben");
    CHECK(ben.outcome(ask::Create{.opponent = ada.id()}) == "not_allowed");
    ada.request(ask::Queue{});
    ben.request(ask::Queue{});
    scene->pass(1min);
    CHECK(ada.room.empty());
    ada.request(ask::Block{ben.id(), false});
    scene->pass(1s);
    CHECK(ada.state().status == protocol::Status::playing);
}

}  // namespace marienbad::test
