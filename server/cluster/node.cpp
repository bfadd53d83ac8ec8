#include "server/cluster/node.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/cluster/forwarder.hpp"
#include "server/cluster/lease_keeper.hpp"
#include "server/cluster/list_gatherer.hpp"
#include "server/core/refusals.hpp"

namespace marienbad::cluster {
namespace {

/// After a loss the latest notices are sent again, so that a device which was signed out does not stay connected.
constexpr std::size_t notices_kept = 1000;
constexpr std::chrono::minutes notice_life{10};

class ClusterNode final : public Node {
public:
    ClusterNode(core::Context& context, core::Hub& hub, const Setup& setup)
        : context_(context),
          hub_(hub),
          bus_(setup.bus_url, setup.post, [this](std::string_view payload) { receive(payload); }),
          keeper_(context, setup.database_url, setup.post,
                  [this](LeaseKeeper::Round round) { on_round(std::move(round)); }),
          links_(bus_, keeper_.cluster_id()),
          owner_(context, hub, links_),
          forwarder_(context, hub, links_, owner_, setup.lookups),
          lists_(context, hub, links_) {}

    void call(core::Call call) override {
        if (!trouble().empty()) {
            hub_.sessions().answer(call.connection, core::refusal::unavailable());
        } else if (const auto* list = std::get_if<protocol::request::List>(&call.request)) {
            lists_.call(call.connection, *list);
        } else {
            forwarder_.call(std::move(call));
        }
    }

    void depart(core::ConnectionId connection, core::RoomCode room) override { forwarder_.depart(connection, room); }
    void withdraw(core::ConnectionId connection) override { forwarder_.withdraw(connection); }

    void announce(const core::PlayerNotice& notice) override {
        const dispatch::Notice sent{static_cast<std::uint64_t>(notice.player.id), notice.player.name,
                                    notice.only_token ? std::optional{notice.only_token->hex} : std::nullopt};
        links_.send_to_all(sent);
        notices_.emplace_back(context_.now.instant, sent);
        if (notices_.size() > notices_kept) {
            notices_.pop_front();
        }
        hub_.games().announce(notice);
    }

    void answer(core::ConnectionId connection, const protocol::Message& reply) override {
        Owner::is_remote(connection) ? owner_.answer(connection, reply) : hub_.sessions().answer(connection, reply);
    }

    void publish(const core::Bulletin& bulletin) override {
        hub_.sessions().publish(bulletin);
        owner_.publish(bulletin);
    }

    void paired(core::ConnectionId connection, core::RoomCode room) override {
        Owner::is_remote(connection) ? owner_.paired(connection, room) : hub_.sessions().paired(connection, room);
    }

    void notice(const core::PlayerNotice& notice) override { hub_.sessions().notice(notice); }

    void advance() override {
        if (keeper_.lost() && !context_.journal.committing()) {
            start_over();
        }
        keeper_.advance();
        hub_.set_outage(!trouble().empty());
        forwarder_.advance();
        lists_.advance();
    }

    void flush() override { links_.flush(context_.now.instant); }

    [[nodiscard]] core::Instant next_deadline() const override {
        return std::min(
            {keeper_.next_deadline(), links_.next_deadline(), forwarder_.next_deadline(), lists_.next_deadline()});
    }

    [[nodiscard]] store::Epoch epoch() const override { return keeper_.epoch(); }

    [[nodiscard]] std::string_view trouble() const override {
        if (!keeper_.in_force()) {
            return "this node holds no lease in PostgreSQL";
        }
        return bus_.connected() ? "" : "NATS cannot be reached";
    }

    void stop_serving() override { stopping_ = true; }

    void hand_over(std::function<void()> done) override {
        keeper_.give_up([this, done = std::move(done)] {
            links_.send_to_all(dispatch::Farewell{});
            flush();
            done();
        });
    }

private:
    void on_round(LeaseKeeper::Round round) {
        if (round.epoch != links_.self()) {
            links_.become(round.epoch);
            spdlog::info("joined the cluster as node {}", static_cast<std::int64_t>(round.epoch));
        }
        set_members(round.members);
        if (!round.adopted.empty()) {
            spdlog::info("adopted {} rooms", round.adopted.size());
        }
        for (core::Room& room : round.adopted) {
            const core::RoomCode code = room.code;
            hub_.rooms().adopt(std::move(room));
            forwarder_.on_adopted(code);
        }
    }

    void set_members(const std::vector<Epoch>& members) {
        for (const Epoch node : links_.set_members(members)) {
            spdlog::info("node {} is gone", static_cast<std::int64_t>(node));
            owner_.on_gone(node);
            forwarder_.on_gone(node);
        }
    }

    void start_over() {
        hub_.set_outage(true);  // First, so that no call waits to start a change in a room that is about to go.
        context_.journal.refuse_gathered();
        hub_.rooms().forget_all();
        set_members({});
        forwarder_.start_over();
        keeper_.start_over();
    }

    void receive(std::string_view payload) {
        Links::Arrival arrival = links_.receive(payload);
        if (!arrival.known) {
            return keeper_.hurry();  // Most likely a new node. What it sent is repaired like any other loss.
        }
        if (arrival.after_gap) {
            owner_.on_gap(arrival.from);
            links_.send(arrival.from, dispatch::RosterWanted{});
            handle(arrival.from, dispatch::RosterWanted{});
        }
        for (Dispatch& dispatch : arrival.dispatches) {
            std::visit([&](auto& each) { handle(arrival.from, std::move(each)); }, dispatch);
        }
    }

    template <class Kind>
    void handle(Epoch from, Kind dispatch) {
        if constexpr (requires { owner_.handle(from, dispatch); }) {
            owner_.handle(from, dispatch);
        } else if constexpr (requires { lists_.handle(from, dispatch); }) {
            lists_.handle(from, dispatch);
        } else {
            forwarder_.handle(from, std::move(dispatch));
        }
    }

    void handle(Epoch from, dispatch::Call call) {
        owner_.handle(from, std::move(call), !stopping_ && trouble().empty());
    }
    void handle(Epoch /*from*/, dispatch::Farewell /*farewell*/) { keeper_.hurry(); }

    void handle(Epoch /*from*/, dispatch::Notice notice) {
        hub_.games().announce({{core::PlayerId{notice.player}, std::move(notice.name)},
                               notice.only_token ? std::optional{core::Digest{*notice.only_token}} : std::nullopt});
    }

    void handle(Epoch from, dispatch::RosterWanted /*wanted*/) {
        forwarder_.send_roster(from);
        for (const auto& [when, notice] : notices_) {
            if (context_.now.instant < when + notice_life) {
                links_.send(from, notice);
            }
        }
    }

    core::Context& context_;
    core::Hub& hub_;
    Bus bus_;
    LeaseKeeper keeper_;
    Links links_;
    Owner owner_;
    Forwarder forwarder_;
    ListGatherer lists_;
    std::deque<std::pair<core::Instant, dispatch::Notice>> notices_;
    bool stopping_ = false;
};

}  // namespace

std::unique_ptr<Node> Node::join(core::Context& context, core::Hub& hub, const Setup& setup) {
    return std::make_unique<ClusterNode>(context, hub, setup);
}

}  // namespace marienbad::cluster
