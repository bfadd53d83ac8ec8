#pragma once

#include <algorithm>
#include <string_view>

#include "protocol/messages/tournaments.hpp"
#include "protocol/summaries.hpp"

namespace marienbad::protocol {

struct ServerStatus {
    static constexpr std::string_view type = "status";
    std::string trouble;  ///< Why the server is unhealthy. Empty if it is healthy.
    int nodes = 1;        ///< The nodes that answered.
    int connections = 0;
    int games = 0;    ///< Games under way.
    int playing = 0;  ///< The seats in those games whose players are in the room.
    std::optional<std::int64_t> disk_free_bytes;
    bool disk_low = false;
    std::optional<int> reports;  ///< Not counted while there is trouble, since the database may not answer.

    static void fields(auto& m, auto& field) {
        field("trouble", m.trouble, Sparse{});
        field("nodes", m.nodes);
        field("connections", m.connections);
        field("games", m.games);
        field("playing", m.playing);
        field("disk_free_bytes", m.disk_free_bytes, Sparse{});
        field("disk_low", m.disk_low);
        field("reports", m.reports, Sparse{});
    }
};

struct OnlinePlayer : Person {
    std::string address;  ///< The IP address of the player's newest connection.
    std::vector<std::string> rooms;
    std::vector<std::string> other_addresses;

    /// Adds the IP address of another connection, unless it is already listed or the list is full.
    void add_address(const std::string& other) {
        if (other != address && other_addresses.size() < page_size && std::ranges::count(other_addresses, other) == 0) {
            other_addresses.push_back(other);
        }
    }

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("address", m.address);
        field("rooms", m.rooms);
        field("other_addresses", m.other_addresses, Sparse{});
    }
};

struct Online {
    static constexpr std::string_view type = "online";
    std::vector<OnlinePlayer> players;
    int total = 0;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("players", m.players);
        field("total", m.total);
        field("next", m.next);
    }
};

struct KnownPlayer : Person {
    std::vector<SanctionInForce> sanctions;
    std::string former_name;  ///< The name that a sanction has replaced.

    static void fields(auto& m, auto& field) {
        Person::fields(m, field);
        field("sanctions", m.sanctions);
        field("former_name", m.former_name, Sparse{});
    }
};

struct FoundPlayers {
    static constexpr std::string_view type = "players";
    std::vector<KnownPlayer> players;

    static void fields(auto& m, auto& field) { field("players", m.players); }
};

struct OpenRooms {
    static constexpr std::string_view type = "open_rooms";
    std::vector<RoomSummary> rooms;
    std::vector<TournamentSummary> tournaments;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("rooms", m.rooms);
        field("tournaments", m.tournaments);
        field("next", m.next);
    }
};

struct Report {
    std::int64_t id = 0;
    std::int64_t at_ms = 0;
    Person from;
    Person player;
    std::string reason;
    std::optional<std::string> room;
    std::vector<ChatEntry> chat;
    bool player_deleted = false;  ///< The reported player's identity has been deleted since.

    static void fields(auto& m, auto& field) {
        field("id", m.id);
        field("at_ms", m.at_ms);
        field("from", m.from);
        field("player", m.player);
        field("reason", m.reason);
        field("room", m.room);
        field("chat", m.chat);
        field("player_deleted", m.player_deleted, Sparse{});
    }
};

struct Reports {
    static constexpr std::string_view type = "reports";
    std::vector<Report> reports;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("reports", m.reports);
        field("next", m.next);
    }
};

struct Action {
    std::int64_t at_ms = 0;
    std::string what;
    std::string whom;  ///< The action's target: a player's name and id, or a room or tournament code.
    std::string why;

    static void fields(auto& m, auto& field) {
        field("at_ms", m.at_ms);
        field("what", m.what);
        field("whom", m.whom);
        field("why", m.why);
    }
};

struct Actions {
    static constexpr std::string_view type = "actions";
    std::vector<Action> actions;
    std::optional<std::string> next;

    static void fields(auto& m, auto& field) {
        field("actions", m.actions);
        field("next", m.next);
    }
};

}  // namespace marienbad::protocol
