#pragma once

#include <functional>
#include <vector>

#include "tests/bench/load/dialect.hpp"

namespace marienbad::load {

struct Plan {
    std::vector<Endpoint> servers;  ///< A room's members are spread over these, round robin.
    std::function<std::unique_ptr<Dialect>()> speak;
    int rooms = 500;
    int spectators = 1;
    double rate = 0;  ///< Moves a second over all rooms, or 0 for as fast as possible.
    bool idle = false;
    bool stop_when_ready = false;
    bool own_addresses = false;
    bool tls = false;
    double warm_up = 1;
    double seconds = 5;
    int process = 0;
    std::uint32_t first_room = 0;
};

/// Milliseconds.
struct Spread {
    double p50 = 0;
    double p99 = 0;

    static void fields(auto& m, auto& field) {
        field("p50", m.p50);
        field("p99", m.p99);
    }
};

struct Report {
    int connections = 0;
    double set_up_seconds = 0;
    std::int64_t moves = 0;
    double moves_per_second = 0;
    double state_bytes = 0;
    Spread opponent_ms;  ///< From when a move was due until the opponent has it.
    Spread everyone_ms;  ///< From when a move was due until the whole room has it.
    double cpu_us_per_move = 0;
    double cpu_percent = 0;
    long rss_before_kib = 0;
    long rss_kib = 0;

    static void fields(auto& m, auto& field) {
        field("connections", m.connections);
        field("set_up_seconds", m.set_up_seconds);
        field("moves", m.moves);
        field("moves_per_second", m.moves_per_second);
        field("state_bytes", m.state_bytes);
        field("opponent_ms", m.opponent_ms);
        field("everyone_ms", m.everyone_ms);
        field("cpu_us_per_move", m.cpu_us_per_move);
        field("cpu_percent", m.cpu_percent);
        field("rss_before_kib", m.rss_before_kib);
        field("rss_kib", m.rss_kib);
    }
};

/// Throws if any member is shown a wrong position, or is not shown one.
[[nodiscard]] Report run(const Plan& plan);

}  // namespace marienbad::load
