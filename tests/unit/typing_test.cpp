#include "client-cli/screen/intent.hpp"
#include "client-cli/screen/keystrokes.hpp"
#include "client-cli/screen/layout.hpp"
#include "tests/support/catch.hpp"

namespace marienbad::client {
namespace {

Intent intent_beside_ben(const std::string& line) {
    return intent_of(line, {.names = {"Ben"}});
}

/// The keystrokes in `bytes`, when they arrive in pieces of `size`.
std::vector<Keystroke> keystrokes_in(std::string_view bytes, std::size_t size) {
    KeystrokeSplitter splitter;
    std::vector<Keystroke> found;
    for (std::size_t at = 0; at < bytes.size(); at += size) {
        splitter.feed(bytes.substr(at, size));
        while (const auto keystroke = splitter.next()) {
            found.push_back(*keystroke);
        }
    }
    return found;
}

}  // namespace

TEST_CASE("every released command and way of writing a move is still a command") {
    Lines lines = table_commands();
    lines.insert(lines.end(), {"3 2",
                               "3,2",
                               "3-2",
                               "take 2 from 3",
                               "row 3 take 2",
                               "3 2 # why not",
                               "3",
                               "y",
                               "n",
                               "q",
                               "?",
                               "exit",
                               "undo",
                               "analyze",
                               "take back",
                               "give time",
                               "Chat OFF",
                               "say resign",
                               "/anything",
                               "mute Ben",
                               "report Nobody Here: was rude to me"});
    for (const std::string& line : lines) {
        CAPTURE(line);
        CHECK(intent_beside_ben(line).kind == Intent::Kind::command);
    }
}

TEST_CASE("ordinary talk is chat, even if it starts like a command or has numbers") {
    for (const char* line : {"gg",
                             "hi Ada, good luck",
                             "back in 5 minutes",
                             "who are you",
                             "well played",
                             "fine",
                             "why?",
                             "what",
                             "no way",
                             "yes",
                             "no",
                             "ok",
                             "hello",
                             "nice one",
                             "thanks!",
                             "<3",
                             ":)",
                             "...",
                             "you played 4 7 and lost",
                             "take your time",
                             "clock is running",
                             "one more?",
                             "好棋",
                             "привет"}) {
        CAPTURE(line);
        CHECK(intent_beside_ben(line).kind == Intent::Kind::chat);
    }
    CHECK(intent_of("No", {.has_offer = true}).kind == Intent::Kind::command);
}

TEST_CASE("a mistyped move is not chat") {
    for (const char* line :
         {"3 w", "3 2 1", "3 2 please", "3.2", "3x2", "3 -2", "r3 2", "3 2;x", "tkae 2 from 3", "take 2",
          "take 2 form row 3", "take two from row three", "３ ２", "99999999999 1", "3 two"}) {
        CAPTURE(line);
        CHECK(intent_beside_ben(line).hint.starts_with("A move is the row"));
    }
}

TEST_CASE("a near miss of a command is not chat, and the hint names the command") {
    const auto [line, meant] = GENERATE(table<std::string, std::string>({{"resing", "resign"},
                                                                         {"Remtach", "rematch"},
                                                                         {"hlep", "help"},
                                                                         {"quit!", "quit"},
                                                                         {"anal", "analyse"},
                                                                         {"resign now", "resign"},
                                                                         {"resing please", "resign"},
                                                                         {"tkae back", "take back"},
                                                                         {"chat of", "chat off"},
                                                                         {":q", "quit"},
                                                                         {"give up", "resign"},
                                                                         {"blcok ben", "block"},
                                                                         {"reprot Bob: he cheats", "report"}}));
    CHECK(intent_beside_ben(line).hint == "Did you mean " + meant + "?");
}

TEST_CASE("keystrokes are the same however their bytes are split") {
    const std::vector<Keystroke> expected{{"é"},         {"\x1bOD"}, {"\x1b[1;5C"}, {"\x1b[<0;12;3M"},
                                          {"\x1b[M !!"}, {"\x1b"},   {"x"},         {"you played 4 7 [Aand 世", true},
                                          {"\r"},        {"\xC3"},   {"😀"}};
    const std::string bytes =
        "é\x1bOD\x1b[1;5C\x1b[<0;12;3M\x1b[M !!\x1bx\x1b[200~\nyou played\r\n4 7\t\x1b[Aand 世\n\x1b[201~\r\xC3😀";
    for (std::size_t size = 1; size <= bytes.size(); ++size) {
        CHECK(keystrokes_in(bytes, size) == expected);
    }
}

TEST_CASE("a huge paste is cut short, and none of it becomes keys") {
    const auto found = keystrokes_in("\x1b[200~" + render::repeated("4 7\n", 100'000) + "\x1b[201~q", 4096);
    REQUIRE(found.size() == 2);
    CHECK((found[0].pasted && found[0].bytes.size() <= 4096));
    CHECK(found[1] == Keystroke{"q"});
}

TEST_CASE("text is measured as a terminal draws it, and a cut is marked") {
    render::use_utf8_locale();
    CHECK(render::visible_width("李雷e\u0308") == 5);
    CHECK(render::visible_width("कि") == 2);
    CHECK(render::shortened("李雷李雷", 7) == "李雷..");
    CHECK(render::shortened("ab    ", 3) == "ab ");
    CHECK(render::wrapped_with_indent("  3 2  take two from row three", 20) ==
          Lines{"  3 2  take two from", "       row three"});
}

}  // namespace marienbad::client
