#include "server/cluster/cluster_survey.hpp"

#include <utility>

#include "server/core/session/survey.hpp"

namespace marienbad::cluster {

void ClusterSurvey::survey(const protocol::Request& question, core::Survey::Done done) {
    constexpr core::Millis patience{1000};
    local_.survey.survey(question, [this, question, patience, done = std::move(done)](protocol::Message own) {
        const auto peers = links_.peers();
        if (core::is<protocol::Error>(own) || peers.empty()) {
            return done(std::move(own));
        }
        under_way_[++last_number_] = {
            question, std::move(own), done, {peers.begin(), peers.end()}, local_.now.instant + patience};
        links_.send_to_all(dispatch::PartWanted{last_number_, question});
    });
}

void ClusterSurvey::handle(Epoch from, const dispatch::PartWanted& wanted) {
    local_.survey.survey(wanted.question, [this, from, number = wanted.number](protocol::Message own) {
        links_.send(from, dispatch::PartGiven{number, std::move(own)});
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
    while (next_deadline() <= local_.now.instant) {
        finish(under_way_.begin());
    }
}

void ClusterSurvey::finish(Surveys::iterator entry) {
    const auto finished = under_way_.extract(entry);
    finished.mapped().done(std::move(finished.mapped().merged));
}

}  // namespace marienbad::cluster
