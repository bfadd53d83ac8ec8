#include "server/core/hub.hpp"

#include <algorithm>

namespace marienbad::core {

Hub::Hub(Context& context, Clients& clients, GameService* service, GameListener* listener)
    : context_(context),
      sessions_(context, clients, service != nullptr ? *service : own_games()),
      games_(context, listener != nullptr ? *listener : sessions_) {}

GameService& Hub::own_games() {
    return games_;
}

void Hub::end_commit(bool stored) {
    // Before the callbacks run, so that a move which failed is not charged the time until it can be sent again.
    rooms().set_outage(!stored || outage_);
    context_.journal.end_commit(stored, context_.now.instant);
}

void Hub::set_outage(bool outage) {
    outage_ = outage;
    rooms().set_outage(!healthy());
}

void Hub::advance() {
    context_.journal.advance(context_.now.instant);
    rooms().set_outage(!healthy());
    rooms().advance();
    sessions_.advance();
}

Instant Hub::next_deadline() const {
    return std::min({context_.journal.next_deadline(), games_.rooms().next_deadline(), sessions_.next_deadline()});
}

}  // namespace marienbad::core
