#include "server/core/inbox/mailbox.hpp"

#include <algorithm>
#include <tuple>

namespace marienbad::core {
namespace {

using protocol::InboxItem;
using protocol::InboxKind;

/// A deadline that is reported twice comes out a little different each time, which is not worth a message.
constexpr Millis least_shift{250};

/// `elapsed` is how much later than `old` the item `latest` was made. It is given back unchanged.
bool is_same_item(const InboxItem& old, InboxItem& latest, Instant::duration elapsed) {
    const auto in_ms = latest.in_ms;
    if (old.in_ms && in_ms &&
        abs(std::max<Instant::duration>(Millis{*old.in_ms} - elapsed, {}) - Millis{*in_ms}) < least_shift) {
        latest.in_ms = old.in_ms;
    }
    const bool is_same = old == latest;
    latest.in_ms = in_ms;
    return is_same;
}

auto urgency_of(const InboxItem& item) {
    const bool can_be_claimed = item.kind == InboxKind::playing && item.in_ms;
    return std::tuple{can_be_claimed ? InboxKind::your_turn : item.kind, can_be_claimed, !item.in_ms, item.in_ms};
}

}  // namespace

void Mailbox::take(InboxEntry entry, Instant now) {
    if (!entry.seated) {
        const auto is_its_chat = [&](const InboxItem& item) {
            return item.kind == InboxKind::chat && item.room == entry.room.str();
        };
        changed_ = std::erase_if(rest_.list, is_its_chat) > 0 || changed_;
    }
    merge(std::move(entry), now, true);
}

void Mailbox::merge(InboxEntry entry, Instant since, bool from_owner) {
    constexpr std::size_t most_entries = 2000;
    auto found = std::ranges::find(entries_, entry.room, &Entry::room);
    if (found == entries_.end()) {
        // Other people's challenges must not crowd out the player's own games.
        const bool is_challenge = !entry.items.empty() && entry.items.front().kind == InboxKind::challenge;
        if (entries_.size() >= (is_challenge ? most_entries / 2 : most_entries)) {
            return;
        }
        found = entries_.insert(entries_.end(), {entry.room});
    }
    found->confirmed = true;
    if (std::pair{entry.version, from_owner} >= std::pair{found->version, found->from_owner}) {
        found->version = entry.version;
        found->from_owner = from_owner;
        replace(found->items, {std::move(entry.items), since});
    }
    if (found->items.list.empty() && !reading_) {
        entries_.erase(found);
    }
}

void Mailbox::replace(Items& old, Items latest) {
    const auto is_same = [&](const InboxItem& one, InboxItem& another) {
        return is_same_item(one, another, latest.since - old.since);
    };
    if (!std::equal(old.list.begin(), old.list.end(), latest.list.begin(), latest.list.end(), is_same)) {
        old = std::move(latest);
        changed_ = true;
    }
}

void Mailbox::begin_reading() {
    reading_ = true;
    for (Entry& entry : entries_) {
        entry.confirmed = false;
    }
}

void Mailbox::end_reading(std::optional<StoredInbox> stored, Instant read_at) {
    if (stored) {
        for (InboxEntry& entry : stored->rooms) {
            merge(std::move(entry), read_at, false);
        }
        replace(rest_, {std::move(stored->rest), read_at});
        changed_ = std::erase_if(entries_, [](const Entry& entry) { return !entry.confirmed; }) > 0 || changed_;
    }
    std::erase_if(entries_, [](const Entry& entry) { return entry.items.list.empty(); });
    reading_ = false;
}

bool Mailbox::is_complete() const {
    return std::ranges::all_of(entries_, &Entry::from_owner);
}

protocol::Inbox Mailbox::compose(Instant now) const {
    protocol::Inbox inbox;
    const auto add = [&](const Items& items) {
        for (const InboxItem& item : items.list) {
            auto& in_ms = (item.kind < InboxKind::chat ? inbox.items : inbox.others).emplace_back(item).in_ms;
            if (in_ms) {
                in_ms = std::max<std::int64_t>(0, *in_ms - std::chrono::floor<Millis>(now - items.since).count());
            }
        }
    };
    for (const Entry& entry : entries_) {
        add(entry.items);
    }
    add(rest_);
    for (auto* list : {&inbox.items, &inbox.others}) {
        if (list->size() > 1) {
            std::ranges::stable_sort(*list, {}, urgency_of);
            list->resize(std::min(list->size(), protocol::page_size));
        }
    }
    return inbox;
}

}  // namespace marienbad::core
