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

/// One public room that waits for an opponent, two live games, of which Cy watches one, and one finished game.
struct RoomsOfEachStatus {
    RoomsOfEachStatus() { finished.act<ask::Resign>(); }
    Scene scene;
    std::string waiting_room = scene.guest("Host").get<protocol::Joined>(ask::Create{.is_public = true}).room;
    Actor& watched = scene.start_game({.is_public = true}).first;
    Actor& unwatched = scene.start_game({.is_public = true}).first;
    Actor& finished = scene.start_game({.is_public = true}).first;
    Actor& cy = scene.spectator("Cy", watched);
};

/// A visitor who has subscribed to the lobby, and has watched it stay empty for a minute.
struct LobbySubscriber {
    LobbySubscriber() {
        visitor.request(ask::Lobby{});
        visitor.news();
        scene->pass(1min);
    }
    void open_twenty_rooms_in_a_second() {
        for (int room = 0; room < 20; ++room) {
            host.request(ask::Create{.is_public = true});
            scene->pass(40ms);
        }
        scene->pass(200ms);
    }
    Scene scene;
    Actor& visitor = scene.guest("Visitor");
    Actor& host = scene.guest("Host");
};

}  // namespace

TEST_CASE("the list of rooms comes in pages, newest first") {
    Scene scene({.limits = {.enforced = false}});
    Actor& ada = scene.guest("Ada");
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
}

TEST_CASE("the list of rooms refuses a malformed page cursor") {
    Scene scene;
    CHECK(scene.guest("Ada").outcome(ask::List{"junk"}) == "bad_request");
}

TEST_CASE("a private room is not listed") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{});
    CHECK(ada.get<protocol::Rooms>(ask::List{}).rooms.empty());
}

TEST_CASE("a waiting room whose host has disconnected is not listed") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.is_public = true});
    host.disconnect();
    CHECK(scene.guest("Ada").get<protocol::Rooms>(ask::List{}).rooms.empty());
}

TEST_CASE("a waiting room is closed when its host has been disconnected for ten minutes") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.is_public = true});
    host.disconnect();
    scene->pass(11min);
    CHECK(scene.guest("Ada").outcome(ask::Join{{host.room}}) == "no_such_room");
}

TEST_CASE_METHOD(RoomsOfEachStatus, "the lobby shows open seats first, then live games by their audience") {
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::Lobby{})) == std::vector{waiting_room, watched.room, unwatched.room});
}

TEST_CASE_METHOD(RoomsOfEachStatus, "the list shows public rooms of every status") {
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::List{})) ==
          std::vector{finished.room, unwatched.room, watched.room, waiting_room});
}

TEST_CASE_METHOD(RoomsOfEachStatus, "the list can be filtered by status") {
    CHECK(codes_of(cy.get<protocol::Rooms>(ask::List{.status = protocol::Status::finished})) ==
          std::vector{finished.room});
}

TEST_CASE_METHOD(LobbySubscriber, "the lobby is not pushed while nothing changes") {
    CHECK(visitor.news().empty());
}

TEST_CASE_METHOD(LobbySubscriber, "the lobby is pushed at most once a second") {
    open_twenty_rooms_in_a_second();
    CHECK(visitor.news() == "rooms");
}

TEST_CASE_METHOD(LobbySubscriber, "the lobby shows at most three rooms of one host") {
    open_twenty_rooms_in_a_second();
    CHECK(visitor.last<protocol::Rooms>().rooms.size() == 3);
}

TEST_CASE_METHOD(LobbySubscriber, "the lobby is no longer pushed to a visitor who unsubscribes") {
    open_twenty_rooms_in_a_second();
    visitor.news();
    visitor.request(ask::Lobby{{false}});
    host.disconnect();
    scene->pass(5s);
    CHECK(visitor.news() == "ok");
}

}  // namespace marienbad::test
