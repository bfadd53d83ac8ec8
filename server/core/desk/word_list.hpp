#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace marienbad::core {

/// Words and phrases that the operator refuses. They match whole words, whatever their case, accents or width.
class WordList {
public:
    WordList() = default;
    /// One entry a line. A line that starts with # is a comment, and a * at either end of an entry stands for any
    /// letters.
    explicit WordList(std::string_view lines);

    [[nodiscard]] bool matches(std::string_view text) const;
    [[nodiscard]] std::size_t size() const { return words_.size() + patterns_.size(); }

private:
    std::unordered_set<std::string> words_;
    std::vector<std::string> patterns_;  ///< With a space wherever a word must begin or end.
};

}  // namespace marienbad::core
