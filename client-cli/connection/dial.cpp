#include "client-cli/connection/dial.hpp"

#include <cstdlib>
#include <memory>

#include <curl/curl.h>
#include <fcntl.h>
#include <fmt/format.h>

#include "client-cli/screen/input.hpp"

namespace marienbad::client {
namespace {

/// The name and value of the environment variable that sets the proxy, searched for in curl's order. Like curl, this
/// ignores HTTP_PROXY in capitals.
std::pair<std::string, std::string> proxy_for(const ServerAddress& server) {
    for (const char* name : {server.tls ? "https_proxy" : "http_proxy", server.tls ? "HTTPS_PROXY" : "all_proxy",
                             "all_proxy", "ALL_PROXY"}) {
        if (const char* value = std::getenv(name); value != nullptr && *value != '\0' && server != ServerAddress{}) {
            return {name, value};
        }
    }
    return {};
}

}  // namespace

Dialled dial(const ServerAddress& server) {
    const auto [variable, proxy] = proxy_for(server);
    const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
    // The URL is always http://, because curl only opens the TCP connection. Channel adds TLS.
    const std::string url =
        fmt::format(fmt::runtime(server.host.find(':') == std::string::npos ? "http://{}:{}" : "http://[{}]:{}"),
                    server.host, server.port);
    curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
    curl_easy_setopt(curl.get(), CURLOPT_PROXY, proxy.c_str());
    curl_easy_setopt(curl.get(), CURLOPT_HTTPPROXYTUNNEL, 1L);
    curl_easy_setopt(curl.get(), CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, 6L);
    if (lowered(proxy).starts_with("https://")) {
        return {.failure =
                    variable + " names a proxy that itself speaks TLS. Only http:// and socks proxies can be used."};
    }
    const CURLcode result = curl_easy_perform(curl.get());
    curl_socket_t socket = CURL_SOCKET_BAD;
    if (result == CURLE_OK && curl_easy_getinfo(curl.get(), CURLINFO_ACTIVESOCKET, &socket) == CURLE_OK) {
        return {::fcntl(socket, F_DUPFD_CLOEXEC, 0), {}};
    }
    // curl's detailed error message is not used, because it can quote the proxy's URL, including a password.
    long status = 0;
    curl_easy_getinfo(curl.get(), CURLINFO_HTTP_CONNECTCODE, &status);
    const std::string cause = status != 0 ? fmt::format("the proxy said {}", status) : curl_easy_strerror(result);
    return {.failure = fmt::format(
                "No server answers at {} ({}). Start one with marienbad-server, or name another with --server.{}",
                server.authority(), cause,
                proxy.empty() ? "" : " " + variable + " is set: list the server in no_proxy to go round it.")};
}

}  // namespace marienbad::client
