#include "server/core/session/sessions.hpp"

#include <algorithm>
#include <utility>

#include "server/core/query/queries.hpp"

namespace marienbad::core {
namespace {

/// Reading stops when this many requests wait, so a client that pipelines is slowed by TCP and loses nothing.
constexpr std::size_t max_backlog = 8;
/// So that a round of a tournament, which takes thousands into their rooms, lets moves through meanwhile.
constexpr std::size_t drained_at_once = 32;
constexpr auto housekeeping_interval = std::chrono::minutes{5};

/// Against the limit on a connection's rooms.
bool is_counted(Topic address) {
    return address.kind == Topic::Kind::room || address.kind == Topic::Kind::tournament;
}

bool is_error(const protocol::Message& reply, std::initializer_list<protocol::ErrorCode> codes) {
    const auto* error = get_if<protocol::Error>(&reply);
    return error != nullptr && std::ranges::count(codes, error->code) > 0;
}

}  // namespace

Sessions::Sessions(Context& context, Clients& clients, Identities& identities)
    : context_(context),
      clients_(clients),
      identities_(identities),
      sign_in_(context, identities),
      moderation_(context, identities),
      subscribers_(clients),
      throttle_(context.settings.limits),
      ledger_(context.settings.limits),
      next_housekeeping_(context.now.instant + housekeeping_interval) {}

Session* Sessions::find(ConnectionId connection) const {
    const auto found = sessions_.find(connection);
    return found == sessions_.end() ? nullptr : found->second.get();
}

void Sessions::connect(ConnectionId connection, Peer peer) {
    const std::uint64_t address = std::hash<std::string>{}(peer.address);
    sessions_[connection] =
        std::make_unique<Session>(Session{.connection = connection, .peer = std::move(peer), .address = address});
    hello_due_.emplace_back(context_.now.instant + context_.settings.periods.hello, connection);
}

void Sessions::receive(ConnectionId connection, protocol::Inbound inbound) {
    Session* found = find(connection);
    if (found == nullptr || found->gone) {
        return;
    }
    Session& session = *found;
    note_life(session);
    if (auto error = throttle_.admit_frame(session.allowance, context_.now.instant)) {
        inbound.content = std::move(*error);
    }
    const bool has_duties = session.terms_changed || (session.invitation && session.invitation->due);
    if (!session.busy && session.backlog.empty() && !has_duties && has_turn(session, inbound)) {
        return start(session, std::move(inbound));
    }
    session.backlog.push_back(std::move(inbound));
    if (session.backlog.size() >= max_backlog && !std::exchange(session.held, true)) {
        clients_.hold(connection, true);
    }
}

/// Requests that it has already sent are still served, unless it is in debt: a client may send its last move and hang
/// up.
void Sessions::disconnect(ConnectionId connection) {
    if (Session* session = find(connection)) {
        session->gone = true;
        drain(connection);
    }
}

void Sessions::start(Session& session, protocol::Inbound inbound) {
    session.busy = true;
    session.id = std::move(inbound.id);
    session.guesses = session.guesses_key = false;
    if (auto* request = get_if<protocol::Request>(&inbound.content)) {
        visit([&](const auto& asked) { serve(session, asked, *request); }, *request);
    } else {
        answer(session.connection, {get<protocol::Error>(std::move(inbound.content))});
    }
}

/// `asked` is what `request` holds.
template <class Request>
void Sessions::serve(Session& session, const Request& asked, protocol::Request& request) {
    using protocol::Destination;
    constexpr Destination destination = Request::traits.to;
    const auto reply = [this, connection = session.connection](const protocol::Message& message) {
        answer(connection, {message});
    };
    const auto to = topic_of(request);
    if (const auto error = screen(session, asked, to)) {
        return reply(*error);
    }
    if constexpr (destination == Destination::session) {
        handle(session, asked);
    } else if constexpr (destination == Destination::account) {
        answer_later(session, serve_account(std::move(request), {context_, identities_, *session.identity}));
    } else if constexpr (destination == Destination::moderation) {
        answer_later(session, moderation_.serve(std::move(request), session.identity->player));
    } else if constexpr (destination == Destination::store) {
        answer_later(session, serve_query(context_, std::move(request), session.identity->player.id));
    } else if constexpr (destination == Destination::everywhere) {
        if constexpr (std::same_as<Request, protocol::request::List>) {
            if (const SharedReply* page = context_.survey->kept_page(asked)) {
                return send_shared(session, *page);
            }
        }
        answer_later(session, serve_survey(context_, std::move(request), session.identity->player.id));
    } else if (to) {
        context_.service->call(session.call(*to, std::move(request)));
    } else {
        reply(destination == Destination::room ? refusal("no_such_room") : refusal("no_such_tournament"));
    }
}

void Sessions::answer_later(const Session& session, Task<Reply> task) {
    context_.tasks.start(std::move(task), [this, connection = session.connection](std::optional<Reply> reply) {
        answer(connection, {reply ? std::move(reply->message) : refusal("unavailable")});
        if (reply && reply->afterwards) {
            reply->afterwards();
        }
    });
}

template <class Request>
std::optional<protocol::Error> Sessions::screen(Session& session, const Request& asked, std::optional<Topic> to) {
    const Instant now = context_.now.instant;
    if (!session.identity && Request::traits.to != protocol::Destination::session) {
        return refusal("hello_required");
    }
    if (Request::traits.privileged && !session.is_operator) {
        return refusal("operator_only");
    }
    const bool inside = to && session.subscriptions.contains(*to) && Request::traits.names != protocol::Code::none;
    session.guesses =
        Request::traits.names != protocol::Code::none && !inside && !(to && session.known_rooms.contains({to->id}));
    if (auto error = session.guesses ? throttle_.admit_guess(session.peer, session.guess(), now) : std::nullopt) {
        return error;
    }
    if constexpr (std::same_as<Request, protocol::request::Mute>) {
        if (asked.player && asked.muted && session.muted.size() >= max_blocked) {
            return refusal("too_many_muted");
        }
    }
    const Limits& limits = context_.settings.limits;
    if (Request::traits.enters && !inside && limits.enforced &&
        std::cmp_greater_equal(std::ranges::count_if(session.subscriptions, is_counted), limits.rooms_per_connection)) {
        return refusal("in_too_many_rooms");
    }
    if (auto error =
            Request::traits.to == protocol::Destination::moderation ? std::nullopt : screen_words(session, asked)) {
        return error;
    }
    if constexpr (Request::traits.rate != protocol::Allowance::ordinary) {
        return throttle_.admit(Request::traits.rate, session.peer, session.identity->player.id,
                               audience_of(session, to), now);
    }
    return std::nullopt;
}

/// Judges whatever in a request other people will read.
template <class Request>
std::optional<protocol::Error> Sessions::screen_words(const Session& session, const Request& asked) {
    std::optional<protocol::Error> error;
    auto check = [&]<class... Marks>(std::string_view field, const auto& value, Marks... /*marks*/) {
        if constexpr (protocol::has_trait<protocol::Text, Marks...>) {
            if (const std::optional<std::string_view> text(value); text && !error) {
                error = judge_words(session, field, std::string(*text));
            }
        }
    };
    if constexpr (Request::traits.to != protocol::Destination::session && !Request::traits.privileged) {
        Request::fields(asked, check);
    }
    return error;
}

void Sessions::handle(Session& session, const protocol::request::Ping& /*ping*/) {
    answer(session.connection, {protocol::Pong{}});
}

void Sessions::answer(ConnectionId connection, const Answer& answer) {
    using enum protocol::ErrorCode;
    Session* found = find(connection);
    require(found != nullptr && found->busy, "each request is answered once");
    Session& session = *found;
    session.busy = false;
    change_subscriptions(session, answer);
    if (session.guesses && is_error(answer.reply, {no_such_room, no_such_game, no_such_tournament, bad_token})) {
        throttle_.count_wrong_code(session.peer, session.guess(), context_.now.instant);
    }
    if (settle_invitation(session, answer)) {
        send_reply(session, answer);
    }
    if (session.gone || session.terms_changed || session.invitation || !session.backlog.empty()) {
        ready_.push_back(connection);
    }
}

void Sessions::send_reply(const Session& session, const Answer& answer) {
    if (const auto* joined = get_if<protocol::Joined>(&answer.reply); joined != nullptr && !joined->chat.empty()) {
        protocol::Joined screened = *joined;
        screen_chat(session, answer.at, screened.chat);
        charge_answer(session, clients_.reply(session.connection, screened, session.id));
    } else if (!is<protocol::Ok>(answer.reply) || !session.id.json.empty()) {
        charge_answer(session, clients_.reply(session.connection, answer.reply, session.id));
    }
    if (is_error(answer.reply, {protocol::ErrorCode::rate_limited})) {
        clients_.note_overload(Overload::refusal, session.peer);
    }
}

/// For a request that `drain` has started, and that changes nothing.
void Sessions::send_shared(Session& session, const SharedReply& reply) {
    session.busy = false;
    clients_.reply(session.connection, reply, session.id);
    charge_answer(session, reply.json.size());
}

void Sessions::change_subscriptions(Session& session, const Answer& answer) {
    switch (answer.then) {
        case Answer::Then::nothing:
            break;
        case Answer::Then::subscribe:
            session.subscriptions.insert(answer.at);
            if (!session.accepts_invitation) {
                end_visit(session, answer.at);
            }
            subscribers_.add(answer.at, {session.connection, session.identity->player.id, answer.options});
            if (answer.at.kind == Topic::Kind::room && answer.options.lag != session.lag) {
                set_lag(session, session.lag);  // It was measured while the call was under way.
            }
            break;
        case Answer::Then::unsubscribe:
            session.subscriptions.erase(answer.at);
            session.visits.erase(answer.at);
            subscribers_.remove(answer.at, session.connection);
            break;
        case Answer::Then::mute:
        case Answer::Then::unmute:
            if (answer.whom && answer.then == Answer::Then::unmute) {
                session.muted.erase(*answer.whom);
            } else if (answer.whom) {
                session.muted.insert(*answer.whom);
                enlist(session);
            } else if (auto* member = subscribers_.find(answer.at, session.connection)) {
                member->muted = answer.then == Answer::Then::mute;
            }
            break;
    }
}

void Sessions::enlist(const Session& session) {
    if (!session.muted.empty() || !session.identity->blocked.empty()) {
        choosy_.emplace(session.connection, &session);
    }
    if (session.identity->player.program) {
        subscribers_.add({Topic::Kind::programs}, {session.connection, session.identity->player.id});
    }
}

void Sessions::update(const Credentials& credentials) {
    const auto members = subscribers_.members(Topic::of(credentials.player.id));
    for (const auto& member : std::vector(members.begin(), members.end())) {
        Session& session = *sessions_.at(member.connection);
        session.identity->player = credentials.player;
        session.identity->blocked = credentials.blocked;
        enlist(session);
        if (credentials.player.deleted) {  // Their sanctions have gone too, and that is no pardon.
            clients_.reply(session.connection, protocol::IdentityDeleted{}, {});
        } else {
            take_sanctions(session, credentials.sanctions);
        }
        if (std::ranges::count(credentials.tokens, session.identity->token) == 0) {
            dismiss(session, Dismissal::signed_out);
        }
    }
}

void Sessions::dismiss_all(Dismissal why) {
    for (const auto& [connection, session] : sessions_) {
        dismiss(*session, why);
    }
}

void Sessions::dismiss(Session& session, Dismissal why) {
    session.backlog.clear();
    if (!std::exchange(session.gone, true)) {
        ready_.push_back(session.connection);
        clients_.dismiss(session.connection, why);
    }
}

/// Does what a session has to do while it has no request under way, so that owners get everything in order.
void Sessions::drain(ConnectionId connection) {
    Session* found = find(connection);
    if (found == nullptr) {
        return;
    }
    Session& session = *found;
    while (!session.busy) {
        if (std::exchange(session.terms_changed, false)) {
            for (const Topic address : SmallSet<Topic, 1>(session.subscriptions)) {
                if (const auto* member =
                        address.kind == Topic::Kind::room ? subscribers_.find(address, connection) : nullptr) {
                    context_.service->subscribe(address, Subscription(*member));
                }
            }
        } else if (session.has_invitation_due()) {
            accept_invitation(session);
        } else if (!session.backlog.empty() && has_turn(session, session.backlog.front())) {
            protocol::Inbound next = std::move(session.backlog.front());
            session.backlog.pop_front();
            start(session, std::move(next));
        } else {
            break;
        }
    }
    if (session.backlog.empty() && std::exchange(session.held, false)) {
        clients_.hold(connection, false);
    }
    if (session.gone && !session.busy && session.turn != Session::Turn::queued) {
        close(session);
    }
}

void Sessions::close(Session& session) {
    const ConnectionId connection = session.connection;
    for (const Topic address : std::exchange(session.subscriptions, {})) {
        subscribers_.remove(address, connection);
        context_.service->unsubscribe(address, connection);
    }
    if (session.identity) {
        subscribers_.remove(Topic::of(session.identity->player.id), connection);
        subscribers_.remove({Topic::Kind::programs}, connection);
    }
    if (session.turn == Session::Turn::in_debt) {
        ledger_.withdraw(session.ticket);
    }
    choosy_.erase(connection);
    sessions_.erase(connection);
}

void Sessions::advance() {
    const Instant now = context_.now.instant;
    for (; !invitations_due_.empty() && invitations_due_.front().first <= now; invitations_due_.pop_front()) {
        if (Session* session = find(invitations_due_.front().second); session != nullptr && session->invitation) {
            session->invitation->due = true;
            ready_.push_back(session->connection);
        }
    }
    for (std::size_t left = std::min(ready_.size(), drained_at_once); left > 0; --left) {
        const ConnectionId connection = ready_.front();
        ready_.pop_front();
        drain(connection);
    }
    admit_paid();
    shrink_if_sparse(sessions_);
    subscribers_.shrink();
    for (; !hello_due_.empty() && hello_due_.front().first <= now; hello_due_.pop_front()) {
        const ConnectionId connection = hello_due_.front().second;
        if (const Session* session = find(connection); session != nullptr && !session->identity) {
            clients_.dismiss(connection, Dismissal::no_hello);
        }
    }
    if (next_housekeeping_ <= now) {
        next_housekeeping_ = now + housekeeping_interval;
        throttle_.sweep(now);
        ledger_.sweep(now);
        std::vector<Identity*> connected;
        for (const auto& [connection, session] : sessions_) {
            if (session->identity) {
                connected.push_back(&*session->identity);
            }
        }
        sign_in_.prune_guests(connected);
        context_.tasks.start(moderation_.prune());
    }
}

Instant Sessions::next_deadline() const {
    const auto first_of = [](const Timers& timers) { return timers.empty() ? never : timers.front().first; };
    return ready_.empty() ? std::min({next_housekeeping_, first_of(hello_due_), first_of(invitations_due_),
                                      ledger_.next_deadline()})
                          : context_.now.instant;
}

std::size_t Sessions::entry_count() const {
    return sessions_.size() + subscribers_.all().size() + throttle_.entry_count() + ready_.size() + hello_due_.size() +
           invitations_due_.size() + ledger_.entry_count() + chores_.size() + choosy_.size();
}

}  // namespace marienbad::core
