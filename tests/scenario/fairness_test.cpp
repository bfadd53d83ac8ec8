// Tests that rate limits and scheduling slow down whoever causes the load, and nobody else.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::string address_number(int number) {
    return "10.0." + std::to_string(number / 250) + "." + std::to_string(1 + number % 250);
}

std::vector<Actor*> guests_at_one_address(Scene& scene, std::size_t count) {
    std::vector<Actor*> guests(count);
    std::ranges::generate(guests, [&] { return &scene.guest("Guest"); });
    return guests;
}

/// Each asker sends the request 150 times without waiting.
void flood(Scene& scene, const std::vector<Actor*>& askers, const protocol::Request& request = ask::History{}) {
    for (int round = 0; round < 150; ++round) {
        for (Actor* asker : askers) {
            asker->post(request);
        }
    }
    scene->settle();
}

std::size_t histories_of(const std::vector<Actor*>& askers) {
    std::size_t count = 0;
    for (const Actor* asker : askers) {
        count += asker->all<protocol::History>().size();
    }
    return count;
}

bool is_answered_at_once(Scene& scene, Actor& actor, protocol::Request request) {
    actor.post(std::move(request));
    scene->settle();
    return actor.is_answered();
}

}  // namespace

TEST_CASE("a player's chat limit is shared by all of their connections") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    int said = 0;
    for (int visit = 0; visit < 5; ++visit) {
        Actor& twin = scene.again(ben);
        for (int line = 0; line < 10; ++line) {
            twin.request(ask::Say{twin.room, std::to_string(++said)});
        }
        twin.disconnect();
    }
    CHECK(ada.all<protocol::Chat>().size() == 10);
    CHECK(scene->overloads[core::Overload::refusal] == 40);
}

TEST_CASE("only a player over their allowance is delayed, on all of their connections, and no request is lost") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const std::vector twins{&scene.again(ada), &scene.again(ada), &scene.again(ada), &scene.again(ada),
                            &scene.again(ada), &scene.again(ada), &scene.again(ada), &scene.again(ada)};
    flood(scene, twins);
    CHECK(histories_of(twins) == 750);  // Five seconds' worth of the player's allowance.
    CHECK(scene->overloads[core::Overload::player] > 0);
    CHECK(scene->hub().sessions().scheduler().waiting() == twins.size());
    CHECK_FALSE(is_answered_at_once(scene, scene.again(ada), ask::History{}));
    CHECK(is_answered_at_once(scene, ben, ask::History{}));
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
    scene->pass(4s);
    CHECK(histories_of(twins) == 1200);
    CHECK(scene->hub().sessions().scheduler().waiting() == 0);
}

TEST_CASE("many guests at one address share its allowance, and delay no move there and nobody elsewhere") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    const auto guests = guests_at_one_address(scene, 30);
    flood(scene, guests);
    CHECK(histories_of(guests) == 3750);
    CHECK(scene->overloads[core::Overload::address] > 0);
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
    CHECK(is_answered_at_once(scene, scene.guest("Far", "192.0.2.9"), ask::History{}));
    for (Actor* guest : guests) {
        guest->disconnect();
    }
    CHECK(scene->hub().sessions().scheduler().waiting() == 0);
}

TEST_CASE("neighbours who keep entering a room with a long chat do not delay a move") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& host = scene.guest("Host");
    host.get<protocol::Joined>(ask::Create{});
    for (int speaker = 0; speaker < 5; ++speaker) {
        Actor& talker = scene.spectator("Talker", host);
        for (char letter = 'a'; letter < 'k'; ++letter) {
            talker.get<protocol::Ok>(ask::Say{host.room, std::string(290, letter)});
        }
    }
    flood(scene, guests_at_one_address(scene, 30), ask::Watch{{host.room}});
    REQUIRE(scene->limited["address_reads"] > 0);
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
    CHECK(is_answered_at_once(scene, ben, ask::GiveTime{{ben.room}}));
}

TEST_CASE("a player can return to their own game while their neighbours read too much") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    flood(scene, guests_at_one_address(scene, 30));
    Actor& phone = scene.stranger();
    CHECK(is_answered_at_once(scene, phone, ask::Hello{.token = ada.welcome.token}));
    CHECK(is_answered_at_once(scene, phone, ask::Watch{{ada.room}}));
}

TEST_CASE("a seated player's move does not wait even when the address has used up its allowance for playing") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& cy = scene.spectator("Cy", ada);
    flood(scene, guests_at_one_address(scene, 40), ask::Unqueue{});
    REQUIRE(scene->limited["address_play"] > 0);
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
    CHECK_FALSE(is_answered_at_once(scene, cy, ask::Move{ada.room, 1, 1}));
}

TEST_CASE("a player's chat that waits for the address does not hold up their next move") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    flood(scene, guests_at_one_address(scene, 30));
    REQUIRE_FALSE(is_answered_at_once(scene, ada, ask::Say{ada.room, "good luck"}));
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
    CHECK(ben.news() == "chat state");
}

