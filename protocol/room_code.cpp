#include "protocol/room_code.hpp"

#include <algorithm>
#include <iterator>

namespace marienbad::protocol {
namespace {

constexpr std::string_view base32_digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

char canonical_digit(char typed) {
    const char upper = typed >= 'a' && typed <= 'z' ? static_cast<char>(typed - 'a' + 'A') : typed;
    if (upper == 'O') {
        return '0';
    }
    return upper == 'I' || upper == 'L' ? '1' : upper;
}

}  // namespace

std::string to_base32(std::uint64_t bits, unsigned digits) {
    std::string text(digits, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, bits >>= 5U) {
        *digit = base32_digits[bits & 31U];
    }
    return text;
}

std::optional<std::uint64_t> from_base32(std::string_view text, unsigned digits) {
    std::uint64_t bits = 0;
    unsigned seen = 0;
    for (const char typed : text) {
        if (typed == '-' || typed == ' ') {
            continue;
        }
        const std::size_t value = base32_digits.find(canonical_digit(typed));
        if (value == std::string_view::npos) {
            return std::nullopt;
        }
        bits = bits << 5U | value;
        ++seen;
    }
    return seen == digits ? std::optional{bits} : std::nullopt;
}

std::optional<std::string> canonical_base32(std::string_view text) {
    std::string digits;
    std::ranges::transform(text, std::back_inserter(digits), canonical_digit);
    std::erase_if(digits, [](char digit) { return digit == '-' || digit == ' '; });
    return digits.find_first_not_of(base32_digits) == std::string::npos ? std::optional{digits} : std::nullopt;
}

std::optional<RoomCode> RoomCode::parse(std::string_view text) {
    const auto parsed = from_base32(text, digits);
    return parsed ? std::optional{RoomCode{*parsed}} : std::nullopt;
}

}  // namespace marienbad::protocol
