#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "server/core/hub.hpp"

namespace marienbad::test {

/// What survives a crash.
class Disk {
public:
    virtual ~Disk() = default;
    virtual void write(const core::Records& records) = 0;
    virtual core::StoreReader& reader() = 0;
    virtual std::vector<core::Room> open_rooms() = 0;
};

/// The real core on virtual time, with the network and the store's threads replaced by explicit steps.
class Rig final : core::Clients, core::ReadQueue, core::Secrets {
public:
    using Receiver = std::function<void(core::ConnectionId, const protocol::Message&, const protocol::RequestId&)>;

    Rig(Disk& disk, std::uint64_t seed, core::Settings settings, Receiver receiver);

    core::ConnectionId connect(const std::string& address = "192.0.2.1");
    void send(core::ConnectionId from, protocol::Inbound inbound) {
        hub_->sessions().receive(from, std::move(inbound));
    }
    void disconnect(core::ConnectionId connection) { hub_->sessions().disconnect(connection); }

    /// Each of these takes one step if there is one to take, and says whether there was.
    bool finish_read(bool succeeds = true);
    bool begin_commit();
    /// The commit under way reaches the disk. The core does not know yet.
    bool sync();
    /// The core learns how the commit went: it has failed unless it was synced.
    bool end_commit();

    /// Takes every step until nothing is left to do at this instant.
    void settle();
    /// Lets time pass, keeping each deadline on the way.
    void pass(core::Millis duration);
    /// Lets time pass with no timer firing.
    void jump(core::Millis duration);
    /// Loses everything but the disk, and starts again.
    void crash(core::Millis downtime);

    [[nodiscard]] core::Hub& hub() { return *hub_; }
    [[nodiscard]] core::Moment& now() { return context_->now; }

    bool disk_works = true;  ///< For `settle` and `pass`.
    std::set<core::ConnectionId> dismissed;
    std::set<core::ConnectionId> held;

private:
    void boot(core::Moment now);
    void reply(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) override;
    void broadcast(const protocol::Message& event, std::span<const core::ConnectionId> players,
                   std::span<const core::ConnectionId> spectators) override;
    void hold(core::ConnectionId connection, bool on) override;
    void dismiss(core::ConnectionId connection, core::Dismissal why) override;
    void submit(std::function<void(core::StoreReader&)> job, std::function<void()> done) override;
    std::uint64_t bits() override { return random_.next(); }
    core::Digest digest(std::string_view secret) override {
        return {"#" + std::string(secret.rbegin(), secret.rend())};
    }

    Disk& disk_;
    game::Random random_;
    core::Settings settings_;
    Receiver receiver_;
    std::unique_ptr<core::Context> context_;
    std::unique_ptr<core::Hub> hub_;
    std::deque<std::pair<std::function<void(core::StoreReader&)>, std::function<void()>>> reads_;
    std::optional<core::Records> in_commit_;
    bool synced_ = false;
    std::uint64_t last_connection_ = 0;
};

}  // namespace marienbad::test
