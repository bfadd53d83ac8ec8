#include "server/store/lease.hpp"

#include "server/store/columns.hpp"
#include "server/store/schema.hpp"
#include "server/store/sql_archive.hpp"

namespace marienbad::store {
namespace {

Value epoch_column(Epoch epoch) {
    return static_cast<std::int64_t>(epoch);
}
Value term_column() {
    return std::int64_t{lease_term.count()};
}

[[noreturn]] void throw_lease_lost() {
    throw LeaseLost("another server has taken over this one's rooms");
}

}  // namespace

bool is_lease_lost(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const LeaseLost&) {
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

void lock_database(Database& database, Tenancy tenancy) {
    const char* sql = tenancy == Tenancy::alone ? "SELECT pg_try_advisory_lock($1)::int"
                                                : "SELECT pg_try_advisory_lock_shared($1)::int";
    if (database.number(sql, {static_cast<std::int64_t>(Lock::serving)}) == 0) {
        throw Failure("The PostgreSQL database is in use by another server. To run several, give each the same --bus.");
    }
}

Epoch take_lease(Database& database, Tenancy tenancy) {
    std::int64_t epoch = 0;
    database.transaction([&] {
        database.run("DELETE FROM receipts WHERE written < now() - interval '30 days'");
        if (tenancy == Tenancy::alone) {
            database.run("DELETE FROM nodes");
            epoch = database.number("INSERT INTO nodes (expires) VALUES ('infinity') RETURNING epoch");
        } else {
            database.run("DELETE FROM nodes WHERE expires = 'infinity'");
            epoch = database.number(
                "INSERT INTO nodes (expires) VALUES (clock_timestamp() + make_interval(secs => $1)) RETURNING epoch",
                {term_column()});
        }
    });
    return Epoch{epoch};
}

void renew_lease(Database& database, Epoch epoch) {
    // One that has run out but has not been reaped may be renewed: nobody else has touched its rooms.
    if (database.number(
            "UPDATE nodes SET expires = clock_timestamp() + make_interval(secs => $2) WHERE epoch = $1 RETURNING 1",
            {epoch_column(epoch), term_column()}) == 0) {
        throw_lease_lost();
    }
}

void hold_lease(Database& database, Epoch epoch) {
    std::optional<bool> in_force;
    database.query("SELECT (expires > clock_timestamp())::int FROM nodes WHERE epoch = $1 FOR KEY SHARE",
                   {epoch_column(epoch)}, [&](const Row& row) { in_force = row.integer(0) != 0; });
    if (!in_force) {
        throw_lease_lost();
    }
    if (!*in_force) {
        throw Failure("this server's lease has run out");
    }
}

void give_up_lease(Database& database, Epoch epoch) {
    database.run("DELETE FROM nodes WHERE epoch = $1", {epoch_column(epoch)});
}

void reap_leases(Database& database) {
    // A lease that a commit still holds is left for the next round, so that this never waits for a frozen node.
    database.run(
        "DELETE FROM nodes WHERE epoch IN"
        " (SELECT epoch FROM nodes WHERE expires < clock_timestamp() FOR UPDATE SKIP LOCKED)");
}

std::vector<core::Room> adopt_rooms(Database& database, Epoch epoch, std::size_t most) {
    std::vector<core::Room> rooms;
    if (database.number("SELECT 1 FROM rooms WHERE owner IS NULL LIMIT 1") == 0) {
        return rooms;
    }
    database.transaction([&] {
        hold_lease(database, epoch);
        std::vector<core::RoomCode> codes;
        database.query(
            "UPDATE rooms SET owner = $1 WHERE code IN"
            " (SELECT code FROM rooms WHERE owner IS NULL LIMIT $2 FOR UPDATE SKIP LOCKED) RETURNING code",
            {epoch_column(epoch), column(most)},
            [&](const Row& row) { codes.push_back({static_cast<std::uint64_t>(row.integer(0))}); });
        SqlArchive archive(database);
        for (const core::RoomCode code : codes) {
            if (auto room = archive.open_room(code)) {
                rooms.push_back(std::move(*room));
            }
        }
    });
    return rooms;
}

std::vector<Epoch> list_leases(Database& database) {
    std::vector<Epoch> epochs;
    database.query("SELECT epoch FROM nodes ORDER BY epoch", {},
                   [&](const Row& row) { epochs.push_back(Epoch{row.integer(0)}); });
    return epochs;
}

std::optional<Epoch> owner_of(Database& database, core::RoomCode code) {
    std::optional<Epoch> owner;
    database.query("SELECT coalesce(owner, 0) FROM rooms WHERE code = $1", {column(code)},
                   [&](const Row& row) { owner = Epoch{row.integer(0)}; });
    return owner;
}

std::int64_t cluster_id(Database& database) {
    return database.number("SELECT value FROM meta WHERE name = 'cluster'");
}

}  // namespace marienbad::store
