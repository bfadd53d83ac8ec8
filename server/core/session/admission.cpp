#include "server/core/session/admission.hpp"

#include "protocol/text.hpp"

namespace marienbad::core {
namespace {

/// Takes the same time wherever the two differ, so that timing reveals nothing about the key.
bool is_same_key(const Digest& one, const Digest& another) {
    unsigned difference = one.hex.size() == another.hex.size() ? 0 : 1;
    for (std::size_t at = 0; at < std::min(one.hex.size(), another.hex.size()); ++at) {
        difference |= static_cast<unsigned char>(one.hex[at] ^ another.hex[at]);
    }
    return difference == 0;
}

/// Finds a scheme, or a name followed by a dot and two letters.
bool looks_like_link(std::string_view text) {
    const auto is_letter = [&](std::size_t at) { return at < text.size() && text[at] >= 'a' && text[at] <= 'z'; };
    for (std::size_t dot = text.find('.', 1); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
        if (text[dot - 1] != ' ' && text[dot - 1] != '.' && is_letter(dot + 1) && is_letter(dot + 2)) {
            return true;
        }
    }
    return text.find("://") != std::string_view::npos;
}

bool is_in_too_many_rooms(const Session& session, const Limits& limits) {
    const auto counts = [](Topic topic) {
        return topic.kind == Topic::Kind::room || topic.kind == Topic::Kind::tournament;
    };
    return limits.enforced &&
           std::cmp_greater_equal(std::ranges::count_if(session.subscriptions, counts), limits.rooms_per_connection);
}

}  // namespace

Admission::Refusal Admission::check(Session& session, const QueuedRequest& queued) {
    const auto* request = get_if<protocol::Request>(&queued.content);
    if (request == nullptr) {
        return get<protocol::Error>(queued.content);
    }
    if (const auto* hello = get_if<protocol::request::Hello>(request)) {
        return check_hello(session, *hello);
    }
    if (!session.identity && !is<protocol::request::Ping>(*request)) {
        return refusal("hello_required");
    }
    if (is_anonymous(session.player()) && !queued.traits.for_anyone) {
        return refusal("identity_required");
    }
    if (queued.traits.privileged && !session.is_operator) {
        return refusal("operator_only");
    }
    if (auto error = check_code(session, queued)) {
        return error;
    }
    if (auto error = queued.traits.public_text ? check_texts(session, *request) : std::nullopt) {
        return error;
    }
    session.in_flight->stores = queued.traits.stores;
    const Origin& origin = session.origin;
    const bool may_be_refused = queued.traits.stores > 0 && !session.is_operator;
    const Refusal error = may_be_refused ? context_.storage.admit(origin.ip_hash, 0, origin.ip_address) : std::nullopt;
    return error ? error : check_rate(session, queued);
}

Admission::Refusal Admission::check_hello(Session& session, const protocol::request::Hello& hello) {
    if (session.identity) {
        return refusal("hello_repeated");
    }
    if (hello.link) {
        session.in_flight->guess = Guess::sign_in_code;
        return context_.limiter.admit_guess(Guess::sign_in_code, session.subject());
    }
    if (hello.token || hello.anonymous) {
        return std::nullopt;
    }
    const Refusal error = check_text(session, "name", protocol::Text::Kind::name, hello.name.value_or(""));
    return error ? error : context_.limiter.admit("guests", session.subject());
}

/// A connection cannot be guessing the code of a room that it is in, or that the server has told it about.
Admission::Refusal Admission::check_code(Session& session, const QueuedRequest& queued) const {
    const bool names_code = queued.traits.names != protocol::Code::none;
    if (names_code && queued.topic && session.subscriptions.contains(*queued.topic)) {
        return std::nullopt;
    }
    if (names_code && !(queued.topic && session.welcome_rooms.contains({queued.topic->id}))) {
        session.in_flight->guess = Guess::room_code;
        if (auto error = context_.limiter.admit_guess(Guess::room_code, session.subject())) {
            return error;
        }
    }
    if (queued.traits.enters && is_in_too_many_rooms(session, context_.settings.limits)) {
        return refusal("in_too_many_rooms");
    }
    return std::nullopt;
}

Admission::Refusal Admission::check_texts(const Session& session, const protocol::Request& request) {
    Refusal error;
    auto check_field = [&]<class... Marks>(std::string_view field, const auto& value, Marks... marks) {
        if constexpr (protocol::has_trait<protocol::Text, Marks...>) {
            if (const std::optional<std::string_view> text(value); text && !error) {
                error = check_text(session, field, get<protocol::Text>(std::tuple{marks...}).kind, *text);
            }
        }
    };
    visit([&](const auto& asked) { asked.fields(asked, check_field); }, request);
    return error;
}

Admission::Refusal Admission::check_text(const Session& session, std::string_view field, protocol::Text::Kind kind,
                                         std::string_view text) {
    const WallTime now = context_.now.wall;
    const auto forbids = kind == protocol::Text::Kind::name ? SanctionKind::rename : SanctionKind::mute;
    if (const Sanction* sanction = session.identity ? in_force(session.identity->sanctions, forbids, now) : nullptr) {
        return explain(*sanction, now);
    }
    if (context_.settings.refused_words.matches(text)) {
        protocol::Error error = refusal("refused_word");
        error.field = field;
        return error;
    }
    return kind == protocol::Text::Kind::chat && context_.settings.limits.enforced ? check_for_spam(session, text)
                                                                                   : std::nullopt;
}

Admission::Refusal Admission::check_for_spam(const Session& session, std::string_view text) {
    std::string plain = protocol::folded(text);
    const bool is_new_guest = context_.now.wall < session.identity->created + std::chrono::hours{1};
    const bool counts_as_link = is_new_guest && looks_like_link(plain);
    std::erase_if(plain, [](unsigned char byte) { return std::ispunct(byte) != 0 || byte == ' '; });
    if (recent_chat_.size() >= Limiter::max_buckets) {
        recent_chat_.clear();
    }
    auto& [hashes, last_sent] = recent_chat_[session.player()];
    last_sent = context_.now.instant;
    Refusal error;
    if (const std::size_t hash = std::hash<std::string>{}(plain); std::ranges::count(hashes, hash) > 0) {
        error = context_.limiter.admit("repeated_chat", session.subject());
    } else {
        std::shift_right(hashes.begin(), hashes.end(), 1);
        hashes.front() = hash;
    }
    for (const Rule rule : std::array<Rule, 2>{"guest_links", "address_links"}) {
        error = error || !counts_as_link ? error : context_.limiter.admit(rule, session.subject());
    }
    return error;
}

Admission::Refusal Admission::check_rate(const Session& session, const QueuedRequest& queued) {
    switch (queued.traits.rate) {
        case protocol::Allowance::chat: {
            const bool is_inside = queued.topic && session.subscriptions.contains(*queued.topic);
            const int weight = Limits::chat_weight(is_inside ? connections_.members(*queued.topic).size() : 0);
            const Refusal error = context_.limiter.admit("chat", session.subject(), weight);
            return error && weight > 1 ? refusal("chat_slowed") : error;
        }
        case protocol::Allowance::identity:
            return context_.limiter.admit("identity_changes", session.subject());
        case protocol::Allowance::report:
            return context_.limiter.admit("reports", session.subject());
        case protocol::Allowance::organising:
            return context_.limiter.admit("tournament_changes", session.subject());
        case protocol::Allowance::ordinary:
            break;
    }
    return std::nullopt;
}

void Admission::note_reply(const Session& session, const InFlight& request, const protocol::Message& reply) {
    if (const auto* error = get_if<protocol::Error>(&reply); error == nullptr) {
        context_.storage.charge(session.origin.ip_hash, request.stores);
    } else if (request.guess && error->is_wrong_code()) {
        context_.limiter.count_wrong(*request.guess, session.subject());
    }
}

protocol::Message Admission::operate(Session& session, const protocol::request::Operate& asked) {
    if (auto error = context_.limiter.admit_guess(Guess::sign_in_code, session.subject())) {
        return *error;
    }
    const auto& key = context_.settings.operator_key;
    if (!key || !is_same_key(context_.secrets.digest(protocol::trimmed(asked.key)), *key)) {
        context_.limiter.count_wrong(Guess::sign_in_code, session.subject());
        return key ? refusal("wrong_operator_key") : refusal("no_operator_key");
    }
    session.is_operator = true;
    return protocol::Ok{};
}

void Admission::sweep() {
    erase_if(recent_chat_,
             [&](const auto& each) { return each.second.last_sent + std::chrono::minutes{2} < context_.now.instant; });
}

}  // namespace marienbad::core
