// The kinds of HTTP response that several routes share. These functions may run on any thread.
#pragma once

#include "protocol/error.hpp"
#include "server/net/handler.hpp"

namespace marienbad::app {

[[nodiscard]] net::HttpResponse sentence(unsigned status, const std::string& text);
/// A response that clients may keep, provided that they check its ETag with the server before each use.
[[nodiscard]] net::HttpResponse tagged(std::string content_type, std::string body);
/// Turns a response from `tagged` into a 304 if the client has that version already.
void answer_if_unchanged(net::HttpResponse& response, const net::HttpRequest& request);
/// The error as JSON, with the status that suits it.
[[nodiscard]] net::HttpResponse error_response(const protocol::Error& error);

/// Makes text safe inside an element or a quoted attribute, in HTML and in XML.
[[nodiscard]] std::string escaped(const std::string& text);

}  // namespace marienbad::app
