// The same tests for both engines. PostgreSQL's run when MARIENBAD_TEST_POSTGRES holds the URL of a scratch
// database, which tests/e2e/postgres.test.js arranges.

#include <cstdlib>
#include <limits>

#include "server/store/lease.hpp"
#include "server/store/postgres.hpp"
#include "server/store/room_format.hpp"
#include "server/store/schema.hpp"
#include "server/store/sql_reader.hpp"
#include "server/store/sqlite_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace marienbad::store {
namespace {

namespace record = core::record;
using core::Seat;

class Shelf {
public:
    Shelf() {
        if (const char* url = std::getenv("MARIENBAD_TEST_POSTGRES")) {
            database = std::make_unique<Postgres>(url);
            database->run_once("DROP SCHEMA public CASCADE");
            database->run_once("CREATE SCHEMA public");
            migrate(*database);
        } else {
            database = file_.open_for_writing();
        }
        commit(*database, {record::GuestCreated{ada, {"a"}, day(1)}, record::GuestCreated{ben, {"b"}, day(1)}});
    }

    static core::WallTime day(int number) { return core::WallTime{std::chrono::days{number}}; }
    [[nodiscard]] SqlReader reader() const { return SqlReader(*database); }

    [[nodiscard]] core::Room open_room() const { return unpack(reader().open_rooms({}, 1).at(0)); }

