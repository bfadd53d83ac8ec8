#pragma once

#include "tests/simulation/consistency_checker.hpp"
#include "tests/simulation/tally.hpp"
#include "tests/support/rig.hpp"

namespace marienbad::test {

/// One house table for a virtual month, with people who come, queue, play, idle and drop, and a restart now and then.
class TableMonth {
public:
    TableMonth(std::uint64_t seed, Tally& tally);
    /// Adds to the tally. Throws std::logic_error at the first check that fails.
    void run();

private:
    struct Visitor {
        std::optional<core::ConnectionId> connection;
        std::string token;
        core::PlayerId id{};
        bool never_moves = false;
    };

    void act(Visitor& visitor);
    void arrive(Visitor& visitor);
    void send(const Visitor& visitor, protocol::Request request);
    void check_waiting_list_advances();
    [[nodiscard]] std::size_t entries_when_empty();
    [[nodiscard]] const core::Room& table() const { return *disk_.rooms.begin()->second; }

    game::Random random_;
    Tally& tally_;
    ObservedDisk disk_;
    ConsistencyChecker checker_;
    std::array<Visitor, 12> visitors_;
    protocol::Welcome last_welcome_;
    Rig rig_;
    /// Who is first on the waiting list, and since when.
    std::optional<std::pair<core::PlayerId, core::Instant>> head_;
};

}  // namespace marienbad::test
