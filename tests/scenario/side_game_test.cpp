// Side games: a visitor plays a standing table's bot at once, and the result counts for the table.

#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

/// A standing table with one row of two items. The visitor moves first, and wins by taking one.
struct StandingTable {
    explicit StandingTable(bool is_public = true) {
        host.get<protocol::Joined>(ask::Create{.rules = {.rows = {2}},
                                               .is_public = is_public,
                                               .bot = protocol::BotLevel::perfect,
                                               .first = {0},
                                               .clock = protocol::TimeControl{60'000, 1000},
                                               .play = false,
                                               .title = "Chez M",
                                               .standing = true});
    }

    Actor& visitor(const std::string& name) {
        Actor& actor = scene.guest(name);
        actor.get<protocol::Joined>(ask::Create{.table = host.room});
        return actor;
    }

    void finish(Actor& actor, bool wins) {
        REQUIRE(actor.move(0, wins ? 1 : 2) == "ok");
        scene->pass(3s);
        REQUIRE(actor.state().result);
    }

    protocol::TableRecord record() {
        return scene.onlooker().get<protocol::Snapshot>(ask::Peek{{host.room}}).state.value().table.value();
    }

    protocol::TableActivity activity() {
        return scene.onlooker().get<protocol::TableActivity>(ask::Table{{host.room}});
    }

    Scene scene{with_operator()};
    Actor& host = scene.guest("Host", "198.51.100.1");
};

}  // namespace

TEST_CASE_METHOD(StandingTable, "a side game starts at once on the table's terms, while the seat is taken") {
    Actor& ada = scene.guest("Ada");
    ada.get<protocol::Joined>(ask::Join{{host.room}});
    const protocol::State state = visitor("Ben").state();
    CHECK(state.room != host.room);
    CHECK(state.at_table == host.room);
    CHECK(state.turn == 0);
    CHECK(state.rows == std::vector{2});
    CHECK(state.clock.value().increment_ms == 1000);
    CHECK(state.players[1].value().bot == protocol::BotLevel::perfect);
    CHECK(ada.state().status == protocol::Status::playing);
    CHECK(activity().playing == 1);
    CHECK(activity().side_games.at(0).room == state.room);
}

TEST_CASE_METHOD(StandingTable, "side games and games at the seat make one record, and one roll of winners") {
    Actor& ada = scene.guest("Ada");
    ada.get<protocol::Joined>(ask::Join{{host.room}});
    finish(ada, true);
    finish(visitor("Cy"), false);
    Actor& ben = visitor("Ben");
    finish(ben, true);
    ben.get<protocol::Joined>(ask::Create{.table = host.room});
    finish(ben, true);

    CHECK(host.state().table.value().games == 4);
    CHECK(record().wins == 1);
    CHECK(record().last_winner == ben.id());
    const protocol::TableActivity table = activity();
    CHECK(table.playing == 0);
    CHECK(table.results.size() == 4);
    REQUIRE(table.winners.size() == 2);
    CHECK((table.winners[0].name == "Ben" && table.winners[0].wins == 2));
    CHECK((table.winners[1].name == "Ada" && table.winners[1].wins == 1));
}

TEST_CASE_METHOD(StandingTable, "a side game with a hint says that it does not count, and does not") {
    Actor& ada = visitor("Ada");
    ada.act<ask::Hint>();
    CHECK(ada.state().assisted);
    finish(ada, true);
    CHECK(record().games == 0);
    CHECK(activity().winners.empty());
    CHECK(activity().results.at(0).assisted);
}

TEST_CASE_METHOD(StandingTable, "a result that a crash interrupts is counted once") {
    finish(visitor("Ada"), false);
    visitor("Ben").move(0, 2);
    visitor("Cy").move(0, 2);
    REQUIRE(scene.database().number("SELECT count(*) FROM side_results") > 0);
    scene->crash(5s);
    scene->pass(3s);
    CHECK(record().games == 3);
    CHECK(scene.database().number("SELECT count(*) FROM side_results") == 0);
}

TEST_CASE_METHOD(StandingTable, "someone whom the host removes gets no side game, and leaves the roll") {
    Actor& ada = visitor("Ada");
    finish(ada, true);
    REQUIRE(host.outcome(ask::Remove{host.room, ada.id()}) == "ok");
    CHECK(ada.refusal(ask::Rematch{{ada.room}}) == "removed_from_room");
    CHECK(ada.refusal(ask::Create{.table = host.room}) == "removed_from_room");
    CHECK(activity().winners.empty());
    CHECK(activity().results.empty());
}

TEST_CASE_METHOD(StandingTable, "a side game can be finished after its table has closed") {
    Actor& ada = visitor("Ada");
    REQUIRE(host.act<ask::Close>() == "ok");
    finish(ada, true);
    CHECK(ada.refusal(ask::Rematch{{ada.room}}) == "table_has_closed");
    CHECK(ada.refusal(ask::Create{.table = host.room}) == "no_such_table");
    CHECK(scene.database().number("SELECT count(*) FROM table_winners") == 0);
}

