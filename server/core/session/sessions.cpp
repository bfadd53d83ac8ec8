#include "server/core/session/sessions.hpp"

#include "server/core/player/accounts.hpp"
#include "server/core/query/queries.hpp"
#include "server/core/room/daily.hpp"

namespace marienbad::core {

void Sessions::connect(ConnectionId connection, Origin origin) {
    connections_.add(connection, std::move(origin));
    greeter_.expect_hello(connection);
}

void Sessions::receive(ConnectionId connection, protocol::Inbound inbound) {
    // Reading stops at this many, so a client that sends faster than it is served is slowed by TCP and loses nothing.
    constexpr std::size_t max_backlog = 8;
    Session* session = connections_.find(connection);
    if (session == nullptr || session->gone) {
        return;
    }
    probes_.on_activity(*session);
    if (auto error = context_.limiter.admit("requests", session->subject())) {
        inbound.content = std::move(*error);
    }
    QueuedRequest queued(std::move(inbound));
    if (!session->in_flight && session->backlog.empty() && !has_own_work(*session) &&
        scheduler_.try_start(*session, queued)) {
        return start(*session, std::move(queued));
    }
    if (queued.traits.is_move || has_own_work(*session)) {
        connections_.wake(*session);  // For a move, so that the Scheduler can hurry whatever is ahead of it.
    }
    session->backlog.push_back(std::move(queued));
    if (session->backlog.size() >= max_backlog && !std::exchange(session->reading_paused, true)) {
        clients_.hold(connection, true);
    }
}

void Sessions::receive_pong(ConnectionId connection) {
    if (Session* session = connections_.find(connection)) {
        probes_.on_pong(*session);
        if (invitations_.is_due(*session)) {
            connections_.wake(*session);
        }
    }
}

void Sessions::disconnect(ConnectionId connection) {
    if (Session* session = connections_.find(connection)) {
        session->gone = true;
        drain(*session);
    }
}

/// Does all that the session can do now. It does nothing while a request is under way, so owners hear of everything in
/// order. This may destroy the session.
void Sessions::drain(Session& session) {
    while (!session.in_flight) {
        if (LagProbes::must_tell_owners(session)) {
            probes_.tell_owners(session);
        } else if (invitations_.is_due(session)) {
            QueuedRequest entering({protocol::RequestId{}, invitations_.accept(session)});
            session.in_flight = {.from_invitation = true};
            call_owner(session, std::move(entering));
        } else if (!session.backlog.empty() && scheduler_.try_start(session, session.backlog.front())) {
            QueuedRequest next = std::move(session.backlog.front());
            session.backlog.pop_front();
            start(session, std::move(next));
        } else {
            break;
        }
    }
    if (session.backlog.empty() && std::exchange(session.reading_paused, false)) {
        clients_.hold(session.connection, false);
    }
    if (session.gone && !session.in_flight && scheduler_.try_drop(session)) {
        const ConnectionId connection = session.connection;
        receipts_.before_removing(session);
        inboxes_.unfollow(session);
        connections_.remove(session);
        invitations_.forget(connection);
        delivery_.forget(connection);
        passkeys_.forget(connection);
    }
}

void Sessions::start(Session& session, QueuedRequest&& queued) {
    session.in_flight = {std::move(queued.id)};
    if (auto error = admission_.check(session, queued)) {
        answer(session.connection, {std::move(*error)});
    } else {
        serve(session, std::move(queued));
    }
}

void Sessions::serve(Session& session, QueuedRequest&& queued) {
    using namespace protocol::request;
    auto& request = get<protocol::Request>(queued.content);
    const auto reply = [&](protocol::Message message) { answer(session.connection, {std::move(message)}); };
    switch (queued.traits.to) {
        case protocol::Destination::session:
            return dispatch<protocol::Destination::session, void>(
                request,
                protocol::Overloaded{
                    [&](const Hello& hello) { answer_later(session, greeter_.hello(session, hello)); },
                    [&](const Operate& asked) { reply(admission_.operate(session, asked)); },
                    [&](const Inbox& asked) { inboxes_.serve(session, asked); },
                    [&](const PasskeyChallenge& /*asked*/) { reply(passkeys_.challenge(session.connection)); },
                    [&](const AddPasskey& asked) {
                        answer_later(session, passkeys_.add(session.connection, *session.identity, asked));
                    },
                    [&](const UsePasskey& asked) { answer_later(session, passkeys_.use(session.connection, asked)); },
                    [&](const protocol::request::Daily& /*asked*/) {
                        answer_later(session, serve_daily(context_, session.player()));
                    },
                    [&](const Ping& /*ping*/) { reply(protocol::Pong{}); }});
        case protocol::Destination::account:
            return answer_later(session, serve_account(std::move(request), {context_, identities_, *session.identity}));
        case protocol::Destination::moderation:
            return answer_later(
                session, moderation_.serve(std::move(request), {session.identity->player, session.origin.ip_hash}));
        case protocol::Destination::store:
            return answer_later(session, serve_query(context_, std::move(request), session.player()));
        case protocol::Destination::everywhere:
            if (const std::string_view page = context_.survey->cached_answer(request); !page.empty()) {
                return answer(session.connection, {.encoded = page});
            }
            return answer_later(session, serve_survey(context_, std::move(request), session.player()));
        case protocol::Destination::queue:
        case protocol::Destination::lobby_feed:
        case protocol::Destination::new_tournament:
        case protocol::Destination::tournament:
        case protocol::Destination::new_room:
        case protocol::Destination::room:
            break;  // An owner serves these.
    }
    const auto* mute = get_if<Mute>(&request);
    if (!queued.topic) {
        reply(queued.traits.names == protocol::Code::room ? refusal("no_such_room") : refusal("no_such_tournament"));
    } else if (mute != nullptr && mute->player && mute->muted && !delivery_.can_mute_more(session.connection)) {
        reply(refusal("too_many_muted"));
    } else {
        if (queued.traits.is_move) {
            probes_.before_move(session, *queued.topic);
        }
        call_owner(session, std::move(queued));
    }
}

void Sessions::call_owner(const Session& session, QueuedRequest&& queued) const {
    context_.service->call(
        {.to = queued.topic.value(),
         .connection = session.connection,
         .player = session.identity->player,
         .request = get<protocol::Request>(std::move(queued.content)),
         .options = {.lag = LagProbes::lag_of(session), .ip_hash = static_cast<std::uint32_t>(session.origin.ip_hash)},
         .player_created = session.identity->created,
         .by_operator = session.is_operator && queued.traits.audited,
         .invited = session.in_flight->from_invitation});
}

void Sessions::answer_later(const Session& session, Task<Reply> task) {
    context_.tasks.start(std::move(task), [this, connection = session.connection](std::optional<Reply> reply) {
        answer(connection, {reply ? std::move(reply->message) : refusal("unavailable")});
        if (reply && reply->afterwards) {
            reply->afterwards();
        }
    });
}

void Sessions::answer(ConnectionId connection, const Answer& answer) {
    Session& session = connections_.at(connection);
    require(session.in_flight.has_value(), "each request is answered once");
    const InFlight request = *std::exchange(session.in_flight, std::nullopt);
    if (answer.then == Answer::Then::subscribe) {
        connections_.subscribe(session, answer.at, answer.options);
        probes_.after_subscribing(session, answer);
    } else if (answer.then == Answer::Then::unsubscribe) {
        connections_.unsubscribe(session, answer.at);
    } else if (answer.then == Answer::Then::mute || answer.then == Answer::Then::unmute) {
        delivery_.set_muted(session, answer);
    }
    admission_.note_reply(session, request, answer.reply);
    const Invitations::Settled settled = invitations_.settle(session, request, answer);
    if (settled == Invitations::Settled::send) {
        send_reply(session, request.id, answer);
    } else if (settled == Invitations::Settled::ask_again) {
        // The request was an `unqueue` that came too late. It is served again once the session has entered its game.
        session.backlog.emplace_front(protocol::Inbound{request.id, protocol::request::Unqueue{}});
    } else if (settled == Invitations::Settled::skip && !session.gone) {
        session.backlog.emplace_front(protocol::Inbound{{}, protocol::request::Tv{.next = true}});
    }
    if (session.gone || !session.backlog.empty() || has_own_work(session)) {
        connections_.wake(session);
    }
}

void Sessions::send_reply(const Session& session, const protocol::RequestId& id, const Answer& answer) {
    std::size_t bytes = 0;
    if (!answer.encoded.empty()) {
        bytes = clients_.reply_encoded(session.connection, answer.encoded, id);
    } else if (const auto* joined = get_if<protocol::Joined>(&answer.reply);
               joined != nullptr && !joined->chat.empty()) {
        protocol::Joined filtered = *joined;
        delivery_.filter(session.connection, answer.at, filtered.chat);
        bytes = clients_.reply(session.connection, filtered, id);
    } else if (!is<protocol::Ok>(answer.reply) || !id.json.empty()) {  // A request with no id gets no bare `ok`.
        bytes = clients_.reply(session.connection, answer.reply, id);
    }
    scheduler_.charge_reply(session, bytes);
}

void Sessions::publish(const Event& event) {
    if (const auto* invite = get_if<Invite>(&event.what)) {
        if (invite->sits) {
            probes_.wake_up(event);
        }
        return invitations_.publish(event, *invite);
    }
    if (const auto* notify = get_if<NotifyIfAbsent>(&event.what)) {
        return delivery_.publish(event, *notify);
    }
    const auto& broadcast = get<Broadcast>(event.what);
    delivery_.publish(event, broadcast);
    if (broadcast.calls_roll) {
        probes_.call_roll(event);
    }
    if (const auto* state = get_if<protocol::State>(&broadcast.message)) {
        if (state->turn) {
            probes_.after_state(event, *state);
        }
        receipts_.after_state(event, *state);
    }
}

void Sessions::do_background_work() {
    if (Session* session = scheduler_.release_background()) {
        drain(*session);
    }
}

void Sessions::advance() {
    // A tournament's round wakes thousands of sessions together. This bound lets moves through meanwhile.
    constexpr std::size_t drained_at_once = 32;
    invitations_.advance();
    std::deque<ConnectionId>& woken = connections_.woken;
    for (std::size_t left = std::min(woken.size(), drained_at_once); left > 0; --left) {
        Session* session = connections_.find(woken.front());
        woken.pop_front();
        if (session != nullptr) {
            drain(*session);
        }
    }
    while (Session* session = scheduler_.release_from_debt()) {
        drain(*session);
    }
    connections_.shrink();
    greeter_.advance();
    inboxes_.advance();
    if (next_housekeeping_ <= context_.now.instant) {
        next_housekeeping_ = context_.now.instant + housekeeping_interval;
        context_.limiter.sweep();
        admission_.sweep();
        greeter_.prune_guests();
        context_.tasks.start(moderation_.prune());
    }
}

Instant Sessions::next_deadline() const {
    return connections_.woken.empty()
               ? std::min({next_housekeeping_, greeter_.next_deadline(), invitations_.next_deadline(),
                           scheduler_.next_deadline(), inboxes_.next_deadline()})
               : context_.now.instant;
}

std::size_t Sessions::entry_count() const {
    return connections_.entry_count() + scheduler_.entry_count() + admission_.entry_count() +
           invitations_.entry_count() + delivery_.entry_count() + greeter_.entry_count() + inboxes_.entry_count() +
           passkeys_.entry_count();
}

}  // namespace marienbad::core
