#include "server/core/session/throttle.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "protocol/text.hpp"

namespace marienbad::core {
namespace {

constexpr Rate own_mistakes{std::chrono::minutes{1}, 5};
constexpr int neighbours_share = 10;
constexpr Rate repeated_lines{std::chrono::seconds{20}, 2};
constexpr Rate new_guests_links{std::chrono::minutes{1}, 2};
constexpr Rate links_of_an_address{std::chrono::seconds{20}, 6};

/// A scheme, or a name with a dot and two letters after it.
bool looks_like_link(std::string_view text) {
    const auto is_letter = [&](std::size_t at) { return at < text.size() && text[at] >= 'a' && text[at] <= 'z'; };
    for (std::size_t dot = text.find('.', 1); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
        if (text[dot - 1] != ' ' && text[dot - 1] != '.' && is_letter(dot + 1) && is_letter(dot + 2)) {
            return true;
        }
    }
    return text.find("://") != std::string_view::npos;
}

Rate per(Instant::duration period, int count, int burst) {
    return {period / count, std::max(burst, 1)};
}

std::optional<protocol::Error> unless(bool allowed, protocol::Reason<0> reason) {
    return allowed ? std::nullopt : std::optional{refusal(reason)};
}

}  // namespace

std::optional<protocol::Error> Throttle::admit_frame(Bucket& allowance, Instant now) const {
    const Rate pace = per(std::chrono::seconds{1}, limits_.requests_per_second, limits_.requests_per_second * 4);
    return unless(!limits_.enforced || allowance.take(pace, now), "too_many_requests");
}

std::optional<protocol::Error> Throttle::admit(protocol::Allowance rate, const Peer& peer, PlayerId player,
                                               std::size_t audience, Instant now) {
    using std::chrono::minutes;
    switch (limits_.enforced ? rate : protocol::Allowance::ordinary) {
        case protocol::Allowance::chat: {
            const Rate pace = per(minutes{1}, limits_.chat_per_minute, limits_.chat_per_minute / 6);
            const int weight = Limits::chat_weight(audience);
            return unless(entry_in(people_, player).chat.take(pace, now, weight),
                          weight > 1 ? protocol::Reason<0>{"chat_slowed"} : protocol::Reason<0>{"chatting_too_fast"});
        }
        case protocol::Allowance::identity:
            return unless(entry_in(people_, player).account.take(per(minutes{1}, 10, 10), now),
                          "too_many_identity_changes");
        case protocol::Allowance::report:
            return unless(entry_in(sources_, peer.address).reports.take(per(std::chrono::hours{1}, 20, 10), now),
                          "too_many_reports");
        case protocol::Allowance::ordinary:
            break;
    }
    return std::nullopt;
}

std::optional<protocol::Error> Throttle::admit_line(const Peer& peer, PlayerId player, std::string_view text,
                                                    bool is_new, Instant now) {
    if (!limits_.enforced) {
        return std::nullopt;
    }
    std::string plain = protocol::folded(text);
    const bool has_link = is_new && looks_like_link(plain);
    std::erase_if(plain, [](unsigned char byte) { return std::ispunct(byte) != 0 || byte == ' '; });
    Person& talker = entry_in(people_, player);
    const std::size_t hash = std::hash<std::string>{}(plain);
    talker.last_heard = now;
    if (std::ranges::count(talker.last_lines, hash) > 0) {
        if (!talker.repeats.take(repeated_lines, now)) {
            return unless(false, "chat_repeated");
        }
    } else {
        std::shift_right(talker.last_lines.begin(), talker.last_lines.end(), 1);
        talker.last_lines.front() = hash;
    }
    return unless(!has_link || (talker.links.take(new_guests_links, now) &&
                                entry_in(sources_, peer.address).chat_links.take(links_of_an_address, now)),
                  "too_many_links");
}

std::optional<protocol::Error> Throttle::admit_guest(const Peer& peer, Instant now) {
    const Rate pace = per(std::chrono::hours{1}, limits_.guests_per_hour, limits_.guests_per_hour / 2);
    return unless(!limits_.enforced || entry_in(sources_, peer.address).guests.take(pace, now), "too_many_guests");
}

std::optional<protocol::Error> Throttle::admit_lookup(const Peer& peer, Instant now) {
    const Rate pace = per(std::chrono::seconds{1}, limits_.lookups_per_second, limits_.lookups_per_second * 10);
    return unless(!limits_.enforced || entry_in(sources_, peer.address).lookups.take(pace, now), "too_many_lookups");
}

std::optional<protocol::Error> Throttle::admit_guess(const Peer& peer, Guess guess, Instant now) const {
    const auto found = sources_.find(peer.address);
    if (found == sources_.end()) {
        return std::nullopt;
    }
    const Source& source = found->second;
    const auto own = guess.player ? people_.find(*guess.player) : people_.end();
    const bool careful = guess.player && (own == people_.end() || own->second.mistakes.has_room(own_mistakes, now));
    return unless((guess.is_link ? source.wrong_links : source.wrong_codes).has_room(wrong_code_pace(), now) ||
                      (careful && source.all_wrong_codes.has_room(wrong_code_pace(neighbours_share), now)),
                  "too_many_wrong_codes");
}

void Throttle::count_wrong_code(const Peer& peer, Guess guess, Instant now) {
    if (!limits_.enforced) {
        return;
    }
    Source& source = entry_in(sources_, peer.address);
    (guess.is_link ? source.wrong_links : source.wrong_codes).take(wrong_code_pace(), now);
    if (guess.player) {
        source.all_wrong_codes.take(wrong_code_pace(neighbours_share), now);
        entry_in(people_, *guess.player).mistakes.take(own_mistakes, now);
    }
}

void Throttle::sweep(Instant now) {
    std::erase_if(sources_, [&](const auto& entry) {
        const auto& [guests, lookups, links, codes, all_codes, reports, chat_links] = entry.second;
        return std::ranges::all_of(std::array{guests, lookups, links, codes, all_codes, reports, chat_links},
                                   [&](Bucket bucket) { return bucket.is_full(now); });
    });
    std::erase_if(people_, [&](const auto& entry) {
        const auto& [chat, account, repeats, links, mistakes, last_lines, last_heard] = entry.second;
        return last_heard + std::chrono::minutes{2} < now &&
               std::ranges::all_of(std::array{chat, account, repeats, links, mistakes},
                                   [&](Bucket bucket) { return bucket.is_full(now); });
    });
}

Rate Throttle::wrong_code_pace(int times) const {
    const int count = limits_.wrong_codes_per_minute * times;
    return per(std::chrono::minutes{1}, count, count);
}

}  // namespace marienbad::core
