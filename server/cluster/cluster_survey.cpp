#include "server/cluster/cluster_survey.hpp"

#include <utility>

#include "protocol/codec.hpp"
#include "server/core/session/survey.hpp"

namespace marienbad::cluster {
namespace {

/// After this many requests for the first page of the list within one second, the rest of that second's get a copy.
constexpr int fresh_lists_a_second = 10;

const protocol::request::List* as_first_page(const protocol::Request& question) {
    const auto* list = get_if<protocol::request::List>(&question);
    return list != nullptr && !list->after ? list : nullptr;
}

}  // namespace

std::string_view ClusterSurvey::cached_answer(const protocol::Request& question) const {
    const auto* list = as_first_page(question);
    const auto found = list != nullptr ? first_pages_.find(list->status) : first_pages_.end();
    const bool is_busy = found != first_pages_.end() && found->second.surveys >= fresh_lists_a_second &&
                         hub_.now() < found->second.second_began + std::chrono::seconds{1};
    return is_busy ? std::string_view(found->second.encoded) : "";
}

core::Task<protocol::Message> ClusterSurvey::survey(protocol::Request question) {
    const auto* list = as_first_page(question);
    FirstPage* page = list != nullptr ? &first_pages_[list->status] : nullptr;
    if (page != nullptr) {
        if (const Instant now = hub_.now(); page->second_began + std::chrono::seconds{1} <= now) {
            const bool is_recent = now < page->second_began + std::chrono::seconds{2};
            *page = {now, 0, is_recent ? std::move(page->encoded) : ""};
        }
        ++page->surveys;
    }
    auto asking = ask_all(question);
    protocol::Message answer = co_await asking;
    if (page != nullptr && is<protocol::Rooms>(answer)) {
        page->encoded = protocol::encode(answer);
    }
    co_return answer;
}

core::Task<protocol::Message> ClusterSurvey::ask_all(protocol::Request question) {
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
