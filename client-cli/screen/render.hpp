#pragma once

// Formats protocol messages as lines of text. Any text from a server passes through `protocol::printable` here, so that
// it cannot control the terminal.

#include <chrono>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "protocol/messages.hpp"

namespace marienbad::client {

using Lines = std::vector<std::string>;

/// The element of a two-element array that belongs to a seat.
const auto& of_seat(const auto& pair, int seat) {
    return pair.at(static_cast<std::size_t>(seat));
}

/// What the terminal can display.
struct Style {
    bool colour = false;
    bool unicode = false;
    bool tall = false;  ///< Draw the heads of the sticks, which takes a second line for each row.

    [[nodiscard]] std::string bold(const std::string& text) const { return paint("1", text); }
    [[nodiscard]] std::string dim(const std::string& text) const { return paint("2", text); }
    [[nodiscard]] std::string accent(const std::string& text) const { return paint("31", text); }
    [[nodiscard]] std::string inverse(const std::string& text) const { return paint("7", text); }
    [[nodiscard]] std::string paint(const char* code, const std::string& text) const;
};

namespace render {

/// A person's name, with "(person)" or "(player)" after it if it could be mistaken for a bot, a program or the
/// operator.
[[nodiscard]] std::string person(const std::string& name);
/// A person's or program's name. If anyone in `shown_with` has the same name, a tag such as `#1a2b` from the id follows
/// it.
[[nodiscard]] std::string person(const protocol::Person& one, const std::vector<protocol::Person>& shown_with);
/// The people whom a typed name could mean: it is their name, or their name as `person` shows it among `everyone`.
[[nodiscard]] std::vector<protocol::Person> people_called(std::string_view name,
                                                          const std::vector<protocol::Person>& everyone);
[[nodiscard]] std::vector<protocol::Person> people(const protocol::Players& players);
/// The name of the player in `seat`. `shown_with` lists anyone on the screen besides the two players.
[[nodiscard]] std::string player(const protocol::Players& players, int seat,
                                 std::vector<protocol::Person> shown_with = {});
[[nodiscard]] std::string repeated(const std::string& piece, int count);
[[nodiscard]] std::string code(const std::string& room);
[[nodiscard]] std::string rows(const std::vector<int>& rows);
[[nodiscard]] std::string rules(const protocol::Rules& rules);
/// Rounded up, so that nobody reads 0:00 with time left.
[[nodiscard]] std::string time(std::chrono::milliseconds left);
[[nodiscard]] std::string move(const protocol::Players& players, const protocol::PlayedMove& move);
[[nodiscard]] std::string result(const protocol::Players& players, const protocol::Result& result);

/// A rated match's result, and what it did to the ratings.
[[nodiscard]] Lines match(const protocol::Players& players, const protocol::MatchResult& match);
[[nodiscard]] std::string rating_change(const protocol::RatingChange& change);

/// Draws the board. The sticks that the move `last` took are shown as dots.
[[nodiscard]] Lines pyramid(const std::vector<int>& start, const std::vector<int>& left,
                            const std::optional<protocol::PlayedMove>& last, const Style& style);
[[nodiscard]] std::vector<int> rows_after(std::vector<int> left, std::span<const protocol::PlayedMove> moves);
/// A question mark follows each move whose index is in `mistakes`.
[[nodiscard]] Lines move_list(const protocol::Players& players, const std::vector<protocol::PlayedMove>& moves,
                              const std::set<int>& mistakes = {});
[[nodiscard]] std::string advice(const protocol::Advice& advice);

/// Makes JSON safe to print. The encoder escapes ASCII control characters, but not the other Unicode ones.
[[nodiscard]] std::string json(const std::string& encoded);
/// Rows of cells, aligned by the width that they take on screen.
[[nodiscard]] Lines columns(const std::vector<Lines>& cells);
[[nodiscard]] Lines wrapped(const std::string& text, int width = 76);
[[nodiscard]] std::string rules_text();
/// The start of a command line that reaches the ssh gateway at `ssh_url`.
[[nodiscard]] std::string ssh_command(const std::string& ssh_url);

}  // namespace render
}  // namespace marienbad::client
