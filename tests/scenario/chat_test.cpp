// Which chat messages are stored, and who receives them.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

std::string texts_of(const std::vector<protocol::Remark>& lines) {
    std::string all;
    for (const auto& line : lines) {
        all += (all.empty() ? "" : " ") + line.text;
    }
    return all;
}

std::string chat_on_return(Scene& scene, const Actor& actor) {
    return texts_of(scene.again(actor).last<protocol::Joined>().chat);
}

}  // namespace

TEST_CASE("the last 50 lines outlive a restart, leave the room's row alone, and go with the room") {
    Scene scene({.limits = {.enforced = false}});
    Actor& ada = scene.guest("Ada");
    ada.request(ask::Create{});
    for (int line = 1; line <= 60; ++line) {
        ada.request(ask::Say{ada.room, std::to_string(line)});
    }
    CHECK(scene.database().number("SELECT count(*) FROM chat") == 50);
    if (GENERATE(false, true)) {
        scene->crash(1s);
    }
    Actor& back = scene.again(ada);
    const auto chat = back.last<protocol::Joined>().chat;
    CHECK(std::tuple{chat.size(), chat.front().text, chat.back().text, chat.back().seat} ==
          std::tuple{50, "11", "60", 0});
    CHECK(back.state().version == 1);
    back.act<ask::Close>();
    CHECK(scene.database().number("SELECT count(*) FROM chat") == 0);
}

TEST_CASE("a line that cannot be stored is heard by nobody") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    scene->disk_works = false;
    CHECK(ada.outcome(ask::Say{ada.room, "lost"}) == "unavailable");
    CHECK(ben.all<protocol::Chat>().empty());
}

TEST_CASE("lines follow their speaker's name, and go with their identity") {
    Scene scene;
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Say{ada.room, "one"});
    ben.request(ask::Say{ada.room, "two"});
    ada.request(ask::Rename{"Adele"});
    ben.request(ask::DeleteIdentity{});
    if (GENERATE(false, true)) {
        scene->crash(1s);
    }
    const auto chat = scene.again(ada).last<protocol::Joined>().chat;
    CHECK(std::tuple{chat.size(), chat.at(0).from.name} == std::tuple{1, "Adele"});
    CHECK(scene.database().number("SELECT count(*) FROM chat") == 1);
}

TEST_CASE("spectators know that the players cannot hear them, and the players read it after the game") {
    Scene scene({.limits = {.enforced = false}});
    auto [ada, ben] = scene.start_game();
    Actor& cy = scene.spectator("Cy", ada);
    ada.request(ask::Say{ada.room, "luck"});
    for (int line = 0; line < 60; ++line) {
        cy.request(ask::Say{ada.room, "psst"});
    }
    CHECK(cy.last<protocol::Chat>().aside);
    CHECK(ben.all<protocol::Chat>().size() == 1);
    CHECK(chat_on_return(scene, ben) == "luck");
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

TEST_CASE("one person can be muted for a connection, or blocked for good") {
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

TEST_CASE("a player can mute chat, and the operator can turn it off") {
    const bool on = GENERATE(true, false);
    Scene scene({.chat = on});
    auto [ada, ben] = scene.start_game();
    ada.request(ask::Mute{ada.room});
    CHECK(ben.outcome(ask::Say{ben.room, "hi"}) == (on ? "ok" : "not_allowed"));
    CHECK(ada.all<protocol::Chat>().empty());
    ada.request(ask::Mute{ada.room, false});
    ben.request(ask::Say{ben.room, "hi"});
    CHECK(ada.all<protocol::Chat>().size() == (on ? 1U : 0U));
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
