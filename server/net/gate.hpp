#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/net/address.hpp"
#include "server/net/options.hpp"

namespace marienbad::net {

/// Decides which connections to accept, by the number from one IP address and by the origin of the page.
class Gate {
    struct Count {
        std::size_t active = 0;
        std::size_t keep_alive = 0;
    };

public:
    /// Counts one connection against its IP address's limit, until destroyed.
    class Slot {
    public:
        Slot(Gate& gate, const std::string& ip) : gate_(gate), entry_(*gate.counts_.try_emplace(ip).first) {
            ++entry_.second.active;
        }
        ~Slot();
        Slot(const Slot&) = delete;
        Slot& operator=(const Slot&) = delete;

        [[nodiscard]] const std::string& ip() const { return entry_.first; }
        /// Moves this connection to a separate, larger limit, and returns false if that is full. A browser keeps up to
        /// six HTTP connections open after loading the page, which would otherwise lock a classroom out of its
        /// WebSockets.
        bool count_as_keep_alive();
        [[nodiscard]] bool is_keep_alive() const { return keep_alive_; }

    private:
        Gate& gate_;
        std::pair<const std::string, Count>& entry_;
        bool keep_alive_ = false;
    };

    explicit Gate(const Options& options) : options_(options), proxies_(options.trusted_proxies) {}

    [[nodiscard]] const TrustedProxies& proxies() const { return proxies_; }
    /// Whether `ip` has fewer active connections than its limit plus `extra`.
    [[nodiscard]] bool has_room_for(const std::string& ip, std::size_t extra = 0) const;

    /// Whether a page from `origin` may open a WebSocket. A script cannot set Host or X-Forwarded-Host on that request,
    /// so if either header matches the origin, the page is this server's own.
    [[nodiscard]] bool allows_origin(std::string_view origin, std::string_view host,
                                     std::string_view forwarded_host) const;

private:
    const Options& options_;
    TrustedProxies proxies_;
    std::unordered_map<std::string, Count> counts_;
};

}  // namespace marienbad::net
