#pragma once

#include <array>
#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "tests/simulation/consistency_checker.hpp"
#include "tests/simulation/tally.hpp"

namespace marienbad::test {

/// A few clients who make every kind of request, resend old moves, and come and go.
class Population {
public:
    static constexpr std::string_view key = "the operator's key";

    struct Client {
        std::size_t person = 0;
        /// A steady client is its player's only connection, stays in one game until it ends, and moves promptly.
        bool steady = false;
        bool anonymous = false;  ///< It has no identity, and mostly watches.
        std::string token;
        std::string player;
        std::string room;  ///< The room that the client last entered. A steady client returns to it after reconnecting.
        std::vector<protocol::request::Move> past_moves;
        core::Instant wakes_at{};  ///< The client is a phone, and does nothing until then.

        // The members below describe the current connection, and are reset when it drops.
        std::optional<core::ConnectionId> connection;
        bool greeted = false;
        std::optional<protocol::State> state;
        std::optional<core::WallTime> queued_at;
        bool is_operator = false;
        bool was_renamed = false;  ///< The operator has replaced the player's name.
        bool unqueued = false;
        bool may_be_called = false;  ///< The tv or a tournament may take this client into a room.
        std::string challenge;       ///< The room of a challenge that the client has received.
        std::optional<protocol::Inbox> inbox;
        std::string passkey_challenge;
        std::deque<std::pair<int, protocol::Request>> unanswered;
        core::Instant asked_at;
    };

    /// How clients reach a server.
    struct ServerAccess {
        std::function<std::optional<core::ConnectionId>()> connect;
        std::function<void(core::ConnectionId, protocol::Inbound)> send;
        std::function<core::Moment()> now;
        std::function<void(core::ConnectionId)> disconnect;
        /// Stops or resumes the connection's answers to pings.
        std::function<void(core::ConnectionId, bool)> set_asleep;
        bool skips_states = false;  ///< In a cluster, a client may miss a state and get the next one.
    };

    Population(game::Random& random, ObservedDisk& disk, ConsistencyChecker& checker, Tally& tally, ServerAccess server,
               std::size_t steady);

    void act(Client& client);
    void send_next_request(Client& client);
    void receive(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id);
    /// Called when the server closes a connection. Checks that a signed-out client's token really was revoked.
    void dismissed(core::ConnectionId connection, core::Dismissal why);
    static void drop(Client& client);
    /// Locks the client's phone for seconds or minutes. Its connection either closes, or just falls silent.
    void put_to_sleep(Client& client);
    /// Each item in which a client's inbox differs from the store, after the connection's number.
    [[nodiscard]] std::set<std::string> inbox_differences() const;
    /// Call this for each game that ends. If its loser follows their inbox, the deadline must have been shown there.
    void check_warned(const core::Room& game) const;
    /// Has the operator close every room that would stay open for days. Call it until it returns false.
    bool close_lasting_room();

    [[nodiscard]] bool token_is_valid(const Client& client) const;
    [[nodiscard]] bool was_shown(const core::Room& game, core::PlayerId player) const;
    [[nodiscard]] Client* find(core::ConnectionId connection);

    std::vector<Client> clients;

private:
    /// Returns whether the client is still asleep.
    bool sleeps(Client& client);
    void greet(Client& client);
    /// Returns whether it has sent a request.
    bool tend_inbox(Client& client);
    void answer_passkey_challenge(Client& client);
    void act_anonymously(Client& client);
    void act_in_room(Client& client, const protocol::State& state);
    void send_random_request(Client& client, const protocol::State& state);
    void act_in_tournament(Client& client);
    void act_as_organiser(Client& client, const core::StoredTournament& stored);
    void act_as_operator(Client& client);
    void wait_in_queue(Client& client);
    /// The code of one that is open, or an empty string.
    [[nodiscard]] std::string standing_table() const;
    void seek_room(Client& client);
    void create_room(Client& client);
    void move(Client& client, const protocol::State& state);
    void send(Client& client, protocol::Request request);
    void follow_room(Client& client, const protocol::Message& message, const protocol::RequestId& id) const;
    void take_answer(Client& client, const protocol::Message& message, const protocol::RequestId& id);

    /// What a person's devices share.
    struct Person {
        std::string token;
        std::string link_code;
    };

    game::Random& random_;
    ObservedDisk& disk_;
    ConsistencyChecker& checker_;
    Tally& tally_;
    ServerAccess server_;
    std::vector<Person> people_;
    std::map<core::ConnectionId, std::string> players_;
    std::set<std::tuple<std::string, std::string, int>> shown_;  ///< The player, room and game of each state sent.
    int last_id_ = 0;
};

}  // namespace marienbad::test
