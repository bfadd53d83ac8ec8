// The inbox: what needs a player now, whichever connections they had when it happened.

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

using protocol::DeadlineReason;

std::string kinds_in(const std::vector<protocol::InboxItem>& items) {
    std::string kinds;
    for (const protocol::InboxItem& item : items) {
        kinds.append(kinds.empty() ? "" : " ").append(name_of(item.kind));
    }
    return kinds;
}

/// Another device of the same player, which follows the inbox and is in no room.
Actor& device_of(Scene& scene, const Actor& actor) {
    Actor& device = scene.stranger();
    device.get<protocol::Welcome>(ask::Hello{.token = actor.welcome.token});
    device.get<protocol::Inbox>(ask::Inbox{});
    return device;
}

std::string kinds_for(const Actor& device) {
    return kinds_in(device.last<protocol::Inbox>().items);
}

protocol::InboxItem first_item(const Actor& device) {
    return device.last<protocol::Inbox>().items.at(0);
}

}  // namespace

TEST_CASE("a host who was disconnected when the friend sat down and moved is told that it is their turn") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.first = {1}});
    ada.disconnect();
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Join{{ada.room}});
    ben.move(3, 2);
    scene->pass(10s);
    const protocol::InboxItem item = first_item(device_of(scene, ada));
    CHECK(item.kind == protocol::InboxKind::your_turn);
    CHECK(item.room == ada.room);
    CHECK(item.from.value().name == "Ben");
    CHECK(item.rows == std::vector{1, 3, 5, 5});
    CHECK(item.in_ms == 50'000);
    CHECK(item.reason == DeadlineReason::absent);
}

TEST_CASE("the inbox is sent whole, once for each change, until it is turned off") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.clock = protocol::TimeControl{60'000}});
    Actor& phone = device_of(scene, ben);
    CHECK(kinds_for(phone) == "playing");
    phone.news();
    scene.spectator("Cy", ada).request(ask::Say{ada.room, "Hello"});
    scene->pass(5s);
    CHECK(phone.news().empty());
    ada.move(0, 1);
    CHECK(phone.news() == "inbox");
    CHECK(first_item(phone).in_ms == 60'000);
    CHECK(first_item(phone).reason == DeadlineReason::clock);
    CHECK(phone.outcome(ask::Inbox{{false}}) == "ok");
    phone.news();
    ben.move(1, 1);
    CHECK(phone.news().empty());
}

TEST_CASE("a player who leaves the screen on the other's turn sees when the game can be claimed") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ben.request(ask::Inbox{});
    CHECK_FALSE(first_item(ben).in_ms);
    ben.request(ask::Watch{{ben.room}, true});
    CHECK(kinds_for(ben) == "playing");
    CHECK(first_item(ben).in_ms == 60'000);
    ben.request(ask::Watch{{ben.room}});
    CHECK_FALSE(first_item(ben).in_ms);
}

TEST_CASE("the most urgent item comes first") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Create{.opponent = ada.id()});
    ada.request(ask::Create{.first = {1}, .days_per_move = 1});
    ben.request(ask::Join{{ada.room}});
    ada.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}, .days_per_move = 3});
    ada.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}, .clock = protocol::TimeControl{60'000}});
    const Actor& phone = device_of(scene, ada);
    CHECK(kinds_for(phone) == "your_turn your_turn challenge playing");
    CHECK(first_item(phone).room == ada.room);
}

TEST_CASE("a result and an offer wait for a player who is out of the room, through a restart") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.days_per_move = 3});
    ada.act<ask::Leave>();
    ben.act<ask::Resign>();
    ben.act<ask::Rematch>();
    scene->crash(1h);
    const Actor& phone = device_of(scene, ada);
    REQUIRE(kinds_for(phone) == "offer result");
    CHECK(first_item(phone).offer == protocol::Offer::rematch);
    const protocol::InboxItem result = phone.last<protocol::Inbox>().items.back();
    CHECK(result.result == protocol::Result{0, protocol::EndReason::resigned});
    CHECK(result.seat == 0);
    CHECK(kinds_for(device_of(scene, ben)).empty());
}

TEST_CASE("a result outlasts its room, says which deadline was missed, and is seen on all devices at once") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.disconnect();
    scene->pass(1min);
    ben.act<ask::Claim>();
    ben.disconnect();
    scene->pass(1h);
    Actor& phone = device_of(scene, ada);
    const Actor& laptop = device_of(scene, ada);
    REQUIRE(phone.outcome(ask::Watch{{ada.room}}) == "no_such_room");
    CHECK(first_item(laptop).missed == protocol::MissedDeadline{0, DeadlineReason::absent});
    CHECK(ben.room == first_item(laptop).room);
    CHECK(phone.outcome(ask::Seen{{ada.room}}) == "ok");
    CHECK(kinds_for(laptop).empty());
}

TEST_CASE("a result that was sent to a sleeping phone is kept, and one that was received is not") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const bool sleeps = GENERATE(true, false);
    ada.move(0, 1);
    scene->pass(5s);
    if (sleeps) {
        scene->asleep.insert(ada.connection);
    }
    ben.act<ask::Resign>();
    scene->pass(40s);
    ada.disconnect();
    CHECK(kinds_for(device_of(scene, ada)) == (sleeps ? "result" : ""));
}

