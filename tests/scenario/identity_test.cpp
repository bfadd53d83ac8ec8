// A player's name, devices and tokens, and the deletion of an identity.

#include <array>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

constexpr std::array reserved_names{"Operator", "the operator", "[ＯＰＥＲＡＴＯＲ]", "Anonymous"};

/// Ada has asked for a code that signs another device in as her.
struct WithLinkCode {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    std::string code = ada.get<protocol::LinkCode>(ask::Link{}).code;
};

}  // namespace

TEST_CASE("a hello that asks for a reserved name is welcomed under a guest's name") {
    Scene scene;
    for (const char* name : reserved_names) {
        CHECK(scene.guest(name).welcome.player.name.starts_with("Guest "));
    }
}

TEST_CASE("a player cannot change to a reserved name") {
    Scene scene;
    for (const char* name : reserved_names) {
        CHECK(scene.guest("Ada").outcome(ask::Rename{name}) == "not_allowed");
    }
}

TEST_CASE("a name may contain a reserved name inside a longer word") {
    Scene scene;
    CHECK(scene.guest("Ada").outcome(ask::Rename{"Cooperator"}) == "ok");
}

TEST_CASE("a new token signs in as the player who asked for it") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const std::string token = ada.get<protocol::Token>(ask::NewToken{}).token;
    CHECK(scene.stranger().get<protocol::Welcome>(ask::Hello{.token = token}).player.id == ada.id());
}

TEST_CASE_METHOD(WithLinkCode, "a new token does not cancel an unused link code") {
    ada.request(ask::NewToken{});
    CHECK(scene.stranger().get<protocol::Welcome>(ask::Hello{.link = code}).player.id == ada.id());
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).other_tokens == 2);
}

TEST_CASE("a device that is being signed out cannot stay signed in by asking for a new token") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& thief = scene.stranger();
    thief.request(ask::Hello{.token = ada.get<protocol::Token>(ask::NewToken{}).token});
    ada.post(ask::SignOutOthers{});
    thief.post(ask::NewToken{});
    scene->pass(1s);
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).other_tokens == 0);
}

TEST_CASE_METHOD(WithLinkCode, "an expired link code has to be replaced by a new one") {
    scene->pass(6min);
    CHECK(scene.stranger().outcome(ask::Hello{.link = code}) == "bad_token");
    CHECK(scene.stranger().outcome(ask::Hello{.link = ada.get<protocol::LinkCode>(ask::Link{}).code}) == "welcome");
}

TEST_CASE_METHOD(WithLinkCode, "a link code signs in only one device") {
    CHECK(scene.stranger().get<protocol::Welcome>(ask::Hello{.link = code}).player.id == ada.id());
    CHECK(scene.stranger().outcome(ask::Hello{.link = code}) == "bad_token");
}

TEST_CASE_METHOD(WithLinkCode, "a player can sign out their other devices") {
    Actor& phone = scene.stranger();
    phone.get<protocol::Welcome>(ask::Hello{.link = code});
    ada.request(ask::SignOutOthers{});
    CHECK(scene->dismissed == std::set{phone.connection});
    CHECK(scene.stranger().outcome(ask::Hello{.token = phone.welcome.token}) == "bad_token");
}

TEST_CASE("a new name is shown in the player's open rooms") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Rename{"Delphine"});
    CHECK(ben.state().players[0].value().name == "Delphine");
}

TEST_CASE("deleting an identity makes it anonymous in its games") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.act<ask::Resign>();
    CHECK(ada.outcome(ask::DeleteIdentity{}) == "ok");
    CHECK(ben.state().players[0].value().name == "Anonymous");
    CHECK(ben.get<protocol::History>(ask::History{}).games.at(0).players[0].value().id == "anonymous");
}

TEST_CASE("the token of a deleted identity is refused") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::DeleteIdentity{});
    CHECK(scene.stranger().outcome(ask::Hello{.token = ada.welcome.token}) == "bad_token");
}

TEST_CASE("deleting an identity abandons its games") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::DeleteIdentity{});
    CHECK(ben.state().result == protocol::Result{1, protocol::EndReason::abandoned});
}

TEST_CASE("a deleted identity cannot be offered a rematch") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::DeleteIdentity{});
    CHECK_FALSE(ben.state().can_rematch);
    CHECK(ben.act<ask::Rematch>() == "not_allowed");
}

TEST_CASE("deleting an identity closes its rooms that wait for an opponent") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const std::string waiting_room = ada.get<protocol::Joined>(ask::Create{}).room;
    ada.request(ask::DeleteIdentity{});
    CHECK(ben.outcome(ask::Join{{waiting_room}}) == "no_such_room");
}

TEST_CASE("a guest who never played is deleted after a week away") {
    Scene scene;
    Actor& idle = scene.guest("Idle");
    scene->pass(1min);
    idle.disconnect();
    scene->jump(std::chrono::days{8});
    scene->settle();
    CHECK(scene.stranger().outcome(ask::Hello{.token = idle.welcome.token}) == "bad_token");
}

TEST_CASE("a guest who never played is kept while connected") {
    Scene scene;
    Actor& watcher = scene.guest("Watcher");
    scene->pass(std::chrono::days{8});
    CHECK(watcher.outcome(ask::Profile{}) == "profile");
}

TEST_CASE("a guest who never played is kept if they came back within the week") {
    Scene scene;
    Actor& visitor = scene.guest("Visitor");
    visitor.disconnect();
    scene->pass(std::chrono::days{6});
    scene.again(visitor).disconnect();
    scene->pass(std::chrono::days{2});
    CHECK(scene.stranger().outcome(ask::Hello{.token = visitor.welcome.token}) == "welcome");
}

TEST_CASE("a guest who never played is kept while they host a room") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.bot = protocol::BotLevel::easy, .play = false});
    host.disconnect();
    scene->now().wall += std::chrono::days{8};
    scene->pass(10min);
    CHECK(scene.again(host).get<protocol::Profile>(ask::Profile{}).hosting.at(0).room == host.room);
}

}  // namespace marienbad::test
