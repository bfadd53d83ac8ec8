#include "server/model/word_list.hpp"

#include <algorithm>
#include <regex>

#include "protocol/text.hpp"
#include "protocol/values.hpp"

namespace marienbad::model {
namespace {

using CharacterKind = protocol::WordCharacter::Kind;

/// Punctuation that only separates the words of an entry. Any other punctuation must be matched literally.
constexpr std::string_view word_separators = "-_'\",;[] \t";

bool is_word_separator(std::string_view bytes) {
    return word_separators.find(bytes) != std::string_view::npos || bytes == "’" || bytes == "、";
}

bool is_letter_or_digit(const protocol::WordCharacter& character) {
    return character.kind == CharacterKind::letter || character.kind == CharacterKind::digit;
}

/// Normalises `text` for matching. Each run of spaces and ignored characters becomes one space.
std::string spelling_of(std::string_view text, bool keeps_accents, bool keeps_punctuation) {
    const std::string folded = keeps_accents ? protocol::case_folded(text) : protocol::folded(text);
    std::string spelling;
    for (const protocol::WordCharacter& character : protocol::word_characters(folded)) {
        if (is_letter_or_digit(character) || (keeps_punctuation && character.kind != CharacterKind::space)) {
            spelling += character.bytes;
        } else if (!spelling.ends_with(' ')) {
            spelling += ' ';
        }
    }
    return std::string(protocol::trimmed(spelling));
}

/// Whether each word has the shape of a Vietnamese syllable. Such an entry keeps its accents, because it may differ
/// from an innocent word by an accent alone. `words` must be folded.
bool could_be_vietnamese(const std::string& words) {
    static const std::regex syllables(
        "((ngh|ng|nh|ch|gh|kh|ph|qu|th|tr|đ|[bcdghklmnpqrstvx])?[aeiouy]{1,4}(ch|ng|nh|[cmnpt])?( |$))+");
    return std::regex_match(words, syllables);
}

/// Strips a trailing comment from `line`, and the number, bullet, quotes or comma of a list that it was pasted from.
std::string_view entry_in(std::string_view line) {
    line = protocol::trimmed(line.substr(0, line.find(" # ")));
    const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
    if (digits > 0 && line.substr(digits).starts_with(". ")) {
        line.remove_prefix(digits + 2);
    }
    line.remove_prefix(line.starts_with("* ") ? 2 : 0);
    line.remove_prefix(std::min(line.find_first_not_of(word_separators), line.size()));
    return line.substr(0, line.find_last_not_of(word_separators) + 1);
}

/// Explains why an entry would match nothing or far too much. Empty if the entry is usable.
std::string_view why_unusable(std::string_view entry) {
    if (protocol::length_of(entry) > protocol::chat_text.longest) {
        return "is longer than any chat message, and is left out. Put each entry on a line of its own";
    }
    static const std::regex pattern_syntax(R"(^\^|\\|\.[*+]|\[|\]|\(.*\|.*\))");
    if (std::regex_search(entry.begin(), entry.end(), pattern_syntax)) {
        return "looks like a regular expression, and is left out. Write each word itself, on a line of its own";
    }
    const std::string folded = protocol::folded(entry);
    const auto characters = protocol::word_characters(folded);
    if (std::ranges::none_of(characters, [](const protocol::WordCharacter& each) {
            return is_letter_or_digit(each) || each.kind == CharacterKind::symbol;
        })) {
        return "has no letter, digit or emoji, and is left out";
    }
    // A character of three bytes or more, such as a Chinese one or an emoji, can be a whole word.
    if (characters.size() == 1 && folded.size() < 3) {
        return "is a single character, which would refuse innocent text, and is left out";
    }
    return {};
}

/// Whether a match may begin or end just before `characters[at]`. `characters[inside]` is the character next to that
/// boundary, on the inside of the match.
bool is_edge(const std::vector<protocol::WordCharacter>& characters, std::size_t at, std::size_t inside,
             bool entry_has_digit) {
    if (at == 0 || at == characters.size()) {
        return true;
    }
    const protocol::WordCharacter& outside = characters[inside == at ? at - 1 : at];
    if (characters[inside].kind == CharacterKind::punctuation) {
        return !is_letter_or_digit(outside);  // So "13." is not found in "13.5".
    }
    // Digits that are stuck to a word do not hide it, as in "casino777". But "a55" is not found in "a55x".
    return !characters[at].continues_word || (!entry_has_digit && outside.kind == CharacterKind::digit);
}

/// A file of the largest size has too few bytes for a node's number to need more than 24 bits.
std::uint32_t edge_from(std::uint32_t node, char byte) {
    return node << 8U | static_cast<unsigned char>(byte);
}

}  // namespace

WordList::WordList(std::string_view file) {
    for (std::size_t number = 1; !file.empty(); ++number) {
        const std::string_view line = file.substr(0, file.find_first_of("\r\n"));
        file.remove_prefix(line.size());
        file.remove_prefix(file.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, file.size()));
        if (const std::string_view why = add(line); !why.empty()) {
            problems_.push_back({number, std::string(line), why});
        }
    }
}

