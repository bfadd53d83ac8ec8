// The part of Sessions that decides who may come in, and what they may say.

#include <algorithm>
#include <map>

#include "protocol/text.hpp"
#include "server/core/session/sessions.hpp"
#include "server/model/views.hpp"
#include "server/store/moderation.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t max_known_rooms = 100;

/// Takes as long wherever the two differ.
bool is_same_key(const Digest& one, const Digest& another) {
    unsigned difference = one.hex.size() == another.hex.size() ? 0 : 1;
    for (std::size_t at = 0; at < std::min(one.hex.size(), another.hex.size()); ++at) {
        difference |= static_cast<unsigned char>(one.hex[at] ^ another.hex[at]);
    }
    return difference == 0;
}

}  // namespace

void Sessions::handle(Session& session, const protocol::request::Hello& hello) {
    const bool is_new = !hello.token && !hello.link;
    std::optional<protocol::Error> error;
    if (session.identity) {
        error = refusal("hello_repeated");
    } else if (hello.link) {
        session.guesses = true;
        error = throttle_.admit_guess(session.peer, session.guess(), context_.now.instant);
    } else if (is_new) {
        error = judge_words(session, "name", hello.name.value_or(""));
        error = error ? error : throttle_.admit_guest(session.peer, context_.now.instant);
    }
    if (error) {
        return answer(session.connection, {*error});
    }
    context_.tasks.start(sign_in_.hello(hello, session.peer.address), [this, &session](auto found) {
        SignIn::Result result = std::move(found).value_or(SignIn::Result{refusal("unavailable")});
        welcome(session, std::move(result.reply), std::move(result.identity), result.announcement);
    });
}

void Sessions::welcome(Session& session, protocol::Message reply, std::optional<Identity> identity,
                       const Announcement& announcement) {
    auto* welcome = get_if<protocol::Welcome>(&reply);
    if (welcome == nullptr || !identity) {
        return answer(session.connection, {std::move(reply)});
    }
    const Settings& settings = context_.settings;
    const Sanctions sanctions = std::exchange(identity->sanctions, {});
    subscribers_.add(Topic::of(identity->player.id), {session.connection, identity->player.id});
    session.identity = std::move(identity);
    enlist(session);
    welcome->requests_per_second = settings.limits.enforced ? settings.limits.requests_per_second : 0;
    welcome->public_url = settings.public_url;
    welcome->lan_url = session.peer.local ? settings.lan_url : "";
    for (std::size_t index = 0; index < std::min(welcome->rooms.size(), max_known_rooms); ++index) {
        session.known_rooms.insert(RoomCode::parse(welcome->rooms[index]).value());
    }
    answer(session.connection, {std::move(reply)});
    if (!announcement.text.empty()) {
        clients_.reply(session.connection, announcement.notice(), {});
    }
    take_sanctions(session, sanctions);
    if (identities_.recently_changed(session.identity->player.id) != nullptr) {
        identities_.refresh(session.identity->player.id);  // A ban may have passed this connection on its way in.
    }
}

void Sessions::handle(Session& session, const protocol::request::Operate& asked) {
    const auto& key = context_.settings.operator_key;
    session.guesses_key = true;
    std::optional<protocol::Error> error = throttle_.admit_guess(session.peer, session.guess(), context_.now.instant);
    if (!session.identity) {
        error = refusal("hello_required");
    } else if (!error && !(key && is_same_key(context_.secrets.digest(protocol::trimmed(asked.key)), *key))) {
        throttle_.count_wrong_code(session.peer, session.guess(), context_.now.instant);
        error = key ? refusal("wrong_operator_key") : refusal("no_operator_key");
    }
    session.is_operator = session.is_operator || !error;
    answer(session.connection, error ? Answer{*error} : Answer{protocol::Ok{}});
}

void Sessions::take_sanctions(Session& session, const Sanctions& sanctions) {
    const WallTime now = context_.now.wall;
    const Sanctions before = std::exchange(session.identity->sanctions, sanctions);
    const auto tell = [&](std::string text, std::optional<protocol::SanctionInForce> sanction) {
        clients_.reply(
            session.connection,
            protocol::Notice{
                .kind = protocol::NoticeKind::sanction, .text = std::move(text), .sanction = std::move(sanction)},
            {});
    };
    for (const Sanction& sanction : sanctions) {
        if (now < sanction.until && std::ranges::count(before, sanction) == 0) {
            tell(explain(sanction, now).message, summary_of(sanction));
        }
    }
    if (sanctions.empty() && std::ranges::any_of(before, [&](const Sanction& each) { return now < each.until; })) {
        tell("The operator has lifted your sanctions.", std::nullopt);
    }
    if (in_force(sanctions, SanctionKind::ban, now) != nullptr) {
        dismiss(session, Dismissal::banned);
    }
}

std::optional<protocol::Error> Sessions::judge_words(const Session& session, std::string_view field,
                                                     const std::string& text) {
    const WallTime now = context_.now.wall;
    const auto kind = field == "name" ? SanctionKind::rename : SanctionKind::mute;
    if (const Sanction* sanction = session.identity ? in_force(session.identity->sanctions, kind, now) : nullptr) {
        return explain(*sanction, now);
    }
    if (context_.settings.refused_words.matches(text)) {
        protocol::Error error = refusal("refused_word");
        error.field = field;
        return error;
    }
    constexpr std::chrono::hours new_for{1};
    return field != "text" ? std::nullopt
                           : throttle_.admit_line(session.peer, session.identity->player.id, text,
                                                  now < session.identity->created + new_for, context_.now.instant);
}

protocol::Online Sessions::online(const protocol::request::Online& asked) const {
    const std::string search = protocol::folded(asked.search.value_or(""));
    const auto id = parse_player_id(asked.search.value_or(""));
    const PlayerId after = parse_player_id(asked.after.value_or("")).value_or(PlayerId{});
    protocol::Online page;
    std::map<PlayerId, std::span<const Subscribers::Member>> first;
    for (const auto& [address, members] : subscribers_.all()) {
        const Player* player =
            address.kind == Topic::Kind::player ? &sessions_.at(members.front().connection)->identity->player : nullptr;
        if (player != nullptr &&
            (search.empty() || player->id == id || protocol::folded(player->name).find(search) != std::string::npos)) {
            ++page.total;
            if (player->id > after && first.emplace(player->id, members).second &&
                first.size() > protocol::page_size + 1) {
                first.erase(std::prev(first.end()));
            }
        }
    }
    for (const auto& [player, members] : first) {
        const Session& latest = *sessions_.at(members.back().connection);
        auto& row = page.players.emplace_back(
            protocol::OnlinePlayer{view::person(latest.identity->player), latest.peer.address});
        for (const auto& member : members) {
            row.add_address(sessions_.at(member.connection)->peer.address);
        }
        for (const auto& member : members.first(std::min(members.size(), protocol::page_size))) {
            for (const Topic address : sessions_.at(member.connection)->subscriptions) {
                if (address.kind == Topic::Kind::room && row.rooms.size() < protocol::page_size &&
                    std::ranges::count(row.rooms, address.room().str()) == 0) {
                    row.rooms.push_back(address.room().str());
                }
            }
        }
    }
    return page;
}

}  // namespace marienbad::core
