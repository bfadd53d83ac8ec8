#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "protocol/error.hpp"
#include "protocol/requests.hpp"
#include "server/core/settings.hpp"

namespace marienbad::core {

/// A steady rate, and how many may come at once.
struct Rate {
    Instant::duration interval;
    int burst;
};

/// A token bucket kept as one instant: when it will be full again.
class Bucket {
public:
    [[nodiscard]] Instant has_room_at(Rate rate) const { return full_at_ - rate.interval * (rate.burst - 1); }
    [[nodiscard]] bool has_room(Rate rate, Instant now) const { return has_room_at(rate) <= now; }
    bool take(Rate rate, Instant now);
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
    /// Counts the requests that have a limit of their own.
    [[nodiscard]] std::optional<protocol::Error> admit(const protocol::Request& request, Allowance& allowance,
                                                       const Peer& peer, Instant now);
    /// Counts a costly request that comes over HTTP, where a new connection would start with a new allowance.
    [[nodiscard]] std::optional<protocol::Error> admit_lookup(const Peer& peer, Instant now);
    /// Whether an address may still try codes that it could be guessing.
    [[nodiscard]] std::optional<protocol::Error> admit_guess(const Peer& peer, Instant now) const;
    void count_wrong_code(const Peer& peer, Instant now);

    /// Forgets the addresses that have been quiet for long enough.
    void sweep(Instant now);
    [[nodiscard]] std::size_t footprint() const { return addresses_.size(); }

private:
    struct Address {
        Bucket guests;
        Bucket lookups;
        Bucket wrong_codes;
    };

    Address& address_of(const Peer& peer);
    [[nodiscard]] Rate wrong_code_rate() const;

    const Limits& limits_;
    std::unordered_map<std::string, Address> addresses_;
};

}  // namespace marienbad::core