std::string_view WordList::add(std::string_view line) {
    const std::string folded = protocol::case_folded(std::string(line) + ' ');
    if (folded.empty()) {
        return "is not UTF-8, and is left out. Save the file as UTF-8";
    }
    if (protocol::trimmed(folded).empty() || protocol::trimmed(folded).starts_with('#')) {
        return {};
    }
    std::string_view text = entry_in(folded);
    const bool starts_open = text.starts_with('*');
    const bool ends_open = text.size() > 1 && text.ends_with('*');
    text.remove_prefix(starts_open ? 1 : 0);
    text.remove_suffix(ends_open ? 1 : 0);
    if (const std::string_view why = why_unusable(text); !why.empty()) {
        return why;
    }
    const auto characters = protocol::word_characters(text);
    const bool keeps_punctuation = std::ranges::any_of(characters, [](const protocol::WordCharacter& each) {
        return !is_letter_or_digit(each) && !is_word_separator(each.bytes);
    });
    const bool keeps_accents = could_be_vietnamese(spelling_of(text, false, false));
    const bool with_digit = std::ranges::count(characters, CharacterKind::digit, &protocol::WordCharacter::kind) > 0;
    groups_.at((keeps_accents ? 2U : 0U) + (keeps_punctuation ? 1U : 0U))
        .add(spelling_of(text, keeps_accents, keeps_punctuation),
             (starts_open ? open_before : 0U) | (ends_open ? open_after : 0U) | (with_digit ? has_digit : 0U));
    ++size_;
    // "oh, my god" is a phrase and "turnip, rutabaga" is a list. They look alike, so keep the entry and warn.
    const bool may_be_list =
        text.find_first_of(",;|\t") != std::string_view::npos || text.find("、") != std::string_view::npos;
    return may_be_list ? "looks like several entries, but is read as one phrase. Put each entry on a line of its own"
                       : "";
}

bool WordList::matches(std::string_view text) const {
    return std::ranges::any_of(groups_, [&](const Group& group) { return group.matches(text); });
}

void WordList::Group::add(std::string_view spelling, unsigned flags) {
    std::uint32_t node = 0;
    for (const char byte : spelling) {
        node = edges.try_emplace(edge_from(node, byte), static_cast<std::uint32_t>(endings.size())).first->second;
        endings.resize(edges.size() + 1);
    }
    endings[node].set(flags);
}

std::optional<std::uint32_t> WordList::Group::follow(std::uint32_t node, std::string_view bytes) const {
    for (const char byte : bytes) {
        const auto edge = edges.find(edge_from(node, byte));
        if (edge == edges.end()) {
            return std::nullopt;
        }
        node = edge->second;
    }
    return node;
}

/// From each starting character, tries longer and longer substrings for as long as some entry has that prefix.
bool WordList::Group::matches(std::string_view text) const {
    if (edges.empty()) {
        return false;
    }
    const std::string spelling = spelling_of(text, keeps_accents, keeps_punctuation);
    const auto characters = protocol::word_characters(spelling);
    for (std::size_t first = 0; first < characters.size(); ++first) {
        std::optional<std::uint32_t> node = 0;
        for (std::size_t last = first; last < characters.size() && (node = follow(*node, characters[last].bytes));
             ++last) {
            for (unsigned flags = 0; endings[*node].any() && flags < FlagSets{}.size(); ++flags) {
                const bool with_digit = (flags & has_digit) != 0;
                if (endings[*node][flags] &&
                    ((flags & open_before) != 0 || is_edge(characters, first, first, with_digit)) &&
                    ((flags & open_after) != 0 || is_edge(characters, last + 1, last, with_digit))) {
                    return true;
                }
            }
        }
    }
    return false;
}

}  // namespace marienbad::model
