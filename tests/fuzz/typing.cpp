// Fuzzes the client's parsers for typed and piped input.

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/intent.hpp"
#include "client-cli/screen/keystrokes.hpp"
#include "tests/fuzz/target.hpp"

using namespace marienbad::client;

void fuzz(std::string_view input) {
    LineSplitter splitter;
    splitter.feed(input);
    splitter.feed("");
    while (const auto line = splitter.next()) {
        if (const auto move = parse_move(*line)) {
            abort_unless(parse_move(std::to_string(move->row + 1) + " " + std::to_string(move->take)) == move);
        }
        abort_unless(!parse_move(*line) || intent_of(*line, {}).kind == Intent::Kind::command);
        abort_unless(!parse_rows(*line).value_or(std::vector{1}).empty());
        abort_unless(parse_clock(*line).value_or(marienbad::protocol::TimeControl{}).initial_ms >= 0);
        abort_unless(split_command(*line).rest.size() < line->size());
    }
    abort_unless(splitter.exhausted());

    KeystrokeSplitter keystrokes;
    keystrokes.feed(input);
    while (const auto keystroke = keystrokes.next()) {
        abort_unless(keystroke->pasted ? keystroke->bytes.find_first_of("\r\n\x1b") == std::string::npos
                                       : !keystroke->bytes.empty());
    }
}
