#include "server/net/gate.hpp"

#include <algorithm>
#include <cctype>

namespace marienbad::net {
namespace {

/// In lower case, with no trailing slash or default port.
std::string normalised(std::string_view text) {
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](unsigned char letter) { return std::tolower(letter); });
    for (const std::string_view ending : {"/", ":80", ":443"}) {
        if (lower.ends_with(ending)) {
            lower.resize(lower.size() - ending.size());
        }
    }
    return lower;
}

}  // namespace

Gate::Slot::~Slot() {
    auto& [ip, count] = entry_;
    --(keep_alive_ ? count.keep_alive : count.active);
    if (count.active + count.keep_alive == 0) {
        gate_.counts_.erase(gate_.counts_.find(ip));
    }
}

bool Gate::Slot::count_as_keep_alive() {
    constexpr std::size_t per_slot = 4;
    Count& count = entry_.second;
    const std::size_t most = per_slot * gate_.options_.max_connections_per_address;
    if (!keep_alive_ && (most == 0 || count.keep_alive < most)) {
        keep_alive_ = true;
        --count.active;
        ++count.keep_alive;
    }
    return keep_alive_;
}

bool Gate::has_room_for(const std::string& ip, std::size_t extra) const {
    const auto found = counts_.find(ip);
    const std::size_t most = options_.max_connections_per_address;
    return most == 0 || found == counts_.end() || found->second.active < most + extra;
}

bool Gate::allows_origin(std::string_view origin, std::string_view host, std::string_view forwarded_host) const {
    const std::string page = normalised(origin);
    const auto is_served_at = [&](std::string_view name) {
        return !name.empty() && (page == "http://" + normalised(name) || page == "https://" + normalised(name));
    };
    const auto is_listed = [&](const std::string& allowed) { return allowed == "*" || normalised(allowed) == page; };
    return is_served_at(host) || is_served_at(forwarded_host.substr(0, forwarded_host.find(','))) ||
           std::ranges::any_of(options_.allowed_origins, is_listed);
}

}  // namespace marienbad::net
