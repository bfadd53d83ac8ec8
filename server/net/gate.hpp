#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/net/address.hpp"
#include "server/net/options.hpp"

namespace marienbad::net {

/// Who may come in: how many from one address, and pages from which origins.
class Gate {
    struct Count {
        std::size_t active = 0;
        std::size_t keep_alive = 0;
    };

public:
    /// Holds one of an address's places, and frees it when destroyed.
    class Slot {
    public:
        Slot(Gate& gate, const std::string& ip) : gate_(gate), entry_(*gate.counts_.try_emplace(ip).first) {
            ++entry_.second.active;
        }
        ~Slot();
        Slot(const Slot&) = delete;
        Slot& operator=(const Slot&) = delete;

        [[nodiscard]] const std::string& ip() const { return entry_.first; }
        /// A browser keeps up to six connections open once it has the page. Those are counted apart, so that a class
        /// that loads the page together can still play. Says whether there was room.
        bool count_as_keep_alive();
        [[nodiscard]] bool is_keep_alive() const { return keep_alive_; }

    private:
        Gate& gate_;
        std::pair<const std::string, Count>& entry_;
        bool keep_alive_ = false;
    };

    explicit Gate(const Options& options) : options_(options), proxies_(options.trusted_proxies) {}

    [[nodiscard]] const TrustedProxies& proxies() const { return proxies_; }
    /// Whether `ip` holds fewer than its limit plus `extra` places.
    [[nodiscard]] bool has_room_for(const std::string& ip, std::size_t extra = 0) const;

    /// Whether a page from `origin` may open a WebSocket. A page cannot set Host or X-Forwarded-Host on one, so if
    /// either names its origin, it is this server's own page.
    [[nodiscard]] bool allows_origin(std::string_view origin, std::string_view host,
                                     std::string_view forwarded_host) const;

private:
    const Options& options_;
    TrustedProxies proxies_;
    std::unordered_map<std::string, Count> counts_;
};

}  // namespace marienbad::net