TEST_CASE("sending moves does not let a player skip the queue for reading without limit") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    flood(scene, guests_at_one_address(scene, 30));
    for (int round = 0; round < 40; ++round) {
        ada.post(ask::History{});
        ada.post(ask::Move{ada.room, 9, 1});
        scene->settle();
    }
    CHECK(ada.all<protocol::History>().size() == 16);
}

TEST_CASE("a move goes before chat, lists and history that were asked for earlier") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    Actor& reader = scene.guest("Reader");
    Actor& lister = scene.guest("Lister");
    reader.post(ask::History{});
    lister.post(ask::List{});
    ben.post(ask::Say{ben.room, "hi"});
    ada.post(ask::Move{ada.room, 0, 1});
    REQUIRE((scene->begin_commit() && scene->sync() && scene->end_commit()));
    CHECK(ada.is_answered());
    CHECK_FALSE((reader.is_answered() || lister.is_answered() || ben.is_answered()));
    scene->settle();
    CHECK((reader.is_answered() && lister.is_answered() && ben.is_answered()));
}

TEST_CASE("a crowded room's chat is slowed, its spectators are told so, and its players can still chat") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    std::vector<Actor*> crowd;
    for (int number = 0; number < 1100; ++number) {
        crowd.push_back(&scene.guest("Fan", address_number(number)));
        crowd.back()->get<protocol::Joined>(ask::Watch{{ada.room}});
    }
    scene->pass(1s);
    CHECK(crowd.front()->last<protocol::Presence>().slow_chat_ms == 3000);
    Actor& first = *crowd.front();
    for (const char* text : {"a", "b", "c", "d"}) {
        CHECK(first.outcome(ask::Say{ada.room, text}) == "ok");
    }
    CHECK(first.get<protocol::Error>(ask::Say{ada.room, "e"}).message.find("crowded") != std::string::npos);
    scene->pass(3s);
    CHECK(first.outcome(ask::Say{ada.room, "f"}) == "ok");

    const auto refused = std::ranges::find_if(crowd.begin() + 1, crowd.end(), [&](Actor* fan) {
        first.inbox.clear();
        return fan->outcome(ask::Say{fan->room, "hi"}) != "ok";
    });
    const auto lines = refused - crowd.begin();  // The first speaker counts too, for their last message.
    CHECK(lines == 500'000 / 1102 + 1);
    CHECK(ada.outcome(ask::Say{ada.room, "thanks"}) == "ok");
}

TEST_CASE("the cached list of public rooms is never out of date") {
    Scene scene;
    Actor& reader = scene.guest("Reader");
    const auto rows = [&] { return reader.get<protocol::Rooms>(ask::List{}).rooms; };
    CHECK(rows().empty());
    auto [ada, ben] = scene.start_game({.is_public = true});
    CHECK(rows().at(0).status == protocol::Status::playing);
    scene.spectator("Cy", ada);
    scene->pass(1s);
    CHECK(rows().at(0).spectators == 1);
    ben.get<protocol::Ok>(ask::Rename{"Benedict"});
    CHECK(rows().at(0).players[1].value().name == "Benedict");
    ben.get<protocol::Ok>(ask::Resign{{ben.room}});
    CHECK(rows().at(0).score == std::array{1, 0});
    ada.get<protocol::Ok>(ask::Close{{ada.room}});
    CHECK(rows().empty());
}

TEST_CASE("a school of 300 at one address arrives, plays a tournament and chats without meeting a limit") {
    Scene scene;
    Actor& teacher = scene.guest("Teacher");
    const ask::InTournament code{
        teacher.get<protocol::Standings>(ask::OpenTournament{.title = "School", .minutes = 10}).tournament};
    std::vector<Actor*> pupils;
    for (int number = 0; number < 300; ++number) {
        pupils.push_back(&scene.guest("Pupil"));
        pupils.back()->get<protocol::Rooms>(ask::Lobby{});
        pupils.back()->get<protocol::Ok>(ask::Lobby{false});
        pupils.back()->get<protocol::Ok>(ask::Enter{code});
        scene->pass(10ms);
    }
    teacher.get<protocol::Ok>(ask::Start{code});
    int moves = 0;
    for (int second = 0; second < 20; ++second) {
        scene->pass(1s);
        for (Actor* pupil : pupils) {
            const protocol::State state = pupil->state();
            if (state.turn && state.players.at(static_cast<std::size_t>(*state.turn)).value().id == pupil->id()) {
                pupil->play_well();
                ++moves;
            }
            if (second % 3 == 0) {
                pupil->get<protocol::Ok>(ask::Say{pupil->room, std::to_string(second)});
            }
        }
    }
    CHECK(moves > 1500);
    CHECK(scene->overloads.empty());
}

TEST_CASE("unused guests are pruned as fast as new ones come") {
    Scene scene;
    for (int number = 0; number < 1500; ++number) {
        scene.guest("Old", address_number(number)).disconnect();
    }
    scene->now().wall += std::chrono::days{8};
    for (int number = 0; number < 1500; ++number) {
        scene.guest("New", address_number(number)).disconnect();
    }
    CHECK(scene.database().number("SELECT count(*) FROM players WHERE name = 'Old'") == 0);
}

}  // namespace marienbad::test
