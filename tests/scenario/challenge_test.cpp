// Challenging one player to a game, and blocking a player.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Two guests who are in no room.
struct AdaAndBenOnline {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
};

/// Ada has challenged Ben, who has not answered.
struct OpenChallenge : AdaAndBenOnline {
    OpenChallenge() { REQUIRE(ada.outcome(ask::Create{.is_public = true, .opponent = ben.id()}) == "joined"); }
    [[nodiscard]] std::vector<protocol::OwnRoom> bens_challenges() const {
        return ben.get<protocol::Games>(ask::Games{}).challenges;
    }
};

/// Ada blocks Ben. The server then restarts, so that the block must come from the store.
std::pair<Actor&, Actor&> block_and_restart(Scene& scene) {
    Actor& ada = scene.guest("Ada");
    const Actor& ben = scene.guest("Ben");
    REQUIRE(ada.outcome(ask::Block{ben.id()}) == "ok");
    scene->crash(1s);
    return {scene.again(ada), scene.again(ben)};
}

}  // namespace

TEST_CASE_METHOD(OpenChallenge, "a challenged player is told of the challenge") {
    const auto notice = ben.last<protocol::Notice>();
    CHECK(notice.kind == protocol::NoticeKind::challenge);
    CHECK(notice.room == ada.room);
    CHECK(notice.from.value().name == "Ada");
    CHECK(bens_challenges().at(0).room == ada.room);
}

TEST_CASE_METHOD(OpenChallenge, "a challenge is not listed among the public rooms") {
    CHECK(ben.get<protocol::Rooms>(ask::List{}).rooms.empty());
}

TEST_CASE_METHOD(OpenChallenge, "only the challenged player can take the seat") {
    CHECK(scene.guest("Cy").outcome(ask::Join{{ada.room}}) == "room_full");
    CHECK(ben.outcome(ask::Join{{ada.room}}) == "joined");
    CHECK(bens_challenges().empty());
}

TEST_CASE_METHOD(OpenChallenge, "declining a challenge closes its room") {
    CHECK(ben.outcome(ask::Decline{{ada.room}}) == "ok");
    CHECK(ada.last<protocol::Notice>().kind == protocol::NoticeKind::declined);
    CHECK(ada.last<protocol::Closed>().reason == protocol::CloseReason::declined);
    CHECK(bens_challenges().empty());
}

TEST_CASE_METHOD(OpenChallenge, "a challenge is withdrawn five minutes after the challenger disconnects") {
    ada.disconnect();
    scene->pass(5min - 1s);
    CHECK(ben.last<protocol::Notice>().kind == protocol::NoticeKind::challenge);
    scene->pass(1s);
    CHECK(ben.last<protocol::Notice>().kind == protocol::NoticeKind::withdrawn);
    CHECK(ben.outcome(ask::Join{{ada.room}}) == "no_such_room");
    CHECK(bens_challenges().empty());
}

TEST_CASE_METHOD(OpenChallenge, "a player's card shows the asker's record against that player") {
    ben.request(ask::Join{{ada.room}});
    ben.act<ask::Resign>();
    const auto card = ada.get<protocol::PlayerCard>(ask::Player{ben.id()});
    CHECK(card.player.name == "Ben");
    CHECK(card.record.wins == 1);
    CHECK(card.record.losses == 0);
}

TEST_CASE_METHOD(AdaAndBenOnline, "a player's card says whether that player is online") {
    CHECK(ada.get<protocol::PlayerCard>(ask::Player{ben.id()}).online);
    ada.disconnect();
    CHECK_FALSE(ben.get<protocol::PlayerCard>(ask::Player{ada.id()}).online);
}

TEST_CASE_METHOD(AdaAndBenOnline, "a player's card is found by id, not by name") {
    CHECK(ada.outcome(ask::Player{"Ben"}) == "no_such_player");
    CHECK(scene.again(scene.guest("Cy")).outcome(ask::Player{ben.id()}) == "player");
}

TEST_CASE_METHOD(AdaAndBenOnline, "a challenge must name another player as its only opponent") {
    CHECK(ada.outcome(ask::Create{.opponent = ada.id()}) == "not_allowed");
    CHECK(ada.outcome(ask::Create{.opponent = "p000000000001"}) == "no_such_player");
    CHECK(ada.outcome(ask::Create{.bot = protocol::BotLevel::easy, .opponent = ben.id()}) == "bad_request");
}

TEST_CASE_METHOD(AdaAndBenOnline, "after five unaccepted challenges to one player, the next must wait") {
    for (int asked = 0; asked < 5; ++asked) {
        ada.request(ask::Create{.opponent = ben.id()});
        ada.act<ask::Decline>();
    }
    ben.news();
    CHECK(ada.outcome(ask::Create{.opponent = ben.id()}) == "limit_reached");
    CHECK(ben.news().empty());
    scene->pass(16min);
    CHECK(ada.outcome(ask::Create{.opponent = ben.id()}) == "joined");
}

TEST_CASE("a player's profile lists whom they have blocked") {
    Scene scene;
    auto [ada, ben] = block_and_restart(scene);
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).blocked.at(0).name == "Ben");
}

TEST_CASE("a blocked player cannot challenge the player who blocked them") {
    Scene scene;
    auto [ada, ben] = block_and_restart(scene);
    CHECK(ben.outcome(ask::Create{.opponent = ada.id()}) == "not_allowed");
}

TEST_CASE("the queue does not pair two players until the block between them is lifted") {
    Scene scene;
    auto [ada, ben] = block_and_restart(scene);
    ada.request(ask::Queue{});
    ben.request(ask::Queue{});
    scene->pass(1min);
    CHECK(ada.room.empty());
    ada.request(ask::Block{ben.id(), false});
    scene->pass(1s);
    CHECK(ada.state().status == protocol::Status::playing);
}

}  // namespace marienbad::test
