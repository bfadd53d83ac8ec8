// One IP address cannot crowd others out of the lobby, a table's waiting list, the tv or the operator's reports.

#include <algorithm>

#include "server/core/room/listings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

constexpr const char* hog = "198.51.100.1";

std::string elsewhere(int number) {
    return "203.0." + std::to_string(number / 200) + '.' + std::to_string(1 + number % 200);
}

struct PublicPlaces {
    void open_rooms(const std::string& address, int hosts, int each, const ask::Create& wish) {
        for (; hosts > 0; --hosts) {
            Actor& host = scene.guest("Host", address);
            for (int count = 0; count < each; ++count) {
                host.get<protocol::Joined>(wish);
            }
        }
    }

    std::ptrdiff_t rows_titled(const std::string& title) {
        const auto rooms = scene.onlooker().get<protocol::Rooms>(ask::Lobby{}).rooms;
        return std::ranges::count(rooms, title, &protocol::RoomSummary::title);
    }

    /// Returns the reply to a new guest who joins the waiting list of `table`.
    protocol::Message wait_at(const std::string& table, const std::string& address) {
        waiting.push_back(&scene.guest("Guest", address));
        waiting.back()->get<protocol::Joined>(ask::Watch{{table}});
        return waiting.back()->request(ask::JoinWaitingList{{table}});
    }

    std::pair<Actor&, Actor&> start_game(const std::string& one, const std::string& another) {
        Actor& ada = scene.guest("Ada", one);
        Actor& ben = scene.guest("Ben", another);
        ada.get<protocol::Joined>(ask::Create{.rules = {.rows = {99}}, .is_public = true, .first = {0}});
        ben.get<protocol::Joined>(ask::Join{{ada.room}});
        return {ada, ben};
    }

    /// Makes a move in each game every five seconds.
    void play(std::initializer_list<std::pair<Actor&, Actor&>> games, std::chrono::seconds duration) {
        for (; duration > 0s; duration -= 5s) {
            for (const auto& [ada, ben] : games) {
                REQUIRE((ada.state().turn == 0 ? ada : ben).move(0, 1) == "ok");
            }
            scene->pass(5s);
        }
    }

    Scene scene{with_operator({.house_tables = {game::BotLevel::easy, game::BotLevel::hard}})};
    std::vector<Actor*> waiting;
};

}  // namespace

TEST_CASE_METHOD(PublicPlaces, "the lobby shows everybody's room, however many one address opens afterwards") {
    for (int other = 0; other < 10; ++other) {
        open_rooms(elsewhere(other), 1, 1, {.is_public = true, .days_per_move = 3, .title = "Other"});
    }
    open_rooms(hog, 60, 20, {.is_public = true, .days_per_move = 3, .title = "Hog"});
    for (int restarts = 0; restarts < 2; ++restarts) {
        CHECK(rows_titled("Other") == 10);
        CHECK(rows_titled("The easy house table") + rows_titled("The hard house table") == 2);
        scene->crash(1s);
    }
}

TEST_CASE_METHOD(PublicPlaces, "a school fills whatever part of the lobby nobody else needs") {
    open_rooms(elsewhere(0), 1, 1, {.is_public = true, .title = "Other"});
    open_rooms(hog, 30, 1, {.is_public = true, .title = "School"});
    CHECK(rows_titled("School") == 22);
    CHECK(rows_titled("Other") == 1);
}

TEST_CASE("the lobby is shared in the same way when it is merged from several nodes") {
    std::vector<protocol::RoomSummary> rows;
    for (std::uint64_t number = 1; number <= 75; ++number) {
        core::Room room = core::Room::with({});
        room.code = {number};
        room.address_group = core::AddressGroup(number <= 10 ? 1 + number : 1);
        rows.push_back({.room = room.code.str(), .title = number <= 10 ? "Other" : "Hog"});
        rows.back().cursor = core::SharedRanking::rank_of(room, "B0");
    }
    core::Listings::arrange(rows);
    CHECK(rows.size() == 25);
    CHECK(std::ranges::count(rows, "Other", &protocol::RoomSummary::title) == 10);
}

