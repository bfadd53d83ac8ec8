#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/document.hpp"
#include "protocol/error.hpp"
#include "protocol/values.hpp"

namespace marienbad::protocol {

/// A server is strict, so that a typo never changes a game. A client is lenient, so that the protocol can grow.
enum class Strictness : std::uint8_t { strict, lenient };

/// Fills described values from a document, and keeps the first thing that was wrong.
class JsonReader {
public:
    explicit JsonReader(Strictness strictness) : strictness_(strictness) {}

    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

    /// Reads one member of the open object. This is the `field` that a message's `fields` calls.
    template <class T, class... Traits>
    void operator()(std::string_view name, T& value, Traits... traits) {
        const Scope scope{name, scope_};
        scope_ = &scope;
        const Node* node = object_->find(name);
        if (node != nullptr && node->kind != Node::Kind::null) {
            read(*node, value);
            (check(value, traits), ...);
        } else if (!is_optional<T> && !has_trait<Defaulted, Traits...> && !has_trait<Sparse, Traits...>) {
            fail("is required");
        }
        scope_ = scope.outer;
    }

    template <class T>
    void read(const Node& node, T& value) {
        if constexpr (std::integral<T> && !std::same_as<T, bool>) {
            value = static_cast<T>(read_integer(node, std::numeric_limits<T>::min(), largest<T>));
        } else if constexpr (NamedEnum<T>) {
            const auto named = node.kind == Node::Kind::string ? from_name<T>(node.text) : std::nullopt;
            const auto names = names_of(value);
            named ? void(value = *named) : reject_name({names.begin(), names.end()});
        } else if (expect(node, Node::Kind::object, "must be an object")) {
            read_object(node, value, false);
        }
    }

    template <class T>
    void read(const Node& node, std::optional<T>& value) {
        if (node.kind != Node::Kind::null) {
            read(node, value.emplace());
        }
    }

    template <class T>
    void read(const Node& node, std::vector<T>& values) {
        if (expect(node, Node::Kind::array, "must be an array")) {
            values.clear();
            for (const Node* element = node.first(); element != node.next() && !error_; element = element->next()) {
                T value{};
                read(*element, value);
                values.push_back(std::move(value));
            }
        }
    }

    template <class T, std::size_t Size>
    void read(const Node& node, std::array<T, Size>& values) {
        std::vector<T> found;
        read(node, found);
        check(found, Count{Size, Size});
        if (found.size() == Size) {
            std::move(found.begin(), found.end(), values.begin());
        }
    }

    /// Reads a message: an object whose `type` picks the alternative.
    template <class... Types>
    void read(const Node& node, std::variant<Types...>& message) {
        const std::string* type = type_of(node);
        if (type != nullptr &&
            !((*type == Types::type && (read_object(node, message.template emplace<Types>(), true), true)) || ...)) {
            reject_type(*type);
        }
    }

    void read(const Node& node, bool& value);
    void read(const Node& node, double& value);
    void read(const Node& node, std::string& value);
    void read(const Node& node, First& value);

private:
    /// The path to the value being read, as a list on the stack: it costs nothing until an error needs it.
    struct Scope {
        std::string_view name;
        const Scope* outer;
    };

    template <class T>
    static constexpr auto largest = static_cast<std::int64_t>(
        std::min<std::uint64_t>(std::numeric_limits<T>::max(), std::numeric_limits<std::int64_t>::max()));

    template <class T>
    void read_object(const Node& node, T& value, bool is_message) {
        // Unknown fields come first: a misspelt one is the cause, and the missing one only its effect.
        if (strictness_ == Strictness::strict) {
            for (const Node* member = node.first(); member != node.next() && !error_; member = member->next()) {
                bool known = is_message && (member->key == "type" || member->key == "id");
                auto compare = [&](std::string_view name, auto&&... /*rest*/) { known = known || name == member->key; };
                T::fields(value, compare);
                check_member(node, *member, known);
            }
        }
        const Node* outer = std::exchange(object_, &node);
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
            check_count(value.size(), trait);
        } else if constexpr (std::same_as<Trait, Line>) {
            check_line(value, trait);
        } else if constexpr (std::integral<T>) {
            check_range(value, trait);
        } else {
            for (auto& element : value) {
                check(element, trait);
            }
        }
    }

    std::int64_t read_integer(const Node& node, std::int64_t low, std::int64_t high);
    const std::string* type_of(const Node& node);
    bool expect(const Node& node, Node::Kind kind, std::string_view otherwise);
    void check_member(const Node& object, const Node& member, bool known);
    void check_range(std::int64_t value, Between range);
    void check_count(std::size_t size, Count count);
    void check_line(std::string& text, Line line);
    void reject_name(const std::vector<std::string_view>& names);
    void reject_type(std::string_view type);
    void fail(std::string_view predicate);
    void fail_member(std::string_view name, std::string_view predicate);

    Strictness strictness_;
    const Node* object_ = nullptr;
    const Scope* scope_ = nullptr;
    std::optional<Error> error_;
};

}  // namespace marienbad::protocol
