// The list of public rooms, and the lobby that is pushed to clients.

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::vector<std::string> codes_of(const protocol::Rooms& page) {
    std::vector<std::string> codes;
    std::ranges::transform(page.rooms, std::back_inserter(codes), &protocol::RoomSummary::room);
    return codes;
}

}  // namespace

TEST_CASE("the list is paged, newest first, with no private room and no ghost") {
    Scene scene({.limits = {.enforced = false}});
    Actor& ada = scene.guest("Ada");
    Actor& ghost = scene.guest("Ghost");
    ada.request(ask::Create{});
    ghost.request(ask::Create{.is_public = true});
    ghost.disconnect();
    std::vector<std::string> codes;
    for (int count = 0; count < 150; ++count) {
        codes.insert(codes.begin(), ada.get<protocol::Joined>(ask::Create{.is_public = true}).room);
    }
    const auto first = ada.get<protocol::Rooms>(ask::List{});
    const auto second = ada.get<protocol::Rooms>(ask::List{first.next});
    CHECK(first.rooms.at(0).room == codes.front());
    REQUIRE(second.rooms.size() == 50);
    CHECK(second.rooms.back().room == codes.back());
    CHECK_FALSE(second.next);
    CHECK(ada.outcome(ask::List{"junk"}) == "bad_request");
    scene->pass(11min);
    CHECK(ada.outcome(ask::Join{{ghost.room}}) == "no_such_room");
}

TEST_CASE("the lobby has open seats, then live games by audience, and finished rooms only on request") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.is_public = true});
    Actor& watched = scene.start_game({.is_public = true}).first;
    Actor& unwatched = scene.start_game({.is_public = true}).first;
    Actor& finished = scene.start_game({.is_public = true}).first;
    finished.act<ask::Resign>();
    Actor& cy = scene.spectator("Cy", watched);
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::Lobby{})) == std::vector{host.room, watched.room, unwatched.room});
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::List{})) ==
          std::vector{finished.room, unwatched.room, watched.room, host.room});
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::List{.status = protocol::Status::finished})) ==
          std::vector{finished.room});
}

TEST_CASE("the lobby is pushed when it changes, at most once a second, and one host cannot fill it") {
    Scene scene;
    Actor& visitor = scene.guest("Visitor");
    visitor.request(ask::Lobby{});
    visitor.news();
    scene->pass(1min);
    CHECK(visitor.news().empty());
    Actor& host = scene.guest("Host");
    for (int room = 0; room < 20; ++room) {
        host.request(ask::Create{.is_public = true});
        scene->pass(40ms);
    }
    scene->pass(200ms);
    CHECK(visitor.news() == "rooms");
    CHECK(visitor.last<protocol::Rooms>().rooms.size() == 3);
    visitor.request(ask::Lobby{{false}});
    host.disconnect();
    scene->pass(5s);
    CHECK(visitor.news() == "ok");
}

}  // namespace marienbad::test
