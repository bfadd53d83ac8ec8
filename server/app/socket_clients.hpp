#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "protocol/codec.hpp"
#include "server/app/metrics.hpp"
#include "server/core/ports/clients.hpp"
#include "server/net/server.hpp"

namespace marienbad::app {

inline constexpr std::uint16_t service_restart = 1012;

/// Sends the core's replies and events to the sockets. An event is encoded once, however many connections receive it.
class SocketClients final : public core::Clients {
public:
    SocketClients(net::Server& server, Metrics& metrics) : server_(server), metrics_(metrics) {}

    std::size_t reply(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) override {
        if (const auto* error = get_if<protocol::Error>(&message)) {
            metrics_.count_refusal(error->code);
        }
        protocol::encode_into(frame_, message, id);
        server_.send(socket_of(to), frame_);
        return frame_.size();
    }

    std::size_t reply_encoded(core::ConnectionId to, std::string_view json, const protocol::RequestId& id) override {
        protocol::copy_into(frame_, json, id);
        server_.send(socket_of(to), frame_);
        return frame_.size();
    }

    void broadcast(core::Topic source, const protocol::Message& event, std::span<const core::ConnectionId> players,
                   std::span<const core::ConnectionId> spectators) override {
        protocol::encode_into(frame_, event);
        for (const core::ConnectionId player : players) {
            server_.send(socket_of(player), frame_);
        }
        audience_.resize(spectators.size());
        std::ranges::transform(spectators, audience_.begin(), socket_of);
        // A slow spectator may skip a snapshot that a newer one replaces, but never the state that ends a game.
        const auto* state = get_if<protocol::State>(&event);
        const bool is_whole =
            state != nullptr
                ? !state->result
                : core::is<protocol::Presence, protocol::Standings, protocol::Rooms, protocol::Replay>(event);
        server_.send_to_spectators(audience_, frame_, {std::hash<core::Topic>{}(source), is_whole ? event.index() : 0});
        server_.flush_if_many();
    }

    void hold(core::ConnectionId connection, bool held) override { server_.hold(socket_of(connection), held); }

    void probe(core::ConnectionId connection) override { server_.probe(socket_of(connection)); }

    void dismiss(core::ConnectionId connection, core::Dismissal why) override {
        constexpr std::uint16_t policy_violation = 1008;
        constexpr std::uint16_t signed_out = 4001;
        switch (why) {
            case core::Dismissal::no_hello:
                return server_.close(socket_of(connection), policy_violation, "No hello in time.");
            case core::Dismissal::signed_out:
                return server_.close(socket_of(connection), signed_out, "Signed out.");
            case core::Dismissal::banned:
                return server_.close(socket_of(connection), policy_violation, "Banned.");
            case core::Dismissal::go_elsewhere:
                return server_.close(socket_of(connection), service_restart, "This node is cut off from the others.");
        }
    }

private:
    static net::ConnectionId socket_of(core::ConnectionId connection) {
        return static_cast<net::ConnectionId>(connection);
    }

    net::Server& server_;
    Metrics& metrics_;

    std::string frame_;
    std::vector<net::ConnectionId> audience_;
};

}  // namespace marienbad::app
