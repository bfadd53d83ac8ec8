#include "server/app/application.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <tuple>
#include <utility>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <spdlog/spdlog.h>

#include "protocol/text.hpp"
#include "server/app/backend.hpp"
#include "server/app/disk_watch.hpp"
#include "server/app/fido_verifier.hpp"
#include "server/app/greeting.hpp"
#include "server/app/logging.hpp"
#include "server/app/operator_files.hpp"
#include "server/app/operator_key.hpp"
#include "server/app/read_watch.hpp"
#include "server/app/secrets.hpp"
#include "server/app/site.hpp"
#include "server/app/socket_clients.hpp"
#include "server/app/spare_time.hpp"
#include "server/app/web_push.hpp"
#include "server/cluster/bus.hpp"
#include "server/cluster/node.hpp"
#include "server/cluster/postgres_leases.hpp"
#include "server/core/hub.hpp"
#include "server/net/asio.hpp"
#include "server/store/lease.hpp"

namespace marienbad::app {
namespace {

namespace asio = boost::asio;
using core::Instant;

/// While rooms are open the loop wakes at least this often, so a much longer gap shows that the process was suspended.
constexpr std::chrono::milliseconds pulse{100};
constexpr std::chrono::milliseconds frozen_after{400};
/// The process exits this long after a stop signal, even if something hangs. All that clients have seen is on disk.
constexpr std::chrono::seconds longest_shutdown{4};
constexpr std::chrono::milliseconds shutdown_poll{10};
/// A quiet server commits at once. After this many commits in a row it paces them, because a fast disk would keep the
/// batches tiny, and because cloud disks limit their IOPS and stall once the limit is reached.
constexpr int commit_burst = 16;

core::Moment read_clocks() {
    return {std::chrono::steady_clock::now(),
            std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now())};
}

/// The URL with the same scheme and port, and the host `localhost`.
std::string on_localhost(const std::string& url) {
    return url.substr(0, url.find("//")) + "//localhost" + url.substr(url.rfind(':'));
}

/// The event loop that connects the network, the core and the store. An event handler only tells the core what
/// happened. After all ready handlers have run, one `run_cycle` commits and sends everything that they caused.
class Application final : public net::Handler {
public:
    explicit Application(const Options& options)
        : options_(options),
          backend_(options, poster()),
          server_(net::Server::bind(io_, options.net, *this)),
          context_{options.core, secrets_, backend_.reads(), backend_.lookups(), game::Random(secrets_.bits()),
                   read_clocks()},
          hub_(context_, clients_),
          site_(options, context_,
                {[this] { return report_metrics(); }, [this] { return look_for_operator_key(); },
                 [this](auto delay, auto action) { run_after(delay, std::move(action)); }}) {
        context_.limiter.on_overload = [this](auto... details) { note_overload(details...); };
        const auto neighbours = server_->neighbour_urls();
        context_.settings.lan_url = neighbours.empty() ? "" : neighbours.front();
        if (!options.core.ssh_url.empty() && options.net.trusted_proxies.empty()) {
            spdlog::warn(
                "all ssh visitors will share one IP address's limits and bans: name the gateway with --trusted-proxy");
        }
        if (!options.bus.empty()) {
            leases_.emplace(options.database, backend_.reads().worker(), poster());
            bus_.emplace(options.bus, leases_->cluster_id(), poster());
            node_.emplace(context_, hub_, *bus_, *leases_);
        }
        passkeys_ = FidoVerifier::for_url(options.core.public_url.empty() ? on_localhost(server_->url())
                                                                          : options.core.public_url);
        context_.passkeys = passkeys_ ? &*passkeys_ : nullptr;
        if (options.push) {
            web_push_.emplace(options, context_, backend_, metrics_, poster());
        }
        backend_.start([this](core::Room room) { hub_.adopt(std::move(room)); });
    }

    void run() {
        await_signal();
        watch_disk();
        wake();
        io_.run();
        if (superseded_) {
            throw std::runtime_error("Another server has taken over the database, so this one has stopped.");
        }
    }

    [[nodiscard]] bool is_socket_path(std::string_view target) const override {
        return find_route(target, options_.path_prefix).kind == Route::Kind::socket;
    }

    void on_open(net::ConnectionId connection, const net::Client& client) override {
        wake();
        spdlog::debug("connection {} opened from {}", static_cast<std::uint64_t>(connection), client.address);
        hub_.sessions().connect(static_cast<core::ConnectionId>(connection),
                                {client.address, client.loopback && !client.proxied});
    }

