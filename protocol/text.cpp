#include "protocol/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include <utf8proc.h>

namespace marienbad::protocol {
namespace {

struct Character {
    int code;  ///< Negative for a byte that is not UTF-8.
    std::string_view bytes;
};

Character pop_character(std::string_view& text) {
    utf8proc_int32_t code = -1;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    const Character character{size > 0 ? code : -1, text.substr(0, size > 0 ? static_cast<std::size_t>(size) : 1)};
    text.remove_prefix(character.bytes.size());
    return character;
}

bool is_space(int code) {
    return code >= 0 && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

bool is_control(int code) {
    const bool overrides_direction = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    const bool breaks_line = code == 0x2028 || code == 0x2029;
    return code < 0 || overrides_direction || breaks_line || utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
}

bool leaves_ink(int code) {
    constexpr int blank_braille = 0x2800;
    const auto category = utf8proc_category(code);
    const bool needs_a_base = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
    return !is_space(code) && !needs_a_base && category != UTF8PROC_CATEGORY_CF && code != blank_braille &&
           utf8proc_get_property(code)->ignorable == 0;
}

}  // namespace

std::size_t length_of(std::string_view text) {
    const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
    return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string_view trimmed(std::string_view text) {
    const char* begin = nullptr;
    const char* end = nullptr;
    while (!text.empty()) {
        const auto [code, bytes] = pop_character(text);
        if (!is_space(code) && (code < '\t' || code > '\r')) {
            begin = begin == nullptr ? bytes.data() : begin;
            end = bytes.data() + bytes.size();
        }
    }
    return {begin, end};
}

std::optional<std::string> line_fault(std::string_view text, std::size_t longest) {
    bool visible = false;
    for (std::string_view rest = text; !rest.empty();) {
        const int code = pop_character(rest).code;
        if (is_control(code)) {
            return "must be one line of UTF-8, with no control or direction-override characters";
        }
        visible = visible || leaves_ink(code);
    }
    if (!visible) {
        return "must have at least one visible character";
    }
    if (length_of(trimmed(text)) > longest) {
        return "must be at most " + std::to_string(longest) + " characters long";
    }
    return std::nullopt;
}

std::string printable(std::string_view text, std::size_t longest) {
    std::string safe;
    for (std::size_t count = 0; !text.empty(); ++count) {
        if (count == longest) {
            return safe + "...";
        }
        const auto [code, bytes] = pop_character(text);
        safe += is_control(code) ? "\uFFFD" : bytes;
    }
    return safe;
}

std::string typewritten(std::string_view text) {
    constexpr int minus_sign = 0x2212;
    std::string plain;
    while (!text.empty()) {
        const auto [code, bytes] = pop_character(text);
        const auto category = code < 0x80 ? UTF8PROC_CATEGORY_LL : utf8proc_category(code);
        if (category == UTF8PROC_CATEGORY_PD || code == minus_sign) {
            plain += '-';
        } else if (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_ZP) {
            plain += ' ';
        } else if (category != UTF8PROC_CATEGORY_CF) {
            plain += bytes;
        }
    }
    return plain;
}

std::string to_utf8(int code_point) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point, bytes.data())};
}

std::size_t width_of(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const int code = pop_character(text).code;
        width += code < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
    }
    return width;
}

std::string folded(std::string_view text) {
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                        UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STRIPMARK);
    utf8proc_uint8_t* bytes = nullptr;
    const auto size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes, options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(bytes, std::free);
    return size > 0 ? std::string(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)) : "";
}

std::vector<std::string> folded_words(std::string_view text) {
    const std::string plain = folded(text);
    std::vector<std::string> words;
    bool in_word = false;
    for (std::string_view rest = plain; !rest.empty();) {
        const auto [code, bytes] = pop_character(rest);
        const auto category = utf8proc_category(code);
        const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
        const bool stands_alone = utf8proc_charwidth(code) == 2;  // In scripts that put no spaces between words.
        if (is_letter) {
            (in_word && !stands_alone ? words.back() : words.emplace_back()) += bytes;
        }
        in_word = is_letter && !stands_alone;
    }
    return words;
}

std::string_view key_in(std::string_view text) {
    return trimmed(text.substr(text.starts_with("\uFEFF") ? 3 : 0));
}

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    for (std::size_t size = 1; !text.empty(); text.remove_prefix(std::exchange(size, 1))) {
        while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) {
            ++size;
        }
        characters.push_back(text.substr(0, size));
    }
    return characters;
}

}  // namespace marienbad::protocol
