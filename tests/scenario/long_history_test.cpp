// What keeps a request's cost from growing with all that has been stored. The benchmark `growth` times the same things.

#include "protocol/codec.hpp"
#include "server/core/query/game_lists.hpp"
#include "server/core/query/queries.hpp"
#include "server/store/tournaments.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/club.hpp"

namespace marienbad::test {
namespace {

/// An arena of 500, which is large enough for its scores to be saved. Six of its entrants play.
struct LargeArena {
    LargeArena() {
        for (int absent = 0; absent < 494; ++absent) {
            Actor& entrant = club.scene.guest("Absent");
            entrant.get<protocol::Ok>(ask::Enter{club.code});
            entrant.disconnect();
        }
        club.start();
        club.play(20s);
    }

    /// The standings as the HTTP routes give them.
    std::string shown() {
        unsaved.clear();
        return protocol::encode(core::whole_standings(database, club.code.tournament, {}, {}, unsaved));
    }

    void finish() {
        club.organiser->get<protocol::Ok>(ask::Stop{club.code});
        club.play(20s);
        REQUIRE(club.standings().status == protocol::TournamentStatus::finished);
    }

    Club club{{.minutes = 60, .break_ms = 0}, 6, false};
    store::Database& database = club.scene.database();
    core::Records unsaved;
};

}  // namespace

TEST_CASE_METHOD(LargeArena, "a large tournament's standings are shown without reading its counted pairings") {
    SECTION("while it runs") {
        club.scene->pass(2s);
    }
    SECTION("once it has finished") {
        finish();
    }
    const std::string from_scores = shown();
    REQUIRE(club.standings().players.at(0).opponents_points > 0);
    database.run_once("ALTER TABLE standings RENAME TO saved");
    database.run_once("CREATE TABLE standings AS SELECT * FROM saved WHERE 0");
    CHECK(shown() == from_scores);
    database.run_once("INSERT INTO standings SELECT * FROM saved");
    database.run_once("DELETE FROM pairings WHERE stage = 2");
    CHECK(shown() == from_scores);
}

TEST_CASE_METHOD(LargeArena,
                 "a finished tournament whose scores are missing, early or damaged gets them when it is read") {
    finish();
    const std::string right = shown();
    CHECK(unsaved.empty());
    const int best = club.standings().players.at(0).points;
    database.run_once(GENERATE(as<std::string>{}, "DELETE FROM standings",
                               "UPDATE standings SET is_final = 0, scores = x''",
                               "UPDATE standings SET scores = x'0A0100'"));
    SECTION("over HTTP") {
        CHECK(shown() == right);
        store::commit(database, unsaved);
    }
    SECTION("over a WebSocket") {
        club.scene->crash(1s);
        club.scene.onlooker().get<protocol::Standings>(ask::Follow{club.code});
        club.scene->pass(1s);
    }
    database.run_once("DELETE FROM pairings");
    CHECK(shown() == right);
    club.scene->crash(1s);
    CHECK(club.scene.onlooker().get<protocol::Standings>(ask::Standings{club.code}).players.at(0).points == best);
}

TEST_CASE("an entrant's games are all listed, in pages of any size") {
    Club club({.minutes = 60, .break_ms = 0}, 3);
    club.play(90s);
    const core::GameSource source{core::GameSource::Kind::tournament, club.code.tournament,
                                  core::parse_player_id(club.entrants[0]->id())};
    const auto in_pages_of = [&](std::size_t size) {
        std::vector<std::pair<std::string, int>> games;
        for (std::optional<std::string> after; games.empty() || after;) {
            const auto page = get<protocol::GameList>(core::list_games(club.scene.database(), source, after, size));
            for (const protocol::ListedGame& game : page.games) {
                games.emplace_back(game.room, game.game);
            }
            after = page.next;
        }
        return games;
    };
    REQUIRE(in_pages_of(100).size() > 10);
    CHECK(std::ssize(in_pages_of(100)) ==
          club.scene.database().number("SELECT count(*) FROM games WHERE $1 IN (seat0, seat1)", source.entrant));
    CHECK(in_pages_of(1) == in_pages_of(100));
    CHECK(in_pages_of(3) == in_pages_of(100));
}

TEST_CASE("the list of public games pages through a hidden tournament's games a thousand at a time") {
    Scene scene;
    auto [ada, ben] = scene.start_game({.is_public = true});
    ada.act<ask::Resign>();
    ada.get<protocol::Standings>(ask::OpenTournament{.title = "Hidden", .minutes = 5});
    scene.database().run_once(R"(WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
        INSERT INTO games (code, game, state, is_public, parent)
        SELECT i, 1, state, 1, (SELECT code FROM tournaments) FROM n, (SELECT state FROM games))");
    std::vector<std::size_t> page_sizes;
    for (std::optional<std::string> after; page_sizes.empty() || after;) {
        const auto page = get<protocol::GameList>(core::list_games(scene.database(), {}, after, 100));
        page_sizes.push_back(page.games.size());
        after = page.next;
    }
    CHECK(page_sizes == std::vector<std::size_t>{0, 0, 1});
}

TEST_CASE("a player can be signed in on 500 devices") {
    Scene scene({.limits = {.enforced = false}});
    Actor& ada = scene.guest("Ada");
    for (int devices = 1; devices < 500; ++devices) {
        ada.get<protocol::Token>(ask::NewToken{});
    }
    CHECK(ada.refusal(ask::NewToken{}) == "too_many_devices");
    CHECK(ada.refusal(ask::Link{}) == "too_many_devices");
    ada.get<protocol::Ok>(ask::SignOutOthers{});
    CHECK(ada.outcome(ask::NewToken{}) == "token");
}

}  // namespace marienbad::test