    void on_message(net::ConnectionId connection, std::string_view message, bool is_text) override {
        if (phase_ != Phase::serving) {
            return;  // The client will see the connection close, and can resend after reconnecting.
        }
        wake();
        protocol::Inbound inbound =
            is_text ? protocol::decode_request(message) : protocol::Inbound{{}, protocol::refusal("binary_frame")};
        const auto* request = get_if<protocol::Request>(&inbound.content);
        const bool is_move = request != nullptr && core::is<protocol::request::Move>(*request);
        if (request != nullptr && core::is<protocol::request::Operate>(*request)) {
            look_for_operator_key();
        }
        const std::size_t gathered = context_.journal.gathered();
        hub_.sessions().receive(static_cast<core::ConnectionId>(connection), std::move(inbound));
        if (is_move && context_.journal.gathered() > gathered && context_.journal.healthy()) {
            moves_read_at_.push_back(context_.now.instant);
        }
    }

    void on_pong(net::ConnectionId connection) override {
        wake();
        hub_.sessions().receive_pong(static_cast<core::ConnectionId>(connection));
    }

    void on_close(net::ConnectionId connection) override {
        wake();
        spdlog::debug("connection {} closed", static_cast<std::uint64_t>(connection));
        hub_.sessions().disconnect(static_cast<core::ConnectionId>(connection));
    }

    void on_request(const net::HttpRequest& request, std::function<void(net::HttpResponse)> respond) override {
        wake();
        site_.serve(request, respond);
    }

    Instant::duration charge(const std::string& ip, net::ConnectionCost cost) override {
        return charge_address("connecting", ip, static_cast<int>(cost));
    }

    Instant::duration charge_handshake(const std::string& ip, std::chrono::nanoseconds cpu_time) override {
        return charge_address("handshakes", ip, static_cast<int>(cpu_time / std::chrono::microseconds{1}));
    }

    void on_rejected(std::string_view cause) override {
        metrics_.count_rejection(cause);
        quiet_log_.warn(cause, "turned a connection away: " + std::string(cause), std::chrono::steady_clock::now());
    }

private:
    enum class Phase : std::uint8_t { starting, serving, finishing_commits, handing_over, closing };

    /// Returns the function with which other threads run work on the loop's thread.
    store::Worker::Post poster() {
        return [this](std::function<void()> work) {
            asio::post(io_, [this, work = std::move(work)] {
                wake();
                work();
            });
        };
    }

    /// Returns how long the IP address must wait for the debt that it had before this charge.
    Instant::duration charge_address(core::Rule rule, const std::string& ip, int tokens) {
        set_time();
        const core::Origin origin{ip};
        const auto subject = core::Subject::of(origin);
        const Instant ready = std::max(context_.now.instant, context_.limiter.ready_at(rule, subject));
        context_.limiter.charge(rule, subject, tokens);
        if (ready > context_.now.instant) {
            context_.limiter.report(rule, subject);
        }
        return ready - context_.now.instant;
    }

    void run_after(core::Millis delay, std::function<void()> action) {
        const auto timer = std::make_shared<net::Timer>(io_.get_executor(), delay);
        timer->async_wait([timer, action = std::move(action)](net::error_code /*error*/) { action(); });
    }

    void watch_disk() {
        disk_watch_.check();
        run_after(DiskWatch::interval, [this] { watch_disk(); });
    }

    void set_time() {
        const Instant before = std::exchange(context_.now, read_clocks()).instant;
        if (const auto gap = context_.now.instant - before; pulsing_ && gap > frozen_after) {
            hub_.discount(gap);
            quiet_log_.warn("frozen",
                            fmt::format("the server did not run for {:.1f} s, which is charged to nobody",
                                        std::chrono::duration<double>(gap).count()),
                            context_.now.instant);
        }
    }

    /// Updates the time and schedules one cycle of the loop. Event handlers call this first.
    void wake() {
        set_time();
        if (!std::exchange(cycle_posted_, true)) {
            asio::post(io_, [this] { run_cycle(); });
        }
    }

    void run_cycle() {
        cycle_posted_ = false;
        set_time();
        if (node_) {
            node_->advance();
        }
        if (phase_ <= Phase::serving) {
            hub_.advance();
        }
        if (context_.journal.wants_commit() && commit_allowance_.take(commit_rate_, context_.now.instant)) {
            commit();  // Before the sockets are written, so that the disk works meanwhile.
        }
        flush();
        use_spare_time();
        change_phase();
        pulsing_ = hub_.rooms().size() > 0;
        set_timer(phase_ <= Phase::serving ? next_deadline() : context_.now.instant + shutdown_poll);
    }

