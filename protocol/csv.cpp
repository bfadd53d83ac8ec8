#include "protocol/csv.hpp"

#include <algorithm>
#include <string_view>

namespace marienbad::protocol {
namespace {

std::string text_cell(const std::string& text) {
    std::string cell = "\"";
    bool at_start = true;
    for (const char letter : text) {
        // In locales that separate cells with semicolons, a spreadsheet may start a cell after one, even inside quotes.
        if (at_start && std::string_view("=+-@").find(letter) != std::string_view::npos) {
            cell += '\'';
        }
        cell.append(letter == '"' ? 2 : 1, letter);
        at_start = letter == ';' || (at_start && (letter == ' ' || letter == '"'));
    }
    return cell + '"';
}

/// The moves in words, since a spreadsheet would take "3:2" for a time. Rows count from 1, as they do on the screen.
std::string moves_in_words(const std::vector<PlayedMove>& moves) {
    std::string text;
    for (const PlayedMove& move : moves) {
        text += (text.empty() ? "" : ", ") + std::to_string(move.take) + " from row " + std::to_string(move.row + 1);
    }
    return text;
}

std::string line_for(const ListedGame& game) {
    std::string line = std::to_string(game.round) + ',' + text_cell(game.room) + ',' + std::to_string(game.game);
    const auto player_in = [&](int seat) { return game.players.at(static_cast<std::size_t>(seat)).value_or(Player{}); };
    const int starter = game.moves.empty() ? 0 : game.moves.front().seat;
    for (const int seat : {starter, 1 - starter}) {
        const auto is_own = [&](int ply) { return ply % 2 == (seat == starter ? 0 : 1); };
        line += ',' + text_cell(player_in(seat).name) + ',' + text_cell(player_in(seat).id) + ',' +
                (game.mistakes ? std::to_string(std::ranges::count_if(*game.mistakes, is_own)) : "") + ',' +
                (game.match_points ? std::to_string(game.match_points->at(static_cast<std::size_t>(seat))) : "");
    }
    std::string rows;
    for (const int size : game.rules.rows) {
        rows += (rows.empty() ? "rows of " : ", ") + std::to_string(size);
    }
    return line + ',' + text_cell(game.result.winner ? player_in(*game.result.winner).name : "") + ',' +
           std::string(name_of(game.result.reason)) + ',' + text_cell(rows) + ',' +
           text_cell(moves_in_words(game.moves)) + "\r\n";
}

}  // namespace

std::string to_csv(const Standings& standings) {
    std::string csv = "\uFEFFrank,name,points,played,byes,opponents_points,time_used_ms,withdrawn,id,mistakes\r\n";
    for (const Placing& each : standings.players) {
        csv += std::to_string(each.rank) + ',' + text_cell(each.name);
        for (const std::int64_t number : std::initializer_list<std::int64_t>{
                 each.points, each.played, each.byes, each.opponents_points, each.time_used_ms}) {
            csv += ',' + std::to_string(number);
        }
        csv += (each.withdrawn ? ",true," : ",false,") + each.id + ',' + std::to_string(each.mistakes) + "\r\n";
    }
    return csv;
}

std::string to_csv(const std::vector<ListedGame>& games) {
    std::string csv =
        "\uFEFFround,room,game,first,first_id,first_mistakes,first_match_points,second,second_id,second_mistakes,"
        "second_match_points,winner,reason,board,moves\r\n";
    for (const ListedGame& game : games) {
        csv += line_for(game);
    }
    return csv;
}

}  // namespace marienbad::protocol
