#pragma once

#include <vector>

#include "server/core/inbox/stored_inbox.hpp"

namespace marienbad::core {

/// One player's inbox in memory. It merges what is read from the store with the entries that rooms' owners publish.
/// The two can arrive in either order, so of two entries for a room it keeps the one with the higher version.
class Mailbox {
public:
    /// Takes an entry from a room's owner.
    void take(InboxEntry entry, Instant now);

    /// Call this before the store is read, and then `end_reading` with the result, or with nothing if the read failed.
    void begin_reading();
    /// `read_at` is the time that the stored deadlines count from.
    void end_reading(std::optional<StoredInbox> stored, Instant read_at);

    [[nodiscard]] bool is_reading() const { return reading_; }
    /// Whether every room's owner has reported, so that no deadline is missing.
    [[nodiscard]] bool is_complete() const;
    /// Whether the inbox has changed since the last call.
    [[nodiscard]] bool take_changed() { return std::exchange(changed_, false); }
    [[nodiscard]] protocol::Inbox compose(Instant now) const;

private:
    /// Items with the time that their `in_ms` counts from.
    struct Items {
        std::vector<protocol::InboxItem> list;
        Instant since;
    };
    struct Entry {
        RoomCode room;
        std::int64_t version = 0;
        Items items;
        bool from_owner = false;
        bool confirmed = false;  ///< The store or the owner has mentioned the room since the last read began.
    };

    void merge(InboxEntry entry, Instant since, bool from_owner);
    void replace(Items& old, Items latest);

    std::vector<Entry> entries_;  ///< During a read it keeps empty entries, so that the read cannot bring a room back.
    Items rest_;
    bool reading_ = false;
    bool changed_ = false;
};

}  // namespace marienbad::core
