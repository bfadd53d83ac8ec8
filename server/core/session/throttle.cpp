#include "server/core/session/throttle.hpp"

#include <algorithm>

#include "server/core/ports/service.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t max_addresses = 100'000;

Rate per(Instant::duration period, int count, int burst) {
    return {period / count, std::max(burst, 1)};
}

std::optional<protocol::Error> unless(bool allowed, const char* message) {
    return allowed ? std::nullopt : std::optional{protocol::Error{protocol::ErrorCode::rate_limited, message}};
}

}  // namespace

bool Bucket::take(Rate rate, Instant now) {
    if (!has_room(rate, now)) {
        return false;
    }
    full_at_ = std::max(full_at_, now) + rate.interval;
    return true;
}

std::optional<protocol::Error> Throttle::admit_frame(Allowance& allowance, Instant now) const {
    const Rate rate = per(std::chrono::seconds{1}, limits_.requests_per_second, limits_.requests_per_second * 4);
    return unless(!limits_.enforced || allowance.requests.take(rate, now), "Too many requests. Wait a moment.");
}

std::optional<protocol::Error> Throttle::admit(const protocol::Request& request, Allowance& allowance, const Peer& peer,
                                               Instant now) {
    namespace asked = protocol::request;
    using std::chrono::minutes;
    if (!limits_.enforced) {
        return std::nullopt;
    }
    if (is<asked::Say>(request)) {
        return unless(allowance.chat.take(per(minutes{1}, limits_.chat_per_minute, limits_.chat_per_minute / 6), now),
                      "You are chatting too fast. Wait a moment.");
    }
    if (is<asked::Rename, asked::Link, asked::SignOutOthers>(request)) {
        return unless(allowance.account.take(per(minutes{1}, 10, 10), now),
                      "Too many changes to your identity. Wait a minute.");
    }
    if (const auto* hello = std::get_if<asked::Hello>(&request); hello != nullptr && !hello->token && !hello->link) {
        const Rate rate = per(minutes{60}, limits_.guests_per_hour, limits_.guests_per_hour / 2);
        return unless(address_of(peer).guests.take(rate, now),
                      "Too many new guests from your address. Use the token that you have, or wait a minute.");
    }
    return std::nullopt;
}

std::optional<protocol::Error> Throttle::admit_lookup(const Peer& peer, Instant now) {
    const Rate rate = per(std::chrono::seconds{1}, limits_.lookups_per_second, limits_.lookups_per_second * 10);
    return unless(!limits_.enforced || address_of(peer).lookups.take(rate, now),
                  "Too many requests from your address. Wait a moment.");
}

std::optional<protocol::Error> Throttle::admit_guess(const Peer& peer, Instant now) const {
    const auto found = addresses_.find(peer.address);
    return unless(found == addresses_.end() || found->second.wrong_codes.has_room(wrong_code_rate(), now),
                  "Too many wrong codes from your address. Wait a minute, and check the code.");
}

void Throttle::count_wrong_code(const Peer& peer, Instant now) {
    if (limits_.enforced) {
        address_of(peer).wrong_codes.take(wrong_code_rate(), now);
    }
}

void Throttle::sweep(Instant now) {
    std::erase_if(addresses_, [&](const auto& entry) {
        const Address& address = entry.second;
        return address.guests.is_full(now) && address.lookups.is_full(now) && address.wrong_codes.is_full(now);
    });
}

Throttle::Address& Throttle::address_of(const Peer& peer) {
    if (addresses_.size() >= max_addresses && !addresses_.contains(peer.address)) {
        addresses_.erase(addresses_.begin());  // Forgiving a stranger is better than refusing every newcomer.
    }
    return addresses_[peer.address];
}

Rate Throttle::wrong_code_rate() const {
    return per(std::chrono::minutes{1}, limits_.wrong_codes_per_minute, limits_.wrong_codes_per_minute);
}

}  // namespace marienbad::core
