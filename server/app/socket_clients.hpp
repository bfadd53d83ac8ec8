#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "protocol/codec.hpp"
#include "server/app/logging.hpp"
#include "server/app/metrics.hpp"
#include "server/core/ports/clients.hpp"
#include "server/net/server.hpp"

namespace marienbad::app {

inline constexpr std::uint16_t service_restart = 1012;

/// Carries what the core says to the sockets. An event is encoded once, however many get it.
class SocketClients final : public core::Clients {
public:
    SocketClients(net::Server& server, Metrics& metrics, QuietLog& log)
        : server_(server), metrics_(metrics), log_(log) {}

    std::size_t reply(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) override {
        if (const auto* error = get_if<protocol::Error>(&message)) {
            metrics_.count_refusal(error->code);
        }
        protocol::encode_into(frame_, message, id);
        server_.send(socket_of(to), frame_);
        return frame_.size();
    }

    void reply(core::ConnectionId to, const core::SharedReply& shared, const protocol::RequestId& id) override {
        protocol::copy_into(frame_, shared.json, id);
        server_.send(socket_of(to), frame_);
    }

    void broadcast(core::Topic source, const protocol::Message& event, std::span<const core::ConnectionId> players,
                   std::span<const core::ConnectionId> spectators) override {
        protocol::encode_into(frame_, event);
        for (const core::ConnectionId player : players) {
            server_.send(socket_of(player), frame_);
        }
        audience_.resize(spectators.size());
        std::ranges::transform(spectators, audience_.begin(), socket_of);
        // The end of a game is never skipped.
        const auto* state = get_if<protocol::State>(&event);
        const bool is_whole = state != nullptr
                                  ? !state->result
                                  : core::is<protocol::Presence, protocol::Standings, protocol::Rooms>(event);
        server_.send_to_spectators(audience_, frame_, {std::hash<core::Topic>{}(source), is_whole ? event.index() : 0});
        server_.flush_if_many();
    }

    void note_overload(core::Overload cause, const core::Peer& peer) override {
        static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> words{
            {{"player", "overload: a player's requests are being slowed, from "},
             {"address", "overload: all requests are being slowed from "},
             {"server", "overload: chat, lists and history are waiting for spare time, the latest from "},
             {"refusal", "overload: requests beyond a rate limit are being refused, from "}}};
        const auto& [name, sentence] = words.at(static_cast<std::size_t>(cause));
        metrics_.count_overload(name);
        log_.warn(name, std::string(sentence) + peer.address, std::chrono::steady_clock::now());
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
    QuietLog& log_;
    std::string frame_;
    std::vector<net::ConnectionId> audience_;
};

}  // namespace marienbad::app
