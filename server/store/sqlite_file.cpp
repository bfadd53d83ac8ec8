#include "server/store/sqlite_file.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/schema.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {
namespace {

namespace fs = std::filesystem;

/// In a larger file only the table `rooms` is checked, so that start-up time does not grow with the history.
constexpr std::uintmax_t largest_fully_checked = std::uintmax_t{32} * 1024 * 1024;

[[noreturn]] void fail_with_errno(const std::string& what, const fs::path& path) {
    throw Failure(what + " " + path.string() + ": " + std::generic_category().message(errno));
}

/// Validates the file's header directly, because merely opening another program's database in SQLite can change it.
void check_header(int descriptor, const fs::path& path) {
    std::array<char, 100> bytes{};
    const auto size = ::pread(descriptor, bytes.data(), bytes.size(), 0);
    const auto word_at = [&](std::size_t offset) {
        std::int64_t word = 0;
        for (std::size_t index = offset; index < offset + 4; ++index) {
            word = word * 256 + static_cast<unsigned char>(bytes.at(index));
        }
        return word;
    };
    if (size < 0) {
        fail_with_errno("Cannot read", path);
    }
    if (size == 0) {
        return;
    }
    if (std::string_view(bytes.data(), 15) != "SQLite format 3" || word_at(68) != sqlite_application_id) {
        throw Failure(path.string() + " is not a Marienbad database. Name another file with --database.");
    }
    refuse_if_newer(word_at(60), path.string());
}

void check_integrity(Database& database, bool whole) {
    if (select<std::string>(database, whole ? "PRAGMA quick_check(1)" : "PRAGMA quick_check(rooms)").at(0) != "ok") {
        throw Damage("its integrity check fails");
    }
}

}  // namespace

SqliteFile::SqliteFile(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;  // If the folder cannot be made, opening the file says why.
    fs::create_directories(path_.parent_path(), ignored);
    descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor_ < 0) {
        fail_with_errno("Cannot open", path_);
    }
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
        ::close(descriptor_);
        throw Failure(path_.string() +
                      " is in use by another server. Stop that one, or name another file with --database.");
    }
}

SqliteFile::~SqliteFile() {
    ::close(descriptor_);
}

std::unique_ptr<Database> SqliteFile::open_for_writing() const {
    check_header(descriptor_, path_);
    std::unique_ptr<Sqlite> database;
    std::int64_t version = 0;
    try {
        const bool has_log = fs::exists(path_.string() + "-wal");
        database = std::make_unique<Sqlite>(path_, Sqlite::Access::read_write);
        database->checkpoint_on_close(!has_log);
        version = schema_version(*database);
        if (version > 0) {
            check_integrity(*database, fs::file_size(path_) <= largest_fully_checked);
        }
    } catch (const Damage& damage) {
        throw Damage(path_.string() + " is damaged (" + damage.what() +
                     "). Move it aside with its -wal file, keep both, and restore a backup.");
    } catch (const Failure& failure) {
        throw Failure("Cannot open " + path_.string() + ": " + failure.what() + ".");
    }
    refuse_if_newer(version, path_.string());
    try {
        database->run_once("PRAGMA synchronous = FULL");  // Anything less does not sync each commit in WAL mode.
        migrate(*database);  // Before WAL mode, so that a new file has the application id in its own header.
        database->run_once("PRAGMA journal_mode = WAL");
        database->run_once("PRAGMA cache_size = -16000");
        database->run_once("PRAGMA journal_size_limit = 67108864");
        database->run_once("PRAGMA wal_autocheckpoint = 4000");  // Keeps checkpoints under 1% of a busy server's time.
        database->checkpoint_on_close(true);
    } catch (const Failure& failure) {
        throw Failure("Cannot write " + path_.string() + ": " + failure.what() + ".");
    }
    return database;
}

std::unique_ptr<Database> SqliteFile::open_for_reading() const {
    auto database = std::make_unique<Sqlite>(path_, Sqlite::Access::read_only);
    schema_version(*database);  // Opens the write-ahead log now, while file descriptors are available.
    return database;
}

}  // namespace marienbad::store
