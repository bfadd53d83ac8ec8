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

struct GameUnderWay {
    Scene scene;
    std::pair<Actor&, Actor&> players = scene.start_game();
    Actor& ada = players.first;
    Actor& ben = players.second;
};

/// Ada has flooded the server from eight more connections.
struct GreedyPlayer : GameUnderWay {
    GreedyPlayer() {
        std::ranges::generate(twins, [&] { return &scene.again(ada); });
        flood(scene, twins);
    }
    std::vector<Actor*> twins = std::vector<Actor*>(8);
};

/// Thirty guests at the players' address have flooded the server.
struct GreedyAddress : GameUnderWay {
    GreedyAddress() { flood(scene, guests); }
    std::vector<Actor*> guests = guests_at_one_address(scene, 30);
};

struct CrowdedRoom : GameUnderWay {
    CrowdedRoom() {
        for (int number = 0; number < 1100; ++number) {
            crowd.push_back(&scene.guest("Fan", address_number(number)));
            crowd.back()->get<protocol::Joined>(ask::Watch{{ada.room}});
        }
        scene->pass(1s);
    }
    std::vector<Actor*> crowd;
};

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

TEST_CASE_METHOD(GreedyPlayer, "a player who asks too much is served five seconds' worth, and then waits") {
    CHECK(histories_of(twins) == 750);
    CHECK(scene->limited["player_reads"] > 0);
    CHECK(scene->hub().sessions().scheduler().waiting() == twins.size());
}

TEST_CASE_METHOD(GreedyPlayer, "a player who asks too much cannot escape the wait on a new connection") {
    CHECK_FALSE(is_answered_at_once(scene, scene.again(ada), ask::History{}));
}

TEST_CASE_METHOD(GreedyPlayer, "a player who asks too much does not delay a neighbour") {
    CHECK(is_answered_at_once(scene, ben, ask::History{}));
}

TEST_CASE_METHOD(GreedyPlayer, "a player who reads too much can still move at once") {
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
}

TEST_CASE_METHOD(GreedyPlayer, "every request that has to wait is answered in the end") {
    scene->pass(4s);
    CHECK(histories_of(twins) == 1200);
    CHECK(scene->hub().sessions().scheduler().waiting() == 0);
}

TEST_CASE_METHOD(GreedyAddress, "guests at one address share its allowance") {
    CHECK(histories_of(guests) == 3750);
    CHECK(scene->overloads[core::Overload::address] > 0);
}

TEST_CASE_METHOD(GreedyAddress, "an address that reads too much delays no move there") {
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
}

TEST_CASE_METHOD(GreedyAddress, "an address that reads too much delays nobody elsewhere") {
    CHECK(is_answered_at_once(scene, scene.guest("Far", "192.0.2.9"), ask::History{}));
}

TEST_CASE_METHOD(GreedyAddress, "the waiting requests of a connection that closes are dropped") {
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

TEST_CASE_METHOD(GreedyAddress, "a player can return to their own game while their neighbours read too much") {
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

TEST_CASE_METHOD(GreedyAddress, "a player's chat that waits for the address does not hold up their next move") {
    REQUIRE_FALSE(is_answered_at_once(scene, ada, ask::Say{ada.room, "good luck"}));
    CHECK(is_answered_at_once(scene, ada, ask::Move{ada.room, 0, 1}));
    CHECK(ben.news() == "chat state");
}

TEST_CASE_METHOD(GreedyAddress, "sending moves does not let a player skip the queue for reading without limit") {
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

TEST_CASE_METHOD(CrowdedRoom, "a crowded room's chat is slowed, and its people are told by how much") {
    Actor& fan = *crowd.front();
    CHECK(fan.last<protocol::Presence>().slow_chat_ms == 3000);
    for (const char* text : {"a", "b", "c", "d"}) {
        CHECK(fan.outcome(ask::Say{ada.room, text}) == "ok");
    }
    CHECK(fan.get<protocol::Error>(ask::Say{ada.room, "e"}).reason == "chat_slowed");
    scene->pass(3s);
    CHECK(fan.outcome(ask::Say{ada.room, "f"}) == "ok");
}

TEST_CASE_METHOD(CrowdedRoom, "when a crowd has used up its room's chat, the players can still speak") {
    const auto refused = std::ranges::find_if(crowd, [](Actor* fan) {
        return fan->outcome(ask::Say{fan->room, "hi"}) != "ok";
    });
    CHECK(refused - crowd.begin() == 500'000 / 1102 + 1);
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
