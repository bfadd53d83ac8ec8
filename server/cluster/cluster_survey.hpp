#pragma once

#include <map>
#include <set>

#include "server/cluster/links.hpp"
#include "server/core/hub.hpp"

namespace marienbad::cluster {

/// Answers a survey, such as the list of rooms, by asking every node for its part and merging the parts. Only the
/// list's first page is ever cached, and only while many are asking for it.
class ClusterSurvey {
public:
    ClusterSurvey(core::Hub& hub, Links& links) : hub_(hub), links_(links) {}

    core::Task<protocol::Message> survey(protocol::Request question);
    /// See Survey::cached_answer.
    [[nodiscard]] std::string_view cached_answer(const protocol::Request& question) const;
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

    /// What is known about the first page of the list, for one status, since `second_began`.
    struct FirstPage {
        Instant second_began;
        int surveys = 0;
        std::string encoded;
    };

    core::Task<protocol::Message> ask_all(protocol::Request question);
    void finish(Surveys::iterator entry);

    core::Hub& hub_;
    Links& links_;
    Surveys under_way_;  ///< At most one for each connection, oldest first.
    std::map<std::optional<protocol::Status>, FirstPage> first_pages_;
    std::uint64_t last_number_ = 0;
    core::Tasks tasks_;
};

}  // namespace marienbad::cluster
