// The queue that pairs players who want an opponent.

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("the queue seats two players in one room without a further request") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ada.request(ask::Queue{});
    ben.request(ask::Queue{});
    CHECK(ben.news() == "welcome ok joined state presence");
    CHECK(ben.inbox.at(2).id.json.empty());
    CHECK(ada.room == ben.room);
}

TEST_CASE("the queue passes over anyone who is not a possible opponent") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& twin = scene.again(ada);
    Actor& gone = scene.guest("Gone");
    gone.request(ask::Queue{});
    if (GENERATE(true, false)) {
        gone.disconnect();
    } else {
        gone.request(ask::Unqueue{});
    }
    scene.guest("Rated").request(ask::Queue{true});
    ada.request(ask::Queue{});
    twin.request(ask::Queue{});
    CHECK(scene->hub().rooms().size() == 0);
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Queue{});
    CHECK(ben.state().players[0].value().name == "Ada");
}

TEST_CASE("a player who leaves the queue while their room is being stored is not paired") {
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
    CHECK(ada.room.empty());
    CHECK(ben.room.empty());
    CHECK(scene.database().number("SELECT count(*) FROM rooms") == 0);
    scene.guest("Cy").request(ask::Queue{true});
    CHECK(ben.state().players[1].value().name == "Cy");
}

TEST_CASE("a match is called off if a player who left the queue too late has disconnected") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ada.request(ask::Queue{true});
    ben.post(ask::Queue{true});
    scene->finish_read();
    scene->finish_read();
    REQUIRE(scene->begin_commit());
    scene->sync();
    ada.post(ask::Profile{});  // Delays Ada's next request until the pairing is final.
    ada.post(ask::Unqueue{});
    scene->disconnect(ada.connection);
    scene->end_commit();
    scene->pass(5min);
    CHECK(ada.room.empty());
    CHECK(ben.state().match.value().status == protocol::MatchStatus::called_off);
}

TEST_CASE("a player who queues on two connections is paired once") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& twin = scene.again(ada);
    ada.request(ask::Queue{true});
    twin.request(ask::Queue{true});
    scene.guest("Ben").request(ask::Queue{true});
    scene.guest("Cy").request(ask::Queue{true});
    scene->pass(15s);
    CHECK(scene->hub().rooms().size() == 1);
    CHECK(twin.room == ada.room);
}

TEST_CASE("a player who changes name in the queue is seated under the new name") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Queue{true});
    ada.request(ask::Rename{"Delphine"});
    scene.guest("Ben").request(ask::Queue{true});
    CHECK(ada.all<protocol::State>().at(0).players[0].value().name == "Delphine");
}

TEST_CASE("a paired player's other connections are notified of the room") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const Actor& idle = scene.again(ada);
    scene.pair_up(ada, scene.guest("Ben"));
    scene->pass(15s);
    CHECK(idle.last<protocol::Notice>().room == ada.room);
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
        if (one.room != room) {
            CHECK(std::minmax(next[0]->id, next[1]->id) != std::minmax(seats[0]->id, seats[1]->id));
        }
    }
    CHECK(games > 100);
}

}  // namespace marienbad::test
