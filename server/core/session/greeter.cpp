#include "server/core/session/greeter.hpp"

namespace marienbad::core {

void Greeter::expect_hello(ConnectionId connection) {
    hello_due_.push(context_.now.instant + context_.settings.periods.hello, connection);
}

Task<Reply> Greeter::hello(Session& session, protocol::request::Hello hello) {
    constexpr std::size_t max_welcome_rooms = 100;
    SignIn::Result result = co_await sign_in_.hello(hello, session.origin.ip_address);
    if (!result.identity) {
        co_return {std::move(result.reply)};
    }
    const Sanctions sanctions = std::exchange(result.identity->sanctions, {});
    session.identity = std::move(result.identity);
    index(session);

    const Settings& settings = context_.settings;
    auto& welcome = get<protocol::Welcome>(result.reply);
    welcome.requests_per_second = settings.limits.enforced ? settings.limits.requests_per_second : 0;
    welcome.public_url = settings.public_url;
    welcome.ssh_url = settings.ssh_url;
    welcome.passkey_origin = context_.passkeys != nullptr ? context_.passkeys->origin() : "";
    welcome.push_key = context_.notifier.is_on() ? context_.notifier.service->public_key() : "";
    welcome.lan_url = session.origin.local ? settings.lan_url : "";
    for (const std::string& room : std::span(welcome.rooms).first(std::min(welcome.rooms.size(), max_welcome_rooms))) {
        session.welcome_rooms.insert(RoomCode::parse(room).value());
    }
    const auto afterwards = [this, &session, sanctions, announcement = result.announcement] {
        if (!announcement.text.empty()) {
            clients_.reply(session.connection, announcement.notice(), {});
        }
        apply_sanctions(session, sanctions);
        if (identities_.recently_changed(session.player()) != nullptr) {
            identities_.refresh(session.player());  // A ban may have been applied while this connection was signing in.
        }
    };
    co_return {std::move(result.reply), afterwards};
}

/// Puts the session on the lists that follow from its identity.
void Greeter::index(Session& session) {
    if (is_anonymous(session.player())) {
        return;
    }
    connections_.subscribe(session, Topic::of(session.player()));
    if (session.identity->player.program) {
        connections_.subscribe(session, {Topic::Kind::programs});
    }
    delivery_.note_blocks(session);
}

void Greeter::update(const Credentials& credentials) {
    const auto members = connections_.members(Topic::of(credentials.player.id));
    for (const Member& member : std::vector(members.begin(), members.end())) {
        Session& session = connections_.at(member.connection);
        session.identity->player = credentials.player;
        session.identity->blocked = credentials.blocked;
        index(session);
        if (credentials.player.deleted) {  // Their sanctions were deleted too, which must not be shown as a pardon.
            clients_.reply(session.connection, protocol::IdentityDeleted{}, {});
        } else {
            apply_sanctions(session, credentials.sanctions);
        }
        if (std::ranges::count(credentials.tokens, session.identity->token) == 0) {
            connections_.dismiss(session, Dismissal::signed_out);
        }
    }
}

/// Tells the client about each new sanction, or about a pardon.
void Greeter::apply_sanctions(Session& session, const Sanctions& sanctions) {
    const WallTime now = context_.now.wall;
    const Sanctions before = std::exchange(session.identity->sanctions, sanctions);
    const auto tell = [&](const std::string& text, const std::optional<protocol::SanctionInForce>& sanction) {
        const protocol::Notice notice{.kind = protocol::NoticeKind::sanction, .text = text, .sanction = sanction};
        clients_.reply(session.connection, notice, {});
    };
    for (const Sanction& sanction : sanctions) {
        if (now < sanction.until && std::ranges::count(before, sanction) == 0) {
            tell(explain(sanction, now).message, summary_of(sanction));
        }
    }
    if (sanctions.empty() && std::ranges::any_of(before, [&](const Sanction& each) { return now < each.until; })) {
        tell(std::string(protocol::pardon_notice), std::nullopt);
    }
    if (in_force(sanctions, SanctionKind::ban, now) != nullptr) {
        connections_.dismiss(session, Dismissal::banned);
    }
}

void Greeter::prune_guests() {
    std::vector<Identity*> connected;
    for (const auto& [connection, session] : connections_.all()) {
        if (session->identity) {
            connected.push_back(&*session->identity);
        }
    }
    sign_in_.prune_guests(connected);
}

void Greeter::advance() {
    while (const auto connection = hello_due_.pop(context_.now.instant)) {
        if (const Session* session = connections_.find(*connection); session != nullptr && !session->identity) {
            clients_.dismiss(session->connection, Dismissal::no_hello);
        }
    }
}

}  // namespace marienbad::core
