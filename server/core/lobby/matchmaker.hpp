#pragma once

#include <deque>
#include <map>
#include <vector>

#include "server/core/lobby/pairing.hpp"
#include "server/core/room/availability.hpp"
#include "server/core/room/opener.hpp"

namespace marienbad::core {

/// Owns the queue, which pairs players who want an opponent. A player has one entry, however many connections wait.
///
/// A pairing is not final until its room is stored: if either player has stopped waiting by then, the room is
/// discarded. Each connection then keeps its invitation until it unsubscribes, so a lost one can be sent again.
class Matchmaker final : public Owner {
public:
    Matchmaker(Context& context, const OpenRooms& rooms, Opener& opener, Availability& availability)
        : context_(context), rooms_(rooms), opener_(opener), availability_(availability) {}

    void call(Call call) override;
    void subscribe(Topic to, const Subscription& subscription) override;
    void unsubscribe(Topic from, ConnectionId connection) override;
    void repeat(Topic topic) override;
    void update(const Credentials& credentials) override;
    void clear() override;
    void advance() override;
    [[nodiscard]] Instant next_deadline() const override { return members_.empty() ? never : next_search_; }
    [[nodiscard]] std::size_t entry_count() const override { return members_.size() + entries_.size(); }

private:
    struct Member {
        Subscription subscription;
        bool looking_up = false;
        bool queued = false;
        std::optional<RoomCode> invitation{};
    };

    struct QueueEntry {
        Seeker seeker;
        std::vector<ConnectionId> connections;
        std::optional<std::uint64_t> pending_pairing{};
        bool busy = false;  ///< The player is in a timed game, and is not paired until it is over.
    };

    void handle(const protocol::request::Queue& asked, const Call& call);
    void handle(const protocol::request::Unqueue& asked, const Call& call);
    Task<> admit(Subscription subscription);
    Task<> restore(Subscription subscription);
    void enqueue(Member& member, Seeker seeker);
    void search();
    Task<> recheck_busy();
    Task<> pair(PerSeat<PlayerId> players);
    void invite(const Member& member) const;

    Context& context_;
    const OpenRooms& rooms_;
    Opener& opener_;
    Availability& availability_;
    Tasks rechecking_;
    std::map<ConnectionId, Member> members_;
    std::map<PlayerId, QueueEntry> entries_;
    std::deque<std::pair<PlayerId, Instant>> recent_players_;  ///< The last three players who queued, newest first.
    std::uint64_t last_pairing_ = 0;
    Instant next_search_;
};

}  // namespace marienbad::core
