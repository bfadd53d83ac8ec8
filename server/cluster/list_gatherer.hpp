#pragma once

#include <map>
#include <set>

#include "server/cluster/links.hpp"
#include "server/cluster/local.hpp"

namespace marienbad::cluster {

/// Serves `list` by asking every node for a page of its own rooms and merging them. No node keeps a copy of another's
/// list, so there is none to go stale.
class ListGatherer {
public:
    ListGatherer(const Local& local, Links& links) : local_(local), links_(links) {}

    void call(core::ConnectionId connection, const protocol::request::List& list);
    void handle(Epoch from, const dispatch::ListWanted& wanted);
    void handle(Epoch from, const dispatch::ListGiven& given);

    /// Answers without the nodes that are slow or dead: their rooms could not be joined either.
    void advance();
    [[nodiscard]] core::Instant next_deadline() const {
        return under_way_.empty() ? core::never : under_way_.begin()->second.deadline;
    }
    [[nodiscard]] std::size_t footprint() const { return under_way_.size(); }

private:
    struct Gathering {
        core::ConnectionId connection{};
        protocol::Rooms merged;
        std::set<Epoch> awaited;
        core::Instant deadline;
    };
    using Gatherings = std::map<std::uint64_t, Gathering>;

    void finish(Gatherings::iterator entry);

    const Local& local_;
    Links& links_;
    Gatherings under_way_;  ///< At most one for each connection, oldest first.
    std::uint64_t last_number_ = 0;
};

}  // namespace marienbad::cluster
