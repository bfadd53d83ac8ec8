#pragma once

#include <map>
#include <set>

#include "server/cluster/links.hpp"
#include "server/core/hub.hpp"

namespace marienbad::cluster {

/// Answers a survey, such as the list of rooms, by asking every node for its part and merging the parts. No node caches
/// another's data, so nothing can go stale.
class ClusterSurvey {
public:
    ClusterSurvey(core::Hub& hub, Links& links) : hub_(hub), links_(links) {}

    core::Task<protocol::Message> survey(protocol::Request question);
    void handle(Epoch from, const dispatch::PartWanted& wanted);
    void handle(Epoch from, const dispatch::PartGiven& given);

    /// Finishes the surveys that have timed out. A silent node is left out, since its rooms are unreachable too.
    void advance();
    [[nodiscard]] Instant next_deadline() const {
        return under_way_.empty() ? never : under_way_.begin()->second.deadline;
    }
    [[nodiscard]] std::size_t entry_count() const { return under_way_.size(); }

private:
    struct PendingSurvey {
        protocol::Request question;
        protocol::Message merged;
        std::function<void(protocol::Message)> done;
        std::set<Epoch> awaited;
        Instant deadline;
    };
    using Surveys = std::map<std::uint64_t, PendingSurvey>;

    void finish(Surveys::iterator entry);

    core::Hub& hub_;
    Links& links_;
    Surveys under_way_;  ///< At most one for each connection, oldest first.
    std::uint64_t last_number_ = 0;
    core::Tasks tasks_;
};

}  // namespace marienbad::cluster
