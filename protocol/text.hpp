#pragma once

// Rules for text that people type and other people see. Everything is UTF-8; a length counts code points.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/error.hpp"

namespace marienbad::protocol {

[[nodiscard]] std::size_t length_of(std::string_view text);

/// `text` without white space of any script at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Why `text` will not do as a name, a title or a chat message, in a request's `field`. Its length is judged after
/// trimming.
[[nodiscard]] std::optional<Error> text_fault(std::string_view text, std::size_t longest,
                                              const std::string& field = "");

/// The sentence of a `text_fault` about `subject`, such as "A name", for a person who did not type a JSON field.
[[nodiscard]] std::string reworded(const Error& fault, std::string_view subject);

/// `text` made safe for a terminal or a log: controls, direction overrides and broken bytes become U+FFFD, and
/// whatever exceeds `longest` becomes an ellipsis.
[[nodiscard]] std::string printable(std::string_view text, std::size_t longest = 2000);

/// `text` as a typewriter would have it: every dash is -, any other punctuation, symbol or space beyond ASCII is a
/// plain space, and invisible characters are gone.
[[nodiscard]] std::string typewritten(std::string_view text);

/// Each character of `text`, as its own bytes.
[[nodiscard]] std::vector<std::string_view> characters_of(std::string_view text);

/// The key that a file with this text holds: without a byte order mark, or white space around it.
[[nodiscard]] std::string_view key_in(std::string_view text);

/// `text` case folded and in compatibility form, without invisible characters. Empty if it is not UTF-8.
[[nodiscard]] std::string case_folded(std::string_view text);
/// The same without accents, for comparing. The marks that Indic scripts, Thai and Japanese spell words with stay.
[[nodiscard]] std::string folded(std::string_view text);

/// A character of a text, as a search for whole words sees it.
struct WordCharacter {
    enum class Kind : std::uint8_t {
        letter,  ///< Also a vowel sign or another mark that belongs to a letter.
        digit,
        symbol,  ///< An emoji, or another symbol beyond ASCII.
        space,
        punctuation,
    };
    std::string_view bytes;
    Kind kind = Kind::space;
    bool continues_word = false;  ///< No word can begin here, and so none can end just before here.
};

/// In Chinese, Thai and other scripts that put no spaces between words, a word may begin at any syllable.
[[nodiscard]] std::vector<WordCharacter> word_characters(std::string_view text);

[[nodiscard]] std::string to_utf8(int code_point);

/// How many terminal columns `text` fills.
[[nodiscard]] std::size_t width_of(std::string_view text);

}  // namespace marienbad::protocol