TEST_CASE_METHOD(PublicPlaces, "the list of tournaments shows everybody's, however many one address opens") {
    const auto open = [&](const std::string& address, const std::string& title) {
        scene.guest("Organiser", address)
            .get<protocol::Standings>(ask::OpenTournament{.title = title, .minutes = 5, .is_public = true});
        scene->pass(1s);
    };
    open(elsewhere(0), "Other");
    for (int count = 0; count < 50; ++count) {
        open(hog, "Hog");
    }
    const auto listed = scene.onlooker().get<protocol::Tournaments>(ask::Tournaments{}).tournaments;
    CHECK(std::ranges::count(listed, "Other", &protocol::TournamentSummary::title) == 1);
}

TEST_CASE_METHOD(PublicPlaces,
                 "others can join a waiting list that one address has filled, and wait behind ten of it") {
    const std::string table = "TAB1E001";
    scene.guest("Seated").get<protocol::Joined>(ask::Join{{table}});
    for (int place = 1; place <= 80; ++place) {
        REQUIRE(get<protocol::WaitingPosition>(wait_at(table, hog)).position == place);
    }
    CHECK(get<protocol::Error>(wait_at(table, hog)).reason == "too_many_waiting_from_address");
    SECTION("while they are connected") {}
    SECTION("and after they have gone") {
        std::ranges::for_each(waiting, &Actor::disconnect);
    }
    CHECK(get<protocol::WaitingPosition>(wait_at(table, elsewhere(0))).position == 11);
    CHECK(get<protocol::WaitingPosition>(wait_at(table, elsewhere(1))).position == 12);
    CHECK(get<protocol::WaitingPosition>(wait_at(table, elsewhere(0))).position == 13);
}

TEST_CASE_METHOD(PublicPlaces, "spectators from one address do not bring its game onto the tv") {
    const auto others = start_game(elsewhere(0), elsewhere(1));
    const auto own = start_game(hog, hog);
    for (int fan = 0; fan < 50; ++fan) {
        scene.guest("Fan", hog).get<protocol::Joined>(ask::Watch{{own.first.room}});
    }
    Actor& viewer = scene.onlooker();
    viewer.get<protocol::Ok>(ask::Tv{});
    play({others, own}, 5s);
    CHECK(viewer.room == others.first.room);
}

TEST_CASE_METHOD(PublicPlaces, "after five minutes of one address's game, the tv shows another's") {
    const auto own = start_game(hog, hog);
    Actor& viewer = scene.onlooker();
    viewer.get<protocol::Ok>(ask::Tv{});
    play({own}, 5s);
    const auto others = start_game(elsewhere(0), elsewhere(0));
    play({others, own}, 290s);
    CHECK(viewer.room == own.first.room);
    play({others, own}, 30s);
    CHECK(viewer.room == others.first.room);
    CHECK(viewer.all<protocol::Joined>().size() == 2);
}

TEST_CASE_METHOD(PublicPlaces, "a report is taken although a hundred addresses have filled the list") {
    const std::string accused = scene.guest("Accused").id();
    for (int address = 0; address < 100; ++address) {
        Actor& flooder = scene.guest("Flooder", elsewhere(address));
        for (int count = 0; count < 10; ++count) {
            REQUIRE(flooder.outcome(ask::Report{accused, std::to_string(count)}) == "ok");
        }
    }
    scene->pass(1h);
    CHECK(scene.guest("Flooder", elsewhere(0)).refusal(ask::Report{accused, "More"}) == "too_many_open_reports");
    CHECK(scene.guest("Victim").outcome(ask::Report{accused, "A real one"}) == "ok");
    CHECK(scene.the_operator().get<protocol::Reports>(ask::Reports{}).reports.at(0).reason == "A real one");
}

TEST_CASE_METHOD(PublicPlaces, "one address can have 50 reports waiting") {
    const std::string accused = scene.guest("Accused").id();
    Actor& flooder = scene.guest("Flooder", hog);
    for (int count = 0; count < 50; ++count) {
        REQUIRE(flooder.outcome(ask::Report{accused, std::to_string(count)}) == "ok");
        scene->pass(3min);
    }
    CHECK(flooder.refusal(ask::Report{accused, "More"}) == "too_many_open_reports");
}

}  // namespace marienbad::test
