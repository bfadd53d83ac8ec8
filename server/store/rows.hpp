// Every table, described once. The schema, the migration that adds a table or a column, the columns that are read and
// written, and the import into PostgreSQL all follow from these structs.
//
// A member is a column of the same name, and a `PerSeat<T> x` is the two columns `x0` and `x1`. Only a std::optional
// may be NULL. To add a column, add a member and name it in BOOST_DESCRIBE_STRUCT: it does not compile with only one of
// the two. Existing rows get zero, an empty text or NULL. Never rename or remove a member, because stored databases
// and older nodes still use it.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/mp11/list.hpp>

#include "server/model/format/daily.hpp"
#include "server/model/tournament.hpp"
#include "server/store/columns.hpp"

namespace marienbad::store {

/// Identifies one lease of one node. An epoch is never used again once its lease is lost.
enum class Epoch : std::int64_t {};

struct TableInfo {
    std::string_view name;
    std::string_view key{};     ///< The primary key's columns. The database numbers a key called "serial" by itself.
    std::string_view unique{};  ///< A column in which no two rows have the same value.
    bool reuses_serials = true;
};

namespace row {

/// Names are kept only here, so renaming or deleting a player changes every game of theirs.
struct Player {
    static constexpr TableInfo table{"players", "id"};
    PlayerId id{};
    std::string name;
    WallTime created;
    int games = 0;
    int wins = 0;
    int losses = 0;
    WallTime seen;  ///< Kept up to date only while `games` is 0, since only such guests are pruned.
    bool program = false;
    std::optional<std::string> folded_name;  ///< For searches. May be NULL where it equals `lower(name)`.
};
BOOST_DESCRIBE_STRUCT(Player, (), (id, name, created, games, wins, losses, seen, program, folded_name))

struct Rating {
    static constexpr TableInfo table{"ratings", "player"};
    PlayerId player{};
    double rating = 0;
    double deviation = 0;
    double volatility = 0;
    int matches = 0;
    int opponents = 0;
};
BOOST_DESCRIBE_STRUCT(Rating, (), (player, rating, deviation, volatility, matches, opponents))

struct Token {
    static constexpr TableInfo table{"tokens", "hash"};
    Digest hash;
    PlayerId player{};
};
BOOST_DESCRIBE_STRUCT(Token, (), (hash, player))

/// A one-time code that signs another device in.
struct Link {
    static constexpr TableInfo table{"links", "player", "hash"};
    PlayerId player{};
    Digest hash;
    WallTime expires;
};
BOOST_DESCRIBE_STRUCT(Link, (), (player, hash, expires))

struct Passkey {
    static constexpr TableInfo table{"passkeys", "id"};
    std::string id;          ///< In base64url.
    int algorithm = 0;       ///< Its COSE number.
    std::string public_key;  ///< In base64url, laid out as libfido2 does.
    PlayerId player{};
    WallTime made{};
};
BOOST_DESCRIBE_STRUCT(Passkey, (), (id, algorithm, public_key, player, made))

/// A browser's Web Push subscription. It lasts as long as the token of the device that made it.
struct PushSubscription {
    static constexpr TableInfo table{"push_subscriptions", "endpoint"};
    std::string endpoint;
    std::string p256dh;
    std::string auth;
    PlayerId player{};
    Digest token{};
    WallTime made{};
};
BOOST_DESCRIBE_STRUCT(PushSubscription, (), (endpoint, p256dh, auth, player, token, made))

/// A key of the server's own. All nodes share it, and a backup has it.
struct ServerKey {
    static constexpr TableInfo table{"server_keys", "name"};
    std::string name;
    std::string value;
};
BOOST_DESCRIBE_STRUCT(ServerKey, (), (name, value))

struct Lesson {
    static constexpr TableInfo table{"lessons", "player, lesson"};
    PlayerId player{};
    std::string lesson;
};
BOOST_DESCRIBE_STRUCT(Lesson, (), (player, lesson))

struct Block {
    static constexpr TableInfo table{"blocks", "player, whom"};
    PlayerId player{};
    PlayerId whom{};
};
BOOST_DESCRIBE_STRUCT(Block, (), (player, whom))

/// Lets a node that missed the event for a rename, a sanction or a sign-out find out about it afterwards.
struct IdentityChange {
    static constexpr TableInfo table{"identity_changes", "player"};
    PlayerId player{};
    WallTime changed;
};
BOOST_DESCRIBE_STRUCT(IdentityChange, (), (player, changed))

struct Room {
    static constexpr TableInfo table{"rooms", "code"};
    RoomCode code;
    PerSeat<std::optional<PlayerId>> seat;
    std::optional<Epoch> owner;  ///< In PostgreSQL, the lease of the node that holds the room.
    Blob state;                  ///< See room_format.hpp.
    std::optional<PlayerId> host;
    std::int64_t needs = 0;  ///< See `room_reader_version`.
    std::optional<PlayerId> invited;
};
BOOST_DESCRIBE_STRUCT(Room, (), (code, seat, owner, state, host, needs, invited))

/// Finds the tables that a player waits at. The order of a waiting list is stored in its room.
struct Waiting {
    static constexpr TableInfo table{"waiting", "room, player"};
    RoomCode room;
    PlayerId player{};
};
BOOST_DESCRIBE_STRUCT(Waiting, (), (room, player))

/// Something that happened in a room while the player was not there. It stays in their inbox until they have seen it.
struct News {
    /// These values are stored, so they must not change.
    enum class Kind : std::uint8_t {
        result = 0,
        declined = 1,
        unanswered = 2,
        lost_place = 3,
        lost_seat = 4,
        lost_room = 5,
        chat = 6,
        removed = 7,  ///< From a tournament, whose code is in `room`.
    };

