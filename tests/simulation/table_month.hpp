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
        std::optional<core::Instant> awake_since;  ///< Empty while disconnected or asleep.
    };

    void act(Visitor& visitor);
    void arrive(Visitor& visitor);
    void send(const Visitor& visitor, protocol::Request request);
    void check_waiting_list_advances();
    void check_served_in_order(const core::Room& before, const core::Room& after);
    /// The first player on the list who has been awake for long enough to be offered the seat.
    [[nodiscard]] std::optional<core::PlayerId> first_awake(const core::Room& room);
    [[nodiscard]] std::size_t entries_when_empty();
    [[nodiscard]] const core::Room& table() const { return *disk_.rooms.begin()->second; }

    game::Random random_;
    Tally& tally_;
    ObservedDisk disk_;
    ConsistencyChecker checker_;
    std::array<Visitor, 12> visitors_;
    protocol::Welcome last_welcome_;
    Rig rig_;
    /// Who is the first awake on the waiting list, and since when.
    std::optional<std::pair<core::PlayerId, core::Instant>> head_;
};

}  // namespace marienbad::test