    void flush() {
        if (node_) {
            node_->flush();
        }
        server_->flush();
    }

    [[nodiscard]] bool has_background_work() {
        return phase_ == Phase::serving && hub_.sessions().scheduler().has_background_work();
    }
    [[nodiscard]] Instant spare_work_due() { return has_background_work() ? Instant{} : server_->crowds_due(); }

    void use_spare_time() {
        const Instant due = spare_work_due();
        Instant now = context_.now.instant;
        if (due > now) {
            return spare_time_.mark(now);
        }
        if (spare_time_.opens_at(due, context_.journal.commit_began()) > now) {
            return;
        }
        if (context_.journal.committing()) {
            std::this_thread::yield();  // The store's thread may be waiting for this same CPU core.
        }
        const Instant end = spare_time_.closes_at(due, now);
        do {
            if (has_background_work()) {
                hub_.sessions().do_background_work();
            }
            server_->serve_crowds();
            flush();
            now = std::chrono::steady_clock::now();
        } while (now < end && spare_work_due() <= now);
        spare_time_.mark(now);
    }

    [[nodiscard]] Instant next_deadline() {
        return std::min({hub_.next_deadline(), node_ ? node_->next_deadline() : core::never,
                         spare_time_.opens_at(spare_work_due(), context_.journal.commit_began()),
                         pulsing_ ? context_.now.instant + pulse : core::never,
                         context_.journal.wants_commit() ? commit_allowance_.has_room_at(commit_rate_) : core::never});
    }

    void commit() {
        core::Records records = context_.journal.begin_commit(context_.now.instant);
        const auto moves = static_cast<std::size_t>(std::ranges::count_if(records, [](const core::Record& record) {
            return core::is<core::record::RoomChanged>(record) && get<core::record::RoomChanged>(record).moved;
        }));
        core::Records noted;
        std::ranges::copy_if(records, std::back_inserter(noted), [](const core::Record& each) {
            return core::is<store::row::Action, core::record::Reported>(each);
        });
        auto done = [this, moves, noted = std::move(noted), began = context_.now.instant,
                     read_at = std::exchange(moves_read_at_, {})](const std::exception_ptr& failure) {
            metrics_.count_commit(context_.now.instant - began, !failure, moves);
            for (const Instant each : read_at) {
                metrics_.count_move_latency(context_.now.instant - each);
            }
            note_outcome(failure);
            if (!failure) {
                note_stored(noted);
            }
            hub_.end_commit(!failure);
        };
        backend_.commit(std::move(records), node_ ? std::optional{node_->epoch()} : std::nullopt, std::move(done));
    }

    void note_overload(core::Overload cause, std::string_view rule, std::string_view ip) {
        metrics_.count_overload(cause, rule);
        const std::string what = rule.empty() ? "chat, lists and history are waiting for spare time"
                                              : fmt::format("the rate limit \"{}\" is {} requests", rule,
                                                            cause == core::Overload::refusal ? "refusing" : "slowing");
        quiet_log_.warn(rule, fmt::format("overload: {}{}{}", what, ip.empty() ? "" : ", the latest from ", ip),
                        context_.now.instant);
    }

    void note_outcome(const std::exception_ptr& failure) {
        if (failure && !node_ && store::is_lease_lost(failure)) {
            superseded_ = true;
            begin_shutdown();
        }
        if (failure) {
            const std::string message = "the store cannot be written: " + store::describe(failure);
            failure_logged_ = quiet_log_.warn("store", message, context_.now.instant) || failure_logged_;
        } else if (std::exchange(failure_logged_, false)) {
            spdlog::info("the store can be written again");
        }
    }

    /// The timer is only ever moved earlier, since waking too soon costs only one empty cycle of the loop.
    void set_timer(Instant deadline) {
        if (deadline <= context_.now.instant) {
            wake();
        } else if (deadline < timer_set_for_) {
            timer_set_for_ = deadline;
            timer_.expires_at(deadline);
            timer_.async_wait([this](net::error_code error) {
                if (!error) {
                    timer_set_for_ = core::never;
                    wake();
                }
            });
        }
    }

    void change_phase() {
        if (phase_ == Phase::starting && hub_.is_ready() && (!node_ || node_->trouble().empty())) {
            phase_ = Phase::serving;
            server_->start();
            context_.tasks.start(hub_.moderation().count_reports());
            print_greeting(options_, *server_);
            spdlog::info("serving {} open rooms", hub_.rooms().size());
        }
        if (phase_ == Phase::finishing_commits && context_.journal.idle()) {
            server_->stop(service_restart, "The server is restarting.");
            phase_ = node_ ? Phase::handing_over : Phase::closing;
            if (node_) {
                node_->hand_over([this] { phase_ = Phase::closing; });
            }
        }
        if (phase_ == Phase::closing && context_.journal.idle() && server_->connections() == 0) {
            io_.stop();
        }
    }

