#include "protocol/json_reader.hpp"

#include "protocol/text.hpp"

namespace marienbad::protocol {
namespace {

constexpr std::size_t longest_quotation = 64;

}  // namespace

void JsonReader::read(const JsonValue& json, bool& value) {
    value = expect(json, JsonValue::Kind::boolean, "field_not_boolean") && json.integer != 0;
}

void JsonReader::read(const JsonValue& json, double& value) {
    if (json.kind == JsonValue::Kind::integer || expect(json, JsonValue::Kind::fraction, "field_not_number")) {
        value = json.number;
    }
}

void JsonReader::read(const JsonValue& json, std::string& value) {
    if (expect(json, JsonValue::Kind::string, "field_not_string")) {
        value = json.text;
    }
}

void JsonReader::read(const JsonValue& json, First& value) {
    if (json.kind == JsonValue::Kind::integer && (json.integer == 0 || json.integer == 1)) {
        value.seat = static_cast<int>(json.integer);
    } else if (json.kind != JsonValue::Kind::string || json.text != "random") {
        fail("field_not_starter");
    }
}

void JsonReader::read(const JsonValue& json, QuotedValues& values) {
    for (const JsonValue* member = json.first(); member != json.next(); member = member->next()) {
        values[member->key] = member->kind == JsonValue::Kind::integer ? QuotedValue{member->integer} : member->text;
    }
}

std::int64_t JsonReader::read_integer(const JsonValue& json, std::int64_t low, std::int64_t high) {
    return expect(json, JsonValue::Kind::integer, "field_not_integer") ? std::clamp(json.integer, low, high) : 0;
}

const std::string* JsonReader::type_of(const JsonValue& json) {
    if (json.kind != JsonValue::Kind::object) {
        error_ = refusal("not_an_object");
        return nullptr;
    }
    const JsonValue* type = json.find("type");
    if (type == nullptr || type->kind != JsonValue::Kind::string) {
        error_ = error_.value_or(refusal("type_missing"));
        return nullptr;
    }
    return &type->text;
}

bool JsonReader::expect(const JsonValue& json, JsonValue::Kind kind, Reason<1> otherwise) {
    if (json.kind != kind) {
        fail(otherwise);
    }
    return json.kind == kind;
}

void JsonReader::check_member(const JsonValue& object, const JsonValue& member, bool known) {
    const Scope scope{member.key, scope_};
    scope_ = &scope;
    if (!known) {
        fail("field_unknown");
    } else if (object.find(member.key) != &member) {
        fail("field_repeated");
    }
    scope_ = scope.outer;
}

void JsonReader::check_range(std::int64_t value, Between range) {
    if (value < range.low || value > range.high) {
        fail("field_out_of_range", range.low, range.high);
    }
}

void JsonReader::check_count(std::size_t size, Count count) {
    if (size < count.low || size > count.high) {
        fail("field_wrong_count", static_cast<int>(count.low), static_cast<int>(count.high));
    }
}

void JsonReader::check_text(std::string& text, Text limit) {
    if (!error_ && text_fault(text, limit.longest)) {
        error_ = text_fault(text, limit.longest, path());
    }
    text = std::string(trimmed(text));
}

void JsonReader::reject_name(const std::vector<std::string_view>& names) {
    std::string choices;
    for (const auto name : names) {
        choices.append(choices.empty() ? "\"" : ", \"").append(name).append("\"");
    }
    fail("field_not_a_choice", choices);
}

void JsonReader::reject_type(std::string_view type) {
    error_ = refusal("unknown_type", printable(type, longest_quotation));
}

std::string JsonReader::path() const {
    std::string path;
    for (const Scope* scope = scope_; scope != nullptr; scope = scope->outer) {
        path.insert(0, printable(scope->name, longest_quotation) + (scope == scope_ ? "" : "."));
    }
    return path;
}

}  // namespace marienbad::protocol
