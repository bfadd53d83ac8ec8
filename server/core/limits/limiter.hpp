#pragma once

#include <functional>

#include "server/core/limits/bucket.hpp"
#include "server/core/limits/rules.hpp"
#include "server/model/containers.hpp"

namespace marienbad::core {

/// Where a connection comes from.
struct Origin {
    std::string ip_address;  ///< An IPv4 address or an IPv6 /64.
    bool local = false;      ///< On the server's own machine, and not through a proxy.
    std::uint64_t ip_hash = std::hash<std::string>{}(ip_address);
};

/// Who causes something. Each rule picks the member that it counts by.
struct Subject {
    std::string_view ip_address{};  ///< Only for the log.
    std::uint64_t ip_hash = 0;
    ConnectionId connection{};
    PlayerId player{};  ///< Zero before `hello`.
    RoomCode room{};

    [[nodiscard]] static Subject of(const Origin& origin) { return {origin.ip_address, origin.ip_hash}; }
    [[nodiscard]] std::uint64_t key(Per per) const;
};

/// Why a request was not served at once. The names label the metric `overload_total`.
enum class Overload : std::uint8_t {
    player,   ///< It waits, because its player has caused more than their share of work.
    address,  ///< It waits, because its IP address has.
    server,   ///< Very many requests are waiting for the server to have spare time.
    refusal,  ///< It was refused.
};
constexpr auto names_of(Overload /*tag*/) {
    return std::array{"player", "address", "server", "refusal"};
}

enum class Guess : std::uint8_t { room_code, sign_in_code };

/// Keeps a token bucket for each rule and subject. With `--no-rate-limits` it allows everything.
class Limiter {
public:
    /// Each rule keeps at most so many buckets. Beyond that, the subjects who have used least are forgiven.
    static constexpr std::size_t max_buckets = 100'000;

    Limiter(const Limits& limits, const Moment& now);
    Limiter(const Limiter&) = delete;
    Limiter& operator=(const Limiter&) = delete;

    /// Takes tokens if the bucket has at least one, and returns whether it had.
    bool take(Rule rule, const Subject& subject, int tokens = 1);
    /// The same, but reports a subject who is beyond the limit, and returns the rule's refusal.
    [[nodiscard]] std::optional<protocol::Error> admit(Rule rule, const Subject& subject, int tokens = 1);
    /// Takes tokens even if the bucket has too few, which leaves a debt.
    void charge(Rule rule, const Subject& subject, int tokens);
    /// When the bucket next has a token. That may be in the past.
    [[nodiscard]] Instant ready_at(Rule rule, const Subject& subject) const;
    /// Tells `on_overload` that the rule has delayed or refused something.
    void report(Rule rule, const Subject& subject) const;

    /// Refuses a code, right or wrong, from an IP address that has sent too many wrong ones. So that one guesser does
    /// not lock out the neighbours, a player with few mistakes may go on until the address has made ten times as many.
    [[nodiscard]] std::optional<protocol::Error> admit_guess(Guess guess, const Subject& subject) const;
    void count_wrong(Guess guess, const Subject& subject);

    /// In a cluster, each node allows only its part of a shared rule. That part is at least a third, because a load
    /// balancer may send all of a school to one node.
    void share_with_nodes(std::size_t nodes) { node_count_ = static_cast<int>(std::clamp<std::size_t>(nodes, 1, 3)); }

    /// Forgets the buckets that are full again.
    void sweep();
    [[nodiscard]] std::size_t entry_count() const;

    /// Feeds the metrics and the log. `rule` is empty for Overload::server.
    std::function<void(Overload, std::string_view rule, std::string_view ip_address)> on_overload = [](auto...) {};

private:
    struct Buckets {
        Rate rate;
        HashMap<std::uint64_t, Bucket> by_subject;
    };

    [[nodiscard]] bool has_token(Rule rule, const Subject& subject) const {
        return ready_at(rule, subject) <= now_.instant;
    }

    const Moment& now_;
    bool enforced_;
    int node_count_ = 1;
    std::vector<Buckets> rules_;
};

}  // namespace marienbad::core
