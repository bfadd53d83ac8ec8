#include "server/app/backend.hpp"

#include <spdlog/spdlog.h>

#include "server/net/background.hpp"
#include "server/store/backup.hpp"
#include "server/store/lease.hpp"
#include "server/store/postgres.hpp"
#include "server/store/push.hpp"
#include "server/store/rooms.hpp"
#include "server/store/schema.hpp"

namespace marienbad::app {
namespace {

std::unique_ptr<store::Database> open_postgres(const std::string& url, store::Tenancy tenancy) {
    store::migrate(*std::make_unique<store::Postgres>(url));
    auto database = std::make_unique<store::Postgres>(
        url, [tenancy](store::Database& fresh) { store::lock_database(fresh, tenancy); });
    database->run("SELECT");  // Connects now, so that a failure is reported at start-up.
    return database;
}

}  // namespace

Backend::Backend(const Options& options, store::Worker::Post post)
    : post_(std::move(post)), alone_(options.bus.empty()) {
    if (store::is_postgres_url(options.database)) {
        unstarted_writer_ = open_postgres(options.database, alone_ ? store::Tenancy::alone : store::Tenancy::shared);
    } else {
        unstarted_writer_ = file_.emplace(options.database).open_for_writing();
        spdlog::info("games are kept in {}", options.database);
    }
    for (auto* thread : {&reads_, &lookups_}) {
        *thread = std::make_unique<ReadThread>(
            file_ ? file_->open_for_reading() : std::make_unique<store::Postgres>(options.database), post_);
    }
    lookups_->worker().submit([](store::Database& /*database*/) { net::lower_thread_priority(); },
                              [](const std::exception_ptr& /*failure*/) {});
}

std::string Backend::server_key(const std::string& name, const std::string& fresh) {
    return store::server_key(*unstarted_writer_, name, fresh);
}

void Backend::start(const std::function<void(core::Room)>& adopt) {
    store::Database& database = *unstarted_writer_;
    if (alone_) {
        own_lease_ = file_ ? std::nullopt : std::optional{store::take_lease(database, store::Tenancy::alone)};
        store::load_open_rooms(database, adopt);
    }
    writes_ = std::make_unique<store::Worker>(std::move(unstarted_writer_), post_);
}

void Backend::commit(core::Records records, std::optional<store::Epoch> epoch, store::Worker::Done done) {
    writes_->submit([records = std::move(records), lease = epoch ? epoch : own_lease_](
                        store::Database& database) { store::commit(database, records, lease); },
                    std::move(done));
}

void ReadThread::submit(std::string_view purpose, std::function<void(store::Database&)> job,
                        std::function<void()> done) {
    const auto outcome = std::make_shared<Outcome>(Outcome{purpose});
    auto run = [outcome, job = std::move(job)](store::Database& database) {
        const auto began = std::chrono::steady_clock::now();
        outcome->has_run = true;
        try {
            job(database);
        } catch (const std::exception&) {
            outcome->failure = std::current_exception();
        }
        outcome->took = std::chrono::steady_clock::now() - began;
    };
    worker_.submit(std::move(run), [this, outcome, done = std::move(done)](const std::exception_ptr& overdue) {
        outcome->failure = overdue ? overdue : outcome->failure;
        on_outcome(*outcome);
        done();
    });
}

std::int64_t import_database(const std::string& sqlite_path, const std::string& postgres_url) {
    if (!std::filesystem::exists(sqlite_path)) {
        throw store::Failure("There is no database at " + sqlite_path + ".");
    }
    const store::SqliteFile file(sqlite_path);
    return store::import_all(*file.open_for_writing(), *open_postgres(postgres_url, store::Tenancy::alone));
}

}  // namespace marienbad::app
