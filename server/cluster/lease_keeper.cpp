#include "server/cluster/lease_keeper.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/store/lease.hpp"
#include "server/store/worker.hpp"

namespace marienbad::cluster {
namespace {

constexpr Millis round_interval{500};
constexpr std::size_t rooms_adopted_at_once = 1000;

/// Errors are only logged. A failure to adopt rooms does not mean that the lease is lost, so the round goes on.
std::vector<Room> adopt_some(LeaseTable& table, Epoch epoch) {
    const auto attempt = [](const char* what, auto step) {
        try {
            step();
        } catch (const store::Failure& failure) {
            spdlog::error("cannot {}: {}", what, failure.what());
        }
    };
    std::vector<store::StoredRoom> rows;
    attempt("adopt rooms", [&] { rows = table.adopt(epoch, rooms_adopted_at_once); });
    return store::unpack_all(rows, [&](RoomCode room) { attempt("set a room aside", [&] { table.set_aside(room); }); });
}

}  // namespace

void LeaseKeeper::advance() {
    const Instant began = context_.now.instant;
    if (began < next_deadline()) {
        return;
    }
    busy_ = true;
    next_round_ = began + round_interval;
    const bool renews = transport_.connected();
    const auto round = std::make_shared<Round>(Round{.epoch = wants_lease_ ? Epoch{} : epoch_});
    const auto work = [round, renews, reaps = in_force() && began >= reaps_from_](LeaseTable& table) {
        if (!renews) {
            round->members = table.members();
            return;
        }
        round->epoch = round->epoch == Epoch{} ? table.take() : round->epoch;
        table.renew(round->epoch);
        if (reaps) {
            table.reap();
        }
        round->members = table.members();
        round->adopted = adopt_some(table, round->epoch);
    };
    leases_.keep(work, [this, round, began, renews](const std::exception_ptr& failure) {
        finish_round(std::move(*round), began, renews, failure);
    });
}

void LeaseKeeper::finish_round(Round round, Instant began, bool renewed, const std::exception_ptr& failure) {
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
    const Instant now = context_.now.instant;
    answered_at_ = now;
    if (!renewed) {
        lost_ = !wants_lease_ && std::ranges::count(round.members, epoch_) == 0;
        return;
    }
    if (!in_force()) {
        // After an outage of NATS or PostgreSQL all leases may have expired. Give the other nodes time to renew.
        reaps_from_ = now + 4 * round_interval;
    }
    if (std::exchange(failing_, false)) {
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

bool LeaseKeeper::still_listed() const {
    return !lost_ && !wants_lease_ && context_.now.instant < answered_at_ + 4 * round_interval;
}

void LeaseKeeper::hurry() {
    next_round_ = retired_ ? never : std::min(next_round_, context_.now.instant);
}

void LeaseKeeper::start_over() {
    lost_ = false;
    wants_lease_ = true;
    safe_until_ = {};
    hurry();
}

void LeaseKeeper::give_up(std::function<void()> done) {
    retired_ = true;
    next_round_ = never;
    safe_until_ = {};
    // A failure is ignored, because the lease then expires by itself.
    leases_.keep([epoch = epoch_](LeaseTable& table) { table.give_up(epoch); },
                 [done = std::move(done)](const std::exception_ptr& /*failure*/) { done(); });
}

}  // namespace marienbad::cluster
