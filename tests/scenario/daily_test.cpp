// The board of the day.

#include "protocol/json_writer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene.hpp"

namespace marienbad::test {
namespace {

struct DailyPlayer {
    static protocol::Daily today(Actor& actor) { return actor.get<protocol::Daily>(ask::Daily{}); }

    void play_to_win(Actor& actor) {
        for (int moves = 0; moves < 40 && !actor.state().result; ++moves) {
            actor.play_well();
            scene->pass(2s);
        }
        REQUIRE(actor.state().result.value().winner == 0);
    }

    void solve(Actor& actor) {
        actor.get<protocol::Joined>(ask::Create{.daily = true});
        play_to_win(actor);
    }

    void next_day() {
        scene->jump(24h);
        scene->settle();
    }

    Scene scene;
    Actor& ada = scene.guest("Ada");
};

}  // namespace

TEST_CASE_METHOD(DailyPlayer, "everybody gets the same board of the day, even after a restart") {
    const protocol::Daily first = today(ada);
    CHECK(first.date == "2024-10-04");
    scene->crash(1s);
    CHECK(protocol::to_json(today(scene.onlooker()).rules) == protocol::to_json(first.rules));

    Actor& ben = scene.guest("Ben");
    ben.get<protocol::Joined>(ask::Create{.daily = true});
    CHECK(ben.state().rows == first.rules.rows);
    CHECK(ben.state().turn == 0);
    CHECK(ben.state().daily == first.date);
    CHECK(ben.state().players[1].value().bot == protocol::BotLevel::perfect);
    CHECK(scene.database().number("SELECT count(*) FROM daily_boards") == 1);
}

TEST_CASE_METHOD(DailyPlayer, "a streak grows each day that is solved, and ends with a day that is missed") {
    for (int day = 1; day <= 8; ++day) {
        CHECK(today(ada).you.streak == day - 1);
        CHECK_FALSE(today(ada).you.tried);
        solve(ada);
        CHECK(today(ada).you.solved);
        CHECK(today(ada).you.streak == day);
        next_day();
    }
    next_day();
    CHECK(today(ada).you.streak == 0);
}

TEST_CASE_METHOD(DailyPlayer, "only the first try counts") {
    ada.get<protocol::Joined>(ask::Create{.daily = true});
    const std::string first_try = ada.room;
    SECTION("after giving up") {
        ada.act<ask::Resign>();
        solve(ada);
    }
    SECTION("in a rematch") {
        ada.act<ask::Resign>();
        REQUIRE(ada.act<ask::Rematch>() == "ok");
        play_to_win(ada);
    }
    SECTION("while the first is left unfinished") {
        ada.act<ask::Leave>();
        solve(ada);
        CHECK(today(ada).you.room == first_try);
    }
    SECTION("and only without a hint") {
        ada.act<ask::Hint>();
        play_to_win(ada);
    }
    const protocol::Daily daily = today(ada);
    CHECK(daily.you.tried);
    CHECK_FALSE(daily.you.solved);
    CHECK(daily.you.streak == 0);
    CHECK((daily.players == 1 && daily.solved == 0));
}

TEST_CASE_METHOD(DailyPlayer, "a later loss does not undo a solved board, and each player is counted once") {
    solve(ada);
    for (Actor* each : {&ada, &scene.guest("Ben")}) {
        each->get<protocol::Joined>(ask::Create{.daily = true});
        each->act<ask::Resign>();
    }
    CHECK(today(ada).you.streak == 1);
    CHECK((today(ada).players == 2 && today(ada).solved == 1));
}

TEST_CASE_METHOD(DailyPlayer, "a try survives a long think and midnight, and counts for the day that it began") {
    scene->jump(20h);
    ada.get<protocol::Joined>(ask::Create{.daily = true});
    scene->pass(5h);
    play_to_win(ada);
    CHECK_FALSE(today(ada).you.tried);
    CHECK(today(ada).you.streak == 1);
}

TEST_CASE_METHOD(DailyPlayer, "a first try, and a hint in it, outlast a locked phone and a restart") {
    ada.get<protocol::Joined>(ask::Create{.daily = true});
    const bool takes_hint = GENERATE(false, true);
    if (takes_hint) {
        REQUIRE(ada.act<ask::Hint>() == "hint");
    }
    ada.disconnect();
    scene->pass(3h);
    scene->crash(1min);
    Actor& back = scene.again(ada);
    CHECK(today(back).you.room == ada.room);
    play_to_win(back);
    CHECK(today(back).you.solved == !takes_hint);
}

TEST_CASE_METHOD(DailyPlayer, "a streak is whole when yesterday's try is finished after today's") {
    solve(ada);
    scene->jump(46h);
    ada.get<protocol::Joined>(ask::Create{.daily = true});
    const std::string yesterdays = ada.room;
    ada.act<ask::Leave>();
    scene->pass(3h);
    CHECK(today(ada).you.streak == 1);
    solve(ada);
    ada.get<protocol::Joined>(ask::Watch{{yesterdays}});
    play_to_win(ada);
    CHECK(today(ada).you.streak == 3);
}

TEST_CASE_METHOD(DailyPlayer, "the board of the day has fixed terms, is private, and allows no take-back") {
    CHECK(ada.refusal(ask::Create{.is_public = true, .daily = true}) == "daily_with_options");
    ada.get<protocol::Joined>(ask::Create{.daily = true});
    ada.play_well();
    scene->pass(2s);
    CHECK(ada.refusal(ask::Takeback{{ada.room}}) == "no_takeback_in_daily");
    CHECK(ada.get<protocol::Rooms>(ask::List{}).rooms.empty());
}

}  // namespace marienbad::test
