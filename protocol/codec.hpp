#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

namespace marienbad::protocol {

/// A decoded frame from a client: a request or the reason to refuse it, and the id that the answer must echo.
struct Inbound {
    RequestId id;
    std::variant<Request, Error> content;
};

struct Received {
    RequestId id;
    Message message;
};

/// Strict: refuses unknown and repeated fields, wrong types and values out of range, and names the field.
[[nodiscard]] Inbound decode_request(std::string_view frame);

/// Lenient: skips unknown fields. Empty for a message that is unknown or malformed, which a client ignores.
[[nodiscard]] std::optional<Received> decode_message(std::string_view frame);

[[nodiscard]] std::string encode(const Request& request, const RequestId& id = {});
[[nodiscard]] std::string encode(const Message& message, const RequestId& id = {});
/// Replaces the contents of `out`, so that a busy sender can reuse one buffer.
void encode_into(std::string& out, const Message& message, const RequestId& id = {});
/// Like `encode_into`, for a message that is already encoded without an id. Inserts `id` after the type.
void copy_into(std::string& out, std::string_view encoded, const RequestId& id);

}  // namespace marienbad::protocol
