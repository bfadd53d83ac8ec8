#include "client-cli/screen/intent.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <regex>

#include <boost/algorithm/string.hpp>

#include "client-cli/screen/input.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

using WordList = std::vector<std::string>;

bool is_among(const std::string& word, const WordList& words) {
    return std::ranges::find(words, word) != words.end();
}

/// These are followed by a name, so any line that starts with one is a command.
const WordList commands_about_people{"player", "challenge", "mute", "unmute", "block", "unblock", "report", "remove"};
const WordList two_word_commands{"take back", "give time", "chat on", "chat off"};
const WordList other_spellings{"undo", "analyze", "exit", "go", "y", "n", "q", "?"};
/// Everyday words that happen to be one letter away from a command, or the start of one.
const WordList everyday_words{"bad",  "bet",   "bit",  "black",  "boo",   "book", "boot", "both", "boy",
                              "but",  "clock", "cute", "day",    "fine",  "five", "got",  "hell", "hot",
                              "it",   "like",  "lose", "lot",    "love",  "may",  "mine", "neat", "nine",
                              "not",  "old",   "play", "played", "quiet", "sad",  "shit", "sure", "text",
                              "that", "way",   "what", "whoa",   "why",   "woo",  "yay"};

/// True for such lines as "32", "3 w", "3 2 please", "tkae 2 from 3" and "take two from row three".
bool resembles_move(const std::string& line) {
    const WordList move_words{"take", "from", "row", "move"};
    const WordList counts{"one", "two", "three", "four", "five", "six", "seven", "all"};
    const auto is_digit = boost::is_from_range('0', '9');
    const std::string text = protocol::case_folded(line);
    const auto digits = std::ranges::count_if(text, is_digit);
    if (digits == 1 && text.find_first_of("<:+") == 0) {  // Such as <3 or +1.
        return false;
    }
    static const std::regex two_numbers_first(R"(\d{1,2}[ ,]+\d{1,2}\b)");
    if (std::regex_search(text.substr(0, 20), two_numbers_first, std::regex_constants::match_continuous)) {
        return true;
    }
    WordList words;
    boost::split(words, text,
                 is_digit || boost::is_space(std::locale::classic()) || boost::is_punct(std::locale::classic()));
    std::size_t other_letters = 0;
    bool has_move_word = false;
    for (const std::string& word : words) {
        const bool is_move_word =
            std::ranges::any_of(move_words, [&](const auto& each) { return is_one_typo(word, each); });
        has_move_word = has_move_word || is_among(word, move_words);
        other_letters += is_move_word || is_among(word, counts) ? 0 : protocol::length_of(word);
    }
    const bool has_count = std::ranges::any_of(words, [&](const auto& word) { return is_among(word, counts); });
    return digits > 0 ? other_letters <= (has_move_word ? 8 : 2) : has_move_word && has_count && other_letters == 0;
}

/// The command that the user probably tried to type.
std::optional<std::string> nearest_command(const Words& words, const Surroundings& around) {
    const std::string rest = lowered(words.rest);
    const std::string phrase = words.first + ' ' + rest;
    const bool is_everyday = is_among(words.first, everyday_words);
    static const std::map<std::string, std::string> guesses{
        {":q", "quit"},          {"leave", "quit"},     {"lobby", "quit"},     {"skip", "quit"},
        {"surrender", "resign"}, {"forfeit", "resign"}, {"give up", "resign"}, {"chat of", "chat off"}};
    if (const auto guess = guesses.find(rest.empty() ? words.first : phrase); guess != guesses.end()) {
        return guess->second;
    }
    if (rest.empty()) {
        WordList known = around.commands;
        known.insert(known.end(), {"undo", "analyze", "exit"});
        const std::string bare = boost::trim_copy_if(words.first, boost::is_punct(std::locale::classic()));
        return is_among(bare, everyday_words) ? std::nullopt : likely_meant(bare, known);
    }
    for (const std::string& command : two_word_commands) {
        if (is_one_typo(phrase, command) && !is_everyday) {
            return command;
        }
    }
    const bool names_someone =
        rest.find(": ") != std::string::npos ||
        std::ranges::any_of(around.names, [&](const auto& name) { return rest.starts_with(lowered(name)); });
    for (const std::string& command : commands_about_people) {
        if (is_one_typo(words.first, command) && names_someone) {
            return command;
        }
    }
    // A command and one more word, such as "resign now", could be either. A longer sentence is chat.
    for (const std::string& command : rest.find(' ') == std::string::npos ? around.commands : WordList{}) {
        if (words.first == command || (command.size() > 5 && !is_everyday && is_one_typo(words.first, command))) {
            return command;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::string> table_commands() {
    return {"say",     "resign", "rematch", "takeback", "accept", "decline",   "claim", "give",   "hint",
            "analyse", "board",  "score",   "moves",    "link",   "sit",       "line",  "unline", "who",
            "back",    "next",   "live",    "odds",     "player", "challenge", "mute",  "unmute", "block",
            "unblock", "report", "remove",  "close",    "chat",   "help",      "quit",  "bot",    "results"};
}

Intent intent_of(const std::string& line, const Surroundings& around) {
    const Words words = split_command(line);
    const bool answers_offer = around.has_offer && (words.first == "yes" || words.first == "no");
    const bool is_whole_command =
        words.rest.empty()
            ? answers_offer || is_among(words.first, around.commands) || is_among(words.first, other_spellings)
            : is_among(words.first + ' ' + lowered(words.rest), two_word_commands);
    if (line.starts_with('/') || is_whole_command || words.first == "say" ||
        is_among(words.first, commands_about_people) || parse_move(line) || parse_count(line)) {
        return {Intent::Kind::command};
    }
    if (resembles_move(line)) {
        return {Intent::Kind::unclear, "A move is the row and how many, such as 3 2."};
    }
    if (const auto meant = nearest_command(words, around)) {
        return {Intent::Kind::unclear, "Did you mean " + *meant + "?"};
    }
    return {Intent::Kind::chat};
}

}  // namespace marienbad::client
