#include "client-cli/screen/why_text.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client::render {
namespace {

/// The sentence for the lesson with this id, after a space. Empty for a lesson that this client does not know.
std::string gist_of(const std::string& lesson) {
    static const std::map<std::string, std::string> gists{
        {"two-two", "From two rows of two, you have a winning answer to every move."},
        {"equal-rows", "With two equal rows, you can copy each move in the other row until near the end."},
        {"one-one", "With an odd number of single sticks left, the opponent has to take the last."},
        {"two-pairs", "With the rows in equal pairs, you can answer each move in that row's twin."},
        {"one-two-three", "Whatever is taken from 1-2-3, you can leave 2-2, or single sticks that fall your way."},
        {"one-four-five",
         "Whatever is taken from 1-4-5, you can leave 1-2-3, two equal rows, or single sticks that fall your way."},
        {"marienbad", "Whatever is taken from 1-3-5-7, you can leave another safe position, such as two pairs."},
        {"binary", "If you split each row into different powers of two, there is an even number of each."}};
    return gists.contains(lesson) ? ' ' + gists.at(lesson) : "";
}

}  // namespace

std::string reason(const protocol::Rules& rules, const protocol::Why& why) {
    std::vector<int> left = why.rows;
    std::erase(left, 0);
    if (left.empty()) {
        return "That takes the last stick.";
    }
    const std::string leaves = fmt::format("That leaves {}.", rows(left));
    if (!rules.max_take || std::ranges::max(left) <= *rules.max_take) {
        return leaves + gist_of(why.rule);
    }
    const int round = std::max(*rules.max_take, 1) + 1;
    std::ranges::transform(left, left.begin(), [&](int size) { return size % round; });
    std::erase(left, 0);
    return fmt::format("{} A move and your answer can always take {} from a row together, so {}", leaves, round,
                       left.empty() ? "the last stick is yours."
                                    : fmt::format("that plays like {}.{}", rows(left), gist_of(why.rule)));
}

Lines mistake(const protocol::Rules& rules, const protocol::Mistake& mistake, const Style& style,
              const std::string& program) {
    Lines lines{style.accent(fmt::format("Move {} threw the win away. Taking {} from row {} would have won.",
                                         std::int64_t{mistake.ply} + 1, mistake.better.take, mistake.better.row + 1))};
    if (!mistake.why.rule.empty()) {  // An older server does not say why.
        lines.push_back(reason(rules, mistake.why));
        lines.push_back(style.dim(
            fmt::format("For the lesson, run: {} learn {}", program, protocol::printable(mistake.why.rule, 40))));
    }
    return lines;
}

Lines analysed_moves(const protocol::Analysis& game, const Style& style) {
    protocol::Players players = game.players;
    for (auto& each : players) {
        if (each && style.tall) {  // At a terminal, two long names would make every row wrap.
            each->name = shortened(protocol::printable(each->name), 14);
        }
    }
    std::vector<Lines> cells{{"", "Move", "Left", "Stands to win"}};
    std::vector<int> left = game.rules.rows;
    for (int ply = 0; const auto& each : game.moves) {
        const protocol::PlayedMove played{each.seat, each.row, each.take};
        left = rows_after(left, {&played, 1});
        cells.push_back({fmt::format("{}.", ++ply), move(players, played) + (each.mistake ? " ?" : ""), rows(left),
                         player(players, each.favoured)});
    }
    return columns(cells);
}

std::vector<protocol::Mistake> mistakes_in(const protocol::Analysis& game) {
    std::vector<protocol::Mistake> found;
    for (int ply = 0; const auto& each : game.moves) {
        if (each.better) {
            found.push_back({ply, *each.better, each.why.value_or(protocol::Why{})});
        }
        ++ply;
    }
    return found;
}

}  // namespace marienbad::client::render
