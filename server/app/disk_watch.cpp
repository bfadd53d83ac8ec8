#include "server/app/disk_watch.hpp"

#include <filesystem>

#include <spdlog/spdlog.h>

#include "server/store/postgres.hpp"
#include "server/store/schema.hpp"

namespace marienbad::app {
namespace {

constexpr std::uintmax_t megabyte = 1'000'000;
/// Enough for the write-ahead log, and for every game under way on a large server to finish.
constexpr std::uintmax_t usual_reserve = 200 * megabyte;

}  // namespace

void DiskWatch::check() {
    const bool is_file = !store::is_postgres_url(options_.database);
    const bool has_size_limit = options_.max_database_mb.has_value();
    if ((!is_file && !has_size_limit) || std::exchange(checking_, true)) {
        return;
    }
    const auto found = std::make_shared<Measurement>();
    const auto measure = [=, path = options_.database](store::Database& database) {
        if (is_file) {
            const std::filesystem::space_info disk = std::filesystem::space(path);
            *found = {disk.available, disk.capacity};
        }
        found->database_bytes = has_size_limit ? static_cast<std::uintmax_t>(store::size_in_bytes(database)) : 0;
    };
    worker_.submit(measure, [this, found](const std::exception_ptr& failure) {
        checking_ = false;
        const bool has_failed_before = std::exchange(failing_, failure != nullptr);
        if (!failure) {
            record(*found);
        } else if (!has_failed_before) {
            spdlog::warn("the room left for the database cannot be measured: {}", store::describe(failure));
        }
    });
}

std::string DiskWatch::why_low(const Measurement& found) const {
    const std::uintmax_t reserve = options_.min_free_disk_mb ? *options_.min_free_disk_mb * megabyte
                                                             : std::min(usual_reserve, found.disk_bytes / 10);
    // Recovering takes a tenth more, so that a disk which is just at the limit does not switch back and forth.
    const std::uintmax_t needed = reserve + (storage_.disk_is_low ? reserve / 10 : 0);
    if (found.free_bytes && *found.free_bytes < needed) {
        return fmt::format("the disk has only {} MB free (see --min-free-disk-mb)", *found.free_bytes / megabyte);
    }
    if (options_.max_database_mb && found.database_bytes > *options_.max_database_mb * megabyte) {
        return fmt::format("the database has grown to {} MB (see --max-database-mb)", found.database_bytes / megabyte);
    }
    return "";
}

void DiskWatch::record(const Measurement& found) {
    const std::string why = why_low(found);
    const bool was_low = std::exchange(storage_.disk_is_low, !why.empty());
    storage_.free_disk_bytes = found.free_bytes;
    metrics_.set_disk(found.free_bytes, storage_.disk_is_low);
    if (storage_.disk_is_low && !was_low) {
        spdlog::error("{}, so no new rooms or games start. Games under way can finish", why);
    } else if (was_low && !storage_.disk_is_low) {
        spdlog::info("the disk has room again, so new rooms and games can start");
    }
}

}  // namespace marienbad::app
