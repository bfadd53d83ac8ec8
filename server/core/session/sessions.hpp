#pragma once

#include "server/core/moderation/moderation.hpp"
#include "server/core/player/passkeys.hpp"
#include "server/core/session/admission.hpp"
#include "server/core/session/greeter.hpp"
#include "server/core/session/inboxes.hpp"
#include "server/core/session/lag_probes.hpp"
#include "server/core/session/receipts.hpp"
#include "server/core/session/scheduler.hpp"

namespace marienbad::core {

/// The half of the core that knows connections. It takes each request through the Scheduler and Admission to whoever
/// serves it, and sends the answer back.
///
/// A connection has one request under way at a time, and the rest wait in its backlog. That is all it takes for
/// answers to keep their order, and for each request to see what the one before it did.
class Sessions final : public Listener {
public:
    Sessions(Context& context, Clients& clients, Identities& identities, Moderation& moderation)
        : context_(context), clients_(clients), identities_(identities), moderation_(moderation) {}

    // From the network.
    void connect(ConnectionId connection, Origin origin);
    void receive(ConnectionId connection, protocol::Inbound inbound);
    void receive_pong(ConnectionId connection);
    /// The connection's requests are still served unless it is in debt, since a client may move and hang up at once.
    void disconnect(ConnectionId connection);

    // From the owners.
    void answer(ConnectionId connection, const Answer& answer) override;
    void publish(const Event& event) override;

    /// Starts the requests that need not wait any longer, and handles the deadlines that are due.
    void advance();
    [[nodiscard]] Instant next_deadline() const;
    /// Starts the request that has waited longest for spare time.
    void do_background_work();
    [[nodiscard]] std::size_t entry_count() const;

    [[nodiscard]] Connections& connections() { return connections_; }
    [[nodiscard]] const Scheduler& scheduler() const { return scheduler_; }
    [[nodiscard]] Greeter& greeter() { return greeter_; }
    [[nodiscard]] Inboxes& inboxes() { return inboxes_; }

private:
    [[nodiscard]] bool has_own_work(const Session& session) const {
        return LagProbes::must_tell_owners(session) || invitations_.is_due(session);
    }
    void drain(Session& session);
    void start(Session& session, QueuedRequest&& queued);
    void serve(Session& session, QueuedRequest&& queued);
    void call_owner(const Session& session, QueuedRequest&& queued) const;
    void answer_later(const Session& session, Task<Reply> task);
    void send_reply(const Session& session, const protocol::RequestId& id, const Answer& answer);

    static constexpr std::chrono::minutes housekeeping_interval{5};

    Context& context_;
    Clients& clients_;
    Identities& identities_;
    Moderation& moderation_;
    Connections connections_{context_, clients_};
    Scheduler scheduler_{context_, connections_};
    Admission admission_{context_, connections_};
    Invitations invitations_{context_, connections_};
    LagProbes probes_{context_, clients_, connections_};
    Delivery delivery_{clients_, connections_, invitations_};
    Greeter greeter_{context_, clients_, identities_, connections_, delivery_};
    Inboxes inboxes_{context_, clients_, connections_};
    Receipts receipts_{context_, connections_, probes_};
    Passkeys passkeys_{context_};
    Instant next_housekeeping_ = context_.now.instant + housekeeping_interval;
};

}  // namespace marienbad::core
