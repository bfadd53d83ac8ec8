#include "client-cli/screen/render.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/layout.hpp"
#include "protocol/room_code.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

std::string Style::paint(const char* code, const std::string& text) const {
    return colour && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
}

namespace render {

constexpr int pyramid_columns = 62;
constexpr std::size_t longest_name = 32;

std::string repeated(const std::string& piece, int count) {
    std::string text;
    for (int done = 0; done < count; ++done) {
        text += piece;
    }
    return text;
}

std::string person(const std::string& name) {
    const auto has = [&](const char* word) { return lowered(name).find(word) != std::string::npos; };
    const char* mark = has("bot") || has("program") ? " (person)" : (has("operator") ? " (player)" : "");
    return protocol::printable(name, longest_name) + mark;
}

std::string person(const protocol::Person& one, const std::vector<protocol::Person>& shown_with) {
    constexpr std::size_t tag_length = 4;
    const auto is_namesake = [&](const protocol::Person& other) {
        return other.id != one.id && lowered(other.name) == lowered(one.name);
    };
    // A name with # in it could be copying someone's tag.
    const bool tagged = std::ranges::any_of(shown_with, is_namesake) || one.name.find('#') != std::string::npos;
    return (one.program ? protocol::printable(one.name, longest_name) + " (program)" : person(one.name)) +
           (tagged ? " #" + protocol::printable(one.id.substr(one.id.size() - std::min(one.id.size(), tag_length)))
                   : "");
}

std::vector<protocol::Person> people_called(std::string_view name, const std::vector<protocol::Person>& everyone) {
    std::vector<protocol::Person> found;
    std::ranges::copy_if(everyone, std::back_inserter(found), [&](const protocol::Person& each) {
        return lowered(name) == lowered(each.name) || lowered(name) == lowered(person(each, everyone));
    });
    return found;
}

std::vector<protocol::Person> people(const protocol::Players& players) {
    std::vector<protocol::Person> found;
    for (const auto& each : players) {
        if (each && !each->bot) {
            found.push_back({each->id, each->name, each->program});
        }
    }
    return found;
}

std::string player(const protocol::Players& players, int seat, std::vector<protocol::Person> shown_with) {
    const auto& occupant = of_seat(players, seat);
    if (!occupant) {
        return "(free seat)";
    }
    std::ranges::copy(people(players), std::back_inserter(shown_with));
    return occupant->bot ? protocol::printable(occupant->name, longest_name)
                         : person({occupant->id, occupant->name, occupant->program}, shown_with);
}

std::string code(const std::string& room) {
    return protocol::RoomCode::parse(room).value_or(protocol::RoomCode{}).display();
}

std::string rows(const std::vector<int>& rows) {
    return fmt::format("{}", fmt::join(rows, "-"));
}

std::string rules(const protocol::Rules& rules) {
    return fmt::format("{}, last {}{}", rows(rules.rows), name_of(rules.last),
                       rules.max_take ? fmt::format(", up to {} a move", *rules.max_take) : "");
}

std::string time(std::chrono::milliseconds left) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(left, std::chrono::milliseconds{0})).count();
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string move(const protocol::Players& players, const protocol::PlayedMove& move) {
    return fmt::format("{} took {} from row {}", player(players, move.seat), move.take, move.row + 1);
}

std::string result(const protocol::Players& players, const protocol::Result& result) {
    if (!result.winner) {
        return result.reason == protocol::EndReason::aborted ? "The game was aborted. Nobody wins." : "Nobody wins.";
    }
    const std::string winner = player(players, *result.winner);
    const std::string loser = player(players, 1 - *result.winner);
    switch (result.reason) {
        case protocol::EndReason::resigned:
            return fmt::format("{} wins: {} resigned.", winner, loser);
        case protocol::EndReason::timeout:
            return fmt::format("{} wins: {} ran out of time.", winner, loser);
        case protocol::EndReason::abandoned:
            return fmt::format("{} wins: {} left the game.", winner, loser);
        default:
            return winner + " wins.";
    }
}

std::string rating_change(const protocol::RatingChange& change) {
    return fmt::format("{:.0f} to {:.0f}", change.before, change.after);
}

Lines match(const protocol::Players& players, const protocol::MatchResult& match) {
    const auto [low, high] = std::minmax(match.score[0], match.score[1]);
    Lines lines{match.winner ? fmt::format("{} wins the match, {}-{}.", player(players, *match.winner), high, low)
                             : fmt::format("The match is drawn, {}-{}.", high, low)};
    if (match.unrated) {
        lines.emplace_back(match.unrated == protocol::Unrated::program
                               ? "It is not rated, because people are not rated against programs."
                               : "It is not rated, because the same two players are rated only three times a day.");
        return lines;
    }
    for (const int seat : {0, 1}) {
        if (const auto& change = of_seat(match.ratings, seat)) {
            lines.push_back(fmt::format("{}: rating {}.", player(players, seat), rating_change(*change)));
        }
    }
    return lines;
}

