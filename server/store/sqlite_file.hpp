#pragma once

#include <filesystem>
#include <memory>

#include "server/store/sqlite.hpp"

namespace marienbad::store {

/// An exclusive lock on one database file. It must outlive every connection to that file in this process, since closing
/// any descriptor of a file drops SQLite's locks on it.
class SqliteFile {
public:
    /// Creates the file if it is missing. Throws Failure if another server has locked it.
    explicit SqliteFile(std::filesystem::path path);
    ~SqliteFile();
    SqliteFile(const SqliteFile&) = delete;
    SqliteFile& operator=(const SqliteFile&) = delete;

    /// Opens the only connection that writes and checkpoints, and migrates the schema. Throws Failure, leaving the file
    /// unchanged, if it is not a Marienbad database, is damaged or is from a newer version.
    [[nodiscard]] std::unique_ptr<Database> open_for_writing() const;
    [[nodiscard]] std::unique_ptr<Database> open_for_reading() const;

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace marienbad::store
