// The operator, reports, and what is refused before anyone complains.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

using protocol::SanctionKind;

std::string refusal_of(Actor& actor, protocol::Request request) {
    return actor.get<protocol::Error>(std::move(request)).message;
}

template <class... Requests>
std::vector<protocol::Request> privileged(const protocol::OneOf<Requests...>& /*list*/) {
    std::vector<protocol::Request> all{Requests{}...};
    std::erase_if(all, [](const auto& each) { return !protocol::traits_of(each).privileged; });
    return all;
}

}  // namespace

TEST_CASE("every operator's request is refused without the key, with a wrong one, and where there is none") {
    const bool has_key = GENERATE(true, false);
    Scene scene(has_key ? with_operator() : core::Settings{});
    Actor& ada = scene.guest("Ada");
    CHECK(ada.outcome(ask::Operate{has_key ? "a long enough kez" : operator_key}) == "not_allowed");
    CHECK(ada.outcome(ask::Operate{""}) == "not_allowed");
    const auto requests = privileged(protocol::Request{});
    REQUIRE(requests.size() >= 9);
    for (const auto& request : requests) {
        CHECK(ada.outcome(request) == "not_allowed");
    }
}

TEST_CASE("guesses at the key run out, and then even the right one waits") {
    Scene scene(with_operator());
    Actor& ada = scene.guest("Ada");
    for (int guess = 0; guess < 150; ++guess) {
        ada.request(ask::Operate{"guess"});
    }
    CHECK(ada.outcome(ask::Operate{operator_key}) == "rate_limited");
}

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

TEST_CASE("a report keeps the name and the chat that its subject then deletes, and reports have a rate") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    REQUIRE(ben.outcome(ask::Say{ben.room, "rude"}) == "ok");
    REQUIRE(ada.outcome(ask::Report{ben.id(), "Rude", ada.room}) == "ok");
    for (int again = 0; again < 9; ++again) {
        ada.request(ask::Report{ben.id(), "Rude", ada.room});
    }
    CHECK(ada.outcome(ask::Report{ben.id(), "Rude"}) == "rate_limited");
    REQUIRE(ben.outcome(ask::DeleteIdentity{}) == "ok");
    Actor& op = scene.the_operator();
    const auto reports = op.get<protocol::Reports>(ask::Reports{}).reports;
    REQUIRE(reports.size() == 1);
    CHECK(reports[0].player.name == "Ben");
    CHECK(reports[0].player_deleted);
    CHECK(reports[0].chat.at(0).text == "rude");
    scene->pass(31 * 24h);
    CHECK(op.get<protocol::Reports>(ask::Reports{}).reports.empty());
}

TEST_CASE("repeated lines, and new guests' links, have rates of their own") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    for (const char* line : {"Buy now", "buy NOW!", "b u y now"}) {
        CHECK(ada.outcome(ask::Say{ada.room, line}) == "ok");
    }
    CHECK(ada.outcome(ask::Say{ada.room, "Buy now."}) == "rate_limited");
    CHECK(ada.outcome(ask::Say{ada.room, "good luck"}) == "ok");
    for (const char* line : {"https://a.example/1", "see www.b.example"}) {
        CHECK(ben.outcome(ask::Say{ben.room, line}) == "ok");
    }
    CHECK(ben.outcome(ask::Say{ben.room, "HTTP://c.example"}) == "rate_limited");
    CHECK(ben.outcome(ask::Say{ben.room, "Well played. Again?"}) == "ok");
}

}  // namespace marienbad::test
