// What a report carries to the operator, and what it must not.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::vector<protocol::Report> reports_in(Scene& scene) {
    return scene.the_operator().get<protocol::Reports>(ask::Reports{}).reports;
}

/// Ada has reported Ben for a message in their game.
struct ReportedMessage {
    ReportedMessage() {
        REQUIRE(ben.outcome(ask::Say{ben.room, "rude"}) == "ok");
        REQUIRE(ada.outcome(ask::Report{ben.id(), "Rude", ada.room}) == "ok");
    }
    Scene scene{with_operator()};
    std::pair<Actor&, Actor&> players = scene.start_game();
    Actor& ada = players.first;
    Actor& ben = players.second;
};

}  // namespace

TEST_CASE("a report does not carry the chat of a room that the reported player was not in") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    ben.request(ask::Say{ben.room, "my phone is 555 0100"});
    if (GENERATE(false, true)) {
        ada.act<ask::Close>();
    }
    CHECK(ada.get<protocol::Ok>(ask::Report{scene.guest("Sam").id(), "Rude", ada.room}).chat_attached == 0);
    const auto report = reports_in(scene).at(0);
    CHECK(report.chat.empty());
    CHECK_FALSE(report.room);
}

TEST_CASE("a report about a spectator who spoke carries the room's chat, in order") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    Actor& sam = scene.spectator("Sam", ada);
    sam.request(ask::Say{sam.room, "rude"});
    ada.request(ask::Say{ada.room, "stop"});
    CHECK(ada.get<protocol::Ok>(ask::Report{sam.id(), "Rude", ada.room}).chat_attached == 2);
    CHECK(reports_in(scene).at(0).chat.at(0).text == "rude");
}

TEST_CASE("a report leaves out what a third person said after the reported player last spoke") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    const bool ben_speaks = GENERATE(true, false);
    if (ben_speaks) {
        ben.request(ask::Say{ben.room, "rude"});
    }
    ben.act<ask::Resign>();
    ben.act<ask::Leave>();
    scene.spectator("Vera", ada).request(ask::Say{ada.room, "my phone is 555 0100"});
    CHECK(ada.get<protocol::Ok>(ask::Report{ben.id(), "Rude", ada.room}).chat_attached == (ben_speaks ? 1 : 0));
    CHECK(reports_in(scene).at(0).room == ada.room);
}

TEST_CASE("a later report leaves an earlier one's evidence alone") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    ben.request(ask::Say{ben.room, "rude"});
    ada.request(ask::Report{ben.id(), "Rude", ada.room});
    ada.request(ask::Report{ben.id(), "Rude"});
    const auto reports = reports_in(scene);
    REQUIRE(reports.size() == 2);
    CHECK(reports[1].chat.at(0).text == "rude");
}

TEST_CASE("a closed room's chat can be attached to a report for an hour") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Say{ada.room, "rude"});
    ada.act<ask::Close>();
    scene->pass(55min);
    CHECK(ben.get<protocol::Ok>(ask::Report{ada.id(), "Rude", ben.room}).chat_attached == 1);
    scene->pass(11min);
    CHECK(scene.database().number("SELECT count(*) FROM closed_chat") == 0);
}

TEST_CASE("what someone said in a closed room is deleted with their identity") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ben.request(ask::Say{ben.room, "private"});
    ada.act<ask::Close>();
    REQUIRE(scene.database().number("SELECT count(*) FROM closed_chat") == 1);
    ben.request(ask::DeleteIdentity{});
    CHECK(scene.database().number("SELECT count(*) FROM closed_chat") == 0);
}

TEST_CASE_METHOD(ReportedMessage, "a report keeps its evidence when the reported player deletes their identity") {
    REQUIRE(ben.outcome(ask::DeleteIdentity{}) == "ok");
    const auto report = reports_in(scene).at(0);
    CHECK(report.player.name == "Ben");
    CHECK(report.player_deleted);
    CHECK(report.chat.at(0).text == "rude");
}

TEST_CASE_METHOD(ReportedMessage, "a repeated report is stored once") {
    for (int again = 0; again < 9; ++again) {
        ada.request(ask::Report{ben.id(), "Rude", ada.room});
    }
    CHECK(reports_in(scene).size() == 1);
}

TEST_CASE_METHOD(ReportedMessage, "after ten reports a player must wait") {
    for (int again = 0; again < 9; ++again) {
        ada.request(ask::Report{ben.id(), "Rude", ada.room});
    }
    CHECK(ada.outcome(ask::Report{ben.id(), "Rude"}) == "rate_limited");
}

TEST_CASE_METHOD(ReportedMessage, "a report about a deleted identity is gone after a month") {
    ben.request(ask::DeleteIdentity{});
    scene->pass(31 * 24h);
    CHECK(reports_in(scene).empty());
}

}  // namespace marienbad::test
