#include "protocol/document.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

namespace marienbad::protocol {
namespace {

using Limits = std::numeric_limits<std::int64_t>;

class Flattener {
public:
    explicit Flattener(std::vector<JsonValue>& values) : values_(values) {}

    bool null() { return add(JsonValue::Kind::null); }
    bool boolean(bool value) { return add(JsonValue::Kind::boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) { return add(JsonValue::Kind::integer, value); }

    bool number_unsigned(std::uint64_t value) {
        if (value > Limits::max()) {
            return number_float(static_cast<double>(value), std::to_string(value));
        }
        return number_integer(static_cast<std::int64_t>(value));
    }

    bool number_float(double value, const std::string& spelling) {
        if (std::trunc(value) != value) {
            add(JsonValue::Kind::fraction);
        } else if (std::abs(value) < 0x1p63) {
            add(JsonValue::Kind::integer, static_cast<std::int64_t>(value));
        } else {
            add(JsonValue::Kind::integer, value < 0 ? Limits::min() : Limits::max());
            values_.back().text = spelling;
        }
        values_.back().number = value;
        return true;
    }

    bool string(std::string& value) {
        add(JsonValue::Kind::string);
        values_.back().text = value;
        return true;
    }

    bool key(std::string& name) {
        key_ = name;
        return true;
    }

    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(JsonValue::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonValue::Kind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t position, const std::string& token, const nlohmann::json::exception& error) {
        constexpr int number_overflow = 406;
        if (error.id == number_overflow && position >= token.size()) {
            overflow_ = {position - token.size(), token.size()};
        }
        return false;
    }

    /// The offset and length of a number that stopped the parser by being too large for a double.
    [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> overflow() const { return overflow_; }

private:
    bool add(JsonValue::Kind kind, std::int64_t integer = 0) {
        JsonValue& added = values_.emplace_back();
        added.kind = kind;
        added.integer = integer;
        added.number = static_cast<double>(integer);
        added.key.swap(key_);
        return true;
    }

    bool open(JsonValue::Kind kind) {
        if (depth_ == max_depth) {
            return false;
        }
        open_[depth_++] = values_.size();
        return add(kind);
    }

    bool close() {
        const std::size_t start = open_[--depth_];
        values_[start].extent = values_.size() - start;
        return true;
    }

    std::vector<JsonValue>& values_;
    std::string key_;
    std::array<std::size_t, max_depth> open_{};
    std::size_t depth_ = 0;
    std::optional<std::pair<std::size_t, std::size_t>> overflow_;
};

}  // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
    for (const JsonValue* member = first(); member != next(); member = member->next()) {
        if (member->key == name) {
            return member;
        }
    }
    return nullptr;
}

std::optional<Document> Document::parse(std::string_view json) {
    // The parser would take a NUL for the end of the input and accept what came before.
    if (json.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    // 1e999 is valid JSON, but the parser gives up on it. It is replaced with 1e99 and parsed again, so that the
    // request is still validated field by field and answered with its id.
    constexpr int max_repairs = 4;
    std::string repaired;
    for (int repairs = 0; repairs <= max_repairs; ++repairs) {
        Document document;
        document.values_.reserve(8);
        Flattener flattener(document.values_);
        if (nlohmann::json::sax_parse(json.begin(), json.end(), &flattener)) {
            return document;
        }
        const auto overflow = flattener.overflow();
        if (!overflow) {
            break;
        }
        repaired = std::string(json).replace(overflow->first, overflow->second, "1e99");
        json = repaired;
    }
    return std::nullopt;
}

}  // namespace marienbad::protocol
