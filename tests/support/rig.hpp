#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "server/cluster/node.hpp"
#include "server/core/hub.hpp"
#include "server/store/schema.hpp"
#include "server/store/sqlite.hpp"

namespace marienbad::test {

/// What survives a crash: the real store, on a SQLite database in memory.
class Disk {
public:
    Disk() { store::migrate(database); }
    virtual ~Disk() = default;

    /// Returns whether the records were written. A subclass may refuse them if `lease` is no longer valid.
    virtual bool write(const core::Records& records, std::optional<store::Epoch> /*lease*/) {
        store::commit(database, records);
        return true;
    }

    store::Sqlite database{"", store::Sqlite::Access::read_write};
};

/// The real core on virtual time, with the network and the store's threads replaced by explicit steps.
class Rig final : core::Clients, core::ReadQueue, core::Secrets, core::PushService, core::PasskeyVerifier {
public:
    using Receiver = std::function<void(core::ConnectionId, const protocol::Message&, const protocol::RequestId&)>;

    /// The extra parts that make a Rig one node of a cluster.
    struct Engines {
        cluster::Transport& transport;
        cluster::Leases& leases;
        core::Moment now;
        std::uint64_t first_connection = 0;
    };

    static constexpr core::Moment dawn{core::Instant{} + std::chrono::hours{1},
                                       core::WallTime{std::chrono::days{20'000}}};

    Rig(Disk& disk, std::uint64_t seed, core::Settings settings, Receiver receiver,
        std::optional<Engines> engines = {});

    core::ConnectionId connect(const std::string& address = "192.0.2.1");
    void send(core::ConnectionId from, protocol::Inbound inbound) {
        hub_->sessions().receive(from, std::move(inbound));
    }
    void disconnect(core::ConnectionId connection) { hub_->sessions().disconnect(connection); }

    /// Runs the oldest pending read, without telling the core. Like the four functions below, it returns whether it had
    /// a step to take.
    bool run_read(bool succeeds = true);
    bool finish_read(bool succeeds = true);
    bool begin_commit();
    /// Writes the current commit to the disk, without telling the core.
    bool sync();
    /// Tells the core the outcome of the current commit, which has failed unless `sync` wrote it.
    bool end_commit();

    /// Runs one cycle of the core, with one piece of background work.
    void advance();
    [[nodiscard]] core::Instant next_deadline() const {
        return hub_->sessions().scheduler().has_background_work() ? context_->now.instant : hub_->next_deadline();
    }

    /// Whether nothing is being read, written or retried.
    [[nodiscard]] bool is_quiet() const {
        return reads_.empty() && context_->journal.idle() && next_deadline() > context_->now.instant &&
               hub_->sessions().inboxes().next_deadline() == core::never;
    }
    void set_asleep(core::ConnectionId connection, bool is_asleep);
    /// Takes every step until nothing is left to do at this instant.
    void settle();
    /// Advances virtual time, stopping to handle each deadline on the way.
    void pass(core::Millis duration);
    /// Advances virtual time without firing any timer.
    void jump(core::Millis duration);
    /// Discards everything except the disk, and restarts the core after `downtime`.
    void crash(core::Millis downtime);

    [[nodiscard]] static core::Digest digest_of(std::string_view secret) {
        return {"#" + std::string(secret.rbegin(), secret.rend())};
    }
    [[nodiscard]] core::Hub& hub() { return *hub_; }
    [[nodiscard]] core::Limiter& limiter() { return context_->limiter; }
    [[nodiscard]] core::Storage& storage() { return context_->storage; }
    [[nodiscard]] cluster::Node& node() { return node_.value(); }
    [[nodiscard]] std::size_t reads_waiting() const { return reads_.size(); }
    [[nodiscard]] bool committing() const { return in_commit_.has_value(); }
    [[nodiscard]] const core::Records& gathered() const { return context_->journal.gathered_records(); }
    [[nodiscard]] core::Moment& now() { return context_->now; }

    bool disk_works = true;  ///< If false, the commits that `settle` and `pass` make fail.
    std::set<core::ConnectionId> dismissed;
    std::set<core::ConnectionId> held;
    std::map<core::Overload, int> overloads;
    std::map<std::string_view, int> limited;          ///< How often each rule has slowed or refused something.
    std::set<core::ConnectionId> asleep;              ///< Connections that never answer a lag probe.
    std::map<core::ConnectionId, core::Millis> lags;  ///< Connections that answer a lag probe after this delay.
    std::function<void(core::ConnectionId, core::Dismissal)> on_dismiss;
    std::vector<std::pair<std::string, protocol::Notification>> pushed;  ///< Each with its endpoint.

private:
    void boot(core::Moment now);
    void load();
    std::size_t reply(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) override;
    std::size_t reply_encoded(core::ConnectionId to, std::string_view json, const protocol::RequestId& id) override;
    void broadcast(core::Topic source, const protocol::Message& event, std::span<const core::ConnectionId> players,
                   std::span<const core::ConnectionId> spectators) override;

    void hold(core::ConnectionId connection, bool on) override;
    void probe(core::ConnectionId connection) override;
    void dismiss(core::ConnectionId connection, core::Dismissal why) override;
    void submit(std::string_view purpose, std::function<void(store::Database&)> job,
                std::function<void()> done) override;
    [[nodiscard]] std::string public_key() const override { return "key"; }
    [[nodiscard]] std::optional<protocol::Error> check(
        const store::row::PushSubscription& /*subscription*/) const override {
        return std::nullopt;
    }
    void send(const store::row::PushSubscription& to, const protocol::Notification& notification) override {
        pushed.emplace_back(to.endpoint, notification);
    }
    // A fake passkey: its `authenticator_data` is its id, and it answers by sending the challenge as `client_data`.
    [[nodiscard]] std::string origin() const override { return "https://example.org"; }
    [[nodiscard]] std::variant<store::row::Passkey, protocol::Error> read_key(
        const protocol::request::AddPasskey& answer, std::string_view challenge) const override;
    [[nodiscard]] std::optional<protocol::Error> verify(const protocol::request::UsePasskey& answer,
                                                        std::string_view challenge,
                                                        const store::row::Passkey& key) const override;
    std::uint64_t bits() override { return random_.next(); }
    core::Digest digest(std::string_view secret) override { return digest_of(secret); }

    Disk& disk_;
    game::Random random_;
    core::Settings settings_;
    Receiver receiver_;
    std::unique_ptr<core::Context> context_;
    std::unique_ptr<core::Hub> hub_;
    std::optional<cluster::Node> node_;
    std::deque<std::pair<std::function<void(store::Database&)>, std::function<void()>>> reads_;
    std::multimap<core::Instant, core::ConnectionId> pongs_;
    std::size_t reads_run_ = 0;
    std::optional<store::Epoch> lease_;  ///< The lease under which the current commit is written.
    std::optional<core::Records> in_commit_;
    bool synced_ = false;
    std::uint64_t last_connection_ = 0;
};

}  // namespace marienbad::test
