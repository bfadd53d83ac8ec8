// The files of the browser page, as HTTP responses.
#pragma once

#include "server/app/options.hpp"
#include "server/app/previews.hpp"
#include "server/net/handler.hpp"

namespace marienbad::app {

/// The site's absolute URL, with no slash at the end: the public URL if there is one, or else what the client asked
/// for.
[[nodiscard]] std::string site_url(const Options& options, const net::HttpRequest& request);

/// The page for a route of the kinds `page`, `lost_page` and `embedded_page`. Only the last may be framed.
[[nodiscard]] net::HttpResponse page(const Route& route, const Preview& preview, const Options& options,
                                     const net::HttpRequest& request);
/// Empty if there is no such file.
[[nodiscard]] std::optional<net::HttpResponse> asset(const std::string& name, const net::HttpRequest& request);
[[nodiscard]] net::HttpResponse qr_code(const std::string& link);

}  // namespace marienbad::app
