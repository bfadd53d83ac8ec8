// The same tests for both engines. PostgreSQL's run when MARIENBAD_TEST_POSTGRES holds the URL of a scratch
// database, which tests/e2e/postgres.test.js arranges.

#include <cstdlib>
#include <limits>

#include "server/store/games.hpp"
#include "server/store/lease.hpp"
#include "server/store/moderation.hpp"
#include "server/store/players.hpp"
#include "server/store/postgres.hpp"
#include "server/store/room_format.hpp"
#include "server/store/rooms.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

namespace marienbad::store {
namespace {

class StoreFixture {
public:
    StoreFixture() {
        if (const char* url = std::getenv("MARIENBAD_TEST_POSTGRES")) {
            database = std::make_unique<Postgres>(url);
            database->run_once("DROP SCHEMA public CASCADE");
            database->run_once("CREATE SCHEMA public");
            migrate(*database);
        } else {
            database = file_.open_for_writing();
        }
        commit(*database,
               {deferred(create_guest, ada, Digest{"a"}, day(1)), deferred(create_guest, ben, Digest{"b"}, day(1))});
    }

    static WallTime day(int number) { return WallTime{std::chrono::days{number}}; }
    [[nodiscard]] std::optional<Player> player_by_token(const Digest& token) const {
        const auto found = find<row::Token>(*database, token);
        return found ? std::optional{credentials(*database, found->player).player} : std::nullopt;
    }

    [[nodiscard]] Room open_room() const { return unpack(packed_rooms_from(*database, {}, 1).at(0)); }

