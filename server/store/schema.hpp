#pragma once

#include <cstdint>
#include <string>

#include "server/store/database.hpp"

namespace marienbad::store {

/// The stored format. Raise it once in each release that changes rows.hpp. An older server then refuses to start on the
/// database, though one that is already running goes on. Formats 1 and 2 are released, and have dumps in
/// tests/fixtures.
inline constexpr std::int64_t latest_schema_version = 3;
/// "MRBD", in the header of every SQLite file of ours.
inline constexpr std::int64_t sqlite_application_id = 0x4D524244;

/// The keys of Marienbad's PostgreSQL advisory locks. The key for a lease is `leases` plus its epoch.
enum class Lock : std::int64_t {
    migration = sqlite_application_id << 8,
    serving,
    ratings,
    leases = sqlite_application_id << 32,
};

/// Returns 0 for an empty database.
std::int64_t schema_version(Database& database);

void refuse_if_newer(std::int64_t version, const std::string& database_name);

/// Makes a dummy write, to find out whether the database is writable.
void probe(Database& database);

/// The size of the database. For SQLite that leaves out the pages that are free to be used again.
[[nodiscard]] std::int64_t size_in_bytes(Database& database);

/// Adds the tables, columns and indexes that are missing, and upgrades old data, in one transaction. Several servers
/// may do this at once. The connection must not hold the `serving` lock.
void migrate(Database& database);

/// For `migrate`: fills in the data that an earlier format lacks, once the tables have all of today's columns.
void upgrade_data(Database& database, std::int64_t from_version);

}  // namespace marienbad::store
