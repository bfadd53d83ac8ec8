// Connections with no identity.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("an anonymous connection watches and reads, and nothing is stored for it") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.is_public = true});
    const auto changes = [&] { return scene.database().number("SELECT total_changes()"); };
    const auto before = changes();

    Actor& onlooker = scene.onlooker();
    CHECK(onlooker.welcome.token.empty());
    for (const protocol::Request& asked : std::vector<protocol::Request>{
             ask::List{}, ask::Lobby{}, ask::Tv{}, ask::Watch{{ada.room}}, ask::Who{ada.room},
             ask::Evaluate{{ada.room}}, ask::Player{ada.id()}, ask::Leaderboard{}, ask::Lessons{}, ask::Tournaments{},
             ask::Peek{{ada.room}}}) {
        CAPTURE(asked.index());
        CHECK_FALSE(protocol::is<protocol::Error>(onlooker.request(asked)));
    }
    scene->pass(2s);
    CHECK(changes() == before);
    ada.move(0, 1);
    CHECK(onlooker.state().ply == 1);
}

TEST_CASE("an anonymous connection is refused whatever needs an identity") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& onlooker = scene.onlooker();
    onlooker.get<protocol::Joined>(ask::Watch{{ada.room}});
    for (const protocol::Request& asked : std::vector<protocol::Request>{
             ask::Create{}, ask::Join{{ada.room}}, ask::Say{ada.room, "hi"}, ask::Move{ada.room, 0, 1}, ask::Queue{},
             ask::Profile{}, ask::Inbox{}, ask::Link{}, ask::Rename{"Cy"}, ask::Report{ada.id(), "why"},
             ask::JoinWaitingList{{ada.room}}, ask::DeleteIdentity{}}) {
        CAPTURE(asked.index());
        const auto error = onlooker.get<protocol::Error>(asked);
        CHECK(error.code == protocol::ErrorCode::not_allowed);
        CHECK(error.reason == "identity_required");
    }
}

TEST_CASE("anonymous spectators are each counted, but not listed") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& one = scene.onlooker();
    one.request(ask::Watch{{ada.room}});
    scene.onlooker().request(ask::Watch{{ada.room}});
    scene->pass(2s);
    CHECK(ada.last<protocol::Presence>().spectators == 2);
    const auto visitors = ada.get<protocol::Visitors>(ask::Who{ada.room});
    CHECK(visitors.people.size() == 2);
    CHECK(visitors.total == 4);

    one.disconnect();
    scene->pass(2s);
    CHECK(ada.last<protocol::Presence>().spectators == 1);
}

}  // namespace marienbad::test