Lines pyramid(const std::vector<int>& start, const std::vector<int>& left,
              const std::optional<protocol::PlayedMove>& last, const Style& style) {
    const int widest = std::max(1, start.empty() ? 1 : std::ranges::max(start));
    const int pitch = std::clamp(pyramid_columns / widest, 1, 4) / 2 * 2;  // 4, 2, or 0 for no gap at all.
    const int step = std::max(pitch, 1);
    const int slots = std::min(widest, pyramid_columns);
    const std::string gap(static_cast<std::size_t>(step - 1), ' ');
    const bool heads = style.tall && left.size() <= 6;
    Lines lines;
    for (std::size_t row = 0; row < std::min(left.size(), start.size()); ++row) {
        const int size = std::min(start[row], slots);
        const int standing = std::clamp(left[row], 0, size);
        const int taken = last && std::cmp_equal(last->row, row) ? std::min(last->take, size - standing) : 0;
        const std::string indent(static_cast<std::size_t>((slots - size) * step / 2), ' ');
        if (heads) {
            lines.push_back(standing == 0 ? ""
                                          : std::string(15, ' ') + indent +
                                                style.accent(repeated((style.unicode ? "●" : "o") + gap, standing)));
        }
        lines.push_back(fmt::format(
            "  {} {:>4}  {}{}{}{}", style.dim(fmt::format("row {:>2}", row + 1)), fmt::format("({})", left[row]),
            indent, repeated((style.unicode ? "│" : "|") + gap, standing),
            style.dim(repeated((style.unicode ? "·" : ".") + gap, taken)), left[row] > standing ? "+" : ""));
    }
    return lines;
}

std::vector<int> rows_after(std::vector<int> left, std::span<const protocol::PlayedMove> moves) {
    for (const auto& each : moves) {
        if (std::cmp_less(each.row, left.size())) {
            left[static_cast<std::size_t>(each.row)] -= each.take;
        }
    }
    return left;
}

Lines move_list(const protocol::Players& players, const std::vector<protocol::PlayedMove>& moves,
                const std::set<int>& mistakes) {
    Lines lines;
    for (const auto& each : moves) {
        const char* mark = mistakes.contains(static_cast<int>(lines.size())) ? " ?" : "";
        lines.push_back(fmt::format("{:>4}. {}{}", lines.size() + 1, move(players, each), mark));
    }
    return lines;
}

std::string advice(const protocol::Advice& advice) {
    if (advice.move) {
        return fmt::format("Take {} from row {}.", advice.move->take, advice.move->row + 1);
    }
    if (advice.stall) {
        return fmt::format("No move wins. Take {} from row {}: the longer the game, the likelier a slip.",
                           advice.stall->take, advice.stall->row + 1);
    }
    if (advice.leave) {
        return fmt::format("Aim to leave {}. Ask again for the move.", rows(*advice.leave));
    }
    return advice.winning ? "You can force a win from here. Ask again for what to aim at."
                          : "Against perfect play this position is lost. Make it hard, and wait for a slip.";
}

std::string json(const std::string& encoded) {
    return protocol::printable(encoded, encoded.size());
}

Lines columns(const std::vector<Lines>& cells) {
    std::vector<int> widths;
    for (const Lines& row : cells) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], visible_width(row[column]));
        }
    }
    Lines lines;
    for (const Lines& row : cells) {
        std::string& line = lines.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += "  " + row[column] + repeated(" ", widths[column] - visible_width(row[column]));
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return lines;
}

std::string ssh_command(const std::string& ssh_url) {
    // The ssh:// form is needed only to give a port.
    constexpr std::string_view scheme = "ssh://";
    const bool is_plain_host = ssh_url.starts_with(scheme) && ssh_url.find(':', scheme.size()) == std::string::npos;
    return "ssh -t " + protocol::printable(ssh_url.substr(is_plain_host ? scheme.size() : 0), 300);
}

Lines wrapped(const std::string& text, int width) {
    Lines lines{""};
    std::istringstream words(protocol::printable(text));
    for (std::string word; words >> word;) {
        if (!lines.back().empty() && visible_width(lines.back()) + 1 + visible_width(word) > width) {
            lines.emplace_back();
        }
        lines.back() += (lines.back().empty() ? "" : " ") + word;
    }
    return lines;
}

std::string rules_text() {
    return "Sixteen sticks lie in rows of 1, 3, 5 and 7. On your turn, take as many as you like from one row. "
           "Whoever takes the last stick loses. To move, type the row and then how many: \"3 2\" takes two sticks "
           "from "
           "row 3.";
}

}  // namespace render
}  // namespace marienbad::client
