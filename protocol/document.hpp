#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace marienbad::protocol {

inline constexpr std::size_t max_depth = 32;

/// One JSON value. The descendants of an object or array follow it directly in the Document's array.
struct JsonValue {
    enum class Kind : std::uint8_t { null, boolean, integer, fraction, string, array, object };

    Kind kind = Kind::null;
    std::size_t extent = 1;    ///< How many array entries this value and its descendants take up.
    std::int64_t integer = 0;  ///< Saturates, so that a huge number never wraps into a small one. Booleans are 0 or 1.
    double number = 0;
    std::string key;
    std::string text;  ///< A string, or the spelling of an integer that saturated.

    [[nodiscard]] const JsonValue* first() const { return this + 1; }
    [[nodiscard]] const JsonValue* next() const { return this + extent; }
    [[nodiscard]] const JsonValue* find(std::string_view name) const;
};

/// Parsed JSON as one flat array: a single allocation for a typical request, repeated keys kept, and no recursion.
class Document {
public:
    /// Empty if `json` is not exactly one JSON value, or nests deeper than `max_depth`.
    [[nodiscard]] static std::optional<Document> parse(std::string_view json);
    [[nodiscard]] const JsonValue& root() const { return values_.front(); }

private:
    std::vector<JsonValue> values_;
};

}  // namespace marienbad::protocol
