#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/containers.hpp"

namespace marienbad::model {

/// Words and phrases that the operator refuses. docs/operating.md says how they match.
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
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

private:
    // Flags for how an entry matches.
    static constexpr unsigned open_before = 1;  ///< The entry starts with a *.
    static constexpr unsigned open_after = 2;
    static constexpr unsigned has_digit = 4;
    using FlagSets = std::bitset<8>;  ///< One bit for each combination of the flags.

    /// Entries that need the same normalisation, so that a text is normalised once for all of them. They are kept as a
    /// trie, so checking a text takes no longer for a longer list.
    struct Group {
        bool keeps_accents = false;
        bool keeps_punctuation = false;
        HashMap<std::uint32_t, std::uint32_t> edges{};  ///< From a node and a byte to the next node. The root is 0.
        std::vector<FlagSets> endings{FlagSets{}};      ///< For each node, the flags of the entries that end there.

        void add(std::string_view spelling, unsigned flags);
        /// The node that `bytes` lead to from `node`, if some entry goes on that way.
        [[nodiscard]] std::optional<std::uint32_t> follow(std::uint32_t node, std::string_view bytes) const;
        [[nodiscard]] bool matches(std::string_view text) const;
    };

    /// Returns the line's problem, if it has one.
    std::string_view add(std::string_view line);

    std::array<Group, 4> groups_{{{false, false}, {false, true}, {true, false}, {true, true}}};
    std::size_t size_ = 0;
    std::vector<Problem> problems_;
};

}  // namespace marienbad::model
