#include "protocol/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <nlohmann/json.hpp>

namespace marienbad::protocol {
namespace {

void append_digits(std::string& out, auto value) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

}  // namespace

void JsonWriter::key(std::string_view name) {
    // Keys make up most of a message, so for speed each is assembled in a local buffer and appended once.
    std::array<char, 32> text{',', '"'};
    const std::size_t size = name.copy(&text[2], text.size() - 4);
    text[size + 2] = '"';
    text[size + 3] = ':';
    const std::size_t comma = out_.back() == '{' ? 1 : 0;
    out_.append(&text[comma], size + 4 - comma);
}

void JsonWriter::write_values(const QuotedValues& values) {
    out_ += '{';
    for (const auto& [name, value] : values) {
        key(name);
        visit([this](const auto& quoted) { write(quoted); }, value);
    }
    out_ += '}';
}

void JsonWriter::write_integer(std::int64_t value) {
    if (value >= 0 && value <= 9) {
        out_ += static_cast<char>('0' + value);
    } else {
        append_digits(out_, value);
    }
}

void JsonWriter::write_number(double value) {
    append_digits(out_, std::isfinite(value) ? value : 0.0);
}

void JsonWriter::write_string(std::string_view text) {
    const auto is_plain = [](unsigned char byte) { return byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\'; };
    if (std::ranges::all_of(text, is_plain)) {
        out_ += '"';
        out_ += text;
        out_ += '"';
    } else {
        out_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    }
}

}  // namespace marienbad::protocol
