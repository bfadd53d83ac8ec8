#include "protocol/json_reader.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace marienbad::protocol {
namespace {

constexpr std::size_t longest_quotation = 64;

}  // namespace

void JsonReader::read(const JsonValue& json, bool& value) {
    value = expect(json, JsonValue::Kind::boolean, "must be true or false") && json.integer != 0;
}

void JsonReader::read(const JsonValue& json, double& value) {
    if (json.kind == JsonValue::Kind::integer || expect(json, JsonValue::Kind::fraction, "must be a number")) {
        value = json.number;
    }
}

void JsonReader::read(const JsonValue& json, std::string& value) {
    if (expect(json, JsonValue::Kind::string, "must be a string")) {
        value = json.text;
    }
}

void JsonReader::read(const JsonValue& json, First& value) {
    if (json.kind == JsonValue::Kind::integer && (json.integer == 0 || json.integer == 1)) {
        value.seat = static_cast<int>(json.integer);
    } else if (json.kind != JsonValue::Kind::string || json.text != "random") {
        fail(R"(must be 0, 1 or "random")");
    }
}

std::int64_t JsonReader::read_integer(const JsonValue& json, std::int64_t low, std::int64_t high) {
    return expect(json, JsonValue::Kind::integer, "takes whole numbers only") ? std::clamp(json.integer, low, high) : 0;
}

const std::string* JsonReader::type_of(const JsonValue& json) {
    if (json.kind != JsonValue::Kind::object) {
        error_ = Error{ErrorCode::bad_request, R"(A message is one JSON object, such as {"type": "ping"}.)"};
        return nullptr;
    }
    const JsonValue* type = json.find("type");
    if (type == nullptr || type->kind != JsonValue::Kind::string) {
        fail_member("type", R"(is required, as a string such as "ping")");
        return nullptr;
    }
    return &type->text;
}

bool JsonReader::expect(const JsonValue& json, JsonValue::Kind kind, std::string_view otherwise) {
    if (json.kind != kind) {
        fail(otherwise);
    }
    return json.kind == kind;
}

void JsonReader::check_member(const JsonValue& object, const JsonValue& member, bool known) {
    if (!known) {
        fail_member(member.key, "is not known here; check its spelling or leave it out");
    } else if (object.find(member.key) != &member) {
        fail_member(member.key, "is given twice; give it once");
    }
}

void JsonReader::check_range(std::int64_t value, Between range) {
    if (value < range.low || value > range.high) {
        fail("takes numbers from " + std::to_string(range.low) + " to " + std::to_string(range.high));
    }
}

void JsonReader::check_count(std::size_t size, Count count) {
    if (size < count.low || size > count.high) {
        fail("must have " + std::to_string(count.low) + " to " + std::to_string(count.high) + " entries");
    }
}

void JsonReader::check_line(std::string& text, Line line) {
    if (const auto fault = line_fault(text, line.longest)) {
        fail(*fault);
    }
    text = std::string(trimmed(text));
}

void JsonReader::reject_name(const std::vector<std::string_view>& names) {
    std::string predicate = "must be one of";
    for (const auto name : names) {
        predicate.append(name == names.front() ? " \"" : ", \"").append(name).append("\"");
    }
    fail(predicate);
}

void JsonReader::reject_type(std::string_view type) {
    error_ = Error{ErrorCode::unknown_type,
                   "There is no message of type \"" + printable(type, longest_quotation) + "\"; check its spelling.",
                   "type"};
}

void JsonReader::fail_member(std::string_view name, std::string_view predicate) {
    const Scope scope{name, scope_};
    scope_ = &scope;
    fail(predicate);
    scope_ = scope.outer;
}

void JsonReader::fail(std::string_view predicate) {
    if (error_) {
        return;
    }
    std::string path;
    for (const Scope* scope = scope_; scope != nullptr; scope = scope->outer) {
        path.insert(0, printable(scope->name, longest_quotation) + (scope == scope_ ? "" : "."));
    }
    error_ = Error{ErrorCode::bad_request, "The field \"" + path + "\" " + std::string(predicate) + ".", path};
}

}  // namespace marienbad::protocol
