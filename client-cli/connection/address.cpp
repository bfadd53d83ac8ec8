#include "client-cli/connection/address.hpp"

#include <algorithm>
#include <cctype>

#include "client-cli/screen/input.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::uint16_t http_port = 80;
constexpr std::uint16_t https_port = 443;

/// Splits `host`, `host:port`, `[v6]`, `[v6]:port` or a bare IPv6 address.
bool read_authority(std::string_view text, ServerAddress& address) {
    std::string_view host = text;
    std::string_view rest;
    if (text.starts_with('[') && text.find(']') != std::string_view::npos) {
        host = text.substr(1, text.find(']') - 1);
        rest = text.substr(host.size() + 2);
    } else if (std::ranges::count(text, ':') == 1) {
        host = text.substr(0, text.find(':'));
        rest = text.substr(host.size());
    }
    if (!rest.empty()) {
        const auto port = rest.starts_with(':') ? parse_count(rest.substr(1)) : std::nullopt;
        if (!port || *port < 1 || *port > 0xFFFF) {
            return false;
        }
        address.port = static_cast<std::uint16_t>(*port);
    }
    address.host = lowered(host);
    const auto belongs = [](unsigned char letter) {
        return (letter < 0x80 && std::isalnum(letter) != 0) ||
               std::string_view(".-_:%").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    return !host.empty() && std::ranges::all_of(host, belongs) && std::ranges::count(host, ':') != 1;
}

/// Without the query, the fragment, and the brackets or the full stop that a message may have put round it.
std::string_view bare_link(std::string_view text) {
    text = protocol::trimmed(text);
    text.remove_prefix(text.starts_with('<') ? 1 : 0);
    text = text.substr(0, text.find_first_of("?#"));
    return text.substr(0, text.find_last_not_of("/>.,") + 1);
}

}  // namespace

std::string ServerAddress::authority() const {
    const std::string name = host.find(':') == std::string::npos ? host : '[' + host + ']';
    return port == (tls ? https_port : http_port) ? name : name + ':' + std::to_string(port);
}

std::string ServerAddress::url() const {
    return (tls ? "https://" : "http://") + authority() + prefix;
}

bool ServerAddress::is_loopback() const {
    return host == "localhost" || host == "127.0.0.1" || host == "::1";
}

std::optional<ServerAddress> parse_server(std::string_view text) {
    text = bare_link(text);
    ServerAddress address;
    if (const std::size_t mark = text.find("://"); mark != std::string_view::npos) {
        const std::string scheme = lowered(text.substr(0, mark));
        address.tls = scheme == "https" || scheme == "wss";
        address.port = address.tls ? https_port : http_port;
        text.remove_prefix(mark + 3);
        if (!address.tls && scheme != "http" && scheme != "ws") {
            return std::nullopt;
        }
    }
    std::string_view path = text.substr(std::min(text.find('/'), text.size()));
    const std::string_view authority = text.substr(0, text.size() - path.size());
    path.remove_suffix(path.ends_with("/ws") ? 3 : 0);
    address.prefix = path;
    const bool plain_path = std::ranges::all_of(path, [](char letter) { return letter > ' ' && letter <= '~'; });
    return plain_path && read_authority(authority, address) ? std::optional{address} : std::nullopt;
}

std::optional<Destination> parse_destination(std::string_view text) {
    text = bare_link(text);
    if (text.find('/') == std::string_view::npos) {
        const auto room = protocol::RoomCode::parse(text);
        return room ? std::optional{Destination{*room, {}, {}}} : std::nullopt;
    }
    const auto pop_segment = [&text] {
        const std::size_t slash = text.rfind('/');
        const std::string_view segment = text.substr(slash + 1);
        text = text.substr(0, slash == std::string_view::npos ? 0 : slash);
        return segment;
    };
    const std::string_view last = pop_segment();
    const std::string_view before = pop_segment();
    const auto game = before == "r" ? std::nullopt : parse_count(last);
    const bool shaped = before == "r" || (game && pop_segment() == "g");
    const auto room = protocol::RoomCode::parse(game ? before : last);
    const auto server = parse_server(text);
    return shaped && room && server ? std::optional{Destination{*room, server, game}} : std::nullopt;
}

}  // namespace marienbad::client
