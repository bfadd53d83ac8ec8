#include "server/core/session/lag_probes.hpp"

namespace marienbad::core {

void LagProbes::after_state(const Event& event, const protocol::State& state) {
    constexpr std::chrono::seconds timed_interval{2};
    constexpr std::chrono::seconds untimed_interval{20};
    const Instant now = context_.now.instant;
    for (Member& member : connections_.candidates(event)) {
        if (!member.seated || member.options.attention != Attention::present || !event.audience.includes(member) ||
            (state.ply > 0 && now < member.next_probe)) {
            continue;
        }
        // A phone that has gone to sleep stays connected for most of a minute, and shows nothing. So a connection that
        // has been quiet when its game begins must prove that it is awake.
        Session& session = connections_.at(member.connection);
        ProbeState& probe = session.probe;
        const bool quiet = state.ply == 0 && state.undone == 0 && probe.is_quiet_at(now);
        if (quiet) {
            member.options.attention = Attention::silent;
            mark_silent(session);
        }
        if (probe.probe_sent_ == never && (quiet || member.next_probe <= now)) {
            member.next_probe = now + (state.clock ? timed_interval : untimed_interval);
            ping(session);
        }
    }
}

void LagProbes::call_roll(const Event& event) {
    for (const Member& member : connections_.candidates(event)) {
        if (Session& session = connections_.at(member.connection);
            member.options.plays && session.probe.is_quiet_at(context_.now.instant)) {
            mark_silent(session);
            ping(session);
        }
    }
}

/// Until the connection is next heard from, its tournaments count it as away.
void LagProbes::mark_silent(Session& session) {
    for (const Topic topic : session.subscriptions) {
        if (topic.kind == Topic::Kind::tournament) {
            connections_.member(topic, session.connection)->options.attention = Attention::silent;
        }
    }
    session.probe.marked_silent_ = session.probe.attention_changed_ = true;
    note_change(session);
}

void LagProbes::wake_up(const Event& event) {
    for (const Member& member : connections_.candidates(event)) {
        Session& session = connections_.at(member.connection);
        if (event.audience.includes(member) && session.probe.is_quiet_at(context_.now.instant)) {
            ping(session);
        }
    }
}

void LagProbes::ping(Session& session) {
    if (session.probe.probe_sent_ == never) {
        session.probe.probe_sent_ = context_.now.instant;
        clients_.probe(session.connection);
    }
}

void LagProbes::on_pong(Session& session) {
    constexpr Millis least_change{10};
    constexpr Millis most_lag{10'000};
    on_activity(session);
    if (const Instant sent = std::exchange(session.probe.probe_sent_, never); sent != never) {
        const Millis lag = std::min(std::chrono::floor<Millis>(context_.now.instant - sent), most_lag);
        // A small change is not worth reporting to the rooms' owners.
        if (abs(lag - lag_of(session)) >= std::max(least_change, lag_of(session) / 10)) {
            set_lag(session, lag);
        }
    }
}

void LagProbes::on_activity(Session& session) {
    session.probe.last_heard_ = context_.now.instant;
    if (std::exchange(session.probe.marked_silent_, false)) {
        for (const Topic topic : session.subscriptions) {
            Attention& attention = connections_.member(topic, session.connection)->options.attention;
            attention = attention == Attention::silent ? Attention::present : attention;
        }
        session.probe.attention_changed_ = true;
        note_change(session);
    }
}

void LagProbes::before_move(const Session& session, Topic room) {
    Member* member = connections_.member(room, session.connection);
    if (member != nullptr && member->seated && member->options.attention == Attention::away) {
        member->options.attention = Attention::present;
        context_.service->subscribe(room, Subscription(*member));
    }
}

void LagProbes::after_subscribing(Session& session, const Answer& answer) {
    if (answer.at.kind == Topic::Kind::room && answer.options.lag != lag_of(session)) {
        set_lag(session, lag_of(session));
    }
}

void LagProbes::set_lag(Session& session, Millis lag) {
    session.probe.round_trip_ = lag;
    for (const Topic topic : session.subscriptions) {
        connections_.member(topic, session.connection)->options.lag = lag;
    }
    note_change(session);
}

void LagProbes::note_change(Session& session) {
    session.probe.owners_behind_ = true;
    connections_.wake(session);
}

void LagProbes::tell_owners(Session& session) {
    session.probe.owners_behind_ = false;
    const bool attention_changed = std::exchange(session.probe.attention_changed_, false);
    for (const Topic topic : SmallSet<Topic, 1>(session.subscriptions)) {  // A copy, since an owner may end one.
        if (const Member* member = connections_.member(topic, session.connection);
            member != nullptr &&
            (topic.kind == Topic::Kind::room || (topic.kind == Topic::Kind::tournament && attention_changed))) {
            context_.service->subscribe(topic, Subscription(*member));
        }
    }
}

}  // namespace marienbad::core
