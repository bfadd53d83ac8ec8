#pragma once

#include "server/model/history.hpp"
#include "server/model/moderation.hpp"
#include "server/store/room_format.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {

/// All that a connection needs to know about its player.
struct Credentials {
    Player player;
    std::vector<Digest> tokens;
    Blocked blocked;
    WallTime created{};
    WallTime last_seen = WallTime::max();  ///< Tracked only for a guest with no games, who could be pruned.
    Sanctions sanctions{};
};

/// The player in `row`, or a deleted player with this id if there is no row.
[[nodiscard]] Player player_from(const std::optional<row::Player>& row, PlayerId id = {});

/// A row of `rooms` or `games`, with the players who are in its seats.
[[nodiscard]] StoredRoom stored_room(const auto& row, const auto& first, const auto& second) {
    const auto id = [&](Seat seat) { return row.seat[seat].value_or(PlayerId{}); };
    return {row.code, row.state.bytes, {{player_from(first, id(Seat::first)), player_from(second, id(Seat::second))}}};
}

/// For an id that no longer exists, returns the credentials of a deleted player.
[[nodiscard]] Credentials credentials(Database& database, PlayerId id);
[[nodiscard]] std::optional<PlayerStats> player_stats(Database& database, PlayerId id);
/// The leaderboard: the top players whose rating is settled and rests on enough different opponents.
[[nodiscard]] std::vector<PlayerStats> leaders(Database& database, std::size_t most);
/// The players whose identity has changed since `time`, the latest first.
[[nodiscard]] std::vector<PlayerId> changed_since(Database& database, WallTime time, std::size_t most);
[[nodiscard]] std::vector<std::string> lessons_passed(Database& database, PlayerId id);

void create_guest(Database& database, const Player& player, const Digest& token, WallTime now);
void rename_player(Database& database, PlayerId id, const std::string& name);
/// Uses up a link code. If the code was still valid, `token` now signs its player in.
void redeem_link(Database& database, const Digest& code, const Digest& token, WallTime now);
/// Adds `token` for the player who owns `existing`. Does nothing if `existing` has just been revoked.
void add_token(Database& database, const Digest& existing, const Digest& token);
/// Does nothing if `token` has just been revoked. A player keeps only their ten newest passkeys.
void add_passkey(Database& database, const row::Passkey& passkey, const Digest& token);
/// Adds `token` for the passkey's player, unless the passkey has just been deleted.
void redeem_passkey(Database& database, const std::string& id, const Digest& token);
[[nodiscard]] int count_passkeys(Database& database, PlayerId id);
/// Tokens are limited because each sign-in reads all of its player's.
[[nodiscard]] bool has_too_many_tokens(Database& database, PlayerId id);
void sign_out_others(Database& database, PlayerId id, const Digest& kept);
void unblock(Database& database, PlayerId id, PlayerId whom);
/// If a sanction has replaced the player's name, nobody can take that name for a day, or less if the sanction ends.
void delete_player(Database& database, PlayerId id, WallTime now);
/// Deletes guests who were last seen before `before`, and have no game, room, tournament, passkey or sanction.
void prune_guests(Database& database, WallTime before, int most);
/// Deletes old identity changes and unmet challenges, and the ratings of deleted players that no open room needs.
void prune_changes(Database& database, WallTime before);

}  // namespace marienbad::store
