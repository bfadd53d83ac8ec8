#include "server/cluster/cluster_survey.hpp"

#include <utility>

#include "server/core/session/survey.hpp"

namespace marienbad::cluster {

core::Task<protocol::Message> ClusterSurvey::survey(protocol::Request question) {
    constexpr Millis patience{1000};
    protocol::Message own = co_await hub_.survey(question);
    const auto peers = links_.peers();
    if (is<protocol::Error>(own) || peers.empty()) {
        co_return own;
    }
    auto merged = core::Task<protocol::Message>::from_callback([&](auto done) {
        under_way_[++last_number_] = {
            question, std::move(own), done, {peers.begin(), peers.end()}, hub_.now() + patience};
    });
    links_.send_to_all(dispatch::PartWanted{last_number_, question});
    co_return co_await merged;
}

void ClusterSurvey::handle(Epoch from, const dispatch::PartWanted& wanted) {
    tasks_.start(hub_.survey(wanted.question), [this, from, number = wanted.number](auto own) {
        links_.send(from, dispatch::PartGiven{number, std::move(own).value()});
    });
}

void ClusterSurvey::handle(Epoch from, const dispatch::PartGiven& given) {
    const auto entry = under_way_.find(given.number);
    if (entry == under_way_.end() || entry->second.awaited.erase(from) == 0) {
        return;
    }
    core::merge_part(entry->second.question, entry->second.merged, given.part);
    if (entry->second.awaited.empty()) {
        finish(entry);
    }
}

void ClusterSurvey::advance() {
    while (next_deadline() <= hub_.now()) {
        finish(under_way_.begin());
    }
}

void ClusterSurvey::finish(Surveys::iterator entry) {
    const auto finished = under_way_.extract(entry);
    finished.mapped().done(std::move(finished.mapped().merged));
}

}  // namespace marienbad::cluster
