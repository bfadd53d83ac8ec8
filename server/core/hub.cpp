#include "server/core/hub.hpp"

#include <algorithm>

#include "server/core/session/survey.hpp"

namespace marienbad::core {

Hub::Hub(Context& context, Clients& clients)
    : context_(context),
      identities_(context,
                  [this](const Credentials& credentials) {
                      sessions_.update(credentials);
                      owners_.update(credentials);
                  }),
      sessions_(context, clients, identities_),
      owners_(context, identities_) {
    context.service = &owners_;
    context.listener = &sessions_;
    context.survey = this;
}

void Hub::survey(const protocol::Request& question, Done done) {
    done(own_part(question, {rooms().directory(), sessions_}));
}

void Hub::end_commit(bool stored) {
    // Before the callbacks run, so that a move which failed is not charged the time until it can be sent again.
    owners_.set_outage(!stored || outage_);
    context_.journal.end_commit(stored, context_.now.instant);
}

void Hub::discount(Instant::duration frozen) {
    context_.journal.discount(frozen);
    owners_.rooms().skip(frozen);
}

void Hub::advance() {
    context_.journal.advance(context_.now.instant);
    owners_.set_outage(!healthy());
    owners_.advance();
    identities_.advance();
    sessions_.advance();
}

Instant Hub::next_deadline() const {
    return std::min({context_.journal.next_deadline(), owners_.next_deadline(), identities_.next_deadline(),
                     sessions_.next_deadline()});
}

std::size_t Hub::entry_count() const {
    return sessions_.entry_count() + owners_.entry_count() + identities_.entry_count();
}

void Hub::forget_all() {
    require(!context_.journal.committing(), "nothing is forgotten during a commit");
    set_outage(true);  // First, so that no call waits to start a change in a room that is about to go.
    context_.journal.refuse_gathered();
    owners_.clear();
}

void Hub::set_outage(bool outage) {
    outage_ = outage;
    owners_.set_outage(!healthy());
}

void Hub::repeat_players() {
    identities_.refresh_recent();
    rooms().repeat_unseen();
}

std::vector<Topic> Hub::subscribed_topics() const {
    std::vector<Topic> topics;
    for (const auto& [topic, members] : sessions_.subscribers().all()) {
        topics.push_back(topic);
    }
    return topics;
}

std::vector<Subscription> Hub::subscriptions(Topic topic) const {
    const auto members = sessions_.subscribers().members(topic);
    return {members.begin(), members.end()};
}

std::optional<SubscriptionOptions> Hub::options(Topic topic, ConnectionId connection) const {
    const auto* member = sessions_.subscribers().find(topic, connection);
    return member == nullptr ? std::nullopt : std::optional{member->options};
}

}  // namespace marienbad::core
