#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "server/core/inbox/mailbox.hpp"
#include "server/core/session/connections.hpp"

namespace marienbad::core {

/// Keeps a Mailbox for each player whose inbox a connection on this node follows, and sends it whenever it changes.
/// The store is read when a connection asks and when news is stored. A move needs no read.
class Inboxes final : public InboxListener {
public:
    Inboxes(Context& context, Clients& clients, Connections& connections)
        : context_(context), clients_(clients), connections_(connections) {}

    /// Answers the request, now or later.
    void serve(const Session& session, const protocol::request::Inbox& asked);
    void unfollow(const Session& session);

    [[nodiscard]] bool is_followed(PlayerId player) const override { return boxes_.contains(player); }
    void update(PlayerId player, InboxEntry entry) override;
    void reload(PlayerId player) override;
    /// Call this when updates from another node may have been lost.
    void reload_all();
    [[nodiscard]] std::vector<PlayerId> followed() const;

    void advance();
    [[nodiscard]] Instant next_deadline() const { return std::min(retries_.next_due(), answers_due_.next_due()); }
    [[nodiscard]] std::size_t entry_count() const {
        return boxes_.size() + queue_.size() + retries_.size() + answers_due_.size();
    }

    /// Has this node's rooms publish their entries for a player.
    std::function<void(PlayerId)> ask_rooms = [](PlayerId /*player*/) {};

private:
    struct Box {
        SmallVector<ConnectionId, 1> followers;
        std::vector<ConnectionId> before_read;  ///< Connections whose answer needs a read that has not begun.
        std::vector<ConnectionId> after_read;   ///< Connections whose answer waits for other nodes' deadlines.
        bool stale = false;                     ///< The store must be read again.
        Mailbox mailbox;
    };

    [[nodiscard]] Box* find(PlayerId player) const;
    void start_queued_reads();
    Task<> read(PlayerId player, Box& box);
    /// Sends whatever is due, and drops the box if nobody needs it any more.
    void settle(PlayerId player, Box& box, bool is_overdue = false);
    void send_if_changed(Box& box);

    Context& context_;
    Clients& clients_;
    Connections& connections_;
    HashMap<PlayerId, std::unique_ptr<Box>> boxes_;
    std::deque<PlayerId> queue_;  ///< Stale boxes. Only a few are read at once, so that sign-ins do not wait.
    std::size_t reads_ = 0;
    DelayQueue<PlayerId> retries_;
    DelayQueue<PlayerId> answers_due_;
    std::string encoded_;  ///< Reused for each message, to save allocations.
    Tasks tasks_;
};

}  // namespace marienbad::core
