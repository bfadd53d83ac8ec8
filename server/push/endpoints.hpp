#pragma once

// A client chooses the URL that the server posts to, so every URL is checked against a list of hosts. It is parsed by
// libcurl, which also sends to it, so that the two cannot disagree about the host.

#include <optional>
#include <string>
#include <vector>

namespace marienbad::push {

/// The origin of an https:// URL, in lower case and with no port if that is 443. Empty for any other text, and for a
/// URL with a user name.
[[nodiscard]] std::optional<std::string> origin_of(const std::string& url);

/// Whether `origin` is one of `named` or, if there are none, the push service of a known browser.
[[nodiscard]] bool is_allowed(const std::string& origin, const std::vector<std::string>& named);

}  // namespace marienbad::push
