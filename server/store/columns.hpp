#pragma once

#include <algorithm>
#include <variant>

#include "server/model/basics.hpp"

namespace marienbad::store {

struct Blob {
    std::string bytes;
};

/// A parameter of a statement. It does not own its text or its blob.
using Value = std::variant<std::monostate, std::int64_t, double, std::string_view, const Blob*>;

/// One row of a result. It is valid only during the callback that receives it.
class ResultRow {
public:
    virtual ~ResultRow() = default;
    [[nodiscard]] virtual bool is_null(int column) const = 0;
    [[nodiscard]] virtual std::int64_t integer(int column) const = 0;
    [[nodiscard]] virtual double real(int column) const = 0;
    [[nodiscard]] virtual std::string text(int column) const = 0;
    [[nodiscard]] virtual std::string blob(int column) const = 0;
};

/// A date is stored as microseconds since the Unix epoch, a duration as milliseconds, and an enum as its number.
template <class T>
[[nodiscard]] Value to_value(const T& value) {
    if constexpr (protocol::is_optional<T>) {
        return value ? to_value(*value) : Value{};
    } else if constexpr (std::same_as<T, Blob>) {
        return &value;
    } else if constexpr (std::same_as<T, double> || std::convertible_to<T, std::string_view>) {
        return value;
    } else if constexpr (std::same_as<T, Digest>) {
        return value.hex;
    } else if constexpr (std::same_as<T, RoomCode>) {
        return to_value(value.bits);
    } else if constexpr (std::same_as<T, WallTime>) {
        return to_value(value.time_since_epoch().count());
    } else if constexpr (std::same_as<T, Millis>) {
        return to_value(value.count());
    } else {
        return static_cast<std::int64_t>(value);
    }
}

template <class T>
[[nodiscard]] T from_column(const ResultRow& row, int column) {
    if constexpr (std::same_as<T, Blob>) {
        return {row.blob(column)};
    } else if constexpr (std::same_as<T, double>) {
        return row.real(column);
    } else if constexpr (std::same_as<T, std::string> || std::same_as<T, Digest>) {
        return T{row.text(column)};
    } else if constexpr (std::same_as<T, RoomCode>) {
        return {static_cast<std::uint64_t>(row.integer(column))};
    } else if constexpr (std::same_as<T, WallTime>) {
        return WallTime{WallTime::duration{row.integer(column)}};
    } else if constexpr (protocol::NamedEnum<T>) {
        return static_cast<T>(std::clamp<std::int64_t>(row.integer(column), 0, std::ssize(names_of(T{})) - 1));
    } else {
        return static_cast<T>(row.integer(column));
    }
}

}  // namespace marienbad::store
