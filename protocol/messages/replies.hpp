#pragma once

#include <string_view>

#include "protocol/summaries.hpp"

namespace marienbad::protocol {

struct Ok {
    static constexpr std::string_view type = "ok";
    int chat_attached = 0;  ///< In answer to `report`: how many chat messages went with it.

    static void fields(auto& m, auto& field) { field("chat_attached", m.chat_attached, Sparse{}); }
};

struct Pong {
    static constexpr std::string_view type = "pong";
    static void fields(auto& /*m*/, auto& /*field*/) {}
};

struct Welcome {
    static constexpr std::string_view type = "welcome";
    int protocol = version;
    Person player;
    std::string token;  ///< Empty for an anonymous connection.
    std::vector<std::string> rooms;
    std::string public_url;       ///< The base URL for links, if the operator has set one.
    std::string lan_url;          ///< For a client on the server's machine: the server's URL on the local network.
    int requests_per_second = 0;  ///< The sustained rate limit for one connection, or 0 if there is none.
    std::string push_key;         ///< The VAPID public key in base64url, if push is on.
    std::string passkey_origin;   ///< The only origin whose pages can use passkeys, if there is one.
    std::string ssh_url;          ///< Such as ssh://example.org:2222, if the game can also be played through ssh.

    static void fields(auto& m, auto& field) {
        field("protocol", m.protocol);
        field("player", m.player);
        field("token", m.token, Sparse{});
        field("rooms", m.rooms);
        field("public_url", m.public_url, Sparse{});
        field("lan_url", m.lan_url, Sparse{});
        field("requests_per_second", m.requests_per_second, Sparse{});
        field("push_key", m.push_key, Sparse{});
        field("passkey_origin", m.passkey_origin, Sparse{});
        field("ssh_url", m.ssh_url, Sparse{});
    }
};

struct Rooms {
    static constexpr std::string_view type = "rooms";
    std::vector<RoomSummary> rooms;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("rooms", m.rooms);
        field("next", m.next);
    }
};

struct Joined {
    static constexpr std::string_view type = "joined";
    std::string room;
    std::optional<int> seat;
    std::vector<PlayedMove> moves;
    bool host = false;
    std::vector<ChatEntry> chat;
    std::string tournament;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("seat", m.seat, seat_range);
        field("moves", m.moves);
        field("host", m.host, Sparse{});
        field("chat", m.chat, Defaulted{});
        field("tournament", m.tournament, Sparse{});
    }
};

struct Advice {
    static constexpr std::string_view type = "hint";
    std::string room;
    bool winning = false;
    std::optional<std::vector<int>> leave;
    std::optional<Take> move;
    std::optional<Take> stall;  ///< In a lost position: a move that keeps the game long.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("winning", m.winning);
        field("leave", m.leave, Sparse{});
        field("move", m.move, Sparse{});
        field("stall", m.stall, Sparse{});
    }
};

struct History {
    static constexpr std::string_view type = "history";
    std::vector<GameSummary> games;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("games", m.games);
        field("next", m.next);
    }
};

struct Analysis {
    static constexpr std::string_view type = "analysis";
    std::string room;
    int game = 0;
    Rules rules;
    Players players;
    Result result;
    std::vector<AnalysedMove> moves;
    std::optional<MatchResult> match;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("game", m.game);
        field("rules", m.rules);
        field("players", m.players);
        field("result", m.result);
        field("moves", m.moves);
        field("match", m.match, Sparse{});
    }
};

struct Profile {
    static constexpr std::string_view type = "profile";
    RatedPlayer player;
    int wins = 0;
    int losses = 0;
    std::vector<OwnRoom> unfinished;
    std::vector<OwnRoom> hosting;  ///< Rooms that the player hosts without playing in them.
    int matches_to_list = 0;       ///< At most this many more rated matches put the player on the leaderboard.
    int opponents_to_list = 0;     ///< This many of those matches must be against new opponents.
    std::vector<Person> blocked;
    int other_tokens = 0;  ///< How many other devices and recovery codes can sign in as this player.
    int passkeys = 0;

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("wins", m.wins);
        field("losses", m.losses);
        field("unfinished", m.unfinished);
        field("hosting", m.hosting, Defaulted{});
        field("matches_to_list", m.matches_to_list, Defaulted{});
        field("opponents_to_list", m.opponents_to_list, Sparse{});
        field("blocked", m.blocked, Defaulted{});
        field("other_tokens", m.other_tokens, Sparse{});
        field("passkeys", m.passkeys, Sparse{});
    }
};

struct Games {
    static constexpr std::string_view type = "games";
    std::vector<OwnRoom> rooms;
    std::vector<OwnRoom> challenges;  ///< Other people's rooms in which this player has been challenged.

    static void fields(auto& m, auto& field) {
        field("rooms", m.rooms);
        field("challenges", m.challenges);
    }
};

struct PlayerCard {
    static constexpr std::string_view type = "player";
    RatedPlayer player;
    bool online = false;
    Rivalry record;  ///< The requesting player's wins and losses against this player.
    bool blocked = false;

    static void fields(auto& m, auto& field) {
        field("player", m.player);
        field("online", m.online);
        field("record", m.record);
        field("blocked", m.blocked, Sparse{});
    }
};

struct Leaderboard {
    static constexpr std::string_view type = "leaderboard";
    std::vector<RatedPlayer> players;

    static void fields(auto& m, auto& field) { field("players", m.players); }
};

struct Lessons {
    static constexpr std::string_view type = "lessons";
    std::vector<Lesson> lessons;

    static void fields(auto& m, auto& field) { field("lessons", m.lessons); }
};

struct LinkCode {
    static constexpr std::string_view type = "link";
    std::string code;
    std::int64_t expires_in_ms = 0;

    static void fields(auto& m, auto& field) {
        field("code", m.code);
        field("expires_in_ms", m.expires_in_ms);
    }
};

struct Token {
    static constexpr std::string_view type = "token";
    std::string token;

    static void fields(auto& m, auto& field) { field("token", m.token); }
};

struct PasskeyChallenge {
    static constexpr std::string_view type = "passkey_challenge";
    std::string challenge;

    static void fields(auto& m, auto& field) { field("challenge", m.challenge); }
};

/// A player's place on a table's waiting list. It is both a reply and, when the place changes, an event.
struct WaitingPosition {
    static constexpr std::string_view type = "line";
    std::string room;
    std::optional<int> position;  ///< Counts from 1. Empty if the player has lost their place.

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("position", m.position);
    }
};

struct Visitors {
    static constexpr std::string_view type = "who";
    std::string room;
    std::vector<Visitor> people;
    int total = 0;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("people", m.people);
        field("total", m.total);
        field("next", m.next);
    }
};

struct Evaluation {
    static constexpr std::string_view type = "evaluation";
    std::string room;
    std::int64_t version = 0;
    std::vector<int> favoured;  ///< The seat that can force a win, at the start and after each move.
    std::vector<Mistake> mistakes;

    static void fields(auto& m, auto& field) {
        field("room", m.room);
        field("version", m.version);
        field("favoured", m.favoured, seat_range);
        field("mistakes", m.mistakes, Defaulted{});
    }
};

struct Programs {
    static constexpr std::string_view type = "programs";
    std::vector<RatedPlayer> players;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("players", m.players);
        field("next", m.next);
    }
};

}  // namespace marienbad::protocol
