#include "server/store/backup.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <regex>

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/games.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite.hpp"
#include "server/store/sqlite_file.hpp"
#include "server/store/tables.hpp"

namespace marienbad::store {
namespace {

namespace fs = std::filesystem;

void sync_to_disk(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool synced = descriptor >= 0 && ::fsync(descriptor) == 0;
    if (descriptor >= 0) {
        ::close(descriptor);
    }
    if (!synced) {
        throw Failure("Cannot sync " + path.string() + ": " + std::generic_category().message(errno));
    }
}

/// Creates an empty file that only its owner can read, for SQLite to fill. SQLite would make it world-readable.
void create_private_file(const fs::path& path) {
    fs::remove(path);  // A killed process with the same process id may have left this file behind.
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        throw Failure(std::generic_category().message(errno));
    }
    ::close(descriptor);
}

/// Removes the partial files of backups that were killed. Process ids are reused, so any file a day old goes too.
void remove_abandoned_copies(const fs::path& folder) {
    const std::regex partial(R"(marienbad-\d{8}-\d{6}-\d{3}\.db\.partial-(\d{1,9})(-journal)?)");
    const auto yesterday = fs::file_time_type::clock::now() - std::chrono::days{1};
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        std::error_code ignored;  // Another backup may finish with the file at any moment.
        if (std::smatch found; std::regex_match(name, found, partial)) {
            const bool writer_has_gone = ::kill(std::stoi(found[1]), 0) != 0 && errno == ESRCH;
            if (writer_has_gone || entry.last_write_time(ignored) < yesterday) {
                fs::remove(entry, ignored);
            }
        }
    }
}

/// A timestamp for file names. It is in UTC, so that the names sort by age.
std::string stamp() {
    const auto now = std::chrono::system_clock::now();
    return fmt::format("{:%Y%m%d-%H%M%S}-{:03}", fmt::gmtime(std::chrono::system_clock::to_time_t(now)),
                       std::chrono::floor<std::chrono::milliseconds>(now.time_since_epoch()).count() % 1000);
}

/// Returns the number of rows.
std::size_t examine_table(Database& database, const std::string& table, Findings& findings) {
    constexpr std::size_t most_named = 20;
    std::size_t count = 0;
    scan(database, table, [&](const StoredRoom& row) {
        ++count;
        try {
            std::ignore = unpack(row);
        } catch (const Damage& damage) {
            if (findings.unreadable++ < most_named) {
                findings.first_unreadable.push_back(row.code.display() + ": " + damage.what());
            }
        }
    });
    return count;
}

}  // namespace

void back_up(const fs::path& source, const fs::path& target) {
    if (!fs::exists(source)) {
        throw Failure("There is no database at " + source.string() + ". Name it with --database.");
    }
    if (fs::exists(target)) {
        throw Failure(target.string() + " exists already, and a backup never overwrites. Choose another name.");
    }
    // The copy is renamed to `target` only once it is complete.
    const fs::path partial = fs::absolute(target).string() + ".partial-" + std::to_string(::getpid());
    try {
        Sqlite database(source, Sqlite::Access::read_only);
        if (database.number("PRAGMA application_id") != sqlite_application_id) {
            throw Failure("it is not a Marienbad database");
        }
        create_private_file(partial);
        database.run("VACUUM INTO $1", partial.native());
        sync_to_disk(partial);
        fs::rename(partial, target);
        sync_to_disk(partial.parent_path());
    } catch (const std::runtime_error& failure) {
        std::error_code ignored;
        fs::remove(partial, ignored);
        throw Failure("Cannot copy " + source.string() + " to " + target.string() + ": " + failure.what());
    }
}

