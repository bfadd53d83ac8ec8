// The part of Sessions that watches the players' lines: whether they are alive, and how slow. The server times its
// own probes, and takes no client's word.

#include <algorithm>
#include <utility>

#include "server/core/session/sessions.hpp"

namespace marienbad::core {
namespace {

/// A connection that has said nothing for this long when its game begins must show that it is alive.
constexpr std::chrono::seconds quiet_after{2};
constexpr std::chrono::seconds timed_probe_interval{2};
constexpr std::chrono::seconds untimed_probe_interval{20};
/// A change of less than this, or than a tenth, is not worth telling the owners.
constexpr Millis least_lag{10};
constexpr Millis most_lag{10'000};

}  // namespace

/// Probes the players who have just been sent a state, if it is time to.
void Sessions::check_lines(const Event& event, const protocol::State& state) {
    const Instant now = context_.now.instant;
    for (auto& member : subscribers_.candidates(event)) {
        if (!event.audience.is_seated(member.player) || member.options.attention != Attention::present ||
            !event.audience.includes(member) || (state.ply > 0 && now < member.next_probe)) {
            continue;
        }
        // A phone that has gone to sleep stays connected for most of a minute, and sees nothing.
        Session& session = *sessions_.at(member.connection);
        const bool quiet = state.ply == 0 && state.undone == 0 && session.last_heard + quiet_after < now;
        if (quiet) {
            member.options.attention = Attention::silent;
            session.doubted = session.terms_changed = true;
            ready_.push_back(session.connection);
        }
        if (session.probed_at == never && (quiet || member.next_probe <= now)) {
            member.next_probe = now + (state.clock ? timed_probe_interval : untimed_probe_interval);
            session.probed_at = now;
            clients_.probe(session.connection);
        }
    }
}

void Sessions::heard(ConnectionId connection) {
    Session* session = find(connection);
    if (session == nullptr) {
        return;
    }
    note_life(*session);
    if (const Instant sent = std::exchange(session->probed_at, never); sent != never) {
        const Millis trip = std::min(std::chrono::floor<Millis>(context_.now.instant - sent), most_lag);
        if (abs(trip - session->lag) >= std::max(least_lag, session->lag / 10)) {
            set_lag(*session, trip);
        }
    }
}

void Sessions::set_lag(Session& session, Millis lag) {
    session.lag = lag;
    for (const Topic address : session.subscriptions) {
        if (address.kind == Topic::Kind::room) {
            subscribers_.find(address, session.connection)->options.lag = lag;
        }
    }
    session.terms_changed = true;
    ready_.push_back(session.connection);
}

void Sessions::note_life(Session& session) {
    session.last_heard = context_.now.instant;
    if (std::exchange(session.doubted, false)) {
        for (const Topic address : session.subscriptions) {
            Attention& attention = subscribers_.find(address, session.connection)->options.attention;
            attention = attention == Attention::silent ? Attention::present : attention;
        }
        session.terms_changed = true;
        ready_.push_back(session.connection);
    }
}

}  // namespace marienbad::core
