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

/// Returns the error for a request's `field` if `text` is not acceptable as a name, a title or a chat message. The
/// length is measured after trimming.
[[nodiscard]] std::optional<Error> text_fault(std::string_view text, std::size_t longest,
                                              const std::string& field = "");

/// The message of a `text_fault`, with `subject` (such as "A name") in place of the name of the JSON field.
[[nodiscard]] std::string reworded(const Error& fault, std::string_view subject);

/// `text` made safe for a terminal or a log: controls, direction overrides and broken bytes become U+FFFD, and
/// whatever exceeds `longest` becomes an ellipsis.
[[nodiscard]] std::string printable(std::string_view text, std::size_t longest = 2000);

/// Normalises pasted text: every dash becomes -, any other non-ASCII punctuation, symbol or space becomes a plain
/// space, and invisible characters are removed.
[[nodiscard]] std::string typewritten(std::string_view text);

[[nodiscard]] std::vector<std::string_view> characters_of(std::string_view text);

/// Extracts the key from the contents of a key file, by removing a byte order mark and surrounding white space.
[[nodiscard]] std::string_view key_in(std::string_view text);

/// `text` case folded and in compatibility form, without invisible characters. Empty if it is not UTF-8.
[[nodiscard]] std::string case_folded(std::string_view text);
/// Like `case_folded`, and also removes accents. Marks that spell words in Indic scripts, Thai and Japanese stay.
[[nodiscard]] std::string folded(std::string_view text);

/// One character of a text, classified for whole-word matching.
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
    bool continues_word = false;  ///< True if there is no word boundary before this character.
};

/// Classifies each character. In scripts without spaces, such as Chinese and Thai, any syllable may begin a word.
[[nodiscard]] std::vector<WordCharacter> word_characters(std::string_view text);

[[nodiscard]] std::string to_utf8(int code_point);

}  // namespace marienbad::protocol
