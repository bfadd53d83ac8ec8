// Which chat messages are stored, and who receives them.

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::string texts_of(const std::vector<protocol::ChatEntry>& lines) {
    std::string all;
    for (const auto& line : lines) {
        all += (all.empty() ? "" : " ") + line.text;
    }
    return all;
}

std::string chat_on_return(Scene& scene, const Actor& actor) {
    return texts_of(scene.again(actor).last<protocol::Joined>().chat);
}

/// Ada has sent the messages "1" to "60" in her room.
struct SixtyMessages {
    SixtyMessages() {
        ada.request(ask::Create{});
        for (int number = 1; number <= 60; ++number) {
            ada.request(ask::Say{ada.room, std::to_string(number)});
        }
    }
    Scene scene{{.limits = {.enforced = false}}};
    Actor& ada = scene.guest("Ada");
};

/// During Ada's game with Ben, she has said "luck" and a spectator has said "psst" 60 times.
struct TalkativeSpectator {
    TalkativeSpectator() {
        ada.request(ask::Say{ada.room, "luck"});
        for (int count = 0; count < 60; ++count) {
            cy.request(ask::Say{ada.room, "psst"});
        }
    }
    Scene scene{{.limits = {.enforced = false}}};
    std::pair<Actor&, Actor&> players = scene.start_game();
    Actor& ada = players.first;
    Actor& ben = players.second;
    Actor& cy = scene.spectator("Cy", ada);
};

}  // namespace

TEST_CASE_METHOD(SixtyMessages, "a room keeps its last 50 chat messages, even through a restart") {
    CHECK(scene.database().number("SELECT count(*) FROM chat") == 50);
    if (GENERATE(false, true)) {
        scene->crash(1s);
    }
    const auto chat = scene.again(ada).last<protocol::Joined>().chat;
    REQUIRE(chat.size() == 50);
    CHECK(chat.front().text == "11");
    CHECK(chat.back().text == "60");
    CHECK(chat.back().seat == 0);
}

TEST_CASE_METHOD(SixtyMessages, "chat does not change the room's version") {
    if (GENERATE(false, true)) {
        scene->crash(1s);
    }
    CHECK(scene.again(ada).state().version == 1);
}

TEST_CASE_METHOD(SixtyMessages, "closing a room empties its chat") {
    if (GENERATE(false, true)) {
        scene->crash(1s);
    }
    scene.again(ada).act<ask::Close>();
    CHECK(scene.database().number("SELECT count(*) FROM chat") == 0);
}

TEST_CASE("a chat message that cannot be stored is sent to nobody") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    scene->disk_works = false;
    CHECK(ada.outcome(ask::Say{ada.room, "lost"}) == "unavailable");
    CHECK(ben.all<protocol::Chat>().empty());
}

TEST_CASE("earlier chat messages show their sender's new name") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Say{ada.room, "one"});
    ada.request(ask::Rename{"Adele"});
    if (GENERATE(false, true)) {
        scene->crash(1s);
    }
    CHECK(scene.again(ada).last<protocol::Joined>().chat.at(0).from.name == "Adele");
}

TEST_CASE("deleting an identity deletes its chat messages") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Say{ada.room, "one"});
    ben.request(ask::Say{ada.room, "two"});
    ben.request(ask::DeleteIdentity{});
    if (GENERATE(false, true)) {
        scene->crash(1s);
    }
    CHECK(chat_on_return(scene, ada) == "one");
    CHECK(scene.database().number("SELECT count(*) FROM chat") == 1);
}

TEST_CASE_METHOD(TalkativeSpectator, "a spectator's message during a game is marked as an aside") {
    CHECK(cy.last<protocol::Chat>().aside);
}

TEST_CASE_METHOD(TalkativeSpectator, "players do not receive spectators' messages during a game") {
    CHECK(ben.all<protocol::Chat>().size() == 1);
    CHECK(chat_on_return(scene, ben) == "luck");
}

TEST_CASE_METHOD(TalkativeSpectator, "players receive the spectators' messages when the game ends") {
    ben.act<ask::Resign>();
    CHECK(ada.last<protocol::Asides>().chat.size() == 50);
    CHECK(cy.all<protocol::Asides>().empty());
    CHECK(chat_on_return(scene, ben).starts_with("psst"));
}

TEST_CASE("what spectators say in a rated match is kept from its players until both games are over") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Queue{true});
    scene.guest("Ben").request(ask::Queue{true});
    Actor& cy = scene.spectator("Cy", ada);
    cy.request(ask::Say{ada.room, "during"});
    ada.act<ask::Resign>();
    cy.request(ask::Say{ada.room, "between"});
    scene->pass(3s);
    CHECK(chat_on_return(scene, ada).empty());
    CHECK(ada.all<protocol::Chat>().empty());
    ada.act<ask::Resign>();
    CHECK(texts_of(ada.last<protocol::Asides>().chat) == "during between");
}

TEST_CASE("a mute hides a person's messages from one connection, while a block hides them from all") {
    Scene scene;
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{});
    Actor& ben = scene.spectator("Ben", ada);
    Actor& cy = scene.spectator("Cy", ada);
    const bool for_good = GENERATE(false, true);
    ada.request(for_good ? protocol::Request{ask::Block{ben.id()}} : ask::Mute{ada.room, true, ben.id()});
    ben.request(ask::Say{ada.room, "rude"});
    cy.request(ask::Say{ada.room, "kind"});
    CHECK(ada.all<protocol::Chat>().size() == 1);
    CHECK(cy.all<protocol::Chat>().size() == 2);
    CHECK(texts_of(ada.get<protocol::Joined>(ask::Watch{{ada.room}}).chat) == "kind");
    CHECK(chat_on_return(scene, ada) == (for_good ? "kind" : "rude kind"));
}

TEST_CASE("a player who mutes a room receives no chat until they unmute it") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Mute{ada.room});
    CHECK(ben.outcome(ask::Say{ben.room, "hi"}) == "ok");
    CHECK(ada.all<protocol::Chat>().empty());
    ada.request(ask::Mute{ada.room, false});
    ben.request(ask::Say{ben.room, "hi"});
    CHECK(ada.all<protocol::Chat>().size() == 1);
}

TEST_CASE("a server with chat turned off refuses chat messages") {
    Scene scene({.chat = false});
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Mute{ada.room, GENERATE(true, false)});
    CHECK(ben.outcome(ask::Say{ben.room, "hi"}) == "not_allowed");
    CHECK(ada.all<protocol::Chat>().empty());
}

TEST_CASE("repeating a chat message has its own rate limit, whatever the case or punctuation") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    for (const char* text : {"Buy now", "buy NOW!", "b u y now"}) {
        CHECK(ada.outcome(ask::Say{ada.room, text}) == "ok");
    }
    CHECK(ada.outcome(ask::Say{ada.room, "Buy now."}) == "rate_limited");
    CHECK(ada.outcome(ask::Say{ada.room, "good luck"}) == "ok");
}

TEST_CASE("links in a new guest's chat have their own rate limit") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    for (const char* text : {"https://a.example/1", "see www.b.example"}) {
        CHECK(ben.outcome(ask::Say{ben.room, text}) == "ok");
    }
    CHECK(ben.outcome(ask::Say{ben.room, "HTTP://c.example"}) == "rate_limited");
    CHECK(ben.outcome(ask::Say{ben.room, "Well played. Again?"}) == "ok");
}

}  // namespace marienbad::test
