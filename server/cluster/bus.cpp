#include "server/cluster/bus.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

#include <boost/algorithm/string.hpp>
#include <nats/nats.h>
#include <spdlog/spdlog.h>

namespace marienbad::cluster {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The most received data that may wait for the network thread. More is dropped, as NATS does for a slow consumer.
constexpr std::size_t max_waiting_bytes = std::size_t{64} * 1024 * 1024;
constexpr std::chrono::milliseconds reconnect_wait{200};

void check_nats(natsStatus status) {
    if (status != NATS_OK) {
        throw std::runtime_error(std::string("Cannot use the NATS server named by --bus: ") +
                                 natsStatus_GetText(status) + ".");
    }
}

/// `list` is URLs separated by commas. The NATS library ignores their scheme, so `tls://` is enforced here.
void set_servers(natsOptions* options, const std::string& list) {
    std::vector<std::string> urls;
    boost::split(urls, list, boost::is_any_of(", "));
    std::erase(urls, "");
    std::vector<const char*> pointers(urls.size());
    std::ranges::transform(urls, pointers.begin(), [](const std::string& url) { return url.c_str(); });
    check_nats(natsOptions_SetServers(options, pointers.data(), static_cast<int>(pointers.size())));
    if (std::ranges::any_of(urls, [](const std::string& url) { return boost::istarts_with(url, "tls://"); })) {
        check_nats(natsOptions_SetSecure(options, true));
    }
}

}  // namespace

/// The static functions are callbacks, which run on the NATS library's threads.
struct Bus::Impl {
    template <bool Connected>
    static void on_status(natsConnection* /*connection*/, void* closure) {
        auto* self = static_cast<Impl*>(closure);
        if (self->connected.exchange(Connected) != Connected && !self->stopping) {
            spdlog::log(Connected ? spdlog::level::info : spdlog::level::warn,
                        Connected ? "NATS can be reached again" : "the connection to NATS is lost");
        }
    }

    /// The library stops reconnecting after an unknown error, or after the same refusal twice. It also calls this after
    /// one failed attempt, so the network thread checks whether the connection is really closed.
    static void on_closed(natsConnection* /*connection*/, void* closure) {
        auto* self = static_cast<Impl*>(closure);
        self->post([self] { self->replace_if_closed(); });
    }

    void replace_if_closed() {
        if (!dialler.joinable() && natsConnection_IsClosed(connection.get())) {
            connected = false;
            const char* cause = nullptr;
            natsConnection_GetLastError(connection.get(), &cause);
            spdlog::error("NATS has closed the connection ({}); connecting anew", cause != nullptr ? cause : "");
            dialler = std::jthread([this] { redial(); });
        }
    }

    void redial() {
        natsConnection* fresh = nullptr;
        while (!stopping && natsConnection_Connect(&fresh, options.get()) != NATS_OK) {
            std::this_thread::sleep_for(reconnect_wait);
        }
        nats_ReleaseThreadMemory();
        redialled.reset(fresh);
        post([this] {
            dialler.join();
            connection = std::move(redialled);
            subscribe();
            replace_if_closed();
        });
    }

    /// Runs on the `reader` thread until the subscription or its connection is closed. A message callback would run on
    /// a library thread that we cannot join, and messages that such a thread discards during shutdown are leaked.
    void read() {
        constexpr std::chrono::milliseconds wait = std::chrono::minutes{1};
        while (natsSubscription_IsValid(subscription.get())) {
            natsMsg* raw = nullptr;
            if (natsSubscription_NextMsg(&raw, subscription.get(), wait.count()) == NATS_OK) {
                const Owned<natsMsg> message(raw, natsMsg_Destroy);
                post_to_receiver(
                    std::string(natsMsg_GetData(raw), static_cast<std::size_t>(natsMsg_GetDataLength(raw))));
            }
        }
        nats_ReleaseThreadMemory();
    }

    void post_to_receiver(std::string payload) {
        if (waiting_bytes < max_waiting_bytes) {
            waiting_bytes += payload.size();
            post([this, payload = std::move(payload)] {
                waiting_bytes -= payload.size();
                receiver(payload);
            });
        }
    }

