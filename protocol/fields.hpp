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

/// May be left out, and then keeps its initial value.
struct Defaulted {};
/// May be left out, and is left out when empty or false.
struct Sparse {};
/// An integer, or each integer of an array, lies in this range.
struct Between {
    std::int64_t low;
    std::int64_t high;
    bool may_grow = true;  ///< A lenient reader accepts far more, so that a later server can.
};
/// An array has this many elements.
struct Count {
    std::size_t low;
    std::size_t high;
};
/// A string is one visible line of at most so many characters. It is trimmed.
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

/// What a lenient reader makes of a name from a later version. It equals no other value.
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

/// A variant of dozens of kinds, for which the standard one takes three times as long to compile. So that both serve,
/// `visit`, `get` and `get_if` are called without a namespace.
template <class... Kinds>
using OneOf = boost::variant2::variant<Kinds...>;

/// Whether a request or a message is one of the given kinds.
template <class... Kinds>
[[nodiscard]] bool is(const auto& variant) {
    return (holds_alternative<Kinds>(variant) || ...);
}

/// Builds a visitor for `visit` from lambdas.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace marienbad::protocol
