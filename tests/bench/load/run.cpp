#include "tests/bench/load/run.hpp"

#include <algorithm>
#include <csignal>
#include <deque>

#include <boost/asio/co_spawn.hpp>
#include <fmt/format.h>

#include "server/game/random.hpp"
#include "tests/bench/load/probes.hpp"

namespace marienbad::load {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr int rooms_entered_at_once = 64;
constexpr std::uint32_t first_own_address = 0x7F'10'00'01;  // 127.16.0.1
constexpr Seconds longest_set_up{300};
constexpr Seconds longest_drain{60};

Spread spread_of(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples.empty() ? Spread{} : Spread{samples[samples.size() / 2], samples[samples.size() * 99 / 100]};
}

class Run {
public:
    explicit Run(const Plan& plan) : plan_(plan), rooms_(static_cast<std::size_t>(plan.rooms)) {}

    Report go() {
        spawn(direct());
        io_.run();
        return report_;
    }

private:
    struct Member {
        Line line;
        std::unique_ptr<Dialect> dialect;
        int change_seen = 0;
    };

    struct Room {
        RoomName name;
        std::deque<Member> members;
        Position position;
        std::size_t awaited = 0;  ///< Members who have yet to be shown `position`.
        int actor = 0;
        int rematches = 0;
        std::optional<Clock::time_point> due;  ///< When the move in flight was due to be sent.
        std::vector<Clock::time_point> backlog;
    };

    void spawn(Task<> task) { boost::asio::co_spawn(io_.get_executor(), std::move(task), net::rethrow); }

    Task<> sleep_until(Clock::time_point when) {
        net::Timer timer(io_.get_executor(), when);
        co_await timer.async_wait(net::use_task);
    }

    static Clock::time_point in(Seconds delay) {
        return Clock::now() + std::chrono::duration_cast<Clock::duration>(delay);
    }

    Task<> await_count(const int& count, int wanted, Seconds limit, const char* otherwise) {
        const auto deadline = in(limit);
        while (count != wanted) {
            if (Clock::now() > deadline) {
                throw std::runtime_error(otherwise);
            }
            co_await sleep_until(in(Seconds{0.01}));
        }
    }

    Task<> direct() {
        report_.rss_before_kib = resident_kib(plan_.process);
        const auto started = Clock::now();
        for (int worker = 0; worker < rooms_entered_at_once; ++worker) {
            spawn(fill_rooms());
        }
        co_await await_count(rooms_ready_, plan_.rooms, longest_set_up, "the rooms could not be set up in time");
        report_.set_up_seconds = Seconds{Clock::now() - started}.count();
        co_await sleep_until(in(Seconds{0.5}));  // Let the presence events from setting up arrive.
        if (plan_.stop_when_ready && std::raise(SIGSTOP) != 0) {
            throw std::runtime_error("could not stop itself");
        }
        if (plan_.rate > 0) {
            spawn(pace());
        } else if (!plan_.idle) {
            std::ranges::for_each(rooms_, [this](Room& room) { proceed(room); });
        }
        co_await sleep_until(in(Seconds{plan_.warm_up}));
        const auto cpu_before = cpu_time(plan_.process);
        const auto began = window_opens_ = Clock::now();
        co_await sleep_until(in(Seconds{plan_.seconds}));
        const Seconds cpu = cpu_time(plan_.process) - cpu_before;
        const Seconds took = Clock::now() - began;
        const auto moves = static_cast<double>(report_.moves = moves_);
        report_.rss_kib = resident_kib(plan_.process);
        stopping_ = true;
        co_await await_count(busy_rooms_, 0, longest_drain, "a state never arrived");
        report_.moves_per_second = moves / took.count();
        report_.cpu_us_per_move = cpu.count() * 1e6 / moves;
        report_.cpu_percent = 100 * (cpu / took);
        report_.state_bytes = state_bytes_ / states_;
        report_.opponent_ms = spread_of(opponent_ms_);
        report_.everyone_ms = spread_of(everyone_ms_);
        io_.stop();
    }

