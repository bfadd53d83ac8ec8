#pragma once

#include "server/core/games.hpp"
#include "server/core/session/sessions.hpp"

namespace marienbad::core {

/// The whole core. It does no I/O and reads no clock. Whoever drives it repeats:
///
///  1. set `context.now`;
///  2. tell it what happened: `sessions().receive(...)`, `end_commit(...)`, a ReadQueue's result;
///  3. call `advance()`;
///  4. if the journal wants a commit, carry it to the store; then sleep until `next_deadline()` at most.
class Hub {
public:
    /// The two halves talk to each other directly, or to `service` and `listener` if those are given.
    Hub(Context& context, Clients& clients, GameService* service = nullptr, GameListener* listener = nullptr);

    void end_commit(bool stored);
    /// Stops room time for a cause that the core cannot see, as it does by itself when the store fails.
    void set_outage(bool outage);
    void advance();
    [[nodiscard]] Instant next_deadline() const;
    [[nodiscard]] bool healthy() const { return context_.journal.healthy() && !outage_; }
    /// Entries in all tables together, to show that nothing leaks.
    [[nodiscard]] std::size_t footprint() const { return sessions_.footprint() + games_.footprint(); }

    [[nodiscard]] Sessions& sessions() { return sessions_; }
    [[nodiscard]] Games& games() { return games_; }
    [[nodiscard]] Rooms& rooms() { return games_.rooms(); }

private:
    GameService& own_games();

    Context& context_;
    Sessions sessions_;
    Games games_;
    bool outage_ = false;
};

}  // namespace marienbad::core
