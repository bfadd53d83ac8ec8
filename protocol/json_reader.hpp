#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/document.hpp"
#include "protocol/messages.hpp"
#include "protocol/refusals.hpp"
#include "protocol/requests.hpp"

namespace marienbad::protocol {

/// A server is strict, so that a typo never changes a game. A client is lenient, so that the protocol can grow.
enum class Strictness : std::uint8_t { strict, lenient };

/// Deserialises JSON into values that have a `fields` function, and remembers the first error.
class JsonReader {
public:
    explicit JsonReader(Strictness strictness) : strictness_(strictness) {}

    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

    /// Reads one member of the current object. A message's `fields` function calls this as `field`.
    template <class T, class... Traits>
    void operator()(std::string_view name, T& value, Traits... traits) {
        const Scope scope{name, scope_};
        scope_ = &scope;
        const JsonValue* json = object_->find(name);
        if (json != nullptr && json->kind != JsonValue::Kind::null) {
            read(*json, value);
            (check(value, traits), ...);
        } else if (!is_optional<T> && !has_trait<Defaulted, Traits...> && !has_trait<Sparse, Traits...>) {
            fail("field_missing");
        }
        scope_ = scope.outer;
    }

    template <class T>
    void read(const JsonValue& json, T& value) {
        if constexpr (std::integral<T> && !std::same_as<T, bool>) {
            value = static_cast<T>(read_integer(json, std::numeric_limits<T>::min(), largest<T>));
        } else if constexpr (NamedEnum<T>) {
            const auto named = json.kind == JsonValue::Kind::string ? from_name<T>(json.text) : std::nullopt;
            const auto names = names_of(value);
            value = named.value_or(unknown<T>);
            if (!named && strictness_ == Strictness::strict) {
                reject_name({names.begin(), names.end()});
            }
        } else if constexpr (std::is_enum_v<T>) {
            std::underlying_type_t<T> number{};
            read(json, number);
            value = T{number};
        } else if (expect(json, JsonValue::Kind::object, "field_not_object")) {
            read_object(json, value, false);
        }
    }

    template <class T>
    void read(const JsonValue& json, std::optional<T>& value) {
        if (json.kind != JsonValue::Kind::null) {
            read(json, value.emplace());
        }
    }

    template <class T>
    void read(const JsonValue& json, std::vector<T>& values) {
        if (expect(json, JsonValue::Kind::array, "field_not_array")) {
            values.clear();
            for (const JsonValue* element = json.first(); element != json.next() && !error_;
                 element = element->next()) {
                T value{};
                read(*element, value);
                values.push_back(std::move(value));
            }
        }
    }

    template <class T, std::size_t Size>
    void read(const JsonValue& json, std::array<T, Size>& values) {
        std::vector<T> found;
        read(json, found);
        check_count(found.size(), {Size, Size});
        if (found.size() == Size) {
            std::move(found.begin(), found.end(), values.begin());
        }
    }

    /// Reads a message: an object whose `type` picks the alternative.
    template <class... Types>
    void read(const JsonValue& json, OneOf<Types...>& message) {
        const std::string* type = type_of(json);
        if (type != nullptr &&
            !((*type == Types::type && (read_object(json, message.template emplace<Types>(), true), true)) || ...)) {
            reject_type(*type);
        }
    }

    // These two overloads keep the large variants from being instantiated anywhere but in codec.cpp.
    void read(const JsonValue& json, Request& request);
    void read(const JsonValue& json, Message& message);

    void read(const JsonValue& json, bool& value);
    void read(const JsonValue& json, double& value);
    void read(const JsonValue& json, std::string& value);
    void read(const JsonValue& json, First& value);
    static void read(const JsonValue& json, QuotedValues& values);
    void read(const JsonValue& json, std::chrono::milliseconds& value) {
        value = std::chrono::milliseconds{read_integer(json, 0, std::numeric_limits<std::int32_t>::max())};
    }

private:
    /// The path to the value being read, as a linked list on the stack. It costs nothing until an error needs it.
    struct Scope {
        std::string_view name;
        const Scope* outer;
    };

    template <class T>
    static constexpr auto largest = static_cast<std::int64_t>(
        std::min<std::uint64_t>(std::numeric_limits<T>::max(), std::numeric_limits<std::int64_t>::max()));

    template <class T>
    void read_object(const JsonValue& json, T& value, bool is_message) {
        // Unknown fields are reported first: a misspelt field is also a missing one, and the typo is the cause.
        if (strictness_ == Strictness::strict) {
            for (const JsonValue* member = json.first(); member != json.next() && !error_; member = member->next()) {
                bool known = is_message && (member->key == "type" || member->key == "id");
                auto compare = [&](std::string_view name, auto&&... /*rest*/) { known = known || name == member->key; };
                T::fields(value, compare);
                check_member(json, *member, known);
            }
        }
        const JsonValue* outer = std::exchange(object_, &json);
        T::fields(value, *this);
        object_ = outer;
    }

    template <class T, class Trait>
    void check(T& value, Trait trait) {
        if constexpr (std::is_empty_v<Trait>) {
            return;
        } else if constexpr (is_optional<T>) {
            if (value) {
                check(*value, trait);
            }
        } else if constexpr (std::same_as<Trait, Count>) {
            check_count(value.size(), {trait.low, trait.high * static_cast<std::size_t>(headroom())});
        } else if constexpr (std::same_as<Trait, Text>) {
            check_text(value, trait);
        } else if constexpr (std::integral<T>) {
            check_range(value, {trait.low, trait.high * (trait.may_grow ? headroom() : 1)});
        } else {
            for (auto& element : value) {
                check(element, trait);
            }
        }
    }

    /// The factor by which a value may exceed its upper limit. It is finite, so that later arithmetic cannot overflow.
    [[nodiscard]] std::int64_t headroom() const { return strictness_ == Strictness::lenient ? 1000 : 1; }

    std::int64_t read_integer(const JsonValue& json, std::int64_t low, std::int64_t high);
    const std::string* type_of(const JsonValue& json);
    bool expect(const JsonValue& json, JsonValue::Kind kind, Reason<1> otherwise);
    void check_member(const JsonValue& object, const JsonValue& member, bool known);
    void check_range(std::int64_t value, Between range);
    void check_count(std::size_t size, Count count);
    void check_text(std::string& text, Text limit);
    void reject_name(const std::vector<std::string_view>& names);
    void reject_type(std::string_view type);
    /// The name of the value being read, such as `rules.rows`.
    [[nodiscard]] std::string path() const;

    /// Records an error unless there is one already. The current field's path fills the first placeholder.
    template <class... Values>
    void fail(Reason<1 + sizeof...(Values)> reason, const Values&... values) {
        if (!error_) {
            error_ = refusal(reason, path(), values...);
        }
    }

    Strictness strictness_;
    const JsonValue* object_ = nullptr;
    const Scope* scope_ = nullptr;
    std::optional<Error> error_;
};

}  // namespace marienbad::protocol
