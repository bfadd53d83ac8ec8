#pragma once

#include <functional>
#include <string_view>

#include "server/cluster/cluster_survey.hpp"
#include "server/cluster/forwarder.hpp"
#include "server/cluster/inbox_relay.hpp"
#include "server/cluster/lease_keeper.hpp"
#include "server/cluster/responder.hpp"

namespace marienbad::cluster {

/// One server of a cluster. It routes between the core's sessions and topic owners, and does no I/O itself.
class Node final : core::Service, core::Listener, core::Survey, core::Peers {
public:
    /// Installs itself as the context's `service`, `listener`, `survey`, `inboxes` and `peers`.
    Node(core::Context& context, core::Hub& hub, Transport& transport, Leases& leases);

    /// Call `advance` at the start of each cycle of the loop, and `flush` at the end.
    void advance();
    void flush() { links_.flush(trouble().empty()); }
    [[nodiscard]] Instant next_deadline() const;

    /// Identifies this node's lease. A commit succeeds only while that lease is held.
    [[nodiscard]] Epoch epoch() const { return keeper_.epoch(); }
    [[nodiscard]] std::string_view trouble() const override;
    [[nodiscard]] std::size_t entry_count() const {
        return responder_.entry_count() + forwarder_.entry_count() + survey_.entry_count() + inbox_relay_.entry_count();
    }

    /// From now on, new calls from other nodes are answered with NotMine.
    void stop_serving() { stopping_ = true; }
    /// Gives every room to the other nodes. No commit may be under way.
    void hand_over(std::function<void()> done);

private:
    void call(core::Call call) override;
    void subscribe(core::Topic to, const core::Subscription& subscription) override {
        forwarder_.subscribe(to, subscription);
    }
    void unsubscribe(core::Topic from, ConnectionId connection) override { forwarder_.unsubscribe(from, connection); }
    void answer(ConnectionId connection, const core::Answer& answer) override;
    void publish(const core::Event& event) override;
    core::Task<protocol::Message> survey(const protocol::Request& question) override {
        if (trouble().empty()) {
            return survey_.survey(question);
        }
        // A node that is cut off can still tell the operator why.
        return core::is<protocol::request::ServerStatus>(question)
                   ? hub_.survey(question)
                   : core::ready<protocol::Message>(refusal("unavailable"));
    }
    [[nodiscard]] std::string_view cached_answer(const protocol::Request& question) const override {
        return trouble().empty() ? survey_.cached_answer(question) : "";
    }
    void identity_changed(PlayerId player) override { links_.send_to_all(dispatch::IdentityChanged{player}); }
    void pass_on(const TournamentOrders& orders) override { links_.send_to_all(dispatch::Orders::from(orders)); }
    void follow_inbox(PlayerId player, bool on) override {
        links_.send_to_all(dispatch::InboxesFollowed{{player}, on});
    }
    [[nodiscard]] bool is_leader() const override { return trouble().empty() && links_.oldest() == links_.self(); }
    bool should_place_elsewhere() override;
    void room_released() override { links_.send(last_placed_on_, dispatch::Released{}); }

    void on_round(LeaseKeeper::Round round);
    void set_members(const std::vector<Epoch>& members);
    void start_over();
    void move_clients_if_isolated();
    void excuse_the_unreachable();
    void receive(std::string_view payload);
    void handle(Epoch from, Dispatch dispatch);
    void repair(Epoch peer);

    core::Hub& hub_;
    const core::Journal& journal_;
    core::Limiter& limiter_;
    Transport& transport_;
    LeaseKeeper keeper_;
    Links links_;
    Responder responder_;
    Forwarder forwarder_;
    ClusterSurvey survey_;
    InboxRelay inbox_relay_;
    std::map<Epoch, Instant> excused_at_;  ///< When the players of each out-of-touch peer were last excused.
    std::optional<Instant> troubled_since_;
    Epoch last_placed_on_{};
    bool stopping_ = false;
};

}  // namespace marienbad::cluster
