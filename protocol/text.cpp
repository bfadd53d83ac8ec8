#include "protocol/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include <utf8proc.h>

#include "protocol/refusals.hpp"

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

bool is_within(int code, int first, int last) {
    return code >= first && code <= last;
}

bool is_mark(int code) {
    return is_within(utf8proc_category(code), UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

/// Whether a character is a combining mark that writers often leave out: the accents of Latin, Greek and Cyrillic, the
/// vowel points of Hebrew and Arabic, and the Unicode blocks of decorative marks.
bool is_accent(int code) {
    return is_mark(code) && (code < 0x0700 || is_within(code, 0x1AB0, 0x1AFF) || is_within(code, 0x1DC0, 0x20FF) ||
                             is_within(code, 0xFE20, 0xFE2F));
}

std::string normalised(std::string_view text, unsigned options) {
    utf8proc_uint8_t* bytes = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(bytes, std::free);
    return size > 0 ? std::string(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)) : "";
}

constexpr unsigned folding = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

WordCharacter::Kind kind_of(int code) {
    using enum WordCharacter::Kind;
    const auto category = utf8proc_category(code);
    if (is_within(category, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_ME)) {
        return letter;
    }
    if (is_within(category, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO)) {
        return digit;
    }
    if (is_space(code) || is_control(code)) {
        return space;
    }
    // utf8proc reports an emoji that is newer than its tables as unassigned, so unassigned characters are symbols too.
    return code < 0x80 || is_within(category, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PO) ? punctuation : symbol;
}

/// How a letter or a digit joins its neighbours into words.
enum class Joining : std::uint8_t {
    spaced,    ///< Words have spaces between them, as in English, Hindi and Korean.
    katakana,  ///< A run of these is one word, as in Unicode's rules for word boundaries.
    unspaced,  ///< Only a dictionary could tell where words end.
};

Joining joining_of(int code) {
    if (is_within(code, 0x30A0, 0x30FF) || is_within(code, 0x31F0, 0x31FF)) {
        return Joining::katakana;
    }
    const bool is_hangul =
        is_within(code, 0x1100, 0x11FF) || is_within(code, 0x3130, 0x318F) || is_within(code, 0xAC00, 0xD7FF);
    const bool is_thai_lao_burmese_or_khmer =
        is_within(code, 0x0E00, 0x0EFF) || is_within(code, 0x1000, 0x109F) || is_within(code, 0x1780, 0x17FF);
    return is_thai_lao_burmese_or_khmer || (utf8proc_charwidth(code) == 2 && !is_hangul) ? Joining::unspaced
                                                                                         : Joining::spaced;
}

/// Whether two adjacent letters or digits belong to the same word.
bool are_in_one_word(int first, int second) {
    // Thai and Lao write some vowels as letters before their consonant, and some as letters after it.
    const bool vowel_leads = is_within(first, 0x0E40, 0x0E44) || is_within(first, 0x0EC0, 0x0EC4);
    const bool vowel_follows = second == 0x0E30 || second == 0x0E32 || second == 0x0EB0 || second == 0x0EB2;
    return is_mark(second) || vowel_leads || vowel_follows ||
           (joining_of(first) == joining_of(second) && joining_of(first) != Joining::unspaced);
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

std::optional<Error> text_fault(std::string_view text, std::size_t longest, const std::string& field) {
    bool visible = false;
    for (std::string_view rest = text; !rest.empty();) {
        const int code = pop_character(rest).code;
        if (is_control(code)) {
            return refusal("text_has_controls", field);
        }
        visible = visible || leaves_ink(code);
    }
    if (!visible) {
        return refusal("text_blank", field);
    }
    if (length_of(trimmed(text)) > longest) {
        return refusal("text_too_long", field, static_cast<int>(longest));
    }
    return std::nullopt;
}

std::string reworded(const Error& fault, std::string_view subject) {
    return std::string(subject) + fault.message.substr(fault.message.find(" must "));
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

std::string case_folded(std::string_view text) {
    return normalised(text, folding | UTF8PROC_COMPOSE);
}

std::string folded(std::string_view text) {
    const std::string decomposed = normalised(text, folding | UTF8PROC_DECOMPOSE);
    std::string plain;
    for (std::string_view rest = decomposed; !rest.empty();) {
        const auto [code, bytes] = pop_character(rest);
        plain += is_accent(code) ? std::string_view{} : bytes;
    }
    return normalised(plain, UTF8PROC_COMPOSE);
}

std::vector<WordCharacter> word_characters(std::string_view text) {
    std::vector<WordCharacter> characters;
    std::optional<int> previous;  // The character before, if it is part of a word.
    while (!text.empty()) {
        const auto [code, bytes] = pop_character(text);
        const auto kind = kind_of(code);
        const bool is_in_word = kind == WordCharacter::Kind::letter || kind == WordCharacter::Kind::digit;
        characters.push_back({bytes, kind, is_in_word && previous && are_in_one_word(*previous, code)});
        previous = is_in_word ? std::optional{code} : std::nullopt;
    }
    return characters;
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
