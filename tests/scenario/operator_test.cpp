// The operator's key, what the operator can do to rooms and tournaments, and the log of those actions.

#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

/// One request of each type that only the operator may send.
template <class... Requests>
std::vector<protocol::Request> privileged(const protocol::OneOf<Requests...>& /*list*/) {
    std::vector<protocol::Request> all{Requests{}...};
    std::erase_if(all, [](const auto& each) { return !protocol::traits_of(each).privileged; });
    return all;
}

std::vector<protocol::Action> log_of(Actor& op) {
    return op.get<protocol::Actions>(ask::Actions{}).actions;
}

/// A public tournament, titled "Class", that its organiser has stopped.
struct FinishedTournament : Club {
    FinishedTournament() : Club({.minutes = 10, .is_public = true}, 1) { organiser->request(ask::Stop{code}); }
    /// Restarts the server afterwards, so that the edit must come from the store.
    void retitle_and_hide() {
        REQUIRE(scene.the_operator().outcome(edit) == "ok");
        restart(1s);
    }
    ask::EditTournament edit{code, {}, "Untitled", false, "Offensive"};
};

}  // namespace

TEST_CASE("the operator's requests are refused to anyone who has not given the right key") {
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

TEST_CASE("the status counts the people who are at a game under way, and no spectator or waiting host") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    scene.spectator("Cy", ada);
    scene.guest("Di").request(ask::Create{});
    Actor& op = scene.the_operator();
    const auto figures = [&] {
        const auto status = op.get<protocol::ServerStatus>(ask::ServerStatus{});
        return std::array{status.games, status.playing, status.connections};
    };
    CHECK(figures() == std::array{1, 2, 5});
    ben.disconnect();
    CHECK(figures() == std::array{1, 1, 4});
    REQUIRE(ada.act<ask::Resign>() == "ok");
    CHECK(figures() == std::array{0, 0, 4});
}

TEST_CASE("after too many wrong keys even the right key is rate limited") {
    Scene scene(with_operator());
    Actor& ada = scene.guest("Ada");
    for (int guess = 0; guess < 150; ++guess) {
        ada.request(ask::Operate{"guess"});
    }
    CHECK(ada.outcome(ask::Operate{operator_key}) == "rate_limited");
}

TEST_CASE("the log records the operator's successful actions in a tournament, not the organiser's") {
    Club club({.minutes = 10}, 1);
    Actor& op = club.scene.the_operator();
    const std::string entrant = club.entrants[0]->id();
    REQUIRE(op.outcome(ask::Start{club.code}) == "ok");
    REQUIRE(op.outcome(ask::RemoveEntrant{club.code, entrant, "Cheat"}) == "ok");
    REQUIRE(op.outcome(ask::RemoveEntrant{club.code, op.id()}) == "no_such_player");
    const auto log = log_of(op);
    REQUIRE(log.size() == 2);
    CHECK(log[1].what == "start");
    CHECK(log[0].what == "remove_entrant");
    CHECK(log[0].whom.ends_with("0 (" + entrant + ')'));
    CHECK(log[0].why == "Cheat");
}

TEST_CASE("a crash just after the operator closes a room does not lose the log's entry") {
    Scene scene(with_operator());
    auto [ada, ben] = scene.start_game();
    scene.the_operator().post(ask::Close{{ada.room}, "Spam"});
    scene->advance();
    REQUIRE(scene->begin_commit());
    scene->sync();
    scene->crash(1s);
    CHECK(log_of(scene.the_operator()).at(0).why == "Spam");
}

TEST_CASE_METHOD(FinishedTournament, "an organiser cannot hide their finished tournament") {
    CHECK(organiser->outcome(edit) == "not_allowed");
}

TEST_CASE_METHOD(FinishedTournament, "the operator can hide a finished tournament") {
    retitle_and_hide();
    CHECK(scene.guest("Stranger").get<protocol::Tournaments>(ask::Tournaments{}).tournaments.empty());
}

TEST_CASE_METHOD(FinishedTournament, "the operator can retitle a finished tournament without losing its standings") {
    retitle_and_hide();
    CHECK(standings().title == "Untitled");
    CHECK(standings().players.size() == 1);
}

TEST_CASE_METHOD(FinishedTournament, "the log says what the operator changed in a tournament") {
    retitle_and_hide();
    CHECK(log_of(scene.the_operator()).at(0).whom.ends_with(R"("Class" retitled "Untitled" hidden)"));
}

TEST_CASE("a running tournament's new title reaches its games") {
    Club club({.minutes = 10, .is_public = true}, 2);
    Actor& op = club.scene.the_operator();
    REQUIRE(op.outcome(ask::EditTournament{club.code, {}, "Untitled"}) == "ok");
    club.scene->pass(1s);
    CHECK(op.get<protocol::Rooms>(ask::List{}).rooms.at(0).title == "Untitled");
    CHECK(club.organiser->last<protocol::Standings>().title == "Untitled");
}

TEST_CASE("hiding a running tournament unlists its games without stopping them") {
    Club club({.minutes = 10, .is_public = true}, 2);
    Actor& op = club.scene.the_operator();
    REQUIRE(op.outcome(ask::EditTournament{club.code, {}, {}, false}) == "ok");
    club.scene->pass(1s);
    CHECK(op.get<protocol::Rooms>(ask::List{}).rooms.empty());
    CHECK(club.entrants[0]->state().status == protocol::Status::playing);
}

}  // namespace marienbad::test
