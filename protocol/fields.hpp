#pragma once

// How a message describes itself. Each has a `fields` function that names its members once; encoding, decoding and
// validation all follow from it:
//
//     static void fields(auto& m, auto& field) { field("take", m.take, Between{1, 99}); }
//
// A member is required unless it is a std::optional or is marked Defaulted or Sparse.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <variant>

#include <boost/variant2/variant.hpp>

namespace marienbad::protocol {

/// Marks a field that may be missing from the JSON. The member then keeps its initial value.
struct Defaulted {};
/// Marks a field that may be missing from the JSON, and that is not written when it is empty, zero or false.
struct Sparse {};
/// Marks an integer, or each integer of an array, that must lie in this inclusive range.
struct Between {
    std::int64_t low;
    std::int64_t high;
    bool may_grow = true;  ///< Lenient readers accept values far above `high`, so that a later server can raise it.
};
/// The allowed number of elements in an array.
struct Count {
    std::size_t low;
    std::size_t high;
};
/// Marks a string that must be one visible line of at most `longest` characters. The reader trims it.
struct Text {
    /// The kind decides which sanction and which limits apply to the text.
    enum class Kind : std::uint8_t { name, title, chat, note } kind;
    std::size_t longest;
};

template <class Wanted, class... Traits>
inline constexpr bool has_trait = (std::is_same_v<Wanted, Traits> || ...);

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// An enumeration with a `names_of` function that lists its wire names in order.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { names_of(value); };

template <NamedEnum T>
[[nodiscard]] constexpr std::string_view name_of(T value) {
    const auto names = names_of(value);
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names[index] : "unknown";
}

/// The value that a lenient reader gives to a name from a later protocol version. It equals no known value.
template <NamedEnum T>
inline constexpr T unknown = static_cast<T>(names_of(T{}).size());

template <NamedEnum T>
[[nodiscard]] constexpr std::optional<T> from_name(std::string_view name) {
    const auto names = names_of(T{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (name == names[index]) {
            return static_cast<T>(index);
        }
    }
    return std::nullopt;
}

/// A variant for dozens of alternatives, where std::variant takes three times as long to compile. Call `visit`, `get`
/// and `get_if` without a namespace, so that the same code works with both variants.
template <class... Kinds>
using OneOf = boost::variant2::variant<Kinds...>;

/// Whether a request or a message is one of the given kinds.
template <class... Kinds>
[[nodiscard]] bool is(const auto& variant) {
    return (holds_alternative<Kinds>(variant) || ...);
}

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace marienbad::protocol
