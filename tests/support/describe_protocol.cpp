// Prints the protocol's requests, replies and events as TypeScript, from their own descriptions. The page is checked
// against that text, which is server/web/protocol.d.ts.

#include <iostream>
#include <ranges>
#include <string>

#include "protocol/requests.hpp"

namespace marienbad::protocol {
namespace {

/// In a request, whatever has a default may be left out. In a message, only what is sparse is.
enum class Direction : std::uint8_t { request, message };

template <class T>
std::string members_of(Direction direction, const char* separator);

template <class T>
std::string type_of(Direction direction) {
    if constexpr (std::same_as<T, bool>) {
        return "boolean";
    } else if constexpr (std::is_arithmetic_v<T>) {
        return "number";
    } else if constexpr (std::same_as<T, std::string>) {
        return "string";
    } else if constexpr (std::same_as<T, First>) {
        return R"(0 | 1 | "random")";
    } else if constexpr (std::same_as<T, QuotedValues>) {
        return "Record<string, number | string>";
    } else if constexpr (NamedEnum<T>) {
        std::string names;
        for (const std::string_view name : names_of(T{})) {
            names += (names.empty() ? "\"" : " | \"") + std::string(name) + '"';
        }
        return names;
    } else if constexpr (is_optional<T>) {
        return type_of<typename T::value_type>(direction) + " | null";
    } else if constexpr (std::ranges::range<T>) {
        return "Array<" + type_of<typename T::value_type>(direction) + '>';
    } else {
        return '{' + members_of<T>(direction, " ") + " }";
    }
}

template <class T>
std::string members_of(Direction direction, const char* separator) {
    std::string members;
    auto describe = [&]<class Member, class... Marks>(std::string_view name, const Member& /*value*/,
                                                      Marks... /*marks*/) {
        const bool has_default = is_optional<Member> || has_trait<Defaulted, Marks...>;
        const bool may_be_absent = has_trait<Sparse, Marks...> || (direction == Direction::request && has_default);
        members += separator + std::string(name) + (may_be_absent ? "?: " : ": ") + type_of<Member>(direction) + ';';
    };
    T value{};
    T::fields(value, describe);
    return members;
}

template <class... Kinds>
void print_all(const char* name, Direction direction, const protocol::OneOf<Kinds...>& /*tag*/) {
    std::cout << "\ninterface " << name << " {\n";
    ((std::cout << "  " << Kinds::type << ": {" << members_of<Kinds>(direction, "\n    ") << "\n  };\n"), ...);
    std::cout << "}\n";
}

template <class... Requests>
void print_traits(const protocol::OneOf<Requests...>& /*tag*/) {
    std::cout << "\ninterface ReplyTypes {\n";
    ((std::cout << "  " << Requests::type << ": \"" << Requests::Reply::type << "\";\n"), ...);
    std::cout << "}\n\ntype Unrepeatable =";
    ((std::cout << (Requests::traits.repeatable ? "" : " | \"" + std::string(Requests::type) + '"')), ...);
    std::cout << ";\n\ntype Privileged =";
    ((std::cout << (Requests::traits.privileged ? " | \"" + std::string(Requests::type) + '"' : "")), ...);
    std::cout << ";\n";
}

}  // namespace
}  // namespace marienbad::protocol

int main() {
    using namespace marienbad::protocol;
    std::cout << "// Generated: build/bin/describe-protocol > server/web/protocol.d.ts\n";
    print_all("Requests", Direction::request, Request{});
    print_all("Messages", Direction::message, Message{});
    print_traits(Request{});
}