    void unsubscribe() {
        if (subscription) {
            natsSubscription_Unsubscribe(subscription.get());
            reader.join();
            ended_subscription = std::move(subscription);
        }
    }

    /// Subscribing fails only on a closed connection. The error is ignored, since `redial` subscribes again.
    void subscribe() {
        unsubscribe();
        natsSubscription* made = nullptr;
        if (natsConnection_SubscribeSync(&made, connection.get(), subject.c_str()) == NATS_OK) {
            subscription.reset(made);
            reader = std::jthread([this] { read(); });
            if (natsConnection_Status(connection.get()) == NATS_CONN_STATUS_CONNECTED) {
                on_status<true>(nullptr, this);
            }
        }
    }

    store::Worker::Post post;
    Receiver receiver;
    std::string subject = "marienbad.nobody";
    std::atomic<std::size_t> waiting_bytes{0};
    std::atomic<bool> connected{true};
    std::atomic<bool> stopping{false};
    Owned<natsOptions> options{nullptr, natsOptions_Destroy};
    Owned<natsConnection> connection{nullptr, natsConnection_Destroy};
    Owned<natsConnection> redialled{nullptr, natsConnection_Destroy};
    Owned<natsSubscription> subscription{nullptr, natsSubscription_Destroy};
    /// The library's socket thread may still be adding a message to a subscription that has just ended, so freeing that
    /// subscription at once can crash. It is kept here until another ends, or until the connection is closed.
    Owned<natsSubscription> ended_subscription{nullptr, natsSubscription_Destroy};
    std::jthread reader;
    std::jthread dialler;
};

void Bus::Close::operator()(Impl* impl) const {
    const std::unique_ptr<Impl> owner(impl);
    impl->stopping = true;
    impl->dialler = {};
    impl->unsubscribe();
    impl->connection.reset();
    impl->ended_subscription.reset();  // Only now has the socket thread stopped.
    impl->redialled.reset();
    impl->options.reset();
    nats_CloseAndWait(1000);  // Waits for the library's threads, which may still be running callbacks.
}

Bus::Bus(const std::string& urls, std::int64_t cluster, store::Worker::Post post) : cluster_(cluster), impl_(new Impl) {
    impl_->post = std::move(post);
    natsOptions* options = nullptr;
    check_nats(natsOptions_Create(&options));
    impl_->options.reset(options);
    set_servers(options, urls);
    check_nats(natsOptions_SetMaxReconnect(options, -1));
    check_nats(natsOptions_SetReconnectWait(options, reconnect_wait.count()));
    check_nats(natsOptions_SetPingInterval(options, 1000));  // Two missed pings detect a dead server in 3 s.
    check_nats(natsOptions_SetWriteDeadline(options, 500));  // Publishing can block the network thread.
    check_nats(natsOptions_SetSendAsap(options, true));      // Links already batches, and NATS's batching adds 1 ms.
    check_nats(natsOptions_SetDisconnectedCB(options, Impl::on_status<false>, impl_.get()));
    check_nats(natsOptions_SetReconnectedCB(options, Impl::on_status<true>, impl_.get()));
    check_nats(natsOptions_SetClosedCB(options, Impl::on_closed, impl_.get()));
    natsConnection* connection = nullptr;
    check_nats(natsConnection_Connect(&connection, options));
    impl_->connection.reset(connection);
    if (std::cmp_less(natsConnection_GetMaxPayload(connection), max_payload)) {
        throw std::runtime_error("The NATS server's max_payload is too small. Set it to 256KB or more.");
    }
}

std::string Bus::subject_of(Epoch node) const {
    return "marienbad." + std::to_string(cluster_) + '.' + std::to_string(static_cast<std::int64_t>(node));
}

void Bus::listen(Epoch self, Receiver receiver) {
    impl_->receiver = std::move(receiver);
    impl_->subject = subject_of(self);
    impl_->subscribe();
}

void Bus::send(Epoch to, std::string_view payload) {
    if (connected()) {
        // Errors are ignored, because Links detects a lost message.
        natsConnection_Publish(impl_->connection.get(), subject_of(to).c_str(), payload.data(),
                               static_cast<int>(payload.size()));
    }
}

bool Bus::connected() const {
    return impl_->connected;
}

}  // namespace marienbad::cluster
