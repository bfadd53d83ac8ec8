// Challenging one player to a game, and blocking a player.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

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
