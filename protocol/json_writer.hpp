#pragma once

#include <chrono>
#include <concepts>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

namespace marienbad::protocol {

/// Serialises values that have a `fields` function straight into a string, without building a JSON tree.
class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    /// Writes one member of the current object. A message's `fields` function calls this as `field`.
    template <class T, class... Traits>
    void operator()(std::string_view name, const T& value, Traits... /*traits*/) {
        if constexpr (has_trait<Sparse, Traits...>) {
            if (is_blank(value)) {
                return;
            }
        }
        key(name);
        write(value);
    }

    template <class T>
    void write(const T& value) {
        if constexpr (std::same_as<T, bool>) {
            out_ += value ? "true" : "false";
        } else if constexpr (std::integral<T>) {
            write_integer(static_cast<std::int64_t>(value));
        } else if constexpr (std::same_as<T, std::chrono::milliseconds>) {
            write_integer(value.count());
        } else if constexpr (std::floating_point<T>) {
            write_number(value);
        } else if constexpr (NamedEnum<T>) {
            write_string(name_of(value));
        } else if constexpr (std::is_enum_v<T>) {
            write_integer(static_cast<std::int64_t>(value));
        } else if constexpr (std::convertible_to<T, std::string_view>) {
            write_string(value);
        } else if constexpr (is_optional<T>) {
            if (value) {
                write(*value);
            } else {
                out_ += "null";
            }
        } else if constexpr (std::same_as<T, First>) {
            out_ += value.seat ? std::to_string(*value.seat) : R"("random")";
        } else if constexpr (std::same_as<T, QuotedValues>) {
            write_values(value);
        } else if constexpr (std::ranges::range<T>) {
            out_ += '[';
            for (const auto& element : value) {
                separate();
                write(element);
            }
            out_ += ']';
        } else {
            out_ += '{';
            T::fields(value, *this);
            out_ += '}';
        }
    }

    /// Writes a message: an object with its `type`, the `id` if it is given as JSON text, and its fields.
    template <class... Types>
    void write(const OneOf<Types...>& message, std::string_view id = {}) {
        out_ += '{';
        visit(
            [&]<class T>(const T& value) {
                (*this)("type", T::type);
                if (!id.empty()) {
                    key("id");
                    out_ += id;
                }
                T::fields(value, *this);
            },
            message);
        out_ += '}';
    }

    // These two overloads keep the large variants from being instantiated anywhere but in codec.cpp.
    void write(const Request& request, std::string_view id = {});
    void write(const Message& message, std::string_view id = {});

private:
    template <class T>
    static bool is_blank(const T& value) {
        if constexpr (std::ranges::range<T>) {
            return value.empty();
        } else {
            return !value;
        }
    }

    void separate() {
        if (out_.back() != '{' && out_.back() != '[') {
            out_ += ',';
        }
    }

    void key(std::string_view name);
    void write_integer(std::int64_t value);
    void write_number(double value);
    void write_string(std::string_view text);
    void write_values(const QuotedValues& values);

    std::string& out_;
};

template <class T>
[[nodiscard]] std::string to_json(const T& value) {
    std::string json;
    JsonWriter(json).write(value);
    return json;
}

}  // namespace marienbad::protocol
