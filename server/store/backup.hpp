#pragma once

// Copying, checking, restoring and importing a whole database.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "server/store/database.hpp"

namespace marienbad::store {

/// Copies a database, which a server may be using, to a file that does not exist yet.
void back_up(const std::filesystem::path& source, const std::filesystem::path& target);
/// The same into a folder, under the date and time. Then deletes all but the newest `keep` of the files so named there.
std::filesystem::path back_up_into(const std::filesystem::path& source, const std::filesystem::path& folder,
                                   std::size_t keep);

struct Findings {
    std::size_t rooms = 0;
    std::size_t games = 0;
    std::size_t unreadable = 0;
    std::vector<std::string> first_unreadable;  ///< Which, and why.
};

/// Reads every room and game, of any format.
[[nodiscard]] Findings examine(Database& database);
/// The same after SQLite's own full check, with nothing changed. Throws Failure if the file is not ours, or is damaged
/// or newer.
[[nodiscard]] Findings examine(const std::filesystem::path& file);

/// Puts a checked copy of `backup` in the place of `target`, with the same owner, unless a server is using that.
/// Returns where what it replaced is kept, if there was anything.
std::filesystem::path restore(const std::filesystem::path& backup, const std::filesystem::path& target);

/// Copies everything from a SQLite database into an empty PostgreSQL one, in one transaction. Both have the latest
/// schema. Returns the number of rows.
std::int64_t import_all(Database& from, Database& into);

}  // namespace marienbad::store
