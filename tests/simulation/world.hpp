#pragma once

#include <array>
#include <deque>
#include <utility>

#include "tests/simulation/witness.hpp"

namespace marienbad::test {

/// One seeded run: a few clients who play, resend and come and go, on a server whose disk fails and which crashes.
class World {
public:
    struct Tally {
        std::uint64_t games = 0;
        std::uint64_t played_out = 0;  ///< To the last item.
        std::uint64_t crashes = 0;
        std::uint64_t failed_commits = 0;
    };

    explicit World(std::uint64_t seed);
    /// Adds to `tally`. Throws std::logic_error at the first broken promise.
    void run(Tally& tally);

private:
    struct Client {
        std::size_t player = 0;
        std::optional<core::ConnectionId> connection;
        bool greeted = false;
        std::optional<protocol::State> state;
        std::deque<std::pair<int, protocol::Request>> unanswered;
        std::vector<protocol::request::Move> past_moves;
    };

    void step(Tally& tally);
    void act(Client& client);
    void act_in_room(Client& client, const protocol::State& state);
    void seek_room(Client& client);
    void move(Client& client, const protocol::State& state);
    void send(Client& client, protocol::Request request);
    void receive(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id);
    static void drop(Client& client);
    void check_bots_move();
    void wind_down();

    game::Random random_;
    MemoryDisk disk_;
    Witness witness_{disk_};
    Rig rig_;
    std::array<Client, 8> clients_;
    std::array<protocol::Welcome, 6> players_;  ///< Fewer than the clients, so that some have two connections.
    int last_id_ = 0;
};

}  // namespace marienbad::test
