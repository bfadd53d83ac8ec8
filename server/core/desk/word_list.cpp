#include "server/core/desk/word_list.hpp"

#include <algorithm>

#include "protocol/text.hpp"

namespace marienbad::core {
namespace {

std::string spaced(const std::vector<std::string>& words) {
    std::string text = " ";
    for (const std::string& word : words) {
        text += word + ' ';
    }
    return text;
}

}  // namespace

WordList::WordList(std::string_view lines) {
    while (!lines.empty()) {
        const std::size_t end = std::min(lines.find_first_of("\r\n"), lines.size());
        const std::string entry(protocol::trimmed(protocol::folded(lines.substr(0, end))));
        lines.remove_prefix(std::min(end + 1, lines.size()));
        const auto words = protocol::folded_words(entry);
        if (words.empty() || entry.starts_with('#')) {
            continue;
        }
        const std::size_t open_before = entry.starts_with('*') ? 1 : 0;
        const std::size_t open_after = entry.ends_with('*') ? 1 : 0;
        if (words.size() == 1 && open_before + open_after == 0) {
            words_.insert(words.front());
        } else {
            const std::string pattern = spaced(words);
            patterns_.push_back(pattern.substr(open_before, pattern.size() - open_before - open_after));
        }
    }
}

bool WordList::matches(std::string_view text) const {
    if (size() == 0) {
        return false;
    }
    const auto words = protocol::folded_words(text);
    const std::string whole = spaced(words);
    return std::ranges::any_of(words, [&](const std::string& word) { return words_.contains(word); }) ||
           std::ranges::any_of(patterns_,
                               [&](const std::string& pattern) { return whole.find(pattern) != std::string::npos; });
}

}  // namespace marienbad::core