    static constexpr TableInfo table{"news", "player, room, kind"};
    PlayerId player{};
    RoomCode room;
    Kind kind = Kind::result;
    WallTime made;
    int number = 0;                    ///< Of the game that ended, or of the unread chat messages.
    std::optional<PlayerId> source{};  ///< Who was challenged, or who spoke last.
    std::string text{};                ///< The last thing that the challenged player said.
};
BOOST_DESCRIBE_STRUCT(News, (), (player, room, kind, made, number, source, text))

struct DamagedRoom {
    static constexpr TableInfo table{"damaged_rooms"};
    RoomCode code;
    PerSeat<std::optional<PlayerId>> seat;
    Blob state;
};
BOOST_DESCRIBE_STRUCT(DamagedRoom, (), (code, seat, state))

struct Game {
    static constexpr TableInfo table{"games", "serial"};
    std::int64_t serial = 0;
    RoomCode code;
    int game = 0;
    PerSeat<std::optional<PlayerId>> seat;
    WallTime finished;
    Blob state;
    bool is_public = false;
    std::optional<RoomCode> parent;  ///< The table or the tournament that the game belongs to.
};
BOOST_DESCRIBE_STRUCT(Game, (), (serial, code, game, seat, finished, state, is_public, parent))

/// The result of a side game, until its table has added it to the table's record.
struct SideResult {
    static constexpr TableInfo table{"side_results", "serial"};
    std::int64_t serial = 0;
    RoomCode room;  ///< The table's code.
    PlayerId player{};
    bool won = false;
    WallTime finished;
};
BOOST_DESCRIBE_STRUCT(SideResult, (), (serial, room, player, won, finished))

/// Someone who has beaten the bot of a standing table that is still open.
struct TableWinner {
    static constexpr TableInfo table{"table_winners", "room, player"};
    RoomCode room;
    PlayerId player{};
    int wins = 0;
    WallTime last_won;
};
BOOST_DESCRIBE_STRUCT(TableWinner, (), (room, player, wins, last_won))

/// The board of a day is drawn when somebody first asks for it. So it cannot be known before that day.
struct DailyBoard {
    static constexpr TableInfo table{"daily_boards", "day"};
    Day day{};
    Blob sizes;  ///< One byte for each row.
    bool last_wins = false;
    std::optional<int> max_take;
    int players = 0;
    int solved = 0;
};
BOOST_DESCRIBE_STRUCT(DailyBoard, (), (day, sizes, last_wins, max_take, players, solved))

/// A player's first try at the board of a day.
struct DailyTry {
    static constexpr TableInfo table{"daily_tries", "player, day"};
    PlayerId player{};
    Day day{};
    std::optional<RoomCode> room;  ///< NULL once the try is over.
    int streak = 0;                ///< Zero unless the try succeeded. Then it includes this day.
};
BOOST_DESCRIBE_STRUCT(DailyTry, (), (player, day, room, streak))

struct Match {
    static constexpr TableInfo table{"matches", "code"};
    RoomCode code;
    PerSeat<int> score;
    PerSeat<double> before;  ///< The players' ratings.
    PerSeat<double> after;
    PerSeat<std::optional<PlayerId>> player;
    std::optional<WallTime> finished;
    std::optional<std::string> unrated;  ///< Why the match did not change the ratings, if it did not.
};
BOOST_DESCRIBE_STRUCT(Match, (), (code, score, before, after, player, finished, unrated))

struct Rivalry {
    static constexpr TableInfo table{"rivals", "winner, loser"};
    PlayerId winner{};
    PlayerId loser{};
    int games = 0;
};
BOOST_DESCRIBE_STRUCT(Rivalry, (), (winner, loser, games))

struct UnmetChallenge {
    static constexpr TableInfo table{"unmet_challenges"};
    PlayerId player{};
    PlayerId invited{};
    WallTime ended;
};
BOOST_DESCRIBE_STRUCT(UnmetChallenge, (), (player, invited, ended))

struct Chat {
    static constexpr TableInfo table{"chat", "serial"};
    std::int64_t serial = 0;
    RoomCode room;
    PlayerId player{};
    std::optional<Seat> seat;
    int aside_in = 0;
    std::string text;
};
BOOST_DESCRIBE_STRUCT(Chat, (), (serial, room, player, seat, aside_in, text))

/// A closed room's chat, kept briefly for reports. It is moved out of `chat` because house tables reuse their codes.
struct ClosedChat {
    static constexpr TableInfo table{"closed_chat", "serial"};
    std::int64_t serial = 0;
    WallTime closed;
    RoomCode room;
    PlayerId player{};
    std::optional<Seat> seat;
    int aside_in = 0;
    std::string text;
};
BOOST_DESCRIBE_STRUCT(ClosedChat, (), (serial, closed, room, player, seat, aside_in, text))

struct Tournament : model::Tournament {
    static constexpr TableInfo table{"tournaments", "code"};

