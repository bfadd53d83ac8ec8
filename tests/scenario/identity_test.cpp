// What a player is told about their sanctions and their identity, and which names they can take.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {

TEST_CASE("a sanction that was imposed while its player was offline is told at their return") {
    Scene scene(with_operator());
    Actor& ben = scene.guest("Ben");
    ben.disconnect();
    scene.the_operator().request(ask::Sanction{ben.id(), protocol::SanctionKind::rename, "Insult"});
    const auto notice = scene.again(ben).last<protocol::Notice>();
    CHECK(notice.text == "The operator has changed your name and locked it: Insult");
    CHECK(notice.sanction.value().kind == protocol::SanctionKind::rename);
}

TEST_CASE("deleting a muted identity is told to its other devices as a deletion, and not as a pardon") {
    Scene scene(with_operator());
    Actor& ben = scene.guest("Ben");
    Actor& phone = scene.again(ben);
    scene.the_operator().request(ask::Sanction{ben.id(), protocol::SanctionKind::mute, "Spam"});
    phone.news();
    ben.request(ask::DeleteIdentity{});
    CHECK(phone.news() == "identity_deleted");
}

TEST_CASE("the operator finds a renamed player by their old name") {
    Scene scene(with_operator());
    Actor& op = scene.the_operator();
    const ask::Sanction rename{scene.guest("Émile Spam").id(), protocol::SanctionKind::rename, "Spam"};
    op.request(rename);
    op.request(rename);
    const auto found = op.get<protocol::FoundPlayers>(ask::FindPlayers{"émile"}).players.at(0);
    CHECK(found.id == rename.player);
    CHECK(found.former_name == "Émile Spam");
}

TEST_CASE("deleting an identity does not win back the name that the operator replaced, for a day") {
    Scene scene(with_operator());
    Actor& spammer = scene.guest("Buy Now");
    scene.the_operator().request(ask::Sanction{spammer.id(), protocol::SanctionKind::rename, "Spam"});
    spammer.request(ask::DeleteIdentity{});
    Actor& reborn = scene.guest("BUY NOW");
    CHECK(reborn.welcome.player.name.starts_with("Guest "));
    CHECK(reborn.outcome(ask::Rename{"Buy Now"}) == "not_allowed");
    scene->pass(24h + 1s);
    CHECK(reborn.outcome(ask::Rename{"Buy Now"}) == "ok");
}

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

}  // namespace marienbad::test
