#include "server/core/inbox/mailbox.hpp"

#include <algorithm>
#include <tuple>

#include "protocol/json_writer.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {

using protocol::InboxKind;

void Mailbox::take(InboxEntry entry, Instant now) {
    // Unread chat is shown only for rooms in which the player has a seat.
    if (!entry.seated) {
        const auto is_its_chat = [&](const Item& item) {
            return item.kind == InboxKind::chat &&
                   item.json.find(R"("room":")" + entry.room.str()) != std::string::npos;
        };
        if (const auto chat = std::ranges::find_if(rest_, is_its_chat); chat != rest_.end()) {
            rest_.erase(chat);
            changed_ = true;
        }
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
        found = entries_.insert(entries_.end(), Entry{entry.room});
    }
    found->confirmed = true;
    if (std::pair{entry.version, from_owner} >= std::pair{found->version, found->from_owner}) {
        found->version = entry.version;
        found->from_owner = from_owner;
        replace(found->items, entry.items, since);
    }
    if (found->items.empty() && !reading_) {
        entries_.erase(found);
    }
}

void Mailbox::replace(Items& items, std::span<protocol::InboxItem> latest, Instant since) {
    // A deadline that is reported twice comes out a little different each time, which is not worth a message.
    constexpr Millis least_shift{250};
    constexpr std::size_t usual_size = 224;
    changed_ = changed_ || items.size() != latest.size();
    items.resize(latest.size());
    for (std::size_t index = 0; index < latest.size(); ++index) {
        const auto in_ms = std::exchange(latest[index].in_ms, std::nullopt);
        Item item{latest[index].kind, in_ms ? since + Millis{*in_ms} : never};
        item.json.reserve(usual_size);
        protocol::JsonWriter(item.json).write(latest[index]);
        Item& old = items[index];
        if (old.kind != item.kind || abs(std::max(old.due, since) - item.due) >= least_shift || old.json != item.json) {
            old = std::move(item);
            changed_ = true;
        }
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
        replace(rest_, stored->rest, read_at);
        for (Entry& entry : entries_) {
            if (!entry.confirmed) {
                replace(entry.items, {}, read_at);
            }
        }
    }
    const auto is_empty = [](const Entry& entry) { return entry.items.empty(); };
    entries_.erase(std::remove_if(entries_.begin(), entries_.end(), is_empty), entries_.end());
    reading_ = false;
}

bool Mailbox::is_complete() const {
    return std::ranges::all_of(entries_, &Entry::from_owner);
}

void Mailbox::encode_into(std::string& out, Instant now) const {
    SmallVector<const Item*, 32> all;
    const auto add = [&](const Item& item) { all.push_back(&item); };
    for (const Entry& entry : entries_) {
        std::ranges::for_each(entry.items, add);
    }
    std::ranges::for_each(rest_, add);
    if (all.size() > 1) {
        std::ranges::stable_sort(all, {}, [](const Item* item) {
            const bool can_be_claimed = item->kind == InboxKind::playing && item->due != never;
            return std::tuple{can_be_claimed ? InboxKind::your_turn : item->kind, can_be_claimed, item->due};
        });
    }
    const std::span sorted(all.data(), all.size());
    const auto others = std::ranges::find_if(sorted, [](const Item* item) { return item->kind >= InboxKind::chat; });
    out = R"({"type":"inbox","items":)";
    append(out, {sorted.begin(), others}, now);
    if (others != sorted.end()) {
        out += R"(,"others":)";
        append(out, {others, sorted.end()}, now);
    }
    out += '}';
}

void Mailbox::append(std::string& out, std::span<const Item* const> items, Instant now) {
    out += '[';
    for (const Item* item : items.first(std::min(items.size(), protocol::page_size))) {
        out.append(out.back() == '[' ? "" : ",").append(item->json, 0, item->json.size() - 1);
        if (item->due != never) {
            protocol::JsonWriter{out}("in_ms", view::millis_until(item->due, now));
        }
        out += '}';
    }
    out += ']';
}

}  // namespace marienbad::core