TEST_CASE("a result is kept for a player who disconnects while it is being stored") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ben.post(ask::Resign{{ben.room}});
    ada.disconnect();
    CHECK(kinds_for(device_of(scene, ada)) == "result");
}

TEST_CASE("marking one game's result as seen keeps that of the next") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.days_per_move = 1});
    ben.act<ask::Resign>();
    ada.act<ask::Rematch>();
    ada.disconnect();
    ben.act<ask::Rematch>();
    ben.act<ask::Resign>();
    Actor& phone = device_of(scene, ada);
    phone.request(ask::Seen{{ada.room}, false, 1});
    CHECK(first_item(phone).game == 2);
}

TEST_CASE("a declined challenge leaves its answer, until the one who gave it is deleted") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Inbox{});
    ada.request(ask::Create{.days_per_move = 2, .opponent = ben.id()});
    CHECK(device_of(scene, ada).last<protocol::Inbox>().others.at(0).opponent == ben.id());
    ada.disconnect();
    CHECK(first_item(ben).days_per_move == 2);
    ben.request(ask::Watch{{ada.room}});
    ben.request(ask::Say{ada.room, "Sorry, next week"});
    ben.act<ask::Decline>();
    CHECK(kinds_for(ben).empty());
    const protocol::InboxItem item = first_item(device_of(scene, ada));
    CHECK(item.kind == protocol::InboxKind::declined);
    CHECK(item.from.value().name == "Ben");
    CHECK(item.text == "Sorry, next week");
    ben.request(ask::DeleteIdentity{});
    CHECK(first_item(device_of(scene, ada)).text.empty());
}

TEST_CASE("a challenge that lapses is reported to its maker, and one that is withdrawn is not") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{.opponent = scene.guest("Ben").id()});
    ada.act<ask::Decline>();
    const Actor& phone = device_of(scene, ada);
    CHECK(kinds_for(phone).empty());
    ada.request(ask::Create{.opponent = scene.guest("Cy").id()});
    ada.disconnect();
    CHECK(phone.last<protocol::Inbox>().others.at(0).in_ms == 300'000);
    scene->pass(5min);
    CHECK(kinds_for(phone) == "declined");
    CHECK(first_item(phone).unanswered);
}

TEST_CASE("blocking somebody takes their challenge out of the inbox") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    Actor& ben = scene.guest("Ben");
    ben.request(ask::Create{.opponent = ada.id()});
    ada.request(ask::Inbox{});
    CHECK(kinds_for(ada) == "challenge");
    ada.request(ask::Block{ben.id()});
    ben.disconnect();
    CHECK(kinds_for(ada).empty());
}

TEST_CASE("a place in line has a countdown while its player is out of the room, and its loss is reported") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.request(ask::Create{.bot = protocol::BotLevel::easy, .first = {0}, .play = false});
    scene.guest("Ada").request(ask::Join{{host.room}});
    Actor& ben = scene.spectator("Ben", host);
    ben.act<ask::JoinWaitingList>();
    scene->crash(1s);
    const Actor& phone = device_of(scene, ben);
    CHECK(first_item(phone).position == 1);
    CHECK(first_item(phone).in_ms == 300'000);
    scene->pass(5min);
    CHECK(kinds_for(phone) == "lapsed");
    CHECK(first_item(phone).lost == protocol::Lost::place);
}

TEST_CASE("a host is told that their waiting room closed while they were away") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{});
    ada.disconnect();
    scene->pass(1h);
    CHECK(first_item(device_of(scene, ada)).lost == protocol::Lost::room);
}

TEST_CASE("chat that came while a player was away is counted until they have read it") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.days_per_move = 1});
    ben.request(ask::Say{ben.room, "She reads this one"});
    ada.disconnect();
    for (const char* text : {"One", "Two", "Three"}) {
        ben.request(ask::Say{ben.room, text});
    }
    scene.spectator("Cy", ben).request(ask::Say{ben.room, "An aside"});
    Actor& phone = device_of(scene, ada);
    CHECK(phone.last<protocol::Inbox>().others.at(0).unread == 3);
    phone.request(ask::Seen{{ada.room}});
    CHECK(kinds_in(phone.last<protocol::Inbox>().others) == "chat");
    phone.request(ask::Seen{{ada.room}, true});
    CHECK(phone.last<protocol::Inbox>().others.empty());
}

TEST_CASE("a tournament is in its entrants' inboxes until it has finished") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    const Actor& phone = device_of(scene, ada);
    const ask::InTournament code{
        ada.get<protocol::Standings>(ask::OpenTournament{.title = "Cup", .minutes = 5, .starts_in_ms = 60'000})
            .tournament};
    CHECK(kinds_for(phone).empty());
    ada.request(ask::Enter{code});
    CHECK(first_item(phone).title == "Cup");
    CHECK(first_item(phone).in_ms == 60'000);
    scene->pass(61s);
    CHECK(first_item(phone).started);
    ada.request(ask::Withdraw{code});
    CHECK(first_item(phone).paused);
    ada.request(ask::Stop{code});
    CHECK(kinds_for(phone).empty());
}

TEST_CASE("a game that ends while the inbox is being read does not come back") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.post(ask::Inbox{});
    REQUIRE(scene->run_read());
    ben.post(ask::Resign{{ben.room}});
    REQUIRE((scene->begin_commit() && scene->sync() && scene->end_commit()));
    scene->settle();
    CHECK(kinds_for(ada).empty());
}

}  // namespace marienbad::test
