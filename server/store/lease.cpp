#include "server/store/lease.hpp"

#include <thread>
#include <utility>

#include "server/store/rooms.hpp"
#include "server/store/schema.hpp"

namespace marienbad::store {
namespace {

/// A session that holds the database's lock and has been idle this long is presumed dead. A wrong guess is safe,
/// because its lease is revoked before this server writes anything.
constexpr std::chrono::milliseconds dead_after{8000};
constexpr std::chrono::milliseconds lock_retry{200};
constexpr int most_lock_tries = 60;

/// The FROM and WHERE clauses that find the other sessions holding an advisory lock whose key is among `keys`.
std::string holders_of(const std::string& keys) {
    return " FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND granted"
           " AND datname = current_database() AND pid <> pg_backend_pid() AND objsubid = 1"
           " AND classid::bigint << 32 | objid::bigint IN (" +
           keys + ")";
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

    // The time since any lock holder was last active. A live server pings every second, which makes this value drop.
    static const std::string silence =
        "SELECT coalesce(min(CASE WHEN state = 'active' AND wait_event IS DISTINCT FROM 'ClientRead' THEN 0 ELSE"
        " coalesce(extract(epoch FROM clock_timestamp() - state_change), 0) END) * 1000, 1e9)::bigint" +
        holders_of("$1");
    static const std::string end_holders = "SELECT pg_terminate_backend(pid)" + holders_of("$1");
    std::int64_t silent_ms = -1;
    for (int tries = 0; database.number(sql, Lock::serving) == 0; ++tries) {
        const std::int64_t before = std::exchange(silent_ms, database.number(silence, Lock::serving));
        if (silent_ms >= dead_after.count()) {
            database.run(end_holders, Lock::serving);
        } else if (silent_ms <= before) {
            tries = most_lock_tries;
        }
        if (tries == most_lock_tries) {
            throw Failure(
                "The PostgreSQL database is in use by another server. To run several, give each the same --bus.");
        }
        std::this_thread::sleep_for(lock_retry);
    }
}

Epoch take_lease(Database& database, Tenancy tenancy) {
    std::int64_t epoch = 0;
    database.transaction([&] {
        // Leases are taken one at a time. Otherwise a node could think it is the leader while an older lease commits.
        database.run("SELECT pg_advisory_xact_lock($1)", Lock::migration);
        database.run("DELETE FROM receipts WHERE written < now() - interval '30 days'");
        if (tenancy == Tenancy::alone) {
            database.run("DELETE FROM nodes");
            epoch = database.number("INSERT INTO nodes (expires, format) VALUES ('infinity', $1) RETURNING epoch",
                                    latest_schema_version);
        } else {
            database.run("DELETE FROM nodes WHERE expires = 'infinity'");
            epoch = database.number(
                "INSERT INTO nodes (expires, format) VALUES (clock_timestamp() + make_interval(secs => $1), $2)"
                " RETURNING epoch",
                lease_term.count(), latest_schema_version);
        }
    });
    return Epoch{epoch};
}

void renew_lease(Database& database, Epoch epoch) {
    // An expired lease that has not been reaped may still be renewed, since no other node has touched its rooms.
    if (database.number(
            "UPDATE nodes SET expires = clock_timestamp() + make_interval(secs => $2) WHERE epoch = $1 RETURNING 1",
            epoch, lease_term.count()) == 0) {
        throw_lease_lost();
    }
}

void hold_lease(Database& database, Epoch epoch) {
    // The advisory lock only marks this session, so that `reap_leases` can find it.
    database.run("SELECT pg_advisory_xact_lock_shared($1)",
                 static_cast<std::int64_t>(Lock::leases) + static_cast<std::int64_t>(epoch));
    const auto in_force = first_of(select<bool>(
        database, "SELECT (expires > clock_timestamp())::int FROM nodes WHERE epoch = $1 FOR KEY SHARE", epoch));
    if (!in_force) {
        throw_lease_lost();
    }
    if (!*in_force) {
        throw Failure("this server's lease has run out");
    }
}

void give_up_lease(Database& database, Epoch epoch) {
    database.run("DELETE FROM nodes WHERE epoch = $1", epoch);
}

void reap_leases(Database& database) {
    // A node can vanish between two statements of a commit, where no PostgreSQL timeout applies, and keep its lease's
    // row locked. So its session is terminated, and a locked row is left for the next call instead of waited for.
    static const std::string end_sessions =
        "SELECT pg_terminate_backend(pid)" +
        holders_of("SELECT $1 + epoch FROM nodes WHERE expires < clock_timestamp()") + " AND usename = current_user";
    database.run(end_sessions, Lock::leases);
    database.run(
        "DELETE FROM nodes WHERE epoch IN"
        " (SELECT epoch FROM nodes WHERE expires < clock_timestamp() FOR UPDATE SKIP LOCKED)");
}

std::vector<StoredRoom> adopt_rooms(Database& database, Epoch epoch, std::size_t most) {
    std::vector<StoredRoom> rows;
    if (database.number("SELECT 1 FROM rooms WHERE owner IS NULL AND needs <= $1 LIMIT 1", room_reader_version) == 0) {
        return rows;
    }
    database.transaction([&] {
        hold_lease(database, epoch);
        constexpr std::string_view adopt = R"(UPDATE rooms SET owner = $1 WHERE code IN (
            SELECT code FROM rooms WHERE owner IS NULL AND needs <= $3 LIMIT $2 FOR UPDATE SKIP LOCKED) RETURNING code)";
        for (const RoomCode code : select<RoomCode>(database, adopt, epoch, most, room_reader_version)) {
            rows.push_back(packed_rooms_from(database, code, 1).at(0));
        }
    });
    return rows;
}

std::vector<Epoch> list_leases(Database& database) {
    return select<Epoch>(database, "SELECT epoch FROM nodes ORDER BY epoch");
}

std::optional<Epoch> owner_of(Database& database, RoomCode code) {
    return first_of(select<Epoch>(database, "SELECT coalesce(owner, 0) FROM rooms WHERE code = $1", code));
}

std::int64_t cluster_id(Database& database) {
    return database.number("SELECT value FROM meta WHERE name = 'cluster'");
}

}  // namespace marienbad::store
