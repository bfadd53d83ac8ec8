#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>

#include "protocol/error.hpp"
#include "protocol/requests.hpp"
#include "server/model/bucket.hpp"
#include "server/model/settings.hpp"

namespace marienbad::core {

/// The rate limits, for each connection, player and address. What is beyond one is refused.
class Throttle {
public:
    explicit Throttle(const Limits& limits) : limits_(limits) {}

    /// Counts any frame, well-formed or not.
    [[nodiscard]] std::optional<protocol::Error> admit_frame(Bucket& allowance, Instant now) const;
    /// `audience` is how many connections are in the room that the request names.
    [[nodiscard]] std::optional<protocol::Error> admit(protocol::Allowance rate, const Peer& peer, PlayerId player,
                                                       std::size_t audience, Instant now);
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
    [[nodiscard]] std::size_t entry_count() const { return sources_.size() + people_.size(); }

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

    /// Those of one player, on all of their connections.
    struct Person {
        Bucket chat;
        Bucket account;
        Bucket repeats;
        Bucket links;
        Bucket mistakes;
        std::array<std::size_t, 4> last_lines{};  ///< Their hashes, the latest first.
        Instant last_heard;
    };

    [[nodiscard]] Rate wrong_code_pace(int times = 1) const;

    const Limits& limits_;
    std::unordered_map<std::string, Source> sources_;
    std::unordered_map<PlayerId, Person> people_;
};

}  // namespace marienbad::core
