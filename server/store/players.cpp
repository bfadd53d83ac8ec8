#include "server/store/players.hpp"

#include "protocol/text.hpp"

namespace marienbad::store {
namespace {

PlayerStats stats_from(const row::Player& player, const std::optional<row::Rating>& rating) {
    PlayerStats stats{.player = player_from(player), .wins = player.wins, .losses = player.losses};
    if (rating) {
        stats.rating = {rating->rating, rating->deviation, rating->volatility};
        stats.matches = rating->matches;
        stats.opponents = rating->opponents;
    }
    return stats;
}

}  // namespace

Player player_from(const std::optional<row::Player>& row, PlayerId id) {
    return row ? Player{row->id, row->name, false, row->program} : deleted_player(id);
}

Credentials credentials(Database& database, PlayerId id) {
    Credentials found{deleted_player(id)};
    for (const auto& [player, token] : select<row::Player, Digest>(
             database, "SELECT players.*, hash FROM players LEFT JOIN tokens ON player = id WHERE id = $1", id)) {
        found.player = player_from(player);
        found.created = player.created;
        found.last_seen = player.games == 0 ? player.seen : WallTime::max();
        found.tokens.push_back(token);
    }
    for (const auto& row :
         select<row::Sanction>(database, "SELECT sanctions.* FROM sanctions WHERE player = $1 ORDER BY kind", id)) {
        if (const auto kind = protocol::from_name<SanctionKind>(row.kind)) {
            found.sanctions.push_back({*kind, row.reason, row.until, row.former_name});
        }
    }
    const auto blocked =
        select<PlayerId>(database, "SELECT whom FROM blocks JOIN players ON id = whom WHERE player = $1", id);
    found.blocked.insert(blocked.begin(), blocked.end());
    return found;
}

std::optional<PlayerStats> player_stats(Database& database, PlayerId id) {
    const auto found = first_of(select<row::Player, std::optional<row::Rating>>(
        database, "SELECT players.*, ratings.* FROM players LEFT JOIN ratings ON player = id WHERE id = $1", id));
    return found ? std::optional{std::apply(stats_from, *found)} : std::nullopt;
}

std::vector<PlayerStats> leaders(Database& database, std::size_t most) {
    // The thresholds are literals, not parameters, because the query must match the partial index.
    static_assert(game::settled_deviation == 110 && game::settled_matches == 12);
    constexpr std::string_view sql = R"(SELECT players.*, ratings.* FROM ratings JOIN players ON id = player
        WHERE (deviation < 110 OR matches >= 12) AND opponents >= $2 AND program = 0
          AND id NOT IN (SELECT player FROM sanctions WHERE kind = 'ban')
        ORDER BY rating DESC LIMIT $1)";
    std::vector<PlayerStats> found;
    for (const auto& row : select<row::Player, row::Rating>(database, sql, most, game::opponents_for_leaderboard)) {
        found.push_back(std::apply(stats_from, row));
    }
    return found;
}

std::vector<PlayerId> changed_since(Database& database, WallTime time, std::size_t most) {
    return select<PlayerId>(
        database, "SELECT player FROM identity_changes WHERE changed >= $1 ORDER BY changed DESC LIMIT $2", time, most);
}

std::vector<std::string> lessons_passed(Database& database, PlayerId id) {
    return select<std::string>(database, "SELECT lesson FROM lessons WHERE player = $1", id);
}

void create_guest(Database& database, const Player& player, const Digest& token, WallTime now) {
    insert(database, row::Player{.id = player.id,
                                 .name = player.name,
                                 .created = now,
                                 .seen = now,
                                 .program = player.program,
                                 .folded_name = protocol::folded(player.name)});
    insert(database, row::Token{token, player.id});
}

void rename_player(Database& database, PlayerId id, const std::string& name) {
    database.run("UPDATE players SET name = $2, folded_name = $3 WHERE id = $1", id, name, protocol::folded(name));
}

void redeem_link(Database& database, const Digest& code, const Digest& token, WallTime now) {
    for (const PlayerId player :
         select<PlayerId>(database, "DELETE FROM links WHERE hash = $1 AND expires > $2 RETURNING player", code, now)) {
        insert(database, row::Token{token, player});
    }
}

void add_token(Database& database, const Digest& existing, const Digest& token) {
    database.run("INSERT INTO tokens (hash, player) SELECT $2, player FROM tokens WHERE hash = $1", existing, token);
}

void add_passkey(Database& database, const row::Passkey& passkey, const Digest& token) {
    constexpr int most_each = 10;
    if (find<row::Token>(database, token)) {
        insert(database, passkey,
               " ON CONFLICT DO NOTHING");  // Nobody may replace another player's key by naming its id.
        database.run(R"(DELETE FROM passkeys WHERE player = $1 AND id NOT IN (
            SELECT id FROM passkeys WHERE player = $1 ORDER BY made DESC LIMIT $2))",
                     passkey.player, most_each);
    }
}