    /// A game with every optional part in use, won by Ada.
    [[nodiscard]] std::shared_ptr<const core::Room> finished(std::uint64_t code, int number = 1) const {
        game::Random random(code);
        core::Room room = core::Match::open({{ada, ben}}, random);
        room.format = core::Table{};
        room.code = {code};
        room.created = day(20'000);
        room.game = number;
        room.rules.max_take = 7;
        room.first = Seat::second;
        room.host = ada.id;
        room.banned = {core::PlayerId{1ULL << 59U}};
        room.play({0, 1}, core::Millis{5});
        room.finish({Seat::first, core::EndReason::resigned}, core::Millis{1234});
        return std::make_shared<const core::Room>(room);
    }

    const core::Player ada{core::PlayerId{11}, "O'Brien\"; --"};
    const core::Player ben{core::PlayerId{22}, "李雷"};

private:
    test::Scratch scratch_;
    SqliteFile file_{scratch_ / "shelf.db"};

public:
    std::unique_ptr<Database> database;
};

}  // namespace

TEST_CASE_METHOD(Shelf, "a room comes back as it was stored, until it is closed", "[store]") {
    const auto room = finished(5);
    commit(*database, {record::RoomOpened{room}});
    CHECK((open_room() == *room));
    CHECK(reader().seats_of(ben.id, 10).size() == 1);
    auto changed = std::make_shared<core::Room>(*room);
    changed->vacate(Seat::second);
    commit(*database, {record::RoomChanged{changed, true}});
    CHECK((open_room() == *changed));
    CHECK(reader().seats_of(ben.id, 10).empty());
    commit(*database, {record::RoomClosed{{5}}});
    CHECK_FALSE(reader().code_taken({5}));
}

TEST_CASE_METHOD(Shelf, "a commit that fails leaves nothing, and the next one works", "[store]") {
    CHECK_THROWS_AS(commit(*database, {record::Renamed{{ada.id, "X"}}, record::RoomOpened{finished(5)},
                                       record::RoomOpened{finished(5)}}),
                    Failure);
    CHECK((reader().player_by_token({"a"}) == ada));
    commit(*database, {record::RoomOpened{finished(5)}, record::Probe{}});
    CHECK(reader().code_taken({5}));
}

TEST_CASE_METHOD(Shelf, "history pages newest first, counts the record, and keeps its codes taken", "[store]") {
    core::Records games;
    for (int number = 1; number <= 700; ++number) {
        games.emplace_back(record::GameFinished{finished(5, number), day(2)});
    }
    commit(*database, games);
    const auto page = reader().games_of(ben.id, std::numeric_limits<std::int64_t>::max(), 100);
    REQUIRE(page.size() == 100);
    CHECK(page.front().room.game == 700);
    CHECK(reader().games_of(ben.id, page.back().serial, 100).at(0).room.game == 600);
    CHECK(reader().game({5}, 3).value().finished == day(2));
    CHECK_FALSE(reader().game({5}, 701));
    CHECK(reader().player(ada.id).value().wins == 700);
    CHECK(reader().player(ben.id).value().losses == 700);
    CHECK(reader().code_taken({5}));
}

TEST_CASE_METHOD(Shelf, "both ratings move from what they were, but only three times a day", "[store]") {
    commit(*database, {record::MatchRated{{1}, {{ada.id, ben.id}}, {{2, 0}}, day(1)}});
    CHECK(reader().player(ada.id).value().rating.value == Approx(1662.31).margin(0.01));
    CHECK(reader().player(ben.id).value().rating.value == Approx(1337.69).margin(0.01));
    for (std::uint64_t code = 2; code <= 21; ++code) {
        commit(*database, {record::MatchRated{{code}, {{ben.id, ada.id}}, {{1, 1}}, day(code <= 10 ? 1 : 2)}});
    }
    CHECK(reader().player(ada.id).value().matches == 6);
    CHECK(reader().player(ada.id).value().opponents == 1);
}

TEST_CASE_METHOD(Shelf, "players are found by part of a name, in any case and script, with or without accents",
                 "[store]") {
    commit(*database, {record::Renamed{{ada.id, "Élodie"}}, record::GuestCreated{{core::PlayerId{33}, "Иван"}, {"c"}}});
    for (const char* part : {"élodie", "ELOD"}) {
        CHECK(reader().players_called(part, 10) == std::vector{ada.id});
    }
    CHECK(reader().players_called("иВАН", 10) == std::vector{core::PlayerId{33}});
    CHECK(reader().players_called("％", 10).empty());
}

TEST_CASE_METHOD(Shelf, "a link code works once and not late, and other devices can be signed out", "[store]") {
    commit(*database,
           {record::LinkOffered{ada.id, {"code"}, day(2)}, record::LinkRedeemed{{"code"}, {"late"}, day(3)},
            record::LinkRedeemed{{"code"}, {"phone"}, day(1)}, record::LinkRedeemed{{"code"}, {"again"}, day(1)}});
    CHECK((reader().player_by_token({"phone"}) == ada));
    CHECK_FALSE(reader().player_by_token({"late"}));
    CHECK_FALSE(reader().player_by_token({"again"}));
    commit(*database, {record::OthersSignedOut{ada.id, {"phone"}}});
    CHECK_FALSE(reader().player_by_token({"a"}));
    CHECK(reader().player_by_token({"phone"}));
}

TEST_CASE_METHOD(Shelf, "a deleted player's games stay, without their name or id", "[store]") {
    commit(*database, {record::GameFinished{finished(5), day(2)}, record::LessonPassed{ada.id, "x"},
                       record::LessonPassed{ada.id, "x"}});
    CHECK(reader().lessons_passed(ada.id) == std::vector<std::string>{"x"});
    commit(*database, {record::PlayerDeleted{ada.id}});
    CHECK((*reader().game({5}, 1).value().room.person(Seat::first) == core::deleted_player({})));
    CHECK(reader().lessons_passed(ada.id).empty());
    CHECK_FALSE(reader().player_by_token({"a"}));
}

TEST_CASE_METHOD(Shelf, "only old guests with no game and no seat are pruned", "[store]") {
    commit(*database, {record::GuestCreated{{core::PlayerId{33}, "Old"}, {"old"}, day(1)},
                       record::GuestCreated{{core::PlayerId{44}, "New"}, {"new"}, day(9)},
                       record::RoomOpened{finished(5)}, record::GuestsPruned{day(5)}});
    commit(*database,
           {record::GameFinished{finished(5), day(2)}, record::RoomClosed{{5}}, record::GuestsPruned{day(5)}});
    CHECK_FALSE(reader().player_by_token({"old"}));
    CHECK(reader().player_by_token({"new"}));
    CHECK(reader().player_by_token({"a"}));
}

TEST_CASE_METHOD(Shelf, "a room that is cut short or has more to it is refused", "[store]") {
    const std::string bytes = pack(*finished(5));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CHECK_THROWS_AS(unpack({{5}, bytes.substr(0, size), {{ada, ben}}}), Damage);
    }
    CHECK_THROWS_AS(unpack({{5}, bytes + "x", {{ada, ben}}}), Damage);
}

