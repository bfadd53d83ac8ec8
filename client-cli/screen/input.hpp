#pragma once

// Parsers for typed and piped input. They accept the different ways in which people write the same thing.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/values.hpp"

namespace marienbad::client {

/// `text` with its ASCII letters in lower case.
[[nodiscard]] std::string lowered(std::string_view text);
/// Parses a number that has only digits and fits in an int.
[[nodiscard]] std::optional<int> parse_count(std::string_view text);

/// Parses the number of an entry in a list of `size` that is numbered from 1, and returns the entry's index.
[[nodiscard]] std::optional<std::size_t> parse_index(std::string_view text, std::size_t size);

/// Parses a move such as `3 2`, `3,2`, `3-2`, `take 2 from 3` or `row 3 take 2`, ignoring a trailing `# comment`. The
/// returned row counts from 0. The server decides whether the move is legal.
[[nodiscard]] std::optional<protocol::Take> parse_move(std::string_view line);
/// Parses a board such as `1,3,5,7`. Commas, dashes or spaces may separate the rows.
[[nodiscard]] std::optional<std::vector<int>> parse_rows(std::string_view text);
/// Parses a time control: `60+2` or `60` in seconds, or `5m+3s` or `3:00+2`.
[[nodiscard]] std::optional<protocol::TimeControl> parse_clock(std::string_view text);

/// Parses who starts a game: `me`, `opponent` or `random`.
[[nodiscard]] std::optional<protocol::First> parse_first(const std::string& text);

/// A line's first word in lower case, and the rest as it was typed.
struct Words {
    std::string first;
    std::string rest;
};
[[nodiscard]] Words split_command(std::string_view line);

/// Whether the words differ by at most one wrong, missing or extra letter, or by two neighbours swapped.
[[nodiscard]] bool is_one_typo(std::string_view one, std::string_view other);

/// The word in `known` that `word` is a typo or the beginning of. Words of under three letters get no suggestion.
[[nodiscard]] std::optional<std::string> likely_meant(const std::string& word, const std::vector<std::string>& known);

/// Splits piped bytes into lines. It copes with whatever an editor may have saved: a byte-order mark, UTF-16, CRLF, or
/// no final newline.
class LineSplitter {
public:
    /// Longer lines are split at this many bytes, which is far more than any move or chat message needs.
    static constexpr std::size_t longest_line = 4096;

    /// Pass an empty string at the end of the input.
    void feed(std::string_view bytes);
    /// The next line that is not blank, if a whole one has come.
    [[nodiscard]] std::optional<std::string> next();
    [[nodiscard]] bool exhausted() const { return ended_ && text_.empty(); }

private:
    enum class Encoding : std::uint8_t { undecided, utf8, utf16_little, utf16_big };

    void decode_utf16();

    Encoding encoding_ = Encoding::undecided;
    std::string raw_;
    std::string text_;
    bool ended_ = false;
};

}  // namespace marienbad::client
