// Who is sent a push notification, and when. tests/e2e/push.test.js covers how it gets to them.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// Ada's phone has a subscription.
struct Subscribed {
    Subscribed() { ada.get<protocol::Ok>(ask::Push{"phone"}); }

    /// The texts that have been pushed since the last call.
    std::string pushed() {
        std::string texts;
        for (const auto& [endpoint, notification] : std::exchange(scene->pushed, {})) {
            texts += (texts.empty() ? "" : " | ") + notification.text;
        }
        return texts;
    }

    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
};

}  // namespace

TEST_CASE_METHOD(Subscribed, "each step of a game is pushed to a player who is away") {
    ada.request(ask::Create{.first = {1}});
    ada.disconnect();
    ben.request(ask::Join{{ada.room}});
    CHECK(scene->pushed.at(0).second.room == ada.room);
    scene->pass(5s);
    CHECK(pushed() == "Ben has sat down.");
    ben.move(0, 1);
    CHECK(pushed() == "It is your move against Ben.");
    ben.act<ask::Takeback>();
    CHECK(pushed() == "Ben asks for a take-back.");
    ben.act<ask::Resign>();
    CHECK(pushed() == "You won against Ben.");
}

TEST_CASE_METHOD(Subscribed, "nothing is pushed to a player who is looking at the game, or has just left it") {
    ada.request(ask::Create{.first = {1}});
    scene->pass(10s);
    ben.request(ask::Join{{ada.room}});
    scene->pass(10s);
    ben.move(0, 1);
    scene->pass(10s);
    ada.disconnect();
    scene->pass(10s);
    CHECK(pushed().empty());
}

TEST_CASE_METHOD(Subscribed, "a phone that is asleep but still connected is told that a friend has sat down") {
    ada.request(ask::Create{.first = {0}});
    scene->asleep.insert(ada.connection);
    scene->pass(10s);
    ben.request(ask::Join{{ada.room}});
    scene->pass(2s);
    CHECK(pushed() == "Ben has sat down. It is your move.");
}

TEST_CASE_METHOD(Subscribed, "a turn that was sent to a sleeping phone is pushed once its connection ends") {
    ada.request(ask::Create{.first = {1}});
    ben.request(ask::Join{{ada.room}});
    scene->asleep.insert(ada.connection);
    scene->pass(10s);
    ben.move(0, 1);
    ada.disconnect();
    CHECK(pushed() == "It is your move.");
}

TEST_CASE_METHOD(Subscribed, "a challenge is pushed, and so is a refusal of one") {
    ben.request(ask::Create{.opponent = ada.id()});
    CHECK(pushed() == "Ben challenges you.");
    ada.request(ask::Create{.opponent = ben.id()});
    ada.disconnect();
    ben.request(ask::Decline{{ada.room}});
    CHECK(pushed() == "Ben has declined your challenge.");
}

TEST_CASE_METHOD(Subscribed, "the start of a tournament and its first game are pushed to an entrant who is away") {
    const ask::InTournament code{
        ben.get<protocol::Standings>(ask::OpenTournament{.title = "Cup", .minutes = 5}).tournament};
    ada.request(ask::Enter{code});
    ben.request(ask::Enter{code});
    ada.disconnect();
    ben.request(ask::Start{code});
    CHECK(pushed() == "Your tournament has started: Cup");
    scene->pass(5s);
    CHECK(pushed().starts_with("Your game against Ben has begun."));
}

TEST_CASE_METHOD(Subscribed, "a subscription ends on request, with its device's token, and with its player") {
    Actor& laptop = scene.stranger();
    laptop.request(ask::Hello{.token = ada.get<protocol::Token>(ask::NewToken{}).token});
    ben.request(ask::Push{.endpoint = "phone", .on = false});
    REQUIRE(scene.database().number("SELECT count(*) FROM push_subscriptions") == 1);
    laptop.request(GENERATE(protocol::Request{ask::Push{.endpoint = "phone", .on = false}}, ask::SignOutOthers{},
                            ask::DeleteIdentity{}));
    CHECK(scene.database().number("SELECT count(*) FROM push_subscriptions") == 0);
}

TEST_CASE_METHOD(Subscribed, "a player keeps their ten newest subscriptions") {
    for (int each = 0; each < 10; ++each) {
        scene->pass(1min);
        ada.get<protocol::Ok>(ask::Push{std::to_string(each)});
    }
    CHECK(scene.database().number("SELECT count(*) FROM push_subscriptions") == 10);
    CHECK(scene.database().number("SELECT count(*) FROM push_subscriptions WHERE endpoint = 'phone'") == 0);
}

}  // namespace marienbad::test
