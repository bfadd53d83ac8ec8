// The operator's sanctions: mutes, forced renames and bans.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using protocol::SanctionKind;

std::string refusal_of(Actor& actor, protocol::Request request) {
    return actor.get<protocol::Error>(std::move(request)).message;
}

}  // namespace

TEST_CASE("a mute reaches a live connection, outlives a restart, and ends when it should") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    REQUIRE(scene.the_operator().outcome(ask::Sanction{ben.id(), SanctionKind::mute, "Spam", 600'000}) == "ok");
    CHECK(ben.last<protocol::Notice>().text == "The operator has muted you for 10 min: Spam");
    CHECK(refusal_of(ben, ask::Say{ben.room, "hi"}).ends_with("Spam"));
    CHECK(ada.outcome(ask::Say{ada.room, "hi"}) == "ok");
    scene->crash(1min);
    Actor& back = scene.again(ben);
    scene.again(ada);
    CHECK(back.outcome(ask::Say{back.room, "hi"}) == "not_allowed");
    scene->pass(9min + 1s);
    CHECK(back.outcome(ask::Say{back.room, "hi"}) == "ok");
}

TEST_CASE("a renamed player has a guest's name everywhere, until a pardon") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    Actor& op = scene.the_operator();
    REQUIRE(op.outcome(ask::Sanction{ben.id(), SanctionKind::rename, "Insult"}) == "ok");
    CHECK(ada.state().players[1].value().name.starts_with("Guest "));
    CHECK(refusal_of(ben, ask::Rename{"Ben"}).ends_with("Insult"));
    CHECK(scene.stranger().get<protocol::Welcome>(ask::Hello{.name = "Ben", .token = ben.welcome.token}).player.name !=
          "Ben");
    REQUIRE(op.outcome(ask::Pardon{ben.id(), "Sorry"}) == "ok");
    CHECK(ben.outcome(ask::Rename{"Ben"}) == "ok");
    const auto log = op.get<protocol::Actions>(ask::Actions{}).actions;
    REQUIRE(log.size() == 2);
    CHECK(std::tuple{log[1].what, log[1].whom, log[1].why} == std::tuple{"rename", "Ben (" + ben.id() + ')', "Insult"});
}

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

TEST_CASE("a ban ends the game, and can stop new guests from an address while known ones play on") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    REQUIRE(ada.move(3, 1) == "ok");
    REQUIRE(ben.move(3, 1) == "ok");
    REQUIRE(scene.the_operator().outcome(ask::Sanction{ben.id(), SanctionKind::ban, "Abuse", {}, 3'600'000}) == "ok");
    CHECK(scene->dismissed.contains(ben.connection));
    CHECK(ada.state().result.value().winner == 0);
    scene->crash(1s);
    CHECK(refusal_of(scene.stranger(), ask::Hello{.token = ben.welcome.token}).ends_with("Abuse"));
    CHECK(scene.stranger().outcome(ask::Hello{}) == "not_allowed");
    CHECK(scene.stranger("192.0.2.2").outcome(ask::Hello{}) == "welcome");
    CHECK(scene.stranger().outcome(ask::Hello{.token = ada.welcome.token}) == "welcome");
    scene->pass(66min);
    CHECK(scene.stranger().outcome(ask::Hello{}) == "welcome");
    CHECK(scene.database().number("SELECT count(*) FROM barred_addresses") == 0);
}

TEST_CASE("a ban bars every address that the player is connected from, and not those of others named after their id") {
    Scene scene(with_operator({.limits = {.enforced = false}}));
    Actor& troll = scene.guest("Troll", "203.0.113.1");
    scene.stranger("203.0.113.2").request(ask::Hello{.token = troll.welcome.token});
    for (int decoy = 0; decoy < 300; ++decoy) {
        scene.guest(troll.id(), "203.0.113.3");
    }
    const ask::Sanction ban{troll.id(), protocol::SanctionKind::ban, "Abuse", {}, 60'000};
    REQUIRE(scene.the_operator().outcome(ban) == "ok");
    CHECK(scene.stranger("203.0.113.1").outcome(ask::Hello{}) == "not_allowed");
    CHECK(scene.stranger("203.0.113.2").outcome(ask::Hello{}) == "not_allowed");
    CHECK(scene.stranger("203.0.113.3").outcome(ask::Hello{}) == "welcome");
}

}  // namespace marienbad::test
