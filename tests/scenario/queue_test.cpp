// Who is paired with whom, and what a match does to their ratings.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

Actor& rated_guest(Scene& scene, const std::string& name, double rating, double deviation = 60) {
    Actor& actor = scene.guest(name);
    const auto id = static_cast<std::int64_t>(core::parse_player_id(actor.welcome.player.id).value());
    scene.database().run("INSERT INTO ratings VALUES ($1, $2, $3, 0.06, 0, 0)", {id, rating, deviation});
    return actor;
}

}  // namespace

TEST_CASE("whoever stops waiting while their room is being stored is not paired") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ada.request(ask::Queue{true});
    ben.post(ask::Queue{true});
    scene->finish_read();
    if (GENERATE(true, false)) {
        scene->finish_read();
        REQUIRE(scene->begin_commit());
    }
    ada.post(ask::Unqueue{});
    if (GENERATE(true, false)) {
        ada.post(ask::Queue{true});
        scene->disconnect(ada.connection);
    }
    scene->pass(20s);
    CHECK((ada.room + ben.room).empty());
    CHECK(scene.database().number("SELECT count(*) FROM rooms") == 0);
    scene.guest("Cy").request(ask::Queue{true});
    CHECK(ben.state().players[1].value().name == "Cy");
}

TEST_CASE("whoever stops waiting too late and hangs up is let go, and loses nothing") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ada.request(ask::Queue{true});
    ben.post(ask::Queue{true});
    scene->finish_read();
    scene->finish_read();
    REQUIRE(scene->begin_commit());
    scene->sync();
    ada.post(ask::Profile{});  // It keeps the rest waiting until the pairing is final.
    ada.post(ask::Unqueue{});
    scene->disconnect(ada.connection);
    scene->end_commit();
    scene->pass(5min);
    CHECK(ada.room.empty());
    CHECK(ben.state().match.value().status == protocol::MatchStatus::called_off);
}

TEST_CASE("a player waits once, on however many connections, under the name that they have by then") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& twin = scene.again(ada);
    const Actor& idle = scene.again(ada);
    ada.request(ask::Queue{true});
    twin.request(ask::Queue{true});
    ada.request(ask::Rename{"Delphine"});
    scene.guest("Ben").request(ask::Queue{true});
    scene.guest("Cy").request(ask::Queue{true});
    scene->pass(15s);
    CHECK(scene->hub().rooms().size() == 1);
    CHECK(twin.room == ada.room);
    CHECK(ada.all<protocol::State>().at(0).players[0].value().name == "Delphine");
    CHECK(idle.last<protocol::Notice>().room == ada.room);
}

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

TEST_CASE("sixteen players who queue again at once do not meet their last opponent") {
    Scene scene;
    std::vector<Actor*> players;
    for (int count = 0; count < 16; ++count) {
        players.push_back(&scene.guest("Player"));
        players.back()->request(ask::Queue{});
    }
    std::size_t games = 0;
    for (std::size_t step = 0; step < 200; ++step, scene->pass(500ms)) {
        Actor& one = *players.at(step * 7 % players.size());
        if (one.state().result) {
            continue;
        }
        const auto seats = one.state().players;
        const std::string room = one.room;
        one.request(ask::Resign{{room}});
        for (Actor* each : players) {
            if (each->room == room) {
                each->request(ask::Leave{{room}});
                each->request(ask::Queue{});
            }
        }
        const auto next = one.state().players;
        ++games;
        CHECK((one.room == room || std::minmax(next[0]->id, next[1]->id) != std::minmax(seats[0]->id, seats[1]->id)));
    }
    CHECK(games > 100);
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
