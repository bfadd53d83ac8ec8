#include "server/app/pages.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>

#include <boost/algorithm/string/replace.hpp>
#include <boost/url/parse.hpp>
#include <fmt/format.h>
#include <qrcodegen/qrcodegen.hpp>
#include <zlib.h>

#include "server/app/responses.hpp"
#include "server/web/assets.hpp"

namespace marienbad::app {
namespace {

/// Older Safari does not count a WebSocket as 'self', so the policy lists each host that may have served the page.
std::string content_security_policy(std::initializer_list<std::string_view> hosts, bool may_be_framed) {
    const auto belongs = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '-' || letter == ':';
    };
    std::string sockets;
    for (const std::string_view host : hosts) {
        if (!host.empty() && std::ranges::count(host, ':') <= 1 && std::ranges::all_of(host, belongs)) {
            sockets += fmt::format(" ws://{0} wss://{0}", host);
        }
    }
    // The embedded view has no frame-ancestors at all, since "*" would refuse a streaming program's local file.
    return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'" + sockets +
           "; manifest-src 'self'; base-uri 'none'; form-action 'none'; " +
           (may_be_framed ? "" : "frame-ancestors 'none'; ") + "require-trusted-types-for 'script'";
}

net::HttpResponse file(std::string_view name, std::string body, const std::string& policy) {
    constexpr std::array<std::pair<std::string_view, const char*>, 7> types{
        {{".html", "text/html; charset=utf-8"},
         {".css", "text/css; charset=utf-8"},
         {".js", "text/javascript; charset=utf-8"},
         {".json", "application/json"},
         {".svg", "image/svg+xml"},
         {".png", "image/png"},
         {".webmanifest", "application/manifest+json"}}};
    const auto* type = std::ranges::find_if(types, [&](const auto& each) { return name.ends_with(each.first); });
    net::HttpResponse response =
        tagged(type == types.end() ? "application/octet-stream" : type->second, std::move(body));
    response.headers.insert(response.headers.end(),
                            {{"Content-Security-Policy", policy}, {"Referrer-Policy", "same-origin"}});
    return response;
}

std::string decompress(const web::Asset& asset) {
    constexpr int gzip_format = 16 + MAX_WBITS;
    std::string plain(asset.plain_size, '\0');
    z_stream stream{};
    stream.next_in = static_cast<const Bytef*>(static_cast<const void*>(asset.gzip.data()));
    stream.avail_in = static_cast<uInt>(asset.gzip.size());
    stream.next_out = static_cast<Bytef*>(static_cast<void*>(plain.data()));
    stream.avail_out = static_cast<uInt>(plain.size());
    const bool is_whole = inflateInit2(&stream, gzip_format) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (!is_whole) {
        throw std::runtime_error("A file of the page could not be decompressed.");
    }
    return plain;
}

std::string qr_code_svg(const std::string& link) {
    constexpr int margin = 4;
    const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::MEDIUM);
    std::string path;
    for (int y = 0; y < code.getSize(); ++y) {
        for (int x = 0; x < code.getSize(); ++x) {
            path += code.getModule(x, y) ? fmt::format("M{} {}h1v1h-1z", x + margin, y + margin) : "";
        }
    }
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}" shape-rendering="crispEdges">)"
                       R"(<rect width="{0}" height="{0}" fill="#fff"/><path d="{1}"/></svg>)",
                       code.getSize() + 2 * margin, path);
}

}  // namespace

std::string site_url(const Options& options, const net::HttpRequest& request) {
    if (!options.core.public_url.empty()) {
        return options.core.public_url;
    }
    const bool is_host = !request.host.empty() && boost::urls::parse_authority(request.host).has_value();
    return (request.is_https ? "https://" : "http://") + (is_host ? request.host : "localhost") + options.path_prefix;
}

net::HttpResponse page(const Route& route, const Preview& preview, const Options& options,
                       const net::HttpRequest& request) {
    const bool is_embedded = route.kind == Route::Kind::embedded_page;
    const char* name = is_embedded ? "embed.html" : "index.html";
    std::string html = decompress(web::find_asset(name).value());
    // The page's links are relative to its root, so that it works under any prefix. Users' text goes in last, so that
    // none of it is taken for a placeholder.
    boost::replace_all(html, "{root}", route.text);
    boost::replace_all(html, "{notice}", request.refusal);
    boost::replace_first(html, "<!-- preview -->", preview_tags(preview, site_url(options, request)));
    const auto address = boost::urls::parse_uri(options.core.public_url);
    const std::string public_host = address ? std::string(address->encoded_host_and_port()) : "";
    net::HttpResponse response = file(name, html, content_security_policy({request.host, public_host}, is_embedded));
    response.status = route.kind == Route::Kind::lost_page ? 404 : 200;
    return response;
}

std::optional<net::HttpResponse> asset(const std::string& name, const net::HttpRequest& request) {
    const auto found = web::find_asset(name);
    if (!found) {
        return std::nullopt;
    }
    net::HttpResponse response = file(name, request.takes_gzip ? std::string(found->gzip) : decompress(*found),
                                      content_security_policy({request.host}, false));
    response.headers.emplace_back("Vary", "Accept-Encoding");
    if (request.takes_gzip) {
        response.headers.emplace_back("Content-Encoding", "gzip");
    }
    return response;
}

net::HttpResponse qr_code(const std::string& link) {
    return file("qr.svg", qr_code_svg(link), content_security_policy({}, false));
}

}  // namespace marienbad::app