TEST_CASE_METHOD(StandingTable, "a side game needs a standing table, and takes no other option") {
    Actor& ada = scene.guest("Ada");
    CHECK(ada.refusal(ask::Create{.bot = protocol::BotLevel::easy, .table = host.room}) == "table_with_options");
    CHECK(ada.refusal(ask::Create{.table = "nonsense"}) == "no_such_table");
    const std::string other = scene.start_game().first.room;
    CHECK(ada.refusal(ask::Create{.table = other}) == "not_a_standing_table");
    CHECK(ada.refusal(ask::Table{{other}}) == "not_a_standing_table");
}

TEST_CASE_METHOD(StandingTable, "someone who starts a timed side game just as their turn comes is not also seated") {
    Actor& ada = scene.guest("Ada");
    ada.get<protocol::Joined>(ask::Join{{host.room}});
    Actor& phone = scene.spectator("Ben", host);
    phone.get<protocol::WaitingPosition>(ask::JoinWaitingList{{host.room}});
    Actor& laptop = scene.stranger();
    laptop.get<protocol::Welcome>(ask::Hello{.token = phone.welcome.token});
    scene->set_asleep(phone.connection, true);
    scene->pass(5s);
    ada.act<ask::Resign>();
    scene->pass(2500ms);
    REQUIRE(host.state().status == protocol::Status::waiting);
    laptop.get<protocol::Joined>(ask::Create{.table = host.room});
    scene->set_asleep(phone.connection, false);
    phone.request(ask::Ping{});
    scene->pass(5s);
    CHECK(host.state().status == protocol::Status::waiting);
    CHECK(phone.last<protocol::WaitingPosition>().position == 1);
}

TEST_CASE_METHOD(StandingTable, "a rematch of a side game counts too") {
    Actor& ada = visitor("Ada");
    finish(ada, true);
    REQUIRE(ada.act<ask::Rematch>() == "ok");
    scene->pass(3s);
    ada.move(0, 1);
    scene->pass(3s);
    CHECK(record().games == 2);
}

TEST_CASE("a visitor who has moved cannot keep a loss out of the record") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.get<protocol::Joined>(
        ask::Create{.bot = protocol::BotLevel::perfect, .first = {0}, .play = false, .standing = true});
    Actor& ada = scene.guest("Ada");
    ada.get<protocol::Joined>(ask::Create{.table = host.room});
    const bool has_moved = GENERATE(false, true);
    if (has_moved) {
        ada.move(0, 1);
    }
    SECTION("by closing the room") {
        ada.act<ask::Close>();
    }
    SECTION("by leaving") {
        ada.disconnect();
    }
    scene->pass(11min);
    CHECK(host.state().table.value().wins == (has_moved ? 1 : 0));
}

TEST_CASE_METHOD(StandingTable, "someone whom the operator bans is off the roll until they are pardoned") {
    Actor& ada = visitor("Ada");
    finish(ada, true);
    Actor& op = scene.the_operator();
    op.get<protocol::Ok>(ask::Sanction{ada.id(), protocol::SanctionKind::ban, "Rude"});
    CHECK(activity().winners.empty());
    op.get<protocol::Ok>(ask::Pardon{ada.id()});
    CHECK(activity().winners.size() == 1);
}

TEST_CASE("a side game outlasts a locked phone and a restart, and then counts") {
    Scene scene;
    Actor& host = scene.guest("Host");
    host.get<protocol::Joined>(
        ask::Create{.bot = protocol::BotLevel::perfect, .first = {0}, .play = false, .standing = true});
    Actor& phone = scene.guest("Ada");
    phone.get<protocol::Joined>(ask::Create{.table = host.room});
    phone.move(0, 1);
    phone.disconnect();
    scene->pass(8min);
    scene->crash(1h);
    scene->pass(8min);

    Actor& ada = scene.again(phone);
    CHECK(ada.state().at_table == host.room);
    REQUIRE(ada.act<ask::Resign>() == "ok");
    scene->pass(2s);
    CHECK(scene.again(host).state().table.value().games == 1);
}

TEST_CASE("the side games of a private table are in no public list") {
    StandingTable table(false);
    Actor& ada = table.visitor("Ada");
    CHECK(ada.get<protocol::Rooms>(ask::List{}).rooms.empty());
    table.finish(ada, true);
    CHECK(table.scene.database().number("SELECT count(*) FROM games WHERE is_public") == 0);
    CHECK(table.record().games == 1);
}

TEST_CASE_METHOD(StandingTable, "a side game is listed only while its player is there") {
    Actor& ada = visitor("Ada");
    const auto listed = [&] {
        scene->pass(2s);
        return scene.onlooker().get<protocol::Rooms>(ask::Lobby{}).rooms.size();
    };
    CHECK(listed() == 2);
    ada.request(ask::Watch{{ada.room}, true});
    CHECK(listed() == 1);
    ada.request(ask::Watch{{ada.room}});
    CHECK(listed() == 2);
}

TEST_CASE_METHOD(StandingTable, "a crowd at one table does not fill the lobby") {
    for (int count = 0; count < 20; ++count) {
        visitor("Guest");
    }
    scene->pass(2s);
    CHECK(scene.onlooker().get<protocol::Rooms>(ask::Lobby{}).rooms.size() == 4);
    CHECK(activity().playing == 20);
    CHECK(activity().side_games.size() == protocol::TableActivity::most_side_games);
}

}  // namespace marienbad::test
