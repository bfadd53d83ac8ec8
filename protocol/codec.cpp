#include "protocol/codec.hpp"

#include "protocol/json_reader.hpp"
#include "protocol/json_writer.hpp"
#include "protocol/text.hpp"

namespace marienbad::protocol {
namespace {

constexpr std::size_t longest_id = 64;

/// Returns the message's id, a blank RequestId if it has none, or nullopt if its id is invalid.
std::optional<RequestId> read_id(const JsonValue& root) {
    const JsonValue* id = root.kind == JsonValue::Kind::object ? root.find("id") : nullptr;
    if (id == nullptr || id->kind == JsonValue::Kind::null) {
        return RequestId{};
    }
    if (length_of(id->text) > longest_id) {
        return std::nullopt;
    }
    if (id->kind == JsonValue::Kind::integer) {
        return RequestId{id->text.empty() ? std::to_string(id->integer) : id->text};
    }
    return id->kind == JsonValue::Kind::string ? std::optional{RequestId{to_json(id->text)}} : std::nullopt;
}

/// The version is checked before any other field, since another version may have other fields.
bool asks_for_another_version(const JsonValue& hello) {
    const JsonValue* asked = hello.find("protocol");
    return asked != nullptr && asked->kind == JsonValue::Kind::integer && asked->integer != version;
}

/// Checks the rules that involve two fields, which a `fields` function cannot express.
std::optional<Error> check_combinations(const Request& request) {
    if (const auto* move = get_if<request::Move>(&request);
        move != nullptr && move->game.has_value() != move->ply.has_value()) {
        return move->game ? refusal("game_without_ply") : refusal("ply_without_game");
    }
    if (const auto* move = get_if<request::Move>(&request); move != nullptr && move->undone != 0 && !move->ply) {
        return refusal("undone_without_ply");
    }
    if (const auto* hello = get_if<request::Hello>(&request); hello != nullptr && hello->token && hello->link) {
        return refusal("token_and_link");
    }
    if (const auto* hello = get_if<request::Hello>(&request);
        hello != nullptr && hello->anonymous && (hello->token || hello->link || hello->program)) {
        return refusal("anonymous_with_identity");
    }
    return std::nullopt;
}

}  // namespace

void JsonReader::read(const JsonValue& json, Request& request) {
    read<>(json, request);
}

void JsonReader::read(const JsonValue& json, Message& message) {
    read<>(json, message);
}

void JsonWriter::write(const Request& request, std::string_view id) {
    write<>(request, id);
}

void JsonWriter::write(const Message& message, std::string_view id) {
    write<>(message, id);
}

Inbound decode_request(std::string_view frame) {
    const auto document = Document::parse(frame);
    if (!document) {
        return {{}, refusal("not_json")};
    }
    const auto id = read_id(document->root());
    Request request{request::Ping{}};
    JsonReader reader(Strictness::strict);
    reader.read(document->root(), request);

    std::optional<Error> error = reader.error();
    if (holds_alternative<request::Hello>(request) && asks_for_another_version(document->root())) {
        error = refusal("unsupported_protocol");
    } else if (!error && !id) {
        error = refusal("bad_id");
    } else if (!error) {
        error = check_combinations(request);
    }
    if (error) {
        return {id.value_or(RequestId{}), std::move(*error)};
    }
    return {id.value_or(RequestId{}), std::move(request)};
}

std::optional<Received> decode_message(std::string_view frame) {
    const auto document = Document::parse(frame);
    if (!document) {
        return std::nullopt;
    }
    Received received{read_id(document->root()).value_or(RequestId{}), {}};
    JsonReader reader(Strictness::lenient);
    reader.read(document->root(), received.message);
    return reader.error() ? std::nullopt : std::optional{std::move(received)};
}

std::string encode(const Request& request, const RequestId& id) {
    std::string frame;
    JsonWriter(frame).write(request, id.json);
    return frame;
}

std::string encode(const Message& message, const RequestId& id) {
    std::string frame;
    encode_into(frame, message, id);
    return frame;
}

void encode_into(std::string& out, const Message& message, const RequestId& id) {
    out.clear();
    JsonWriter(out).write(message, id.json);
}

void copy_into(std::string& out, std::string_view encoded, const RequestId& id) {
    const std::size_t after_type = encoded.find_first_of(",}");
    out.assign(encoded.substr(0, after_type));
    out.append(id.json.empty() ? "" : R"(,"id":)").append(id.json).append(encoded.substr(after_type));
}

}  // namespace marienbad::protocol
