// A player's name, devices and tokens, and the deletion of an identity.

#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("nobody can be called Operator or Anonymous, and a program that asks for that still gets in") {
    Scene scene;
    const char* name = GENERATE("Operator", "the operator", "[ＯＰＥＲＡＴＯＲ]", "Anonymous");
    Actor& guest = scene.guest(name);
    CHECK(guest.welcome.player.name.starts_with("Guest "));
    CHECK(guest.outcome(ask::Rename{name}) == "not_allowed");
    CHECK(guest.outcome(ask::Rename{"Cooperator"}) == "ok");
}

TEST_CASE("a new token signs in as its player, and leaves a link code that waits alone") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const std::string code = ada.get<protocol::LinkCode>(ask::Link{}).code;
    const std::string token = ada.get<protocol::Token>(ask::NewToken{}).token;
    CHECK(scene.stranger().get<protocol::Welcome>(ask::Hello{.token = token}).player.id == ada.id());
    CHECK(scene.stranger().get<protocol::Welcome>(ask::Hello{.link = code}).player.id == ada.id());
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).other_tokens == 2);
}

TEST_CASE("a device that is being signed out cannot save itself with a new token") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& thief = scene.stranger();
    thief.request(ask::Hello{.token = ada.get<protocol::Token>(ask::NewToken{}).token});
    ada.post(ask::SignOutOthers{});
    thief.post(ask::NewToken{});
    scene->pass(1s);
    CHECK(ada.get<protocol::Profile>(ask::Profile{}).other_tokens == 0);
}

TEST_CASE("a code links a second device once, and the first can sign it out") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const std::string expired = ada.get<protocol::LinkCode>(ask::Link{}).code;
    scene->pass(6min);
    CHECK(scene.stranger().outcome(ask::Hello{.link = expired}) == "bad_token");
    const std::string code = ada.get<protocol::LinkCode>(ask::Link{}).code;
    Actor& phone = scene.stranger();
    CHECK(phone.get<protocol::Welcome>(ask::Hello{.link = code}).player.id == ada.welcome.player.id);
    CHECK(scene.stranger().outcome(ask::Hello{.link = code}) == "bad_token");
    ada.request(ask::SignOutOthers{});
    CHECK(scene->dismissed == std::set{phone.connection});
    CHECK(scene.stranger().outcome(ask::Hello{.token = phone.welcome.token}) == "bad_token");
}

TEST_CASE("a new name reaches open rooms, and deleting an identity anonymises its games") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Rename{"Delphine"});
    CHECK(ben.state().players[0].value().name == "Delphine");
    ada.request(ask::Resign{{ada.room}});
    CHECK(ada.outcome(ask::DeleteIdentity{}) == "ok");
    CHECK(ben.state().players[0].value().name == "Anonymous");
    CHECK(ben.get<protocol::History>(ask::History{}).games.at(0).players[0].value().id == "anonymous");
    CHECK(scene.stranger().outcome(ask::Hello{.token = ada.welcome.token}) == "bad_token");
}

TEST_CASE("deleting an identity ends its games, and nobody can offer it a rematch") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const std::string invitation = ada.get<protocol::Joined>(ask::Create{}).room;
    ada.request(ask::DeleteIdentity{});
    CHECK((ben.state().result == protocol::Result{1, protocol::EndReason::abandoned}));
    CHECK_FALSE(ben.state().can_rematch);
    CHECK(ben.outcome(ask::Rematch{{ben.room}}) == "not_allowed");
    CHECK(ben.outcome(ask::Join{{invitation}}) == "no_such_room");
}

TEST_CASE("a connection that never says hello is dismissed, and a guest who never plays and has gone is pruned") {
    Scene scene;
    const Actor& silent = scene.stranger();
    Actor& idle = scene.guest("Idle");
    scene->pass(1min);
    CHECK(scene->dismissed == std::set{silent.connection});
    idle.disconnect();
    scene->jump(std::chrono::days{8});
    scene->settle();
    CHECK(scene.stranger().outcome(ask::Hello{.token = idle.welcome.token}) == "bad_token");
}

TEST_CASE("a guest who is connected, has lately come back or hosts a room is not pruned") {
    Scene scene;
    Actor& watcher = scene.guest("Watcher");
    Actor& visitor = scene.guest("Visitor");
    visitor.disconnect();
    scene->pass(std::chrono::days{6});
    scene.again(visitor).disconnect();
    scene->pass(std::chrono::days{2});
    CHECK(watcher.outcome(ask::Profile{}) == "profile");
    CHECK(scene.stranger().outcome(ask::Hello{.token = visitor.welcome.token}) == "welcome");

    Actor& host = scene.guest("Host");
    host.request(ask::Create{.bot = protocol::BotLevel::easy, .play = false});
    host.disconnect();
    scene->now().wall += std::chrono::days{8};
    scene->pass(10min);
    CHECK(scene.again(host).get<protocol::Profile>(ask::Profile{}).hosting.at(0).room == host.room);
}

}  // namespace marienbad::test
