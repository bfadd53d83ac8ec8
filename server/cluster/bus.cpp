#include "server/cluster/bus.hpp"

#include <atomic>
#include <mutex>
#include <stdexcept>
#include <utility>

#include <nats/nats.h>

namespace marienbad::cluster {

/// What the library's threads touch.
struct Mailbox {
    store::Worker::Post post;
    Bus::Receiver receiver;
    std::atomic<std::size_t> waiting_bytes{0};
    std::atomic<bool> connected{true};
};

namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// What may wait for the network thread. Beyond it messages are dropped, as NATS drops them for a slow consumer.
constexpr std::size_t max_waiting_bytes = std::size_t{64} * 1024 * 1024;

void on_bus_message(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsMsg* raw, void* closure) {
    const Owned<natsMsg> message(raw, natsMsg_Destroy);
    auto* mailbox = static_cast<Mailbox*>(closure);
    std::string payload(natsMsg_GetData(raw), static_cast<std::size_t>(natsMsg_GetDataLength(raw)));
    if (mailbox->waiting_bytes < max_waiting_bytes) {
        mailbox->waiting_bytes += payload.size();
        mailbox->post([mailbox, payload = std::move(payload)] {
            mailbox->waiting_bytes -= payload.size();
            mailbox->receiver(payload);
        });
    }
}

template <bool Connected>
void on_bus_status(natsConnection* /*connection*/, void* closure) {
    static_cast<Mailbox*>(closure)->connected = Connected;
}

void require_ok(natsStatus status) {
    if (status != NATS_OK) {
        throw std::runtime_error(std::string("Cannot use the NATS server named by --bus: ") +
                                 natsStatus_GetText(status) + ".");
    }
}

}  // namespace

struct Bus::Impl {
    Mailbox mailbox;
    Owned<natsConnection> connection{nullptr, natsConnection_Destroy};
    Owned<natsSubscription> subscription{nullptr, natsSubscription_Destroy};
};

Bus::Bus(const std::string& url, store::Worker::Post post, Receiver receiver) : impl_(std::make_unique<Impl>()) {
    impl_->mailbox.post = std::move(post);
    impl_->mailbox.receiver = std::move(receiver);
    natsOptions* options = nullptr;
    require_ok(natsOptions_Create(&options));
    const Owned<natsOptions> owner(options, natsOptions_Destroy);
    require_ok(natsOptions_SetURL(options, url.c_str()));
    require_ok(natsOptions_SetMaxReconnect(options, -1));
    require_ok(natsOptions_SetReconnectWait(options, 200));
    require_ok(natsOptions_SetPingInterval(options, 1000));  // With two missed, a dead server shows in 3 s.
    require_ok(natsOptions_SetWriteDeadline(options, 500));  // Publishing runs on the network thread.
    require_ok(natsOptions_SetSendAsap(options, true));      // We batch by ourselves; its own batching adds 1 ms.
    require_ok(natsOptions_SetDisconnectedCB(options, on_bus_status<false>, &impl_->mailbox));
    require_ok(natsOptions_SetReconnectedCB(options, on_bus_status<true>, &impl_->mailbox));
    natsConnection* connection = nullptr;
    require_ok(natsConnection_Connect(&connection, options));
    impl_->connection.reset(connection);
    if (std::cmp_less(natsConnection_GetMaxPayload(connection), max_payload)) {
        throw std::runtime_error("The NATS server's max_payload is too small. Set it to 256KB or more.");
    }
}

Bus::~Bus() {
    impl_->subscription.reset();
    impl_->connection.reset();
    nats_CloseAndWait(1000);  // For the library's threads, which may still be using the mailbox.
}

void Bus::listen(const std::string& subject) {
    impl_->subscription.reset();
    natsSubscription* subscription = nullptr;
    require_ok(natsConnection_Subscribe(&subscription, impl_->connection.get(), subject.c_str(), on_bus_message,
                                        &impl_->mailbox));
    impl_->subscription.reset(subscription);
}

void Bus::publish(const std::string& subject, std::string_view payload) {
    if (connected()) {
        // A failure is a lost message like any other.
        natsConnection_Publish(impl_->connection.get(), subject.c_str(), payload.data(),
                               static_cast<int>(payload.size()));
    }
}

bool Bus::connected() const {
    return impl_->mailbox.connected;
}

}  // namespace marienbad::cluster