    /// A game with every optional part in use, won by Ada.
    [[nodiscard]] std::shared_ptr<const Room> finished(std::uint64_t code, int number = 1) const {
        game::Random random(code);
        Room room = Match::open({{ada, ben}}, random);
        room.format = Table{};
        room.code = {code};
        room.created = day(20'000);
        room.game = number;
        room.rules.max_take = 7;
        room.first = Seat::second;
        room.host = ada.id;
        room.banned = {PlayerId{1ULL << 59U}};
        room.play({0, 1}, Millis{5});
        room.finish({Seat::first, EndReason::resigned}, Millis{1234});
        return std::make_shared<const Room>(room);
    }

    const Player ada{PlayerId{11}, "O'Brien\"; --"};
    const Player ben{PlayerId{22}, "李雷"};

private:
    test::Scratch scratch_;
    SqliteFile file_{scratch_ / "shelf.db"};

public:
    std::unique_ptr<Database> database;
};

}  // namespace

TEST_CASE_METHOD(StoreFixture, "a room comes back as it was stored, until it is closed", "[store]") {
    const auto room = finished(5);
    commit(*database, {record::RoomOpened{room}});
    CHECK((open_room() == *room));
    CHECK(rooms_seating(*database, ben.id, 10).size() == 1);
    auto changed = std::make_shared<Room>(*room);
    changed->vacate(Seat::second);
    commit(*database, {record::RoomChanged{changed, true}});
    CHECK((open_room() == *changed));
    CHECK(rooms_seating(*database, ben.id, 10).empty());
    commit(*database, {record::RoomClosed{{5}}});
    CHECK_FALSE(is_code_taken(*database, {5}));
}

TEST_CASE_METHOD(StoreFixture, "a commit that fails leaves nothing, and the next one works", "[store]") {
    CHECK_THROWS_AS(commit(*database, {deferred(rename_player, ada.id, "X"), record::RoomOpened{finished(5)},
                                       record::RoomOpened{finished(5)}}),
                    Failure);
    CHECK((player_by_token({"a"}) == ada));
    commit(*database, {record::RoomOpened{finished(5)}, deferred(probe)});
    CHECK(is_code_taken(*database, {5}));
}

TEST_CASE_METHOD(StoreFixture, "history is paged newest first, counts results, and reserves its codes", "[store]") {
    Records games;
    for (int number = 1; number <= 700; ++number) {
        games.emplace_back(record::GameFinished{finished(5, number), day(2)});
    }
    commit(*database, games);
    const auto page = games_of(*database, ben.id, std::numeric_limits<std::int64_t>::max(), 100);
    REQUIRE(page.size() == 100);
    CHECK(page.front().room.game == 700);
    CHECK(games_of(*database, ben.id, page.back().serial, 100).at(0).room.game == 600);
    CHECK(past_game(*database, {5}, 3).value().finished == day(2));
    CHECK_FALSE(past_game(*database, {5}, 701));
    CHECK(player_stats(*database, ada.id).value().wins == 700);
    CHECK(player_stats(*database, ben.id).value().losses == 700);
    CHECK(is_code_taken(*database, {5}));
}

TEST_CASE_METHOD(StoreFixture, "a match updates both ratings, at most three times a day for the same pair", "[store]") {
    commit(*database, {record::MatchRated{{1}, {{ada.id, ben.id}}, {{2, 0}}, day(1)}});
    CHECK(player_stats(*database, ada.id).value().rating.value == Approx(1662.31).margin(0.01));
    CHECK(player_stats(*database, ben.id).value().rating.value == Approx(1337.69).margin(0.01));
    for (std::uint64_t code = 2; code <= 21; ++code) {
        commit(*database, {record::MatchRated{{code}, {{ben.id, ada.id}}, {{1, 1}}, day(code <= 10 ? 1 : 2)}});
    }
    CHECK(player_stats(*database, ada.id).value().matches == 6);
    CHECK(player_stats(*database, ada.id).value().opponents == 1);
}

TEST_CASE_METHOD(StoreFixture, "players are found by part of a name, in any case and script, with or without accents",
                 "[store]") {
    commit(*database, {deferred(rename_player, ada.id, "Élodie"),
                       deferred(create_guest, Player{PlayerId{33}, "Иван"}, Digest{"c"}, day(1))});
    for (const char* part : {"élodie", "ELOD"}) {
        CHECK(players_called(*database, part, 10) == std::vector{ada.id});
    }
    CHECK(players_called(*database, "иВАН", 10) == std::vector{PlayerId{33}});
    CHECK(players_called(*database, "％", 10).empty());
}

TEST_CASE_METHOD(StoreFixture, "a link code works once until it expires, and devices can be signed out", "[store]") {
    commit(*database,
           {put(row::Link{ada.id, {"code"}, day(2)}), deferred(redeem_link, Digest{"code"}, Digest{"late"}, day(3)),
            deferred(redeem_link, Digest{"code"}, Digest{"phone"}, day(1)),
            deferred(redeem_link, Digest{"code"}, Digest{"again"}, day(1))});
    CHECK((player_by_token({"phone"}) == ada));
    CHECK_FALSE(player_by_token({"late"}));
    CHECK_FALSE(player_by_token({"again"}));
    commit(*database, {deferred(sign_out_others, ada.id, Digest{"phone"})});
    CHECK_FALSE(player_by_token({"a"}));
    CHECK(player_by_token({"phone"}));
}

TEST_CASE_METHOD(StoreFixture, "a deleted player's games stay, without their name or id", "[store]") {
    commit(*database,
           {record::GameFinished{finished(5), day(2)}, put(row::Lesson{ada.id, "x"}), put(row::Lesson{ada.id, "x"})});
    CHECK(lessons_passed(*database, ada.id) == std::vector<std::string>{"x"});
    commit(*database, {deferred(delete_player, ada.id, day(3))});
    CHECK((*past_game(*database, {5}, 1).value().room.person(Seat::first) == deleted_player({})));
    CHECK(lessons_passed(*database, ada.id).empty());
    CHECK_FALSE(player_by_token({"a"}));
}

TEST_CASE_METHOD(StoreFixture, "only old guests with no game and no seat are pruned", "[store]") {
    commit(*database, {deferred(create_guest, Player{PlayerId{33}, "Old"}, Digest{"old"}, day(1)),
                       deferred(create_guest, Player{PlayerId{44}, "New"}, Digest{"new"}, day(9)),
                       record::RoomOpened{finished(5)}, deferred(prune_guests, day(5), 100)});
    commit(*database,
           {record::GameFinished{finished(5), day(2)}, record::RoomClosed{{5}}, deferred(prune_guests, day(5), 100)});
    CHECK_FALSE(player_by_token({"old"}));
    CHECK(player_by_token({"new"}));
    CHECK(player_by_token({"a"}));
}

TEST_CASE_METHOD(StoreFixture, "a missing table, column or index is added, and existing rows are kept", "[store]") {
    database->run_once("DROP TABLE lessons");
    database->run_once("DROP INDEX tokens_player");
    database->run_once("ALTER TABLE players DROP COLUMN losses");
    migrate(*database);
    commit(*database, {put(row::Lesson{ada.id, "x"}), set(ben.id, &row::Player::losses, 4)});
    CHECK(lessons_passed(*database, ada.id) == std::vector<std::string>{"x"});
    CHECK(find<row::Player>(*database, ada.id).value().name == ada.name);
    CHECK(find<row::Player>(*database, ada.id).value().losses == 0);
    CHECK(find<row::Player>(*database, ben.id).value().losses == 4);
    CHECK_NOTHROW(database->run_once("DROP INDEX tokens_player"));
}

TEST_CASE_METHOD(StoreFixture, "a stored room that is truncated or has trailing bytes is refused", "[store]") {
    const std::string bytes = pack(*finished(5));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CHECK_THROWS_AS(unpack({{5}, bytes.substr(0, size), {{ada, ben}}}), Damage);
    }
    CHECK_THROWS_AS(unpack({{5}, bytes + "x", {{ada, ben}}}), Damage);
}

TEST_CASE_METHOD(StoreFixture, "fields from a later version are skipped, and kept through a change", "[store]") {
    using namespace std::string_literals;
    Room later = *finished(5);
    later.unknown_fields = "\xA0\x06\x07"s + "\xAA\x06\x02\x00z"s;  // Field 100 is 7, and 101 is two bytes.
    Room read = unpack({{5}, pack(later), {{ada, ben}}});
    CHECK((read == later));
    read.start_next_game();
    CHECK(pack(read).find(later.unknown_fields) != std::string::npos);
}

TEST_CASE_METHOD(StoreFixture, "a room that breaks an invariant is not loaded", "[store]") {
    Room room = *finished(5);
    const std::vector<std::function<void()>> faults{
        [&] { room.result.reset(); },         [&] { room.seats[Seat::second] = {}; },
        [&] { room.score = {{1, 1}}; },       [&] { room.moves.push_back({0, 99}); },
        [&] { room.result->winner.reset(); }, [&] { room.format = Lesson{}; }};
    faults.at(static_cast<std::size_t>(GENERATE(range(0, 6))))();
    CHECK(room.fault());
    CHECK_THROWS_AS(unpack({{5}, pack(room), {{ada, ben}}}), Damage);
}

TEST_CASE_METHOD(StoreFixture, "nothing is written under a lease that has run out or been taken", "[.postgres]") {
    const Epoch first = take_lease(*database, Tenancy::shared);
    const Epoch second = take_lease(*database, Tenancy::shared);
    commit(*database, {record::RoomOpened{finished(5)}}, first);
    reap_leases(*database);
    CHECK(adopt_rooms(*database, second, 10).empty());
    database->run("UPDATE nodes SET expires = now() - interval '1 s' WHERE epoch = $1", first);
    CHECK_THROWS_AS(commit(*database, {record::RoomClosed{{5}}}, first), Failure);
    reap_leases(*database);
    database->run("UPDATE rooms SET needs = $1", room_reader_version + 1);
    CHECK(adopt_rooms(*database, second, 10).empty());
    database->run("UPDATE rooms SET needs = 0");
    CHECK(adopt_rooms(*database, second, 10).size() == 1);
    CHECK_THROWS_AS(renew_lease(*database, first), LeaseLost);
    CHECK_THROWS_AS(commit(*database, {record::RoomClosed{{5}}}, first), LeaseLost);
    CHECK(owner_of(*database, {5}) == second);
}

TEST_CASE_METHOD(StoreFixture, "a lease that has run out is reaped even in the middle of a commit", "[.postgres]") {
    Postgres stuck(std::getenv("MARIENBAD_TEST_POSTGRES"));
    const Epoch epoch = take_lease(stuck, Tenancy::shared);
    // PostgreSQL does not apply this timeout between pipelined statements, which is the case that this test imitates.
    stuck.run_once("SET idle_in_transaction_session_timeout = 0");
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
