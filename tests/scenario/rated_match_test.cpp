// Rated matches: two games from the same board, between players of similar rating.

#include <array>
#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::pair<Actor&, Actor&> start_rated(Scene& scene) {
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ada.request(ask::Queue{true});
    ben.request(ask::Queue{true});
    return {ada, ben};
}

protocol::RatedPlayer standing_of(Actor& actor) {
    return actor.get<protocol::Profile>(ask::Profile{}).player;
}

Actor& rated_guest(Scene& scene, const std::string& name, double rating, double deviation = 60) {
    Actor& actor = scene.guest(name);
    const auto id = static_cast<std::int64_t>(core::parse_player_id(actor.welcome.player.id).value());
    scene.database().run("INSERT INTO ratings VALUES ($1, $2, $3, 0.06, 0, 0)", id, rating, deviation);
    return actor;
}

/// Plays the current game to its end with no mistake on either side, and waits for the next to start.
void play_perfectly(Scene& scene, Actor& ada, Actor& ben) {
    while (!ada.state().result) {
        (ada.state().turn == 0 ? ada : ben).play_well();
    }
    scene->pass(2s);
}

/// Ada has resigned the first game of a match against Ben, whose rating is far below hers.
struct AfterFirstGame {
    AfterFirstGame() {
        scene.pair_up(ada, ben);
        ada.act<ask::Resign>();
    }
    Scene scene;
    Actor& ada = rated_guest(scene, "Ada", 2280);
    Actor& ben = rated_guest(scene, "Ben", 900);
};

/// Ben has lost the first game of a match against Ada, and then deleted his identity.
struct DeletedOpponent {
    DeletedOpponent() {
        scene.pair_up(ada, ben);
        ben.act<ask::Resign>();
        ben.request(ask::DeleteIdentity{});
        scene->pass(2s);
    }
    Scene scene;
    Actor& ada = rated_guest(scene, "Ada", 1499, 195);
    Actor& ben = rated_guest(scene, "Ben", 1964, 163);
};

}  // namespace

TEST_CASE("players with close ratings are paired first") {
    Scene scene;
    Actor& strong = rated_guest(scene, "Strong", 2280);
    Actor& weak = rated_guest(scene, "Weak", 900);
    Actor& peer = rated_guest(scene, "Peer", 2200);
    strong.request(ask::Queue{true});
    weak.request(ask::Queue{true});
    scene->pass(2s);
    peer.request(ask::Queue{true});
    CHECK(weak.room.empty());
    CHECK_FALSE(peer.room.empty());
    CHECK(peer.room == strong.room);
}

TEST_CASE("players with distant ratings are paired within 15 seconds") {
    Scene scene;
    Actor& strong = rated_guest(scene, "Strong", 2280);
    Actor& weak = rated_guest(scene, "Weak", 900);
    CHECK_NOTHROW(scene.pair_up(weak, strong));
}

TEST_CASE("each player starts one of a match's two games, from the same board") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    const auto first_opening = ada.state();
    play_perfectly(scene, ada, ben);
    CHECK(ada.state().rows == first_opening.rows);
    CHECK(ada.state().turn != first_opening.turn);
}

TEST_CASE("perfect play draws a match") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    play_perfectly(scene, ada, ben);
    play_perfectly(scene, ada, ben);
    CHECK(ada.state().score == std::array{1, 1});
}

TEST_CASE("a rated match has no rematch") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    scene.lose_match(ben);
    CHECK(ada.act<ask::Rematch>() == "not_allowed");
}

TEST_CASE("a match is rated once, after its second game") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    for (int game = 1; game <= 2; ++game) {
        CHECK(standing_of(ada).matches == 0);
        play_perfectly(scene, ada, ben);
    }
    scene->crash(1s);
    scene->pass(1min);
    const auto standing = standing_of(scene.again(ada));
    CHECK(standing.matches == 1);
    CHECK(standing.rating == Approx(1500));
    CHECK(standing.deviation == Approx(290.32).margin(0.01));
}

TEST_CASE("leaving a rated match forfeits its remaining games") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    (ada.state().turn == 0 ? ada : ben).play_well();
    if (ada.state().turn == 0) {
        ada.play_well();
    }
    ben.disconnect();
    scene->pass(70s);
    CHECK(ada.state().score == std::array{2, 0});
    CHECK(standing_of(ada).rating > 1600);
}

TEST_CASE_METHOD(AfterFirstGame, "nobody can analyse a match's first game before the second is over") {
    CHECK(ada.state().match.value().status == protocol::MatchStatus::playing);
    CHECK(ada.outcome(ask::Analysis{ada.room, 1}) == "too_early");
    scene->pass(2s);
    CHECK(scene.guest("Cy").outcome(ask::Analysis{ada.room, 1}) == "too_early");
}

TEST_CASE_METHOD(AfterFirstGame, "a match's result is added to its first game once the second is over") {
    scene->pass(2s);
    ada.act<ask::Resign>();
    CHECK(ada.state().match.value().winner == 1);
    const auto rating = ada.get<protocol::Analysis>(ask::Analysis{ada.room, 1}).match.value().ratings[0].value();
    CHECK(rating.before == 2280);
    CHECK(rating.after == Approx(2259).epsilon(0).margin(0.5));
    CHECK(ada.get<protocol::History>(ask::History{}).games.at(1).match.value().winner == 1);
}

TEST_CASE("a match in which nobody moves is called off without being rated") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    scene.pair_up(ada, scene.guest("Ben"));
    scene->pass(30s);
    CHECK(ada.state().match.value().status == protocol::MatchStatus::called_off);
    CHECK_FALSE(ada.get<protocol::History>(ask::History{}).games.at(0).rated);
    CHECK(ada.outcome(ask::Analysis{ada.room, 1}) == "analysis");
}

TEST_CASE_METHOD(DeletedOpponent, "a match is still rated when the opponent deletes their identity") {
    CHECK(standing_of(ada).rating == Approx(1664).epsilon(0).margin(1));
}

TEST_CASE_METHOD(DeletedOpponent, "the rating of an identity that was deleted during a match is not kept") {
    CHECK_FALSE(ada.get<protocol::History>(ask::History{}).games.at(0).match.value().ratings[1]);
    ada.disconnect();
    scene->pass(1h);
    CHECK(scene.database().number("SELECT count(*) FROM ratings") == 1);
    CHECK(scene.database().number("SELECT count(*) FROM identity_changes") == 0);
}

}  // namespace marienbad::test
