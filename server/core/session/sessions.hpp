#pragma once

#include <deque>
#include <list>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "protocol/codec.hpp"
#include "server/core/lobby/matchmaker.hpp"
#include "server/core/player/accounts.hpp"
#include "server/core/session/subscribers.hpp"
#include "server/core/session/throttle.hpp"

namespace marienbad::core {

/// The connections: who each is, what it has asked, and which rooms it is in.
///
/// A connection has one request under way at a time and the rest wait their turn. That is all it takes for answers
/// to keep their order, and for each request to see what the one before it did.
class Sessions final : public GameListener {
public:
    Sessions(Context& context, Clients& clients, GameService& games);

    void connect(ConnectionId connection, Peer peer);
    void receive(ConnectionId connection, protocol::Inbound inbound);
    void disconnect(ConnectionId connection);

    /// Starts the requests whose turn has come, and sees to deadlines.
    void advance();
    [[nodiscard]] Instant next_deadline() const;

    void answer(ConnectionId connection, const protocol::Message& reply) override;
    void publish(const Bulletin& bulletin) override;
    void paired(ConnectionId connection, RoomCode room) override;
    void notice(const PlayerNotice& notice) override;

    [[nodiscard]] const Subscribers& subscribers() const { return subscribers_; }
    [[nodiscard]] bool is_in(ConnectionId connection, RoomCode room) const;
    [[nodiscard]] std::vector<Matchmaker::Seeker> seekers() const;
    [[nodiscard]] Throttle& throttle() { return throttle_; }
    [[nodiscard]] std::size_t footprint() const;

private:
    /// What to do here once the request under way is answered with `ok`.
    enum class Sequel : std::uint8_t { none, leave, mute, unmute, queue, queue_rated };

    struct Session {
        bool busy = false;
        bool held = false;
        bool gone = false;

        bool guesses = false;  ///< This and the next three describe the request under way.
        Sequel sequel = Sequel::none;
        RoomCode room;
        protocol::RequestId id;

        std::list<protocol::Inbound> backlog;
        SmallSet<RoomCode, 1> rooms;
        std::optional<Identity> identity;
        Throttle::Allowance allowance;
        Peer peer;
        std::set<RoomCode> known_rooms;   ///< Codes that the server gave it, and that it cannot be guessing.
        std::optional<bool> seeks_rated;  ///< Set while it waits for a match.
    };

    [[nodiscard]] Session* find(ConnectionId connection) const;
    void start(ConnectionId connection, Session& session, protocol::Inbound inbound);
    [[nodiscard]] std::optional<protocol::Error> screen(Session& session, const protocol::Request& request);
    void dispatch(ConnectionId connection, Session& session, const Identity& identity, protocol::Request request);
    void finish_account_request(ConnectionId connection, Accounts::Outcome outcome);
    void carry_out_sequel(ConnectionId connection, Session& session);
    void drain(ConnectionId connection);
    void sign_out(ConnectionId connection, Session& session);

    Context& context_;
    Clients& clients_;
    GameService& games_;
    Accounts accounts_;
    Subscribers subscribers_;
    Throttle throttle_;
    HashMap<ConnectionId, std::unique_ptr<Session>> sessions_;
    std::vector<ConnectionId> ready_;  ///< Sessions that are free and have something left to do.
    std::deque<std::pair<Instant, ConnectionId>> hello_due_;
    Instant next_housekeeping_;
};

}  // namespace marienbad::core
