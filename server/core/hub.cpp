#include "server/core/hub.hpp"

#include <algorithm>

#include "server/core/session/survey.hpp"

namespace marienbad::core {

Hub::Hub(Context& context, Clients& clients)
    : context_(context),
      identities_(context,
                  [this](const Credentials& credentials) {
                      sessions_.greeter().update(credentials);
                      sessions_.inboxes().reload(credentials.player.id);  // They may have blocked a challenger.
                      for (Owner* owner : owners_) {
                          owner->update(credentials);
                      }
                  }),
      sessions_(context, clients, identities_, moderation_) {
    context.service = this;
    context.listener = &sessions_;
    context.survey = this;
    context.inboxes = &sessions_.inboxes();
    sessions_.inboxes().ask_rooms = [this](PlayerId player) { rooms().repeat_inbox(player); };
}

Owner& Hub::owner_of(Topic topic) {
    switch (topic.kind) {
        case Topic::Kind::room:
        case Topic::Kind::new_room:
            return room_owner_;
        case Topic::Kind::queue:
            return matchmaker_;
        case Topic::Kind::tournament:
            return tournaments_;
        default:
            return lobby_feed_;
    }
}

void Hub::call(Call call) {
    Owner& owner = owner_of(call.to);
    owner.call(std::move(call));
}

void Hub::excuse(Topic topic, PlayerId player) {
    if (LiveRoom* live = topic.kind == Topic::Kind::room ? rooms().find(topic.room()) : nullptr) {
        room_owner_.rooms.excuse(*live, player);
    }
}

Task<protocol::Message> Hub::survey(const protocol::Request& question) {
    return ready(own_part(question, {rooms(), connections(), context_}));
}

std::string_view Hub::cached_answer(const protocol::Request& question) const {
    const auto* list = get_if<protocol::request::List>(&question);
    return list != nullptr && !list->after ? rooms().directory().listings().first_page(list->status) : "";
}

void Hub::send_everyone_elsewhere() {
    for (const auto& [connection, session] : connections().all()) {
        connections().dismiss(*session, Dismissal::go_elsewhere);
    }
}

void Hub::end_commit(bool stored) {
    // Stop the clocks before the callbacks run, so that a player whose move failed loses no time before retrying.
    room_owner_.changes.set_outage(!stored || outage_);
    context_.journal.end_commit(stored, context_.now.instant);
}

void Hub::discount(Instant::duration frozen) {
    context_.journal.discount(frozen);
    room_owner_.rooms.skip(frozen);
}

void Hub::advance() {
    context_.journal.advance(context_.now.instant);
    room_owner_.changes.set_outage(!healthy());
    std::ranges::for_each(owners_, &Owner::advance);
    house_tables_.advance();
    identities_.advance();
    sessions_.advance();
}

Instant Hub::next_deadline() const {
    Instant next = std::min({context_.journal.next_deadline(), house_tables_.next_deadline(),
                             identities_.next_deadline(), sessions_.next_deadline()});
    for (const Owner* owner : owners_) {
        next = std::min(next, owner->next_deadline());
    }
    return next;
}

std::size_t Hub::entry_count() const {
    std::size_t count = sessions_.entry_count() + identities_.entry_count() + context_.limiter.entry_count() +
                        context_.notifier.entry_count();
    for (const Owner* owner : owners_) {
        count += owner->entry_count();
    }
    return count;
}

void Hub::forget_all() {
    require(!context_.journal.committing(), "nothing is forgotten during a commit");
    set_outage(true);  // First, so that no waiting call starts a change in a room that is about to be dropped.
    context_.journal.refuse_gathered();
    std::ranges::for_each(owners_, &Owner::clear);
}

void Hub::set_outage(bool outage) {
    outage_ = outage;
    room_owner_.changes.set_outage(!healthy());
}

void Hub::repeat_players() {
    identities_.refresh_recent();
    rooms().repeat_unseen();
    sessions_.inboxes().reload_all();
}

}  // namespace marienbad::core
