#pragma once

#include "server/core/player/sign_in.hpp"
#include "server/core/session/delivery.hpp"

namespace marienbad::core {

/// Gives each session its identity, and keeps that identity up to date.
class Greeter {
public:
    Greeter(Context& context, Clients& clients, Identities& identities, Connections& connections, Delivery& delivery)
        : context_(context),
          clients_(clients),
          identities_(identities),
          connections_(connections),
          delivery_(delivery) {}

    /// Closes the new connection unless it says hello in time.
    void expect_hello(ConnectionId connection);
    /// `session` outlives the task, because a session is never removed while it has a request under way.
    Task<Reply> hello(Session& session, protocol::request::Hello hello);
    /// Updates the player's connections, and signs out those whose token is no longer valid.
    void update(const Credentials& credentials);
    void prune_guests();

    void advance();
    [[nodiscard]] Instant next_deadline() const { return hello_due_.next_due(); }
    [[nodiscard]] std::size_t entry_count() const { return hello_due_.size(); }

private:
    void index(Session& session);
    void apply_sanctions(Session& session, const Sanctions& sanctions);

    Context& context_;
    Clients& clients_;
    Identities& identities_;
    Connections& connections_;
    Delivery& delivery_;
    SignIn sign_in_{context_, identities_};
    DelayQueue<ConnectionId> hello_due_;
};

}  // namespace marienbad::core
