#include "protocol/csv.hpp"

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

}  // namespace

std::string to_csv(const Standings& standings) {
    std::string csv = "\uFEFFrank,name,points,played,byes,opponents_points,time_used_ms,withdrawn,id\r\n";
    for (const Placing& each : standings.players) {
        csv += std::to_string(each.rank) + ',' + text_cell(each.name);
        for (const std::int64_t number : std::initializer_list<std::int64_t>{
                 each.points, each.played, each.byes, each.opponents_points, each.time_used_ms}) {
            csv += ',' + std::to_string(number);
        }
        csv += (each.withdrawn ? ",true," : ",false,") + each.id + "\r\n";
    }
    return csv;
}

}  // namespace marienbad::protocol
