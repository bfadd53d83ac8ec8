#pragma once

#include "server/cluster/links.hpp"
#include "server/core/hub.hpp"

namespace marienbad::cluster {

/// Carries inbox entries from the nodes that own rooms to the nodes where their players are connected. Each node tells
/// the others whose inboxes it follows, so that a move is sent only where it is wanted.
class InboxRelay final : public core::InboxListener {
public:
    InboxRelay(core::Hub& hub, Links& links) : hub_(hub), own_(hub.sessions().inboxes()), links_(links) {}

    [[nodiscard]] bool is_followed(PlayerId player) const override {
        return own_.is_followed(player) || followers_.contains(player);
    }
    void update(PlayerId player, InboxEntry entry) override;
    void reload(PlayerId player) override;

    /// Tells a node that is new, or has missed messages, all the inboxes that this one follows.
    void send_followed(Epoch to);
    void forget(Epoch node);

    void handle(Epoch from, const dispatch::InboxesFollowed& followed);
    void handle(Epoch /*from*/, const dispatch::InboxEntryChanged& changed) {
        own_.update(changed.player, changed.entry);
    }
    void handle(Epoch /*from*/, const dispatch::InboxStale& stale) { own_.reload(stale.player); }

    [[nodiscard]] std::size_t entry_count() const { return followers_.size(); }

private:
    core::Hub& hub_;
    core::Inboxes& own_;
    Links& links_;
    HashMap<PlayerId, SmallSet<Epoch, 1>> followers_;  ///< The other nodes that follow each player's inbox.
};

}  // namespace marienbad::cluster
