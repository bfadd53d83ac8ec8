#pragma once

#include <array>
#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "tests/simulation/tally.hpp"
#include "tests/simulation/witness.hpp"

namespace marienbad::test {

/// A few clients who make every kind of request, resend old moves, and come and go.
class Population {
public:
    static constexpr std::string_view key = "the operator's key";

    struct Client {
        std::size_t person = 0;
        /// A steady one has one connection, keeps to one game until it ends, and moves at once.
        bool steady = false;
        std::string token;
        std::string player;
        std::string room;  ///< The last that it entered. A steady one goes back to it.
        std::vector<protocol::request::Move> past_moves;

        // Of the present connection.
        std::optional<core::ConnectionId> connection;
        bool greeted = false;
        std::optional<protocol::State> state;
        std::optional<core::WallTime> queued_at;
        bool is_operator = false;
        bool was_renamed = false;  ///< By the operator.
        bool unqueued = false;
        bool may_be_called = false;  ///< By the tv or a tournament.
        std::string challenge;       ///< A room that it has been challenged to.
        std::deque<std::pair<int, protocol::Request>> unanswered;
        core::Instant asked_at;
    };

    /// How clients reach a server.
    struct Door {
        std::function<std::optional<core::ConnectionId>()> connect;
        std::function<void(core::ConnectionId, protocol::Inbound)> send;
        std::function<core::Moment()> now;
        bool skips_states = false;         ///< A client of a cluster may miss a state, and get the next.
        bool keeps_rooms_for_days = true;  ///< A cluster's heartbeats make days too slow to simulate to their end.
    };

    Population(game::Random& random, ObservedDisk& disk, Witness& witness, Tally& tally, Door door, std::size_t steady);

    void act(Client& client);
    void receive(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id);
    /// The server has closed a connection. One that was signed out must have deserved it.
    void dismissed(core::ConnectionId connection, core::Dismissal why);
    static void drop(Client& client);

    [[nodiscard]] bool token_is_valid(const Client& client) const;
    [[nodiscard]] bool was_shown(const core::Room& game, core::PlayerId player) const;
    [[nodiscard]] Client* find(core::ConnectionId connection);

    std::vector<Client> clients;

private:
    void greet(Client& client);
    void act_in_room(Client& client, const protocol::State& state);
    void act_on_a_whim(Client& client, const protocol::State& state);
    void act_in_tournament(Client& client);
    void act_as_operator(Client& client);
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
    Witness& witness_;
    Tally& tally_;
    Door door_;
    std::vector<Person> people_;
    std::map<core::ConnectionId, std::string> players_;
    std::set<std::tuple<std::string, std::string, int>> shown_;  ///< Which player has been sent which game.
    int last_id_ = 0;
};

}  // namespace marienbad::test
