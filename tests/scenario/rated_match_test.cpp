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

protocol::Standing standing_of(Actor& actor) {
    return actor.get<protocol::Profile>(ask::Profile{}).player;
}

Actor& rated_guest(Scene& scene, const std::string& name, double rating, double deviation = 60) {
    Actor& actor = scene.guest(name);
    const auto id = static_cast<std::int64_t>(core::parse_player_id(actor.welcome.player.id).value());
    scene.database().run("INSERT INTO ratings VALUES ($1, $2, $3, 0.06, 0, 0)", {id, rating, deviation});
    return actor;
}

}  // namespace

TEST_CASE("near ratings are paired first, and any two within 15 s") {
    Scene scene;
    Actor& strong = rated_guest(scene, "Strong", 2280);
    Actor& weak = rated_guest(scene, "Weak", 900);
    Actor& peer = rated_guest(scene, "Peer", 2200);
    strong.request(ask::Queue{true});
    weak.request(ask::Queue{true});
    scene->pass(2s);
    peer.request(ask::Queue{true});
    CHECK((weak.room.empty() && !peer.room.empty() && peer.room == strong.room));
    scene.lose_match(peer);
    scene.pair_up(weak, strong);
}

TEST_CASE("a rated match is two games from one board, and perfect play draws it") {
    Scene scene;
    auto [ada, ben] = start_rated(scene);
    std::vector<protocol::State> openings;
    for (int game = 1; game <= 2; ++game) {
        openings.push_back(ada.state());
        CHECK(standing_of(ada).matches == 0);
        while (!ada.state().result) {
            (ada.state().turn == 0 ? ada : ben).play_well();
        }
        scene->pass(2s);
    }
    CHECK(openings[0].rows == openings[1].rows);
    CHECK(openings[0].turn != openings[1].turn);
    CHECK(ada.state().score == std::array{1, 1});
    CHECK(ada.outcome(ask::Rematch{{ada.room}}) == "not_allowed");
    scene->crash(1s);
    scene->pass(1min);
    const auto standing = standing_of(scene.again(ada));
    CHECK(standing.matches == 1);
    CHECK(standing.rating == Approx(1500));
    CHECK(standing.deviation == Approx(290.32).margin(0.01));
}

TEST_CASE("leaving a rated match forfeits what remains") {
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

TEST_CASE("a match's first game is not analysed until the second is over, and then both show its result") {
    Scene scene;
    Actor& ada = rated_guest(scene, "Ada", 2280);
    Actor& ben = rated_guest(scene, "Ben", 900);
    scene.pair_up(ada, ben);
    ada.request(ask::Resign{{ada.room}});
    CHECK(ada.state().match.value().status == protocol::MatchStatus::playing);
    CHECK(ada.outcome(ask::Analysis{ada.room, 1}) == "too_early");
    scene->pass(2s);
    CHECK(scene.guest("Cy").outcome(ask::Analysis{ada.room, 1}) == "too_early");
    ada.request(ask::Resign{{ada.room}});
    CHECK(ada.state().match.value().winner == 1);
    const auto rating = ada.get<protocol::Analysis>(ask::Analysis{ada.room, 1}).match.value().ratings[0].value();
    CHECK(rating.before == 2280);
    CHECK(rating.after == Approx(2259).epsilon(0).margin(0.5));
    CHECK(ada.get<protocol::History>(ask::History{}).games.at(1).match.value().winner == 1);
}

TEST_CASE("a match that nobody starts is called off, and is not rated") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    scene.pair_up(ada, scene.guest("Ben"));
    scene->pass(30s);
    CHECK(ada.state().match.value().status == protocol::MatchStatus::called_off);
    CHECK_FALSE(ada.get<protocol::History>(ask::History{}).games.at(0).rated);
    CHECK(ada.outcome(ask::Analysis{ada.room, 1}) == "analysis");
}

TEST_CASE("a match is rated against an opponent who deletes their identity, whose rating then goes") {
    Scene scene;
    Actor& ada = rated_guest(scene, "Ada", 1499, 195);
    Actor& ben = rated_guest(scene, "Ben", 1964, 163);
    scene.pair_up(ada, ben);
    ben.request(ask::Resign{{ben.room}});
    ben.request(ask::DeleteIdentity{});
    scene->pass(2s);
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).player.rating == Approx(1664).epsilon(0).margin(1));
    CHECK_FALSE(ada.get<protocol::History>(ask::History{}).games.at(0).match.value().ratings[1]);
    ada.disconnect();
    scene->pass(1h);
    CHECK(scene.database().number("SELECT count(*) FROM ratings") == 1);
    CHECK(scene.database().number("SELECT count(*) FROM identity_changes") == 0);
}

}  // namespace marienbad::test
