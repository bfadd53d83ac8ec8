// Which matches move ratings, and who is on the leaderboard.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

void win_match(Scene& scene, Actor& winner, Actor& loser) {
    scene.pair_up(winner, loser);
    scene.lose_match(loser);
}

protocol::Profile profile_of(Actor& actor) {
    return actor.get<protocol::Profile>(ask::Profile{});
}

}  // namespace

TEST_CASE("a player's profile counts down to the twelve matches against four opponents that list them") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    int played = 0;
    for (int met = 0; met < 4; ++met) {
        CHECK(profile_of(ada).opponents_to_list == 4 - met);
        Actor& opponent = scene.guest("Opponent");
        for (int meeting = 0; meeting < 3; ++meeting, ++played) {
            CHECK(profile_of(ada).matches_to_list == 12 - played);
            CHECK(ada.get<protocol::Leaderboard>(ask::Leaderboard{}).players.empty());
            win_match(scene, ada, opponent);
        }
    }
    CHECK(ada.get<protocol::Leaderboard>(ask::Leaderboard{}).players.at(0).name == "Ada");
    CHECK(profile_of(ada).matches_to_list == 0);
}

TEST_CASE("the fourth match in a day between the same two players is not rated, even after a restart") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    for (int meeting = 0; meeting < 3; ++meeting) {
        win_match(scene, ada, ben);
    }
    const double rating = profile_of(ada).player.rating;
    scene->crash(23h);
    ada.room = ben.room = "";
    Actor& ada_again = scene.again(ada);
    win_match(scene, scene.again(ben), ada_again);
    CHECK(profile_of(ada_again).player.rating == rating);
    const auto last = ada_again.get<protocol::History>(ask::History{}).games.at(0);
    CHECK_FALSE(last.rated);
    CHECK(last.match.value().unrated == protocol::Unrated::same_opponent);
}

TEST_CASE("beating the same opponent every day does not reach the leaderboard") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    for (int match = 0; match < 13; ++match) {
        win_match(scene, ada, ben);
        scene->pass(9h);
    }
    CHECK(profile_of(ada).player.matches == 13);
    CHECK(profile_of(ada).matches_to_list == 3);
    CHECK(ada.get<protocol::Leaderboard>(ask::Leaderboard{}).players.empty());
}

TEST_CASE("an arena match that is past the daily limit for ratings still earns points") {
    Club club({.minutes = 10, .rated = true, .break_ms = 0}, 2);
    for (int match = 0; match < 6; ++match) {
        club.scene.lose_match(*club.entrants[1]);
        club.scene->pass(1s);
    }
    CHECK(club.placing(*club.entrants[0]).points == 12);
    CHECK(profile_of(*club.entrants[0]).player.matches == 3);
}

TEST_CASE("a rated tournament does not rate a person against a program") {
    Club club({.minutes = 10, .rated = true, .programs = true}, 1);
    Actor& ada = *club.entrants[0];
    Actor& program = club.scene.stranger();
    program.request(ask::Hello{.program = true});
    program.request(ask::Enter{club.code});
    club.scene->pass(1s);
    CHECK_FALSE(ada.state().rated);
    club.scene.lose_match(program);
    club.scene->pass(1s);
    CHECK(club.placing(ada).points == 2);
    CHECK(profile_of(ada).player.matches == 0);
}

TEST_CASE("a match is not rated if one of its players has become a program during it") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    scene.pair_up(ada, ben);
    scene.stranger().request(ask::Hello{.token = ben.welcome.token, .program = true});
    scene.lose_match(ada);
    CHECK(ada.get<protocol::Analysis>(ask::Analysis{ada.room, 2}).match.value().unrated == protocol::Unrated::program);
    CHECK(profile_of(ada).player.rating == 1500);
}

}  // namespace marienbad::test
