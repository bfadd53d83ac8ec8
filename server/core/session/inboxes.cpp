#include "server/core/session/inboxes.hpp"

#include <algorithm>

namespace marienbad::core {

Inboxes::Box* Inboxes::find(PlayerId player) const {
    const auto found = boxes_.find(player);
    return found == boxes_.end() ? nullptr : found->second.get();
}

void Inboxes::serve(const Session& session, const protocol::request::Inbox& asked) {
    if (!asked.on) {
        unfollow(session);
        return context_.listener->answer(session.connection, {});
    }
    auto& box = boxes_[session.player()];
    if (!box) {
        box = std::make_unique<Box>();
        if (context_.peers != nullptr) {
            context_.peers->follow_inbox(session.player(), true);
        }
    }
    box->before_read.push_back(session.connection);
    if (!box->mailbox.is_reading()) {
        tasks_.start(read(session.player(), *box));
    }
}

void Inboxes::unfollow(const Session& session) {
    if (Box* box = find(session.player())) {
        auto& followers = box->followers;
        followers.erase(std::remove(followers.begin(), followers.end(), session.connection), followers.end());
        settle(session.player(), *box);
    }
}

void Inboxes::update(PlayerId player, InboxEntry entry) {
    Box* box = find(player);
    if (box == nullptr) {
        return;
    }
    if (!entry.items.empty() && entry.items.front().kind == protocol::InboxKind::challenge) {
        const auto devices = connections_.members(Topic::of(player));
        const PlayerId maker =
            parse_player_id(entry.items.front().from.value_or(protocol::Counterpart{}).id).value_or(PlayerId{});
        if (devices.empty() || connections_.at(devices.front().connection).identity->blocked.contains(maker)) {
            entry.items.clear();
        }
    }
    // A game that has ended waits for the read that brings its result. Anything else may have a deadline, and cannot.
    const bool is_urgent = !entry.items.empty();
    box->mailbox.take(std::move(entry), context_.now.instant);
    if (is_urgent) {
        send_if_changed(*box);
    }
    settle(player, *box);
}

void Inboxes::reload(PlayerId player) {
    if (Box* box = find(player); box != nullptr && !std::exchange(box->stale, true)) {
        queue_.push_back(player);
        start_queued_reads();
    }
}

void Inboxes::reload_all() {
    std::ranges::for_each(followed(), [&](PlayerId player) { reload(player); });
}

std::vector<PlayerId> Inboxes::followed() const {
    std::vector<PlayerId> players;
    for (const auto& [player, box] : boxes_) {
        players.push_back(player);
    }
    return players;
}

void Inboxes::start_queued_reads() {
    constexpr std::size_t reads_at_once = 8;
    while (!queue_.empty() && reads_ < reads_at_once) {
        const PlayerId player = queue_.front();
        queue_.pop_front();
        // A box that is being read is queued again when that read ends.
        if (Box* box = find(player); box != nullptr && box->stale && !box->mailbox.is_reading()) {
            tasks_.start(read(player, *box));
        }
    }
}

/// `box` outlives the task, because a box is not dropped while it is being read.
Task<> Inboxes::read(PlayerId player, Box& box) {
    constexpr std::chrono::seconds retry_interval{1};
    constexpr Millis wait_for_other_nodes{250};
    const Moment began = context_.now;
    const std::vector<ConnectionId> askers = std::exchange(box.before_read, {});
    box.stale = false;
    box.mailbox.begin_reading();
    ask_rooms(player);

    ++reads_;
    auto stored = co_await attempt(context_.reads.read(read_inbox, player, began.wall));
    --reads_;

    if (stored) {
        box.after_read.insert(box.after_read.end(), askers.begin(), askers.end());
    } else {
        retries_.push(context_.now.instant + retry_interval, player);
        for (const ConnectionId each : askers) {
            context_.listener->answer(each, {refusal("unavailable")});
        }
    }
    box.mailbox.end_reading(std::move(stored), began.instant);
    if (!box.after_read.empty() && !box.mailbox.is_complete()) {
        answers_due_.push(context_.now.instant + wait_for_other_nodes, player);
    }
    if (box.stale || !box.before_read.empty()) {
        box.stale = true;
        queue_.insert(box.before_read.empty() ? queue_.end() : queue_.begin(), player);
    }
    settle(player, box);
    start_queued_reads();
}

void Inboxes::send_if_changed(Box& box) {
    if (box.mailbox.take_changed() && !box.followers.empty()) {
        box.mailbox.encode_into(encoded_, context_.now.instant);
        for (const ConnectionId each : box.followers) {
            clients_.reply_encoded(each, encoded_, {});
        }
    }
}

void Inboxes::settle(PlayerId player, Box& box, bool is_overdue) {
    if (!box.mailbox.is_reading()) {
        send_if_changed(box);
    }
    if (!box.after_read.empty() && (is_overdue || box.mailbox.is_complete())) {
        for (const ConnectionId each : std::exchange(box.after_read, {})) {
            if (std::ranges::count(box.followers, each) == 0) {
                box.followers.push_back(each);
            }
            box.mailbox.encode_into(encoded_, context_.now.instant);
            context_.listener->answer(each, {.encoded = encoded_});
        }
    }
    if (box.followers.empty() && box.before_read.empty() && box.after_read.empty() && !box.mailbox.is_reading()) {
        boxes_.erase(player);
        if (context_.peers != nullptr) {
            context_.peers->follow_inbox(player, false);
        }
    }
}

void Inboxes::advance() {
    while (const auto player = retries_.pop(context_.now.instant)) {
        reload(*player);
    }
    while (const auto player = answers_due_.pop(context_.now.instant)) {
        if (Box* box = find(*player)) {
            settle(*player, *box, true);
        }
    }
    shrink_if_sparse(boxes_);
}

}  // namespace marienbad::core
