#pragma once

// What people type, read as they mean it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/values.hpp"

namespace marienbad::client {

/// ASCII letters in lower case.
[[nodiscard]] std::string lowered(std::string_view text);
/// Nothing but digits, and few enough for an int.
[[nodiscard]] std::optional<int> parse_count(std::string_view text);

/// `3 2`, `3,2`, `3-2`, `take 2 from 3`, `row 3 take 2`, and any `# comment`. The row is returned counted from 0.
/// Whether the move is legal is for the server to say.
[[nodiscard]] std::optional<protocol::Take> parse_move(std::string_view line);
/// `1,3,5,7`, with commas, dashes or spaces.
[[nodiscard]] std::optional<std::vector<int>> parse_rows(std::string_view text);
/// `60+2` or `60`, in seconds; or `5m+3s` or `3:00+2`.
[[nodiscard]] std::optional<protocol::TimeControl> parse_clock(std::string_view text);

/// A line's first word in lower case, and the rest as it was typed.
struct Words {
    std::string first;
    std::string rest;
};
[[nodiscard]] Words split_command(std::string_view line);

/// The one of `known` that `word` is a slip of the fingers for, if there is one.
[[nodiscard]] std::optional<std::string> likely_meant(const std::string& word, const std::vector<std::string>& known);

/// Cuts piped bytes into lines, however an editor saved them: a byte-order mark, UTF-16, CRLF, no final newline.
class LineSplitter {
public:
    /// A longer line is cut here. No move or chat line comes near it.
    static constexpr std::size_t longest_line = 4096;

    /// No bytes means the end of the input.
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
