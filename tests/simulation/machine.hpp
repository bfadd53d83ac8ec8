#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>

#include "tests/support/observed_disk.hpp"

namespace marienbad::test {

/// A virtual clock, with a queue of the actions that are scheduled on it.
class Schedule {
public:
    [[nodiscard]] const core::Moment& now() const { return now_; }
    void at(core::Instant when, std::function<void()> action) {
        due_.emplace(std::max(when, now_.instant), std::move(action));
    }
    void after(core::Millis delay, std::function<void()> action) { at(now_.instant + delay, std::move(action)); }
    void pass(core::Millis duration);
    /// Moves only the calendar on. No node may be running.
    void skip_days(int days) { now_.wall += std::chrono::days{days}; }

private:
    core::Moment now_ = Rig::dawn;
    std::multimap<core::Instant, std::function<void()>> due_;  ///< Ties run in order of insertion.
};

/// One node running the real code, connected to a fake bus and a fake database. Like the real server, it runs one cycle
/// of the loop after each event.
class Machine final : cluster::Transport, cluster::Leases {
public:
    static constexpr int longest_delay_ms = 1500;  ///< Of a message that the bus delivers late.

    struct Environment {
        Schedule schedule;
        ObservedDisk disk;
        game::Random random;
        core::Settings settings;
        Rig::Receiver receiver;
        std::function<void(core::ConnectionId, core::Dismissal)> on_dismiss;
        std::map<store::Epoch, Machine*> names{};
        int loss_percent = 0;
        int late_percent = 0;
        std::uint64_t failed_commits = 0;
        std::uint64_t boots = 0;
    };

    explicit Machine(Environment& environment) : environment_(environment) {}

    void boot();
    void kill();
    /// Shuts the node down gracefully, as SIGTERM does.
    void retire();
    void freeze();
    void thaw();
    /// Runs `action` on the node after `delay`. A frozen node runs it when it thaws, and a killed node drops it.
    void post(core::Millis delay, std::function<void()> action);

    [[nodiscard]] bool is_running() const { return rig_ && !frozen_; }
    /// Whether the node would pass a load balancer's health check.
    [[nodiscard]] bool is_healthy() const { return is_running() && !retiring_ && rig_->node().trouble().empty(); }
    [[nodiscard]] Rig& rig() { return *rig_; }

    bool reaches_database = true;
    bool reaches_bus = true;
    bool knows_bus_is_lost = false;

private:
    void listen(store::Epoch self, Receiver receiver) override;
    void send(store::Epoch to, std::string_view payload) override;
    [[nodiscard]] bool connected() const override { return reaches_bus || !knows_bus_is_lost; }
    void keep(Job job, Done done) override;
    void read(Job job, Done done) override { keep(std::move(job), std::move(done)); }

    void run_cycle();
    void commit();
    void end_commit();
    [[nodiscard]] core::Millis short_delay() { return core::Millis{environment_.random.between(1, 3)}; }

    Environment& environment_;
    std::unique_ptr<Rig> rig_;
    std::uint64_t boot_number_ = 0;
    store::Epoch name_{};
    Receiver receiver_;
    std::map<const Machine*, core::Instant> last_arrivals_;
    std::deque<std::function<void()>> held_;  ///< The actions that came due while the node was frozen.
    core::Instant wakes_at_ = core::never;
    bool frozen_ = false;
    bool reading_ = false;
    bool retiring_ = false;
    bool handing_over_ = false;
};

}  // namespace marienbad::test