void redeem_passkey(Database& database, const std::string& id, const Digest& token) {
    database.run("INSERT INTO tokens (hash, player) SELECT $2, player FROM passkeys WHERE id = $1", id, token);
}

int count_passkeys(Database& database, PlayerId id) {
    return static_cast<int>(database.number("SELECT count(*) FROM passkeys WHERE player = $1", id));
}

bool has_too_many_tokens(Database& database, PlayerId id) {
    constexpr int most_each = 500;
    return database.number("SELECT count(*) FROM tokens WHERE player = $1", id) >= most_each;
}

void sign_out_others(Database& database, PlayerId id, const Digest& kept) {
    database.run("DELETE FROM tokens WHERE player = $1 AND hash <> $2", id, kept);
    database.run("DELETE FROM links WHERE player = $1", id);
    database.run("DELETE FROM passkeys WHERE player = $1", id);  // Whoever had the lost device could have added one.
    database.run("DELETE FROM push_subscriptions WHERE player = $1 AND token <> $2", id, kept);
}

void unblock(Database& database, PlayerId id, PlayerId whom) {
    database.run("DELETE FROM blocks WHERE player = $1 AND whom = $2", id, whom);
}

void delete_player(Database& database, PlayerId id, WallTime now) {
    database.run(R"(INSERT INTO withheld_names (folded_name, until)
        SELECT folded_former_name, CASE WHEN until < $2 THEN until ELSE $2 END FROM sanctions
        WHERE player = $1 AND former_name <> '')",
                 id, now + std::chrono::days{1});
    for (const std::string table : {"tokens", "links", "lessons", "sanctions", "chat", "closed_chat", "blocks", "news",
                                    "push_subscriptions", "passkeys", "table_winners", "daily_tries"}) {
        database.run("DELETE FROM " + table + " WHERE player = $1", id);
    }
    database.run("UPDATE news SET text = '' WHERE source = $1 AND text <> ''", id);
    database.run("UPDATE entrants SET alias = '' WHERE player = $1 AND alias <> ''", id);
    database.run("DELETE FROM rivals WHERE winner = $1", id);
    database.run("DELETE FROM players WHERE id = $1", id);
    // An unfinished match still needs the player's rating. In that case `prune_changes` deletes the rating later.
    database.run(
        "DELETE FROM ratings WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM rooms WHERE seat0 = $1 OR seat1 = $1)",
        id);
}

void prune_guests(Database& database, WallTime before, int most) {
    constexpr std::string_view oldest = R"(SELECT id, CASE WHEN EXISTS (SELECT 1 FROM rooms WHERE host = p.id)
        OR EXISTS (SELECT 1 FROM tournaments WHERE organiser = p.id AND status < 2)
        OR EXISTS (SELECT 1 FROM passkeys WHERE player = p.id)
        OR EXISTS (SELECT 1 FROM entrants WHERE player = p.id)
        OR EXISTS (SELECT 1 FROM sanctions WHERE player = p.id)
        OR EXISTS (SELECT 1 FROM rooms WHERE seat0 = p.id)
        OR EXISTS (SELECT 1 FROM rooms WHERE seat1 = p.id) THEN 1 ELSE 0 END
        FROM players p WHERE games = 0 AND seen < $1 ORDER BY seen LIMIT $2)";
    for (const auto& [id, is_kept] : select<PlayerId, bool>(database, oldest, before, most)) {
        if (is_kept) {  // They are looked at again in a day. Otherwise each call would have to pass over them all.
            database.run("UPDATE players SET seen = $3 WHERE id = $1 AND seen < $2", id, before,
                         before + std::chrono::days{1});
            continue;
        }
        // Another node may be signing this guest in right now. Whichever locks the row first wins.
        if (database.number("DELETE FROM players WHERE id = $1 AND seen < $2 RETURNING 1", id, before) != 0) {
            delete_player(database, id, {});
        }
    }
}

void prune_changes(Database& database, WallTime before) {
    const std::string exists = "EXISTS (SELECT 1 FROM players WHERE id = player)";
    const std::string unseated = R"(NOT EXISTS (SELECT 1 FROM rooms WHERE seat0 = player)
        AND NOT EXISTS (SELECT 1 FROM rooms WHERE seat1 = player))";
    database.run("DELETE FROM ratings WHERE player IN (SELECT player FROM identity_changes WHERE NOT " + exists +
                 " AND " + unseated + ")");
    database.run("DELETE FROM unmet_challenges WHERE ended < $1", before);
    database.run("DELETE FROM identity_changes WHERE changed < $1 AND (" + exists + " OR " + unseated + ")", before);
}

}  // namespace marienbad::store
