#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <vector>

#include "server/cluster/links.hpp"
#include "server/store/room_format.hpp"

namespace marienbad::cluster {

/// The nodes' leases and the rooms that they own, as in store/lease.hpp. Calls block, and throw store::Failure.
class LeaseTable {
public:
    virtual ~LeaseTable() = default;
    virtual Epoch take() = 0;
    /// Throws store::LeaseLost if the lease has been taken away.
    virtual void renew(Epoch epoch) = 0;
    virtual void give_up(Epoch epoch) = 0;
    virtual void reap() = 0;
    virtual std::vector<Epoch> members() = 0;
    virtual std::vector<store::StoredRoom> adopt(Epoch epoch, std::size_t most) = 0;
    virtual void set_aside(RoomCode room) = 0;
    virtual std::optional<Epoch> owner_of(RoomCode room) = 0;
};

/// Runs jobs on the LeaseTable in another thread, so that the network thread never waits for the database.
class Leases {
public:
    using Job = std::function<void(LeaseTable&)>;
    /// Receives the exception that the job threw, or null.
    using Done = std::function<void(std::exception_ptr)>;

    virtual ~Leases() = default;
    /// Runs the job on a dedicated database connection, so that nothing delays the renewal of the lease.
    virtual void keep(Job job, Done done) = 0;
    /// Runs the job in the same queue as the node's other reads.
    virtual void read(Job job, Done done) = 0;
};

}  // namespace marienbad::cluster
