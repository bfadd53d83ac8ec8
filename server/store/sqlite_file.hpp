#pragma once

// A SQLite database as a file: who may have it, and whether it is ours.

#include <filesystem>
#include <memory>

#include "server/store/sqlite.hpp"

namespace marienbad::store {

/// The right to write one database file. It must outlive every connection to that file in this process, since
/// closing any descriptor of a file drops SQLite's locks on it.
class SqliteFile {
public:
    /// Creates the file if need be. Throws Failure, naming it, if another server has it.
    explicit SqliteFile(std::filesystem::path path);
    ~SqliteFile();
    SqliteFile(const SqliteFile&) = delete;
    SqliteFile& operator=(const SqliteFile&) = delete;

    /// The one connection that writes and checkpoints, with the schema brought up to date. A file that is not ours,
    /// is damaged or is from a newer version is refused by name and left as it is.
    [[nodiscard]] std::unique_ptr<Database> open_for_writing() const;
    [[nodiscard]] std::unique_ptr<Database> open_for_reading() const;

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace marienbad::store
