#pragma once

#include "server/core/session/connections.hpp"

namespace marienbad::core {

/// Pings seated players, to measure their network lag and to notice a phone that has gone to sleep. The server times
/// its own pings, and never takes a client's word.
class LagProbes {
public:
    LagProbes(Context& context, Clients& clients, Connections& connections)
        : context_(context), clients_(clients), connections_(connections) {}

    /// Pings the players who have just been sent a state, if it is time to.
    void after_state(const Event& event, const protocol::State& state);
    /// Before a tournament pairs its entrants, those whose connections are quiet count as away until they answer a
    /// ping.
    void call_roll(const Event& event);
    /// Pings the event's recipients that are quiet, so that those that are awake show it.
    void wake_up(const Event& event);
    /// Does nothing if a ping is still unanswered.
    void ping(Session& session);
    void on_pong(Session& session);
    /// Call this whenever anything arrives from the connection.
    void on_activity(Session& session);
    /// Call this before a move is served. A player who moves is looking at the game, whatever their client last said.
    void before_move(const Session& session, Topic room);
    /// The lag may have changed while the call that made this subscription was under way.
    void after_subscribing(Session& session, const Answer& answer);

    [[nodiscard]] static Millis lag_of(const Session& session) { return session.probe.round_trip_; }
    [[nodiscard]] static bool must_tell_owners(const Session& session) { return session.probe.owners_behind_; }
    /// Gives the owners of the session's rooms its new lag and attention, and its tournaments its new attention.
    void tell_owners(Session& session);

private:
    void mark_silent(Session& session);
    void set_lag(Session& session, Millis lag);
    void note_change(Session& session);

    Context& context_;
    Clients& clients_;
    Connections& connections_;
};

}  // namespace marienbad::core
