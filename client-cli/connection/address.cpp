#include "client-cli/connection/address.hpp"

#include <algorithm>
#include <regex>
#include <vector>

#include <boost/algorithm/string.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>

#include "client-cli/screen/input.hpp"
#include "protocol/number.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

namespace urls = boost::urls;

constexpr std::size_t longest_pasted = 2000;

/// The words of `text`, split at the spaces, quotes and brackets that a link is wrapped in.
std::vector<std::string> words_of(std::string_view text) {
    std::string plain = protocol::typewritten(text.substr(0, longest_pasted));
    boost::replace_all(plain, "](", " ");
    static const std::regex word(R"([^\s<>"'`(){}*|]+)");
    return {std::sregex_token_iterator(plain.begin(), plain.end(), word), std::sregex_token_iterator()};
}

std::string_view without_punctuation(std::string_view word) {
    return word.substr(0, word.find_last_not_of("/.,;:!?_~") + 1);
}

/// Text without a scheme gets the placeholder `none://`, because the URL parser requires one.
std::optional<urls::url> parse_url(std::string_view text) {
    text = without_punctuation(text.substr(0, text.find_first_of("?#&")));
    const bool is_bare_ipv6 = std::ranges::count(text, ':') > 1 && text.find_first_of("[/") == std::string_view::npos;
    const std::string spelled = is_bare_ipv6 ? '[' + std::string(text) + ']' : std::string(text);
    const std::string whole = (spelled.find("://") == std::string::npos ? "none://" : "") + spelled;
    const auto parsed = urls::parse_uri(whole);
    return parsed ? std::optional{urls::url(*parsed)} : std::nullopt;
}

std::optional<ServerAddress> server_of(const urls::url& url) {
    using urls::scheme;
    const scheme kind = url.scheme_id();
    ServerAddress address{.tls = kind == scheme::https || kind == scheme::wss,
                          .host = lowered(std::string(url.encoded_host_address())),
                          .prefix = std::string(url.encoded_path()),
                          .scheme_given = url.scheme() != "none",
                          .port_given = url.has_port()};
    if (address.scheme_given) {
        address.port = address.tls ? https_port : http_port;
    }
    address.port = address.port_given ? protocol::parse_number<std::uint16_t>(url.port()).value_or(0) : address.port;
    const bool speaks_http = address.tls || kind == scheme::http || kind == scheme::ws || !address.scheme_given;
    const bool plain_host =
        address.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:%") == std::string::npos;
    return speaks_http && plain_host && !address.host.empty() && address.port != 0 && !url.has_userinfo()
               ? std::optional{address}
               : std::nullopt;
}

std::optional<Destination> parse_link(std::string_view word) {
    if (const std::size_t start = lowered(word).find("http");
        start < word.find("://") && word.find("://") != std::string_view::npos) {
        word.remove_prefix(start);
    }
    auto url = word.find('/') == std::string_view::npos ? std::nullopt
                                                        : parse_url(word.substr(0, word.find_last_not_of(']') + 1));
    const std::vector<std::string> path =
        url ? std::vector<std::string>(url->segments().begin(), url->segments().end()) : std::vector<std::string>{};
    for (std::size_t at = path.size(); at-- > 0;) {
        const auto room = protocol::RoomCode::parse(protocol::typewritten(path[at]));
        const std::string kind = at > 0 ? lowered(path[at - 1]) : "";
        if (!room || (kind != "r" && kind != "g" && kind != "t" && path.size() > 1)) {
            continue;
        }
        auto segments = url->segments();
        segments.erase(std::next(segments.begin(), static_cast<std::ptrdiff_t>(at > 0 ? at - 1 : 0)), segments.end());
        auto server = server_of(*url);
        if (!server) {
            return std::nullopt;
        }
        // QR codes hold links in capitals, so the prefix of such a link is turned back to lower case.
        server->prefix = without_punctuation(at > 0 && path[at - 1] != kind ? lowered(server->prefix) : server->prefix);
        return Destination{*room, server,
                           kind == "g" && at + 1 < path.size() ? parse_count(path[at + 1]) : std::nullopt, kind == "t"};
    }
    return std::nullopt;
}

/// Finds bare room codes. Within a sentence, eight characters count as a code only if they are in capitals or include a
/// digit, so that ordinary words are not mistaken for codes.
std::vector<Destination> codes_among(const std::vector<std::string>& words) {
    const std::string all = boost::join(words, " ");
    if (const auto whole = protocol::RoomCode::parse(without_punctuation(all))) {
        return {{*whole}};
    }
    static const std::regex code(R"(\b(?:[0-9A-Z]{4}[- ]?[0-9A-Z]{4}|(?=\S*\d)[0-9a-z]{4}-?[0-9a-z]{4})\b)");
    std::vector<Destination> found;
    for (std::sregex_token_iterator each(all.begin(), all.end(), code), end;
         each != end && all.find('/') == std::string::npos; ++each) {
        if (const auto room = protocol::RoomCode::parse(each->str())) {
            found.push_back({*room});
        }
    }
    return found;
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
    const auto words = words_of(text);
    const auto url = words.size() == 1 ? parse_url(words.front()) : std::nullopt;
    auto address = url ? server_of(*url) : std::nullopt;
    if (address && address->prefix.ends_with("/ws")) {
        address->prefix.resize(address->prefix.size() - 3);
    }
    return address;
}

std::optional<Destination> parse_destination(std::string_view text) {
    const auto words = words_of(text);
    std::vector<Destination> found;
    for (const std::string& word : words) {
        if (auto link = parse_link(word)) {
            found.push_back(std::move(*link));
        }
    }
    found = found.empty() ? codes_among(words) : found;
    const auto is_first = [&](const Destination& each) { return each.room == found.front().room; };
    return !found.empty() && std::ranges::all_of(found, is_first) ? std::optional{found.back()} : std::nullopt;
}

bool holds_code(std::string_view text) {
    return parse_destination(text) && text.find_first_of("0123456789-/") != std::string_view::npos;
}

}  // namespace marienbad::client
