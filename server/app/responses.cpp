#include "server/app/responses.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/property_tree/detail/xml_parser_utils.hpp>

#include "protocol/json_writer.hpp"
#include "server/app/secrets.hpp"

namespace marienbad::app {

net::HttpResponse sentence(unsigned status, const std::string& text) {
    return {status, "text/plain; charset=utf-8", text + '\n', {{"Cache-Control", "no-store"}}};
}

net::HttpResponse tagged(std::string content_type, std::string body) {
    const std::string tag = '"' + sha256(body).substr(0, 20) + '"';
    return {200, std::move(content_type), std::move(body), {{"ETag", tag}, {"Cache-Control", "no-cache"}}};
}

void answer_if_unchanged(net::HttpResponse& response, const net::HttpRequest& request) {
    for (const auto& [name, value] : response.headers) {
        if (name == "ETag" && response.status == 200 &&
            (request.if_none_match == "*" || request.if_none_match.find(value) != std::string::npos)) {
            response.status = 304;
        }
    }
}

net::HttpResponse error_response(const protocol::Error& error) {
    using enum protocol::ErrorCode;
    unsigned status = 503;
    if (error.is_wrong_code() || error.code == too_early) {
        status = 404;
    } else if (error.code == rate_limited) {
        status = 429;
    } else if (error.code == bad_request) {
        status = 400;
    }
    return {status, "application/json", protocol::to_json(error), {{"Cache-Control", "no-cache"}}};
}

std::string escaped(const std::string& text) {
    std::string safe = boost::property_tree::xml_parser::encode_char_entities(text);
    // A name may hold these two code points, and XML cannot, even as entities.
    boost::replace_all(safe, "\xEF\xBF\xBE", "\uFFFD");
    boost::replace_all(safe, "\xEF\xBF\xBF", "\uFFFD");
    return safe;
}

}  // namespace marienbad::app
