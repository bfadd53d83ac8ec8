#pragma once

#include <span>
#include <string>
#include <vector>

#include "server/core/inbox/stored_inbox.hpp"

namespace marienbad::core {

/// One player's inbox in memory. It merges what is read from the store with the entries that rooms' owners publish.
/// The two can arrive in either order, so of two entries for a room it keeps the one with the higher version.
///
/// Every move sends two whole inboxes. So items are kept encoded, and a move encodes only the one that it has changed.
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
    /// Replaces the contents of `out` with the `inbox` message.
    void encode_into(std::string& out, Instant now) const;

private:
    struct Item {
        protocol::InboxKind kind{};
        Instant due = never;
        std::string json;  ///< Without `in_ms`.
    };
    using Items = SmallVector<Item, 1>;
    struct Entry {
        RoomCode room;
        std::int64_t version = 0;
        bool from_owner = false;
        bool confirmed = false;  ///< The store or the owner has mentioned the room since the last read began.
        Items items{};
    };

    void merge(InboxEntry entry, Instant since, bool from_owner);
    /// The `in_ms` of each of `latest` counts from `since`.
    void replace(Items& items, std::span<protocol::InboxItem> latest, Instant since);
    static void append(std::string& out, std::span<const Item* const> items, Instant now);

    bool reading_ = false;
    bool changed_ = false;
    /// During a read this keeps empty entries, so that the read cannot bring a room back.
    SmallVector<Entry, 1> entries_;
    Items rest_;  ///< News and tournaments, which come only from the store.
};

}  // namespace marienbad::core
