#include "server/push/endpoints.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <string_view>

#include <curl/curl.h>

namespace marienbad::push {

std::optional<std::string> origin_of(const std::string& url) {
    constexpr std::size_t longest = 2000;
    const auto is_plain = [](char letter) { return letter > ' ' && letter <= '~' && letter != '\\' && letter != '"'; };
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
    if (url.size() > longest || !std::ranges::all_of(url, is_plain) ||
        curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
        return std::nullopt;
    }
    const auto part = [&](CURLUPart which) -> std::optional<std::string> {
        char* text = nullptr;
        if (curl_url_get(parsed.get(), which, &text, CURLU_NO_DEFAULT_PORT) != CURLUE_OK) {
            return std::nullopt;
        }
        return std::unique_ptr<char, decltype(&curl_free)>(text, curl_free).get();
    };
    std::string host = part(CURLUPART_HOST).value_or("");
    if (part(CURLUPART_SCHEME) != "https" || part(CURLUPART_USER) || part(CURLUPART_ZONEID) || host.empty() ||
        !std::ranges::all_of(host, is_plain)) {
        return std::nullopt;
    }
    std::ranges::transform(host, host.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const auto port = part(CURLUPART_PORT);
    return "https://" + host + (port ? ':' + *port : "");
}

bool is_allowed(const std::string& origin, const std::vector<std::string>& named) {
    // Chrome and its relatives, Chromium, Firefox, Safari and Edge. The last two have many hosts under one domain.
    constexpr std::array<std::string_view, 5> known{"//fcm.googleapis.com", "//jmt17.google.com",
                                                    "//updates.push.services.mozilla.com", ".push.apple.com",
                                                    ".notify.windows.com"};
    return named.empty() ? std::ranges::any_of(known, [&](std::string_view host) { return origin.ends_with(host); })
                         : std::ranges::count(named, origin) > 0;
}

}  // namespace marienbad::push
