#include "protocol/refusals.hpp"

namespace marienbad::protocol {

Error make_error(const Refusal& entry, std::initializer_list<QuotedValue> values) {
    Error error{entry.code, "", std::string(entry.field), std::string(entry.reason)};
    std::string_view rest = entry.sentence;
    for (const QuotedValue& value : values) {
        const std::size_t open = find_placeholder(rest);
        const std::size_t close = rest.find('}', open);
        const std::string name(rest.substr(open + 1, close - open - 1));
        const auto* number = get_if<std::int64_t>(&value);
        const std::string text = number != nullptr ? std::to_string(*number) : get<std::string>(value);
        error.message.append(rest.substr(0, open)).append(text);
        error.field = name == "field" ? text : error.field;
        error.values[name] = value;
        rest.remove_prefix(close + 1);
    }
    error.message += rest;
    return error;
}

}  // namespace marienbad::protocol