    /// The members whose columns have another name.
    static constexpr auto renamed =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"system", "swiss"},
                                                                      {"initial", "initial_ms"},
                                                                      {"increment", "increment_ms"},
                                                                      {"pause", "pause_ms"},
                                                                      {"left", "left_ms"},
                                                                      {"rows", "board"}});
};
BOOST_DESCRIBE_STRUCT(Tournament, (),
                      (code, created, organiser, title, system, length, initial, increment, pause, is_public, rated,
                       programs, starts, status, round, left, ending, replays_round, rows, board_size, last_wins,
                       max_take, chat_off, title_locked, aliases_locked, hidden, terms_set, deserted, address_group))

struct Entrant {
    static constexpr TableInfo table{"entrants", "serial"};
    std::int64_t serial = 0;
    RoomCode tournament;
    PlayerId player{};
    bool withdrawn = false;
    bool removed = false;
    Pause pause = Pause::chosen;
    std::string alias{};
};
BOOST_DESCRIBE_STRUCT(Entrant, (), (serial, tournament, player, withdrawn, removed, pause, alias))

struct Pairing {
    static constexpr TableInfo table{"pairings", "serial", "room"};
    std::int64_t serial = 0;
    std::optional<RoomCode> room;  ///< A bye has no room.
    RoomCode tournament;
    int round = 0;
    PerSeat<PlayerId> player;
    PerSeat<int> points;
    PerSeat<Millis> used;
    PerSeat<bool> absent;
    int stage = 0;  ///< 0 while the match is under way, 1 once it is decided, and 2 once the result is counted.
    PerSeat<int> mistakes{};
    bool ended = false;  ///< The organiser has ruled that the match ends. See Ruling.
    std::optional<Seat> forfeiter{};
};
BOOST_DESCRIBE_STRUCT(Pairing, (),
                      (serial, room, tournament, round, player, points, used, absent, stage, mistakes, ended,
                       forfeiter))

