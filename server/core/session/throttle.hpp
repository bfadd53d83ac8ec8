#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

#include "protocol/error.hpp"
#include "protocol/requests.hpp"
#include "server/core/settings.hpp"

namespace marienbad::core {

/// A steady rate, and how many may come at once.
struct Pace {
    Instant::duration interval;
    int burst;
};

/// A token bucket kept as one instant: when it will be full again.
class Bucket {
public:
    [[nodiscard]] Instant has_room_at(Pace pace) const { return full_at_ - pace.interval * (pace.burst - 1); }
    [[nodiscard]] bool has_room(Pace pace, Instant now) const { return has_room_at(pace) <= now; }
    bool take(Pace pace, Instant now);
    [[nodiscard]] bool is_full(Instant now) const { return full_at_ <= now; }

private:
    Instant full_at_;
};

/// The rate limits, for each connection and for each address.
class Throttle {
public:
    struct Allowance {
        Bucket requests;
        Bucket chat;
        Bucket account;
    };

    explicit Throttle(const Limits& limits) : limits_(limits) {}

    /// Counts any frame, well-formed or not.
    [[nodiscard]] std::optional<protocol::Error> admit_frame(Allowance& allowance, Instant now) const;
    [[nodiscard]] std::optional<protocol::Error> admit(protocol::Rate rate, Allowance& allowance, const Peer& peer,
                                                       Instant now);
    /// Counts a chat line that repeats one of the player's last few, or that has a link and comes from a new guest.
    [[nodiscard]] std::optional<protocol::Error> admit_line(const Peer& peer, PlayerId player, std::string_view text,
                                                            bool is_new, Instant now);
    [[nodiscard]] std::optional<protocol::Error> admit_guest(const Peer& peer, Instant now);
    /// Counts a costly request that comes over HTTP, where a new connection would start with a new allowance.
    [[nodiscard]] std::optional<protocol::Error> admit_lookup(const Peer& peer, Instant now);

    /// A code that its sender could be making up.
    struct Guess {
        bool is_link = false;  ///< Or else it is a room's.
        std::optional<PlayerId> player{};
    };
    /// Once an address has used up its wrong codes, only those of its players who have made few mistakes of their own
    /// may try more, within a limit ten times as large. So one guesser does not lock their neighbours out.
    [[nodiscard]] std::optional<protocol::Error> admit_guess(const Peer& peer, Guess guess, Instant now) const;
    void count_wrong_code(const Peer& peer, Guess guess, Instant now);

    /// Forgets those who have been quiet for long enough.
    void sweep(Instant now);
    [[nodiscard]] std::size_t footprint() const { return sources_.size() + mistakes_.size() + talkers_.size(); }

private:
    /// The allowances of one network address.
    struct Source {
        Bucket guests;
        Bucket lookups;
        Bucket wrong_links;
        Bucket wrong_codes;
        Bucket all_wrong_codes;
        Bucket reports;
        Bucket chat_links;
    };

    struct Talker {
        std::array<std::size_t, 4> last_lines{};  ///< Their hashes, the latest first.
        Instant last_heard;
        Bucket repeats;
        Bucket links;
    };

    [[nodiscard]] Pace wrong_code_pace(int times = 1) const;

    const Limits& limits_;
    std::unordered_map<std::string, Source> sources_;
    std::unordered_map<PlayerId, Bucket> mistakes_;
    std::unordered_map<PlayerId, Talker> talkers_;
};

}  // namespace marienbad::core