TEST_CASE_METHOD(Shelf, "fields from a later version are skipped, and kept through a change", "[store]") {
    using namespace std::string_literals;
    core::Room later = *finished(5);
    later.unknown_fields = "\xA0\x06\x07"s + "\xAA\x06\x02\x00z"s;  // Field 100 is 7, and 101 is two bytes.
    core::Room read = unpack({{5}, pack(later), {{ada, ben}}});
    CHECK((read == later));
    read.start_next_game();
    CHECK(pack(read).find(later.unknown_fields) != std::string::npos);
}

TEST_CASE_METHOD(Shelf, "a room that breaks an invariant is not loaded", "[store]") {
    core::Room room = *finished(5);
    const std::vector<std::function<void()>> faults{
        [&] { room.result.reset(); },         [&] { room.seats[Seat::second] = {}; },
        [&] { room.score = {{1, 1}}; },       [&] { room.moves.push_back({0, 99}); },
        [&] { room.result->winner.reset(); }, [&] { room.format = core::Lesson{}; }};
    faults.at(static_cast<std::size_t>(GENERATE(range(0, 6))))();
    CHECK(room.fault());
    CHECK_THROWS_AS(unpack({{5}, pack(room), {{ada, ben}}}), Damage);
}

TEST_CASE_METHOD(Shelf, "nothing is written under a lease that has run out or been taken", "[.postgres]") {
    const Epoch first = take_lease(*database, Tenancy::shared);
    const Epoch second = take_lease(*database, Tenancy::shared);
    commit(*database, {record::RoomOpened{finished(5)}}, first);
    reap_leases(*database);
    CHECK(adopt_rooms(*database, second, 10).empty());
    database->run("UPDATE nodes SET expires = now() - interval '1 s' WHERE epoch = $1",
                  {static_cast<std::int64_t>(first)});
    CHECK_THROWS_AS(commit(*database, {record::RoomClosed{{5}}}, first), Failure);
    reap_leases(*database);
    database->run("UPDATE rooms SET needs = $1", {room_reader_version + 1});
    CHECK(adopt_rooms(*database, second, 10).empty());
    database->run("UPDATE rooms SET needs = 0");
    CHECK(adopt_rooms(*database, second, 10).size() == 1);
    CHECK_THROWS_AS(renew_lease(*database, first), LeaseLost);
    CHECK_THROWS_AS(commit(*database, {record::RoomClosed{{5}}}, first), LeaseLost);
    CHECK(owner_of(*database, {5}) == second);
}

TEST_CASE_METHOD(Shelf, "a lease that has run out is reaped even in the middle of a commit", "[.postgres]") {
    Postgres stuck(std::getenv("MARIENBAD_TEST_POSTGRES"));
    const Epoch epoch = take_lease(stuck, Tenancy::shared);
    stuck.run_once("SET idle_in_transaction_session_timeout = 0");  // It does not apply between pipelined statements.
    CHECK_THROWS_AS(stuck.transaction([&] {
        hold_lease(stuck, epoch);
        database->run("UPDATE nodes SET expires = now() - interval '1 s'");
        for (int rounds = 0; rounds < 10'000 && !list_leases(*database).empty(); ++rounds) {
            reap_leases(*database);
        }
    }),
                    Failure);
    CHECK(list_leases(*database).empty());
}

}  // namespace marienbad::store
