// The operator's sanctions: mutes, forced renames and bans.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using protocol::SanctionKind;

std::string refusal_of(Actor& actor, protocol::Request request) {
    return actor.get<protocol::Error>(std::move(request)).message;
}

/// Ada and Ben are playing, and the operator is online.
struct WatchedByOperator {
    void mute_ben_for_ten_minutes() const {
        REQUIRE(op.outcome(ask::Sanction{ben.id(), SanctionKind::mute, "Spam", 600'000}) == "ok");
    }
    void rename_ben() const { REQUIRE(op.outcome(ask::Sanction{ben.id(), SanctionKind::rename, "Insult"}) == "ok"); }
    /// The ban also bars new guests for an hour from Ben's IP address, which Ada shares.
    void ban_ben_in_mid_game() const {
        REQUIRE(ada.move(3, 1) == "ok");
        REQUIRE(ben.move(3, 1) == "ok");
        REQUIRE(op.outcome(ask::Sanction{ben.id(), SanctionKind::ban, "Abuse", {}, 3'600'000}) == "ok");
    }
    Scene scene{with_operator()};
    std::pair<Actor&, Actor&> players = scene.start_game();
    Actor& ada = players.first;
    Actor& ben = players.second;
    Actor& op = scene.the_operator();
};

}  // namespace

TEST_CASE_METHOD(WatchedByOperator, "a muted player is notified at once") {
    mute_ben_for_ten_minutes();
    CHECK(ben.last<protocol::Notice>().text == "The operator has muted you for 10 min: Spam");
}

TEST_CASE_METHOD(WatchedByOperator, "a mute stops only the muted player from chatting") {
    mute_ben_for_ten_minutes();
    CHECK(refusal_of(ben, ask::Say{ben.room, "hi"}).ends_with("Spam"));
    CHECK(ada.outcome(ask::Say{ada.room, "hi"}) == "ok");
}

TEST_CASE_METHOD(WatchedByOperator, "a mute lasts for its set time, even through a restart") {
    mute_ben_for_ten_minutes();
    scene->crash(1min);
    Actor& back = scene.again(ben);
    scene.again(ada);
    CHECK(back.outcome(ask::Say{back.room, "hi"}) == "not_allowed");
    scene->pass(9min + 1s);
    CHECK(back.outcome(ask::Say{back.room, "hi"}) == "ok");
}

TEST_CASE_METHOD(WatchedByOperator, "a forced rename gives the player a guest's name") {
    rename_ben();
    CHECK(ada.state().players[1].value().name.starts_with("Guest "));
}

TEST_CASE_METHOD(WatchedByOperator, "a renamed player cannot change their name until pardoned") {
    rename_ben();
    CHECK(refusal_of(ben, ask::Rename{"Ben"}).ends_with("Insult"));
    const ask::Hello with_old_name{.name = "Ben", .token = ben.welcome.token};
    CHECK(scene.stranger().get<protocol::Welcome>(with_old_name).player.name != "Ben");
    REQUIRE(op.outcome(ask::Pardon{ben.id(), "Sorry"}) == "ok");
    CHECK(ben.outcome(ask::Rename{"Ben"}) == "ok");
}

TEST_CASE_METHOD(WatchedByOperator, "the log records a forced rename under the player's old name") {
    rename_ben();
    op.request(ask::Pardon{ben.id(), "Sorry"});
    const auto log = op.get<protocol::Actions>(ask::Actions{}).actions;
    REQUIRE(log.size() == 2);
    CHECK(log[1].what == "rename");
    CHECK(log[1].whom == "Ben (" + ben.id() + ')');
    CHECK(log[1].why == "Insult");
}

TEST_CASE("a player who was sanctioned while offline is notified when they return") {
    Scene scene(with_operator());
    Actor& ben = scene.guest("Ben");
    ben.disconnect();
    scene.the_operator().request(ask::Sanction{ben.id(), protocol::SanctionKind::rename, "Insult"});
    const auto notice = scene.again(ben).last<protocol::Notice>();
    CHECK(notice.text == "The operator has changed your name and locked it: Insult");
    CHECK(notice.sanction.value().kind == protocol::SanctionKind::rename);
}

TEST_CASE("a muted player's other devices are told of a deletion, not of a pardon") {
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

TEST_CASE("a name that the operator replaced stays barred for a day, even to a new identity") {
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

TEST_CASE_METHOD(WatchedByOperator, "a ban disconnects the player") {
    ban_ben_in_mid_game();
    CHECK(scene->dismissed.contains(ben.connection));
}

TEST_CASE_METHOD(WatchedByOperator, "a banned player loses the game that they were playing") {
    ban_ben_in_mid_game();
    CHECK(ada.state().result.value().winner == 0);
}

TEST_CASE_METHOD(WatchedByOperator, "a banned player is refused with the reason, even after a restart") {
    ban_ben_in_mid_game();
    scene->crash(1s);
    CHECK(refusal_of(scene.stranger(), ask::Hello{.token = ben.welcome.token}).ends_with("Abuse"));
}

TEST_CASE_METHOD(WatchedByOperator, "a ban on an IP address stops only new guests from that address") {
    ban_ben_in_mid_game();
    scene->crash(1s);
    CHECK(scene.stranger().outcome(ask::Hello{}) == "not_allowed");
    CHECK(scene.stranger("192.0.2.2").outcome(ask::Hello{}) == "welcome");
    CHECK(scene.stranger().outcome(ask::Hello{.token = ada.welcome.token}) == "welcome");
}

TEST_CASE_METHOD(WatchedByOperator, "a banned IP address is forgotten when its time is up") {
    ban_ben_in_mid_game();
    scene->crash(1s);
    scene->pass(66min);
    CHECK(scene.stranger().outcome(ask::Hello{}) == "welcome");
    CHECK(scene.database().number("SELECT count(*) FROM barred_addresses") == 0);
}

TEST_CASE("a ban bars exactly the IP addresses that the player is connected from") {
    Scene scene(with_operator({.limits = {.enforced = false}}));
    Actor& troll = scene.guest("Troll", "203.0.113.1");
    scene.stranger("203.0.113.2").request(ask::Hello{.token = troll.welcome.token});
    // A search for the troll's id would also find these guests, who use that id as their name.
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
