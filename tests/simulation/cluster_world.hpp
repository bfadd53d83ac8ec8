#pragma once

#include <array>
#include <set>

#include "tests/simulation/machine.hpp"
#include "tests/simulation/population.hpp"

namespace marienbad::test {

/// One seeded run of a three-node cluster. It injects one fault at a time, and often pauses to check the recovery.
class ClusterWorld {
public:
    ClusterWorld(std::uint64_t seed, Tally& tally);
    /// Adds to the tally. Throws std::logic_error at the first check that fails.
    void run();

private:
    std::optional<core::ConnectionId> connect();
    void hang_up(Population::Client& client);
    void on_dismiss(core::ConnectionId connection, core::Dismissal why);
    void keep_acting(Population::Client& client);
    void play(core::Millis duration);
    void inject_fault();
    void kill(Machine& victim);
    void replace(Machine& victim, core::Millis downtime);
    void stop_for_days();
    [[nodiscard]] bool is_calm() const { return environment_.schedule.now().instant >= calm_from_; }
    [[nodiscard]] bool is_on(const Population::Client& client, const Machine& machine) const {
        return client.connection && machine_of_.at(*client.connection) == &machine;
    }
    void check_loss(const core::Room& game, core::PlayerId loser);
    void check_one_owner();
    void check_inboxes();
    void check_repairs();
    [[nodiscard]] std::set<std::string> stale_identities();
    void wind_down();

    Tally& tally_;
    Machine::Environment environment_;
    std::array<Machine, 3> machines_;
    ConsistencyChecker checker_;
    Population population_;
    std::map<core::ConnectionId, Machine*> machine_of_;
    bool acting_ = true;
    bool outage_is_shared_ = false;  ///< Whether the last fault hit every node alike, with no earlier one unrepaired.
    core::Instant calm_from_{};      ///< When the last fault has been repaired.
    std::map<std::string, core::Instant> differing_since_;
    std::deque<std::uint64_t> recent_writes_;  ///< The disk's count of writes at each check of the last seconds.
};

}  // namespace marienbad::test
