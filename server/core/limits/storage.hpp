#pragma once

#include "server/core/limits/limiter.hpp"

namespace marienbad::core {

/// Applies the rule `storage`, which counts the bytes that each IP address adds to the database, and refuses all
/// of them while the disk is nearly full. Requests are charged by their trait `stores`. What only an owner can size is
/// charged by that owner, which knows an address by its SubscriptionOptions::ip_hash.
class Storage {
public:
    using Refusal = std::optional<protocol::Error>;

    // The sizes of rows, with their indexes and rounded up, not counting their texts and moves.
    static constexpr int game_bytes = 500;
    static constexpr int small_row_bytes = 150;

    explicit Storage(Limiter& limiter) : limiter_(limiter) {}

    /// Charges `bytes`, unless the disk is low or the address has used up its allowance. `ip_address` is only for the
    /// log.
    [[nodiscard]] Refusal admit(std::uint64_t ip_hash, int bytes = 0, std::string_view ip_address = {}) {
        return disk_is_low ? refusal("disk_nearly_full") : limiter_.admit("storage", payer(ip_hash, ip_address), bytes);
    }
    /// Charges for something that can no longer be refused. A hash of zero stands for an unknown address.
    void charge(std::uint64_t ip_hash, int bytes) {
        limiter_.charge("storage", payer(ip_hash), ip_hash != 0 ? bytes : 0);
    }

    // Whoever drives the core sets these two.
    bool disk_is_low = false;
    std::optional<std::uintmax_t> free_disk_bytes;  ///< Empty if the disk cannot be seen, as with PostgreSQL.

private:
    [[nodiscard]] static Subject payer(std::uint64_t ip_hash, std::string_view ip_address = {}) {
        return {ip_address, static_cast<std::uint32_t>(ip_hash)};  // Owners know only this much of the hash.
    }

    Limiter& limiter_;
};

}  // namespace marienbad::core
