#pragma once

#include <deque>
#include <map>

#include "client-cli/commands/commands.hpp"
#include "client-cli/engine/process.hpp"

namespace marienbad::client {

/// A move as the engine gave it. The numbers are not checked here, because the server decides what is legal.
struct EngineMove {
    std::int64_t row = 0;
    std::int64_t take = 0;
    std::string line;  ///< The engine's line of output, made safe to print.

    static void fields(auto& m, auto& field) {
        field("row", m.row);
        field("take", m.take);
    }
};

/// Connects an engine, which is the user's own Nim-playing program, to the server. It plays in any number of rooms at
/// once, and returns to them after a lost connection.
class Driver {
public:
    Driver(Account& account, const EngineOptions& options);

    /// Goes back to the engine's games, and from now on accepts challenges and rematches.
    void accept_challenges() { accepts_challenges_ = needs_catch_up_ = true; }
    /// Enters a tournament, and from now on plays its pairings.
    void enter(const std::string& tournament);
    [[nodiscard]] const protocol::Standings& standings() const { return standings_; }
    /// Plays until `done`. If the engine fails without `keep_going`, resigns all its games and throws Failure.
    void play_until(const std::function<bool()>& done);
    /// Null before the room's first state, and once it has closed.
    [[nodiscard]] const protocol::State* state_of(const std::string& room) const;
    [[nodiscard]] bool has_room(const std::string& room) const { return rooms_.contains(room); }
    /// Opens a room, and returns its code.
    std::string create(const protocol::request::Create& options);
    void leave(const std::string& room);

private:
    struct TrackedRoom {
        std::optional<protocol::State> state;
        std::int64_t answered = 0;  ///< The latest version of the state that the driver has acted on.
        bool opponent_absent = false;
        std::optional<Loop::Clock::time_point> claim_at;  ///< When the game can be claimed from an absent opponent.
    };

    void on_event(const protocol::Message& message);
    void catch_up();
    void accept(const std::string& room);
    [[nodiscard]] bool needs_action(const TrackedRoom& tracked) const;
    void act_in(const std::string& room);
    /// Throws Failure if the engine gives no move.
    [[nodiscard]] EngineMove ask_engine(const protocol::State& state);
    void move(const protocol::State& state);
    /// Handles a mistake by the engine. With `keep_going` it resigns the game in `state`, and otherwise it throws
    /// Failure.
    void give_up(const protocol::State& state, const std::string& why);
    [[nodiscard]] int seat_in(const protocol::State& state) const;

    Account& account_;
    const EngineOptions& options_;
    std::optional<Process> process_;
    Session& session_;
    FollowGuard follow_guard_{session_};
    std::map<std::string, TrackedRoom> rooms_;
    std::deque<std::string> challenges_;
    std::string last_served_;
    protocol::Standings standings_;
    bool accepts_challenges_ = false;
    bool needs_catch_up_ = false;  ///< Events may have been missed, so the rooms must be fetched again.
};

}  // namespace marienbad::client
