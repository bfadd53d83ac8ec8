#include "server/cluster/lease_keeper.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/store/postgres.hpp"

namespace marienbad::cluster {
namespace {

constexpr core::Millis round_interval{500};
constexpr std::size_t rooms_adopted_at_once = 1000;

}  // namespace

LeaseKeeper::LeaseKeeper(const core::Context& context, const std::string& database_url, store::Worker::Post post,
                         std::function<void(Round)> on_round)
    : context_(context), on_round_(std::move(on_round)), worker_(open(database_url), std::move(post)) {}

std::unique_ptr<store::Database> LeaseKeeper::open(const std::string& database_url) {
    auto database = std::make_unique<store::Postgres>(
        database_url, [](store::Database& fresh) { store::lock_database(fresh, store::Tenancy::shared); });
    cluster_id_ = store::cluster_id(*database);
    epoch_ = store::take_lease(*database, store::Tenancy::shared);
    return database;
}

void LeaseKeeper::advance() {
    const core::Instant began = context_.now.instant;
    if (began < next_deadline()) {
        return;
    }
    busy_ = true;
    next_round_ = began + round_interval;
    const auto round = std::make_shared<Round>(Round{.epoch = wants_lease_ ? store::Epoch{} : epoch_});
    const auto work = [round, reaps = !failing_ && began >= reaps_from_](store::Database& database) {
        if (round->epoch == store::Epoch{}) {
            round->epoch = store::take_lease(database, store::Tenancy::shared);
        }
        store::renew_lease(database, round->epoch);
        if (reaps) {
            store::reap_leases(database);
        }
        round->members = store::list_leases(database);
        round->adopted = store::adopt_rooms(database, round->epoch, rooms_adopted_at_once);
    };
    worker_.submit(work, [this, round, began](const std::exception_ptr& failure) {
        finish_round(std::move(*round), began, failure);
    });
}

void LeaseKeeper::finish_round(Round round, core::Instant began, const std::exception_ptr& failure) {
    busy_ = false;
    if (retired_) {
        return;
    }
    if (failure) {
        lost_ = store::is_lease_lost(failure);
        if (!std::exchange(failing_, true) || lost_) {
            spdlog::error("cannot renew this node's lease: {}", store::describe(failure));
        }
        return;
    }
    if (std::exchange(failing_, false)) {
        // If the database was away, every lease has run out through nobody's fault. Let the others renew first.
        reaps_from_ = context_.now.instant + 4 * round_interval;
        spdlog::info("this node holds a lease again");
    }
    if (round.adopted.size() == rooms_adopted_at_once) {
        hurry();
    }
    epoch_ = round.epoch;
    wants_lease_ = false;
    safe_until_ = began + store::lease_term - round_interval;
    on_round_(std::move(round));
}

void LeaseKeeper::hurry() {
    next_round_ = retired_ ? core::never : std::min(next_round_, context_.now.instant);
}

void LeaseKeeper::start_over() {
    lost_ = false;
    wants_lease_ = true;
    hurry();
}

void LeaseKeeper::give_up(std::function<void()> done) {
    retired_ = true;
    next_round_ = core::never;
    safe_until_ = {};
    // If this fails, the lease runs out by itself.
    worker_.submit([epoch = epoch_](store::Database& database) { store::give_up_lease(database, epoch); },
                   [done = std::move(done)](const std::exception_ptr& /*failure*/) { done(); });
}

}  // namespace marienbad::cluster