    /// Reads the default key file again, so that a key which `operator-link` has just made works with no restart.
    /// Returns whether the server has a key.
    bool look_for_operator_key() {
        auto& key = context_.settings.operator_key;
        try {
            key = options_.key_file_is_default ? find_operator_key(options_) : key;
        } catch (const std::runtime_error& failure) {
            key.reset();
            quiet_log_.warn("key", failure.what(), context_.now.instant);
        }
        return key.has_value();
    }

    void await_signal() {
        signals_.async_wait([this](net::error_code error, int signal) {
            if (!error) {
                if (signal == SIGHUP) {
                    reload_certificate();
                    reload_words();
                } else {
                    begin_shutdown();
                }
                await_signal();
            }
        });
    }

    void reload_certificate() {
        try {
            server_->reload_certificate();
            spdlog::info("reloaded the certificate, if there is one");
        } catch (const std::runtime_error& failure) {
            spdlog::error("{} The old one stays.", failure.what());
        }
    }

    void reload_words() {
        try {
            context_.settings.refused_words = read_refused_words(options_.words_file);
            log_refused_words(context_.settings.refused_words, options_.words_file);
        } catch (const std::runtime_error& failure) {
            spdlog::error("{} The old words stay.", failure.what());
        }
    }

    /// Logs the operator's actions and counts the reports in a successful commit. `records` holds only those two kinds.
    void note_stored(const core::Records& records) {
        for (const core::Record& record : records) {
            if (const auto* acted = get_if<store::row::Action>(&record)) {
                spdlog::info("operator: {}: {}: {}", acted->what, protocol::printable(acted->whom),
                             protocol::printable(acted->why));
            } else {
                metrics_.count_report();
            }
        }
    }

    void begin_shutdown() {
        if (phase_ > Phase::serving) {
            return;
        }
        spdlog::info("stopping");
        phase_ = Phase::finishing_commits;
        if (node_) {
            node_->stop_serving();
        }
        // A watchdog thread, not a timer, because joining the store's threads can hang after the loop has ended.
        std::thread([] {
            std::this_thread::sleep_for(longest_shutdown);
            std::_Exit(EXIT_SUCCESS);
        }).detach();
        wake();
    }

    std::string report_metrics() {
        return metrics_.report({server_->connections(), hub_.rooms().size(),
                                hub_.entry_count() + (node_ ? node_->entry_count() : 0), context_.trouble().empty(),
                                hub_.moderation().open_reports(), hub_.sessions().scheduler().waiting(),
                                server_->messages_skipped(), server_->unsent_bytes()});
    }

    const Options& options_;
    asio::io_context io_{1};
    asio::signal_set signals_{io_, SIGTERM, SIGINT, SIGHUP};
    net::Timer timer_{io_.get_executor()};
    SystemSecrets secrets_;
    Metrics metrics_;
    QuietLog quiet_log_;
    Backend backend_;
    ReadWatch reads_watch_{"reads", backend_.reads(), metrics_, quiet_log_};
    ReadWatch lookups_watch_{"lookups", backend_.lookups(), metrics_, quiet_log_};
    std::unique_ptr<net::Server> server_;
    SocketClients clients_{*server_, metrics_};
    core::Context context_;
    core::Hub hub_;
    std::optional<cluster::PostgresLeases> leases_;
    std::optional<cluster::Bus> bus_;
    std::optional<cluster::Node> node_;
    std::optional<WebPush> web_push_;
    std::optional<FidoVerifier> passkeys_;
    Site site_;
    DiskWatch disk_watch_{options_, backend_.reads().worker(), context_.storage, metrics_};

    core::Rate commit_rate_{options_.commit_interval, commit_burst};
    core::Bucket commit_allowance_;
    SpareTime spare_time_;
    Phase phase_ = Phase::starting;
    bool cycle_posted_ = false;
    bool pulsing_ = false;
    Instant timer_set_for_ = core::never;
    std::vector<Instant> moves_read_at_;  ///< When each move that waits for the next commit was read.
    bool superseded_ = false;
    bool failure_logged_ = false;
};

}  // namespace

void serve(const Options& options) {
    log_refused_words(options.core.refused_words, options.words_file);
    Application(options).run();
}

}  // namespace marienbad::app
