#pragma once

// The core has two halves. Sessions knows connections and who they are; Rooms and the Matchmaker know games. They
// meet only through the two interfaces here, so something else may stand between them.

#include <optional>
#include <span>

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"
#include "server/core/basics.hpp"

namespace marienbad::core {

/// A request from a known player.
struct Call {
    ConnectionId connection{};
    Player player;
    protocol::Request request;
};

/// Something changed about a player, wherever they are connected or seated.
struct PlayerNotice {
    Player player;
    std::optional<Digest> only_token;  ///< Connections with any other token are signed out.
};

/// An event for the connections in a room.
struct Bulletin {
    RoomCode room;
    protocol::Message event;
    PerSeat<std::optional<PlayerId>> seated;  ///< Players are served before spectators.
    bool spectators_only = false;
    std::optional<PlayerId> only_player;
    std::optional<ConnectionId> only_connection;
};

/// From sessions to the games.
class GameService {
public:
    virtual ~GameService() = default;
    /// Ends in exactly one `answer`, at once or later.
    virtual void call(Call call) = 0;
    /// The connection is no longer in the room.
    virtual void depart(ConnectionId connection, RoomCode room) = 0;
    /// The connection no longer waits for a match.
    virtual void withdraw(ConnectionId connection) = 0;
    /// Ends in a `notice`.
    virtual void announce(const PlayerNotice& notice) = 0;
};

/// From the games to sessions. None of these calls back into the games.
class GameListener {
public:
    virtual ~GameListener() = default;
    virtual void answer(ConnectionId connection, const protocol::Message& reply) = 0;
    virtual void publish(const Bulletin& bulletin) = 0;
    /// The connection's player has been given a seat by the matchmaker.
    virtual void paired(ConnectionId connection, RoomCode room) = 0;
    virtual void notice(const PlayerNotice& notice) = 0;
};

enum class Dismissal : std::uint8_t { no_hello, signed_out };

/// From sessions to the network.
class Clients {
public:
    virtual ~Clients() = default;
    virtual void reply(ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) = 0;
    virtual void broadcast(const protocol::Message& event, std::span<const ConnectionId> players,
                           std::span<const ConnectionId> spectators) = 0;
    /// Stops or resumes reading from a connection whose requests are piling up.
    virtual void hold(ConnectionId connection, bool held) = 0;
    /// Closes the connection after what it has been sent.
    virtual void dismiss(ConnectionId connection, Dismissal why) = 0;
};

/// Whether a request is about a room that it names.
[[nodiscard]] inline bool names_room(const protocol::Request& request) {
    return std::visit([]<class Request>(const Request& /*asked*/) { return requires { &Request::room; }; }, request);
}

/// The room that a request names, if it names one and that could be a code.
[[nodiscard]] inline std::optional<RoomCode> room_named_by(const protocol::Request& request) {
    return std::visit(
        [](const auto& asked) -> std::optional<RoomCode> {
            if constexpr (requires { asked.room; }) {
                return RoomCode::parse(asked.room);
            } else {
                return std::nullopt;
            }
        },
        request);
}

/// Whether a request or a message is one of the given kinds.
template <class... Kinds>
[[nodiscard]] bool is(const auto& variant) {
    return (std::holds_alternative<Kinds>(variant) || ...);
}

}  // namespace marienbad::core
