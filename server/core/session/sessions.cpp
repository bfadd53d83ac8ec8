#include "server/core/session/sessions.hpp"

#include <algorithm>
#include <utility>

#include "server/core/query/queries.hpp"
#include "server/core/refusals.hpp"

namespace marienbad::core {
namespace {

namespace request = protocol::request;

/// Reading stops when this many requests wait, so a client that pipelines is slowed by TCP and loses nothing.
constexpr std::size_t max_backlog = 8;
constexpr std::size_t max_known_rooms = 100;
constexpr auto housekeeping_interval = std::chrono::minutes{5};

}  // namespace

Sessions::Sessions(Context& context, Clients& clients, GameService& games)
    : context_(context),
      clients_(clients),
      games_(games),
      accounts_(context),
      subscribers_(clients),
      throttle_(context.settings.limits),
      next_housekeeping_(context.now.instant + housekeeping_interval) {}

Sessions::Session* Sessions::find(ConnectionId connection) const {
    const auto found = sessions_.find(connection);
    return found == sessions_.end() ? nullptr : found->second.get();
}

void Sessions::connect(ConnectionId connection, Peer peer) {
    sessions_[connection] = std::make_unique<Session>(Session{.peer = std::move(peer)});
    hello_due_.emplace_back(context_.now.instant + context_.settings.periods.hello, connection);
}

void Sessions::receive(ConnectionId connection, protocol::Inbound inbound) {
    Session* found = find(connection);
    if (found == nullptr || found->gone) {
        return;
    }
    Session& session = *found;
    if (auto error = throttle_.admit_frame(session.allowance, context_.now.instant)) {
        inbound.content = std::move(*error);
    }
    if (!session.busy && session.backlog.empty()) {
        return start(connection, session, std::move(inbound));
    }
    session.backlog.push_back(std::move(inbound));
    if (session.backlog.size() >= max_backlog && !std::exchange(session.held, true)) {
        clients_.hold(connection, true);
    }
}

/// Requests that it has already sent are still served: a client may send its last move and hang up.
void Sessions::disconnect(ConnectionId connection) {
    if (Session* session = find(connection)) {
        session->gone = true;
        drain(connection);
    }
}

void Sessions::start(ConnectionId connection, Session& session, protocol::Inbound inbound) {
    session.busy = true;
    session.id = std::move(inbound.id);
    session.sequel = Sequel::none;
    session.guesses = false;
    if (const auto* error = std::get_if<protocol::Error>(&inbound.content)) {
        return answer(connection, *error);
    }
    auto& asked = std::get<protocol::Request>(inbound.content);
    if (const auto error = screen(session, asked)) {
        return answer(connection, *error);
    }
    if (is<request::Ping>(asked)) {
        answer(connection, protocol::Pong{});
    } else if (const auto* hello = std::get_if<request::Hello>(&asked)) {
        accounts_.hello(*hello,
                        [this, connection](auto outcome) { finish_account_request(connection, std::move(outcome)); });
    } else if (session.identity) {
        dispatch(connection, session, *session.identity, std::move(asked));
    }
}

std::optional<protocol::Error> Sessions::screen(Session& session, const protocol::Request& request) {
    using protocol::Error;
    using protocol::ErrorCode;
    const auto* hello = std::get_if<request::Hello>(&request);
    if (hello != nullptr && session.identity) {
        return Error{ErrorCode::bad_request, "This connection has said hello already.", "type"};
    }
    if (!session.identity && !is<request::Hello, request::Ping>(request)) {
        return Error{ErrorCode::hello_required, R"(Start with {"type": "hello", "protocol": 1}.)"};
    }
    const bool named = names_room(request);
    session.room = room_named_by(request).value_or(RoomCode{});
    const bool inside = named && session.rooms.contains(session.room);
    session.guesses = named ? !inside && !session.known_rooms.contains(session.room) : hello != nullptr && hello->link;
    if (auto error = session.guesses ? throttle_.admit_guess(session.peer, context_.now.instant) : std::nullopt) {
        return error;
    }
    const Limits& limits = context_.settings.limits;
    const bool enters =
        !inside && is<request::Create, request::Learn, request::Join, request::Watch, request::Queue>(request);
    if (enters && limits.enforced && session.rooms.size() >= limits.rooms_per_connection) {
        return Error{ErrorCode::limit_reached, "This connection is in too many rooms. Leave one first."};
    }
    return throttle_.admit(request, session.allowance, session.peer, context_.now.instant);
}

void Sessions::dispatch(ConnectionId connection, Session& session, const Identity& identity,
                        protocol::Request request) {
    const auto serve_here = [&]<class Request>(const Request& asked) {
        if constexpr (requires { accounts_.serve(asked, identity, {}); }) {
            accounts_.serve(asked, identity, [this, connection](auto outcome) {
                finish_account_request(connection, std::move(outcome));
            });
            return true;
        } else if constexpr (requires(StoreReader& reader) { look_up(asked, PlayerId{}, reader); }) {
            context_.reads.read(
                [asked, player = identity.player.id](StoreReader& reader) { return look_up(asked, player, reader); },
                [this, connection](auto reply) { answer(connection, reply ? *reply : refusal::unavailable()); });
            return true;
        } else if constexpr (std::same_as<Request, request::Unqueue>) {
            session.seeks_rated.reset();
            games_.withdraw(connection);
            answer(connection, protocol::Ok{});
            return true;
        } else if constexpr (std::same_as<Request, request::Leave>) {
            session.sequel = Sequel::leave;
        } else if constexpr (std::same_as<Request, request::Mute>) {
            session.sequel = asked.muted ? Sequel::mute : Sequel::unmute;
        } else if constexpr (std::same_as<Request, request::Queue>) {
            session.sequel = asked.rated ? Sequel::queue_rated : Sequel::queue;
        }
        return false;
    };
    if (!std::visit(serve_here, request)) {
        games_.call({connection, identity.player, std::move(request)});
    }
}

void Sessions::finish_account_request(ConnectionId connection, Accounts::Outcome outcome) {
    if (auto* welcome = std::get_if<protocol::Welcome>(&outcome.reply)) {
        Session& session = *sessions_.at(connection);
        session.identity = std::move(outcome.identity);
        welcome->public_url = context_.settings.public_url;
        welcome->lan_url = session.peer.local ? context_.settings.lan_url : "";
        for (std::size_t index = 0; index < std::min(welcome->rooms.size(), max_known_rooms); ++index) {
            session.known_rooms.insert(RoomCode::parse(welcome->rooms[index]).value_or(RoomCode{}));
        }
    }
    answer(connection, outcome.reply);
    if (outcome.notice) {
        games_.announce(*outcome.notice);
    }
}

void Sessions::answer(ConnectionId connection, const protocol::Message& reply) {
    Session& session = *sessions_.at(connection);
    if (const auto* joined = std::get_if<protocol::Joined>(&reply); joined != nullptr && session.identity) {
        const RoomCode room = RoomCode::parse(joined->room).value_or(RoomCode{});
        session.rooms.insert(room);
        session.known_rooms.erase(room);
        subscribers_.add(room, connection, session.identity->player.id);
    } else if (is<protocol::Ok>(reply)) {
        carry_out_sequel(connection, session);
    } else if (const auto* error = std::get_if<protocol::Error>(&reply); error != nullptr && session.guesses) {
        using enum protocol::ErrorCode;
        if (error->code == no_such_room || error->code == no_such_game || error->code == bad_token) {
            throttle_.count_wrong_code(session.peer, context_.now.instant);
        }
    }
    if (!is<protocol::Ok>(reply) || !session.id.json.empty()) {
        clients_.reply(connection, reply, session.id);
    }
    session.busy = false;
    if (session.gone || !session.backlog.empty()) {
        ready_.push_back(connection);
    }
}

void Sessions::carry_out_sequel(ConnectionId connection, Session& session) {
    switch (session.sequel) {
        case Sequel::none:
            break;
        case Sequel::leave:
            session.rooms.erase(session.room);
            subscribers_.remove(session.room, connection);
            break;
        case Sequel::mute:
        case Sequel::unmute:
            subscribers_.mute(session.room, connection, session.sequel == Sequel::mute);
            break;
        case Sequel::queue:
        case Sequel::queue_rated:
            session.seeks_rated = session.sequel == Sequel::queue_rated;
            break;
    }
}

void Sessions::publish(const Bulletin& bulletin) {
    for (const ConnectionId removed : subscribers_.deliver(bulletin)) {
        sessions_.at(removed)->rooms.erase(bulletin.room);
    }
}

/// The connection enters the room as if it had asked to, without an id.
void Sessions::paired(ConnectionId connection, RoomCode room) {
    if (Session* session = find(connection)) {
        session->seeks_rated.reset();
        session->known_rooms.insert(room);
        session->backlog.push_front({{}, request::Join{{room.str()}}});
        ready_.push_back(connection);
    }
}

void Sessions::notice(const PlayerNotice& notice) {
    for (auto& [connection, session] : sessions_) {
        if (auto& identity = session->identity; identity && identity->player.id == notice.player.id) {
            identity->player = notice.player;
            if (notice.only_token && notice.only_token != identity->token) {
                sign_out(connection, *session);
            }
        }
    }
}

void Sessions::sign_out(ConnectionId connection, Session& session) {
    session.backlog.clear();
    session.gone = true;
    ready_.push_back(connection);
    clients_.dismiss(connection, Dismissal::signed_out);
}

void Sessions::drain(ConnectionId connection) {
    Session* found = find(connection);
    if (found == nullptr) {
        return;
    }
    Session& session = *found;
    while (!session.busy && !session.backlog.empty()) {
        protocol::Inbound next = std::move(session.backlog.front());
        session.backlog.pop_front();
        start(connection, session, std::move(next));
    }
    if (session.backlog.empty() && std::exchange(session.held, false)) {
        clients_.hold(connection, false);
    }
    if (session.gone && !session.busy) {
        if (session.seeks_rated) {
            games_.withdraw(connection);
        }
        for (const RoomCode room : std::exchange(session.rooms, {})) {
            subscribers_.remove(room, connection);
            games_.depart(connection, room);
        }
        sessions_.erase(connection);
    }
}

void Sessions::advance() {
    const Instant now = context_.now.instant;
    for (const ConnectionId connection : std::exchange(ready_, {})) {
        drain(connection);
    }
    for (; !hello_due_.empty() && hello_due_.front().first <= now; hello_due_.pop_front()) {
        const ConnectionId connection = hello_due_.front().second;
        if (const Session* session = find(connection); session != nullptr && !session->identity) {
            clients_.dismiss(connection, Dismissal::no_hello);
        }
    }
    if (next_housekeeping_ <= now) {
        next_housekeeping_ = now + housekeeping_interval;
        throttle_.sweep(now);
        accounts_.prune_guests();
    }
}

Instant Sessions::next_deadline() const {
    if (!ready_.empty()) {
        return context_.now.instant;
    }
    return hello_due_.empty() ? next_housekeeping_ : std::min(next_housekeeping_, hello_due_.front().first);
}

bool Sessions::is_in(ConnectionId connection, RoomCode room) const {
    const Session* session = find(connection);
    return session != nullptr && session->rooms.contains(room);
}

std::vector<Matchmaker::Seeker> Sessions::seekers() const {
    std::vector<Matchmaker::Seeker> found;
    for (const auto& [connection, session] : sessions_) {
        if (const Session& each = *session; each.seeks_rated && each.identity) {
            found.push_back({connection, each.identity->player, *each.seeks_rated});
        }
    }
    return found;
}

std::size_t Sessions::footprint() const {
    return sessions_.size() + subscribers_.all().size() + throttle_.footprint() + ready_.size() + hello_due_.size();
}

}  // namespace marienbad::core
