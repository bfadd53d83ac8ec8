// Offers that the opponent must accept: take-backs and rematches.

#include <algorithm>
#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Ada makes a move, which Ben may answer, and asks to take it back. Ben agrees after a restart of the server.
std::pair<Actor&, Actor&> take_back_first_move(Scene& scene, bool ben_answers) {
    auto [ada, ben] = scene.start_game();
    ada.move(3, 7);
    if (ben_answers) {
        ben.move(2, 5);
    }
    REQUIRE(ada.act<ask::Takeback>() == "ok");
    REQUIRE(ben.state().takeback == std::array{true, false});
    scene->crash(1s);
    Actor& ada_again = scene.again(ada);
    Actor& ben_again = scene.again(ben);
    REQUIRE(ben_again.act<ask::Takeback>() == "ok");
    return {ada_again, ben_again};
}

/// Ada can offer a take-back or, if the game is over, a rematch.
struct EitherOffer {
    explicit EitherOffer(bool over) : game_over(over) {
        ada.move(3, 1);
        if (game_over) {
            ben.act<ask::Resign>();
        }
    }
    std::string offer() const { return game_over ? ada.act<ask::Rematch>() : ada.act<ask::Takeback>(); }
    [[nodiscard]] bool offer_stands() const { return ben.state().takeback.value_or(ben.state().rematch)[0]; }

    bool game_over;
    Scene scene;
    std::pair<Actor&, Actor&> players = scene.start_game();
    Actor& ada = players.first;
    Actor& ben = players.second;
};

}  // namespace

TEST_CASE("a player who has not moved cannot ask for a take-back") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    CHECK(ada.act<ask::Takeback>() == "too_early");
}

TEST_CASE("a take-back returns the game to before the asker's last move") {
    Scene scene;
    auto [ada, ben] = take_back_first_move(scene, GENERATE(false, true));
    const auto state = ada.state();
    CHECK(state.rows == std::vector{1, 3, 5, 7});
    CHECK(state.turn == 0);
    CHECK(state.ply == 0);
    CHECK(state.undone == 1);
    CHECK_FALSE(state.takeback);
}

TEST_CASE("a move that was sent before a take-back is refused as stale") {
    Scene scene;
    auto [ada, ben] = take_back_first_move(scene, GENERATE(false, true));
    CHECK(ada.outcome(ask::Move{ada.room, 3, 7, 1, 0}) == "stale_move");
    CHECK(ada.outcome(ask::Move{ada.room, 0, 1, 1, 0, 1}) == "ok");
}

TEST_CASE("a stored game leaves out the moves that were taken back") {
    Scene scene;
    auto [ada, ben] = take_back_first_move(scene, GENERATE(false, true));
    ada.move(0, 1);
    ben.act<ask::Resign>();
    const auto moves = ada.get<protocol::Analysis>(ask::Analysis{ada.room, 1}).moves;
    REQUIRE(moves.size() == 1);
    CHECK(moves[0].row == 0);
}

TEST_CASE("take-backs cannot be used to gain time on the clock") {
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

TEST_CASE("a bot agrees to a take-back at once") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}});
    ada.move(3, 1);
    scene->pass(1s);
    CHECK(ada.act<ask::Takeback>() == "ok");
    CHECK(ada.state().ply == 0);
}

TEST_CASE("a lesson allows no take-back") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Learn{"two-two"});
    ada.move(1, 1);
    CHECK(ada.act<ask::Takeback>() == "not_allowed");
}

TEST_CASE("players cannot do each other favours in a rated match") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    scene.pair_up(ada, scene.guest("Ben"));
    REQUIRE(ada.state().rated);
    CHECK(ada.act<ask::Takeback>() == "not_allowed");
    CHECK(ada.act<ask::GiveTime>() == "not_allowed");
}

TEST_CASE("either player can cancel an offer") {
    EitherOffer game(GENERATE(false, true));
    for (Actor* canceller : {&game.ben, &game.ada, &game.ben}) {
        CHECK(game.offer() == "ok");
        CHECK(game.offer_stands());
        CHECK(canceller->act<ask::Decline>() == "ok");
        CHECK_FALSE(game.offer_stands());
    }
    // Ada is notified of Ben's two refusals, but not of her own withdrawal.
    const auto notices = game.ada.all<protocol::Notice>();
    CHECK(std::ranges::count(notices, protocol::NoticeKind::declined, &protocol::Notice::kind) == 2);
}

TEST_CASE("a fourth offer is refused without disturbing the opponent") {
    EitherOffer game(GENERATE(false, true));
    for (Actor* canceller : {&game.ben, &game.ada, &game.ben}) {
        game.offer();
        canceller->act<ask::Decline>();
    }
    game.ben.news();
    CHECK(game.offer() == "limit_reached");
    CHECK(game.ben.news().empty());
}

TEST_CASE("a spectator cannot decline an offer") {
    EitherOffer game(GENERATE(false, true));
    game.offer();
    CHECK(game.scene.spectator("Cy", game.ada).act<ask::Decline>() == "not_seated");
}

TEST_CASE("an offer lapses when its maker disconnects") {
    EitherOffer game(GENERATE(false, true));
    REQUIRE(game.offer() == "ok");
    game.ada.disconnect();
    CHECK_FALSE(game.offer_stands());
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
