#pragma once

#include <map>
#include <memory>

#include "server/core/room/room_owner.hpp"
#include "server/core/tournament/runner.hpp"

namespace marienbad::core {

/// Owns the topics of all tournaments. In a cluster only the leader does. It keeps a runner for each tournament that is
/// unfinished or in use.
class Tournaments final : public Owner {
public:
    Tournaments(Context& context, RoomOwner& owner, const Identities& identities)
        : pauses_(context.now), world_{context, owner.rooms, owner.opener, owner.availability, identities, pauses_} {}

    void call(Call call) override;
    void subscribe(Topic to, const Subscription& subscription) override { runner_of({to.id}).subscribe(subscription); }
    void unsubscribe(Topic from, ConnectionId connection) override;
    void repeat(Topic topic) override { runner_of({topic.id}).repeat(); }
    void update(const Credentials& credentials) override;
    void clear() override;

    void advance() override;
    [[nodiscard]] Instant next_deadline() const override { return std::min(next_tick_, pauses_.next_deadline()); }
    [[nodiscard]] std::size_t entry_count() const override { return runners_.size(); }

private:
    TournamentRunner& runner_of(RoomCode code);
    Task<> open(Call call);
    Task<> poll_store();

    ShortPauses pauses_;
    TournamentRunner::World world_;
    std::map<RoomCode, TournamentRunner> runners_;
    bool loaded_unfinished_ = false;  ///< The list of unfinished tournaments has been read from the store.
    Tasks polling_;
    Instant next_tick_;
};

}  // namespace marienbad::core