fs::path back_up_into(const fs::path& source, const fs::path& folder, std::size_t keep) {
    fs::create_directories(folder);
    remove_abandoned_copies(folder);
    fs::path target = folder / ("marienbad-" + stamp() + ".db");
    back_up(source, target);
    std::vector<fs::path> copies;
    const std::regex ours(R"(marienbad-\d{8}-\d{6}-\d{3}\.db)");
    std::ranges::copy_if(fs::directory_iterator(folder), std::back_inserter(copies), [&](const fs::path& each) {
        return each != target && std::regex_match(each.filename().string(), ours);
    });
    std::ranges::sort(copies, std::greater{});
    for (std::size_t index = keep - 1; index < copies.size(); ++index) {
        fs::remove(copies[index]);
    }
    return target;
}

Findings examine(Database& database) {
    const std::int64_t version = schema_version(database);
    refuse_if_newer(version, "The database");
    if (version == 0) {
        throw Failure("The database has no tables of Marienbad's.");
    }
    Findings findings;
    findings.rooms = examine_table(database, "rooms", findings);
    findings.games = examine_table(database, "games", findings);
    return findings;
}

Findings examine(const fs::path& file) {
    if (!fs::is_regular_file(file)) {
        throw Failure("There is no database at " + file.string() + ".");
    }
    try {
        Sqlite database(file, Sqlite::Access::read_only);
        if (database.number("PRAGMA application_id") != sqlite_application_id) {
            throw Failure("it is not a Marienbad database");
        }
        if (const auto verdict = select<std::string>(database, "PRAGMA integrity_check(1)").at(0); verdict != "ok") {
            throw Damage(verdict);
        }
        return examine(database);
    } catch (const Damage& damage) {
        throw Damage(file.string() + " is damaged: " + damage.what());
    } catch (const Failure& failure) {
        throw Failure("Cannot check " + file.string() + ": " + failure.what());
    }
}

fs::path restore(const fs::path& backup, const fs::path& target) {
    std::ignore = examine(backup);
    const bool replaces = fs::exists(target);
    if (replaces && fs::equivalent(backup, target)) {
        throw Failure(backup.string() + " is the database itself. Name a backup of it.");
    }
    const SqliteFile held(target);
    const fs::path folder = fs::absolute(target).parent_path();
    const std::string time = stamp();
    const fs::path copy = target.string() + ".restoring-" + time;
    fs::path kept = replaces ? target.string() + ".replaced-" + time : "";
    back_up(backup, copy);
    struct stat owner {};
    if (::stat((replaces ? target : folder).c_str(), &owner) != 0 ||
        (::geteuid() != owner.st_uid && ::chown(copy.c_str(), owner.st_uid, owner.st_gid) != 0 && replaces)) {
        const std::string cause = std::generic_category().message(errno);
        fs::remove(copy);
        throw Failure("Cannot give the copy to the owner of " + target.string() + ": " + cause +
                      ". Run this as them, or as root.");
    }
    if (replaces) {
        fs::create_hard_link(target, kept);
    }
    // The old write-ahead log is moved with the old file, because it must never be applied to the new one.
    for (const char* ending : {"-wal", "-shm", "-journal"}) {
        if (fs::exists(target.string() + ending)) {
            fs::rename(target.string() + ending, target.string() + ".replaced-" + time + ending);
        }
    }
    fs::rename(copy, target);
    sync_to_disk(folder);
    return kept;
}

std::int64_t import_all(Database& from, Database& into) {
    std::int64_t rows = 0;
    into.transaction([&] {
        if (into.number("SELECT 1 WHERE EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM rooms)"
                        " OR EXISTS (SELECT 1 FROM games)") != 0) {
            throw Failure("The PostgreSQL database already holds players or games. Import into an empty one.");
        }
        into.run(
            "DELETE FROM server_keys");  // A server may have been started on it. The imported browsers need theirs.
        boost::mp11::mp_for_each<row::All>([&]<class Row>(const Row& /*tag*/) {
            const auto copy = [&](const Row& row) {
                insert(into, row);
                ++rows;
            };
            // The new database assigns its own serial numbers, so rows are copied in order.
            select_each<Row>(from, copy,
                             "SELECT t.* FROM " + std::string(Row::table.name) +
                                 (Row::table.key == "serial" ? " t ORDER BY serial" : " t"));
        });
    });
    return rows;
}

}  // namespace marienbad::store
