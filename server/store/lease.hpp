#pragma once

// Who owns which room, in PostgreSQL. A server holds one lease, timed by the database's clock, and its rooms carry
// that lease's epoch. Every commit locks the lease's row, and taking the rooms away deletes that row, so the two
// cannot overlap: once a server has lost its rooms, nothing that it writes is kept.

#include <chrono>
#include <optional>
#include <vector>

#include "server/store/room_format.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {

inline constexpr std::chrono::seconds lease_term{5};

enum class Tenancy : std::uint8_t { alone, shared };

/// Thrown when this server's lease was revoked, so that another server may now own its rooms.
class LeaseLost : public Failure {
public:
    using Failure::Failure;
};

[[nodiscard]] bool is_lease_lost(const std::exception_ptr& failure);

/// Locks out, for as long as this connection lasts, any server that cannot share the database with this one. If the
/// lock is held, waits several seconds to see whether the holder is alive, and terminates its session if it is not.
void lock_database(Database& database, Tenancy tenancy);

/// Takes a new lease. With `Tenancy::alone` it never expires, and its holder loads every room.
[[nodiscard]] Epoch take_lease(Database& database, Tenancy tenancy);
/// Throws LeaseLost if the lease has been taken away.
void renew_lease(Database& database, Epoch epoch);
/// Locks the lease so that it cannot be revoked before the current transaction ends. Throws if it is expired or lost.
void hold_lease(Database& database, Epoch epoch);
void give_up_lease(Database& database, Epoch epoch);

/// Deletes the expired leases, which frees their rooms for other nodes to adopt.
void reap_leases(Database& database);
/// Takes up to `most` of the rooms that have no owner, and that this version understands.
[[nodiscard]] std::vector<StoredRoom> adopt_rooms(Database& database, Epoch epoch, std::size_t most);

/// The leases in force, oldest first.
[[nodiscard]] std::vector<Epoch> list_leases(Database& database);
/// Empty if there is no such room; epoch 0 if it has no owner at the moment.
[[nodiscard]] std::optional<Epoch> owner_of(Database& database, RoomCode code);
/// A random number that identifies this database, so that clusters which share a message bus stay apart.
[[nodiscard]] std::int64_t cluster_id(Database& database);

}  // namespace marienbad::store