/// See SavedScores.
struct Standings {
    static constexpr TableInfo table{"standings", "tournament"};
    RoomCode tournament;
    bool is_final = false;
    std::int64_t entrants = 0;
    Blob scores;  ///< A protobuf message, with one packed field for each entrant.
};
BOOST_DESCRIBE_STRUCT(Standings, (), (tournament, is_final, entrants, scores))

struct Sanction {
    static constexpr TableInfo table{"sanctions", "player, kind"};
    PlayerId player{};
    std::string kind;
    std::string reason;
    WallTime until;
    std::string former_name;
    std::string folded_former_name;
};
BOOST_DESCRIBE_STRUCT(Sanction, (), (player, kind, reason, until, former_name, folded_former_name))

/// An IP address that no new guests may come from.
struct BarredAddress {
    static constexpr TableInfo table{"barred_addresses", "address, player"};
    std::string address;
    PlayerId player{};
    std::string reason;
    WallTime until;
};
BOOST_DESCRIBE_STRUCT(BarredAddress, (), (address, player, reason, until))

/// A name that the operator replaced, and whose owner has since deleted their identity.
struct WithheldName {
    static constexpr TableInfo table{"withheld_names"};
    std::string folded_name;
    WallTime until;
};
BOOST_DESCRIBE_STRUCT(WithheldName, (), (folded_name, until))

struct Announcement {
    static constexpr TableInfo table{"announcement", "one"};
    int one = 1;
    std::string text;
    WallTime made;
};
BOOST_DESCRIBE_STRUCT(Announcement, (), (one, text, made))

struct Report {
    static constexpr TableInfo table{.name = "reports", .key = "serial", .reuses_serials = false};
    std::int64_t serial = 0;
    WallTime made;
    PlayerId reporter{};
    PlayerId player{};
    std::string report;            ///< JSON, with the names and the chat as they were then.
    AddressGroup address_group{};  ///< The reporter's.
};
BOOST_DESCRIBE_STRUCT(Report, (), (serial, made, reporter, player, report, address_group))

/// An entry in the operator's log.
struct Action {
    static constexpr TableInfo table{"actions", "serial"};
    std::int64_t serial = 0;
    WallTime made;
    std::string what;
    std::string whom;
    std::string why;
};
BOOST_DESCRIBE_STRUCT(Action, (), (serial, made, what, whom, why))

using All =
    boost::mp11::mp_list<Player, Rating, Token, Link, Lesson, Block, IdentityChange, Room, DamagedRoom, Game, Match,
                         Rivalry, UnmetChallenge, Chat, ClosedChat, Tournament, Entrant, Pairing, Sanction,
                         BarredAddress, WithheldName, Announcement, Report, Action, Waiting, News, PushSubscription,
                         ServerKey, Passkey, SideResult, TableWinner, DailyBoard, DailyTry, Standings>;

}  // namespace row
}  // namespace marienbad::store
