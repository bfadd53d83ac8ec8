#include "server/core/session/throttle.hpp"

#include <algorithm>
#include <array>

namespace marienbad::core {
namespace {

constexpr std::size_t max_entries = 100'000;
constexpr Pace own_mistakes{std::chrono::minutes{1}, 5};
constexpr int neighbours_share = 10;

template <class Key, class Value>
Value& entry_in(std::unordered_map<Key, Value>& entries, const Key& key) {
    if (entries.size() >= max_entries && !entries.contains(key)) {
        entries.erase(entries.begin());  // Forgiving a stranger is better than refusing every newcomer.
    }
    return entries[key];
}

Pace per(Instant::duration period, int count, int burst) {
    return {period / count, std::max(burst, 1)};
}

std::optional<protocol::Error> unless(bool allowed, const char* message) {
    return allowed ? std::nullopt : std::optional{protocol::Error{protocol::ErrorCode::rate_limited, message}};
}

}  // namespace

bool Bucket::take(Pace pace, Instant now) {
    if (!has_room(pace, now)) {
        return false;
    }
    full_at_ = std::max(full_at_, now) + pace.interval;
    return true;
}

std::optional<protocol::Error> Throttle::admit_frame(Allowance& allowance, Instant now) const {
    const Pace pace = per(std::chrono::seconds{1}, limits_.requests_per_second, limits_.requests_per_second * 4);
    return unless(!limits_.enforced || allowance.requests.take(pace, now), "Too many requests. Wait a moment.");
}

std::optional<protocol::Error> Throttle::admit(protocol::Rate rate, Allowance& allowance, Instant now) const {
    using std::chrono::minutes;
    switch (limits_.enforced ? rate : protocol::Rate::ordinary) {
        case protocol::Rate::chat:
            return unless(
                allowance.chat.take(per(minutes{1}, limits_.chat_per_minute, limits_.chat_per_minute / 6), now),
                "You are chatting too fast. Wait a moment.");
        case protocol::Rate::identity:
            return unless(allowance.account.take(per(minutes{1}, 10, 10), now),
                          "Too many changes to your identity. Wait a minute.");
        case protocol::Rate::ordinary:
            break;
    }
    return std::nullopt;
}

std::optional<protocol::Error> Throttle::admit_guest(const Peer& peer, Instant now) {
    const Pace pace = per(std::chrono::hours{1}, limits_.guests_per_hour, limits_.guests_per_hour / 2);
    return unless(!limits_.enforced || entry_in(sources_, peer.address).guests.take(pace, now),
                  "Too many new guests from your address. Use the token that you have, or wait a minute.");
}

std::optional<protocol::Error> Throttle::admit_lookup(const Peer& peer, Instant now) {
    const Pace pace = per(std::chrono::seconds{1}, limits_.lookups_per_second, limits_.lookups_per_second * 10);
    return unless(!limits_.enforced || entry_in(sources_, peer.address).lookups.take(pace, now),
                  "Too many requests from your address. Wait a moment.");
}

std::optional<protocol::Error> Throttle::admit_guess(const Peer& peer, Guess guess, Instant now) const {
    const auto found = sources_.find(peer.address);
    if (found == sources_.end()) {
        return std::nullopt;
    }
    const Source& source = found->second;
    const auto own = guess.player ? mistakes_.find(*guess.player) : mistakes_.end();
    const bool careful = guess.player && (own == mistakes_.end() || own->second.has_room(own_mistakes, now));
    return unless((guess.is_link ? source.wrong_links : source.wrong_codes).has_room(wrong_code_pace(), now) ||
                      (careful && source.all_wrong_codes.has_room(wrong_code_pace(neighbours_share), now)),
                  "Too many wrong codes from your address. Wait a minute, and check the code.");
}

void Throttle::count_wrong_code(const Peer& peer, Guess guess, Instant now) {
    if (!limits_.enforced) {
        return;
    }
    Source& source = entry_in(sources_, peer.address);
    (guess.is_link ? source.wrong_links : source.wrong_codes).take(wrong_code_pace(), now);
    if (guess.player) {
        source.all_wrong_codes.take(wrong_code_pace(neighbours_share), now);
        entry_in(mistakes_, *guess.player).take(own_mistakes, now);
    }
}

void Throttle::sweep(Instant now) {
    std::erase_if(sources_, [&](const auto& entry) {
        const auto& [guests, lookups, links, codes, all_codes] = entry.second;
        return std::ranges::all_of(std::array{guests, lookups, links, codes, all_codes},
                                   [&](Bucket bucket) { return bucket.is_full(now); });
    });
    std::erase_if(mistakes_, [&](const auto& entry) { return entry.second.is_full(now); });
}

Pace Throttle::wrong_code_pace(int times) const {
    const int count = limits_.wrong_codes_per_minute * times;
    return per(std::chrono::minutes{1}, count, count);
}

}  // namespace marienbad::core
