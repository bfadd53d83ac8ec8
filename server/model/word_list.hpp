#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace marienbad::model {

/// Words and phrases that the operator refuses. docs/hosting.md says how they match.
class WordList {
public:
    /// A line of the file that cannot be used as it was probably meant.
    struct Problem {
        std::size_t line_number = 0;  ///< From 1.
        std::string line;
        std::string_view why;  ///< Completes a sentence whose subject is the line.
    };

    WordList() = default;
    /// One entry a line. # starts a comment, and a * at either end of an entry lets it match inside a word.
    explicit WordList(std::string_view file);

    [[nodiscard]] bool matches(std::string_view text) const;
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

private:
    struct Entry {
        std::string text;
        bool open_before = false;  ///< The entry starts with a *.
        bool open_after = false;
        bool has_digit = false;

        auto operator<=>(const Entry&) const = default;
    };

    /// Entries that need the same normalisation, so that a text is normalised once for all of them.
    struct Group {
        bool keeps_accents = false;
        bool keeps_punctuation = false;
        std::vector<Entry> entries{};  ///< Sorted by their text.

        [[nodiscard]] bool matches(std::string_view text) const;
    };

    /// Returns the line's problem, if it has one.
    std::string_view add(std::string_view line);

    std::array<Group, 4> groups_{{{false, false}, {false, true}, {true, false}, {true, true}}};
    std::vector<Problem> problems_;
};

}  // namespace marienbad::model
