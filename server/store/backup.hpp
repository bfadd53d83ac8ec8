#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace marienbad::store {

/// Copies a database, which a server may be using, to a file that does not exist yet.
void back_up(const std::filesystem::path& source, const std::filesystem::path& target);
/// Backs up to a timestamped file in `folder`, then deletes all but the newest `keep` backups there.
std::filesystem::path back_up_into(const std::filesystem::path& source, const std::filesystem::path& folder,
                                   std::size_t keep);

struct Findings {
    std::size_t rooms = 0;
    std::size_t games = 0;
    std::size_t unreadable = 0;
    std::vector<std::string> first_unreadable;  ///< The code of each of the first few, with the reason.
};

/// Tries to unpack every stored room and game, and reports those that cannot be read.
[[nodiscard]] Findings examine(Database& database);
/// Runs SQLite's full integrity check on `file`, then examines its rooms and games, without changing it. Throws Failure
/// if the file is not a Marienbad database, is damaged, or is from a newer version.
[[nodiscard]] Findings examine(const std::filesystem::path& file);

/// Checks `backup` and replaces `target` with a copy of it, keeping the file's owner. Fails if a server is using
/// `target`. Returns the path at which the old database is kept, or an empty path if there was none.
std::filesystem::path restore(const std::filesystem::path& backup, const std::filesystem::path& target);

/// Copies everything from a SQLite database into an empty PostgreSQL one, in one transaction. Both have the latest
/// schema. Returns the number of rows.
std::int64_t import_all(Database& from, Database& into);

}  // namespace marienbad::store