    Task<> fill_rooms() {
        while (next_room_ < rooms_.size()) {
            Room& room = rooms_[next_room_];
            room.name.number = plan_.first_room + static_cast<std::uint32_t>(next_room_++);
            for (int index = 0; index < 2 + plan_.spectators; ++index) {
                const Endpoint& server = plan_.servers[static_cast<std::size_t>(index) % plan_.servers.size()];
                Member& member = room.members.emplace_back(Member{Line(io_.get_executor(), server), plan_.speak()});
                if (plan_.own_addresses) {
                    member.line.bind(boost::asio::ip::address_v4(first_own_address + room.name.number));
                }
                if (plan_.tls) {
                    member.line.use_tls(tls_);
                }
                co_await member.dialect->enter(member.line, room.name, index);
                spawn(listen(room, member, index));
                ++report_.connections;
            }
            ++rooms_ready_;
        }
    }

    /// Moves are due on a fixed schedule, and latency counts from the due time, so a stalled server cannot hide delay.
    Task<> pace() {
        const auto start = Clock::now();
        for (std::size_t count = 0; !stopping_; ++count) {
            const auto due =
                start + std::chrono::duration_cast<Clock::duration>(Seconds{static_cast<double>(count) / plan_.rate});
            if (due > Clock::now()) {
                co_await sleep_until(due);
            }
            Room& room = rooms_[count % rooms_.size()];
            room.backlog.push_back(due);
            if (room.awaited == 0) {
                proceed(room);
            }
        }
    }

    void proceed(Room& room) {
        Position& position = room.position;
        const Position before = position;
        std::optional<game::Move> move;
        room.due.reset();
        if (position.board.items() == 0) {
            room.actor = room.rematches++ % 2;
            position = room.actor == 0 ? position : Position{.game = position.game + 1};
        } else if (plan_.rate > 0 ? !room.backlog.empty() : !stopping_) {
            room.due = room.backlog.empty() ? Clock::now() : room.backlog.front();
            room.backlog.erase(room.backlog.begin(), room.backlog.begin() + (room.backlog.empty() ? 0 : 1));
            move = random_.pick(game::legal_moves({}, position.board));
            room.actor = (position.game - 1 + position.ply++) % 2;
            position.board = position.board.after(*move);
        } else {
            return;
        }
        position.change = before.change + 1;
        room.awaited = room.members.size();
        ++busy_rooms_;
        Member& actor = room.members[static_cast<std::size_t>(room.actor)];
        actor.dialect->act(actor.line, room.name, before, move);
    }

    Task<> listen(Room& room, Member& member, int index) {
        for (;;) {
            const std::string_view frame = co_await member.line.receive();
            if (const auto shown = member.dialect->read(member.line, frame, room.position)) {
                if (*shown != room.position || shown->change != ++member.change_seen) {
                    throw std::runtime_error(fmt::format("a member of room {} was shown a wrong state at change {}",
                                                         room.name.id, room.position.change));
                }
                state_bytes_ += static_cast<double>(frame.size());
                ++states_;
                note_arrival(room, index);
            }
        }
    }

    void note_arrival(Room& room, int index) {
        const bool last = --room.awaited == 0;
        if (room.due && *room.due >= window_opens_) {
            const double waited = Seconds{Clock::now() - *room.due}.count() * 1000;
            if (index == 1 - room.actor) {
                opponent_ms_.push_back(waited);
            }
            if (last) {
                everyone_ms_.push_back(waited);
            }
        }
        if (last) {
            moves_ += room.due && Clock::now() >= window_opens_ ? 1 : 0;
            --busy_rooms_;
            proceed(room);
        }
    }

    const Plan& plan_;
    boost::asio::io_context io_{1};
    boost::asio::ssl::context tls_{boost::asio::ssl::context::tls_client};
    std::vector<Room> rooms_;
    game::Random random_{1961};
    std::size_t next_room_ = 0;
    int rooms_ready_ = 0;
    int busy_rooms_ = 0;
    Clock::time_point window_opens_ = Clock::time_point::max();
    bool stopping_ = false;
    std::int64_t moves_ = 0;
    double states_ = 0;
    double state_bytes_ = 0;
    std::vector<double> opponent_ms_;
    std::vector<double> everyone_ms_;
    Report report_;
};

}  // namespace

Report run(const Plan& plan) {
    return Run(plan).go();
}

}  // namespace marienbad::load
