#include <fstream>
#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "client-cli/connection/address.hpp"
#include "client-cli/connection/sign_in_codes.hpp"
#include "client-cli/screen/input.hpp"
#include "client-cli/screen/layout.hpp"
#include "client-cli/screen/render.hpp"
#include "client-cli/screen/room_model.hpp"
#include "protocol/codec.hpp"
#include "tests/support/catch.hpp"

namespace marienbad::client {
namespace {

/// A section of the test cases that are shared with the web client.
nlohmann::json shared_cases(const char* section) {
    auto cases = nlohmann::json::parse(std::ifstream(MARIENBAD_FIXTURES "/client-logic.json")).at(section);
    REQUIRE_FALSE(cases.empty());
    return cases;
}

/// Builds an event from the shared file's defaults, overridden by `fields`, and decodes it as the client would.
template <class Event>
Event shared_event(const nlohmann::json& fields) {
    nlohmann::json event = shared_cases("defaults").at(std::string(Event::type));
    event.update(fields);
    return get<Event>(protocol::decode_message(event.dump()).value().message);
}

}  // namespace

TEST_CASE("the move list is rebuilt from states as the web client rebuilds it") {
    for (const auto& example : shared_cases("move_lists")) {
        INFO(example.at("name"));
        RoomModel room("pAAAAAAAA1111");
        for (const auto& event : example.at("events")) {
            if (event.at("type") == "joined") {
                room.apply(shared_event<protocol::Joined>(event));
            } else {
                room.apply(shared_event<protocol::State>(event));
            }
        }
        CHECK(room.moves() == shared_event<protocol::Joined>({{"moves", example.at("moves")}}).moves);
    }
}

TEST_CASE("names are marked as the web client marks them") {
    for (const auto& example : shared_cases("names")) {
        INFO(example.at("name"));
        const auto state = shared_event<protocol::State>({{"players", {example.at("player"), example.at("opponent")}}});
        CHECK(render::player(state.players, 0) == example.at("shown").get<std::string>());
    }
}

TEST_CASE("the end of a game is understood as the web client understands it") {
    const std::map<std::string, Ending> endings{{"game_over", Ending::game_over},
                                                {"match_goes_on", Ending::match_goes_on},
                                                {"match_over", Ending::match_over},
                                                {"match_forfeited", Ending::match_forfeited},
                                                {"match_called_off", Ending::match_called_off},
                                                {"series_goes_on", Ending::series_goes_on},
                                                {"series_over", Ending::series_over}};
    for (const auto& example : shared_cases("endings")) {
        INFO(example.at("name"));
        RoomModel room("pAAAAAAAA1111");
        room.apply(shared_event<protocol::State>(example.at("state")));
        CHECK(ending_of(room.state().value()) == endings.at(example.at("ending").get<std::string>()));
        CHECK(room.concluded() == example.at("concluded").get<bool>());
    }
}

TEST_CASE("a sign-in code is found as people copy it from paper or paste it") {
    std::ifstream examples(MARIENBAD_FIXTURES "/sign-in-codes.txt");
    REQUIRE(examples.is_open());
    for (std::string line; std::getline(examples, line);) {
        if (const std::size_t arrow = line.find(" <- "); !line.starts_with('#')) {
            INFO(line);
            const auto codes = sign_in_codes(boost::replace_all_copy(line.substr(arrow + 4), "\\n", "\n"));
            CHECK((codes.empty() ? "-" : codes.front()) == line.substr(0, arrow));
        }
    }
}

TEST_CASE("moves are read as people type them") {
    for (const char* line :
         {"3 2", "3,2", " 3 ,\t2 ", "TAKE 2 FROM 3", "take 2 from row 3", "row 3 take 2", "3\u00A02", "3 2 # 4 5"}) {
        CHECK(parse_move(line) == protocol::Take{2, 2});
    }
    for (const char* line : {"", "3", "3 2 1", "3 -2", "3 2.5", "take 2 3", "3 4294967298", "three two"}) {
        CHECK_FALSE(parse_move(line));
    }
    CHECK(parse_rows("1-3-5") == std::vector{1, 3, 5});
    CHECK_FALSE(parse_rows("1,-3"));
    CHECK(parse_clock("60+2").value().increment_ms == 2000);
    CHECK_FALSE(parse_clock("60+"));
}

TEST_CASE("clocks may have units, moves may use a dash, and a mistyped command gets a suggestion") {
    for (const char* text : {"180+2", "3m+2s", "3 MIN + 2", "3:00+2"}) {
        CHECK(parse_clock(text).value().initial_ms == 180'000);
    }
    for (const char* text : {"3:60", "3:5", "m", "3h"}) {
        CHECK_FALSE(parse_clock(text));
    }
    CHECK(parse_move("4-2") == protocol::Take{3, 2});
    CHECK_FALSE(parse_move("4 -2"));
    for (const char* word : {"resing", "rsign", "resiggn", "rezign", "res"}) {
        CHECK(likely_meant(word, {"say", "resign"}) == "resign");
    }
    CHECK_FALSE(likely_meant("hi", {"hint"}));
}

TEST_CASE("long lines break between words, by their width on the screen, and keep their style") {
    render::use_utf8_locale();
    CHECK(render::wrapped_with_style("one two three", 8) == Lines{"one two", "three"});
    CHECK(render::wrapped_with_style("世界世界世", 5) == Lines{"世界", "世界", "世"});
    CHECK(render::wrapped_with_style("\x1b[1mab cd\x1b[0m", 3) == Lines{"\x1b[1mab\x1b[0m", "\x1b[1mcd\x1b[0m"});
    CHECK(render::fitted("世界世界", 5) == "世.. ");
}

TEST_CASE("piped input is split into lines whatever its encoding and line endings, even byte by byte") {
    using namespace std::string_literals;
    const std::string saved = GENERATE("1 1\né\n"s,
                                       "\xEF\xBB\xBF"
                                       "1 1\r\n\r\n\té"s,
                                       "1 1\ré\r"s,
                                       "\xFF\xFE"
                                       "1\0 \0"
                                       "1\0\r\0\n\0\xE9\0"s,
                                       "\xFE\xFF\0"
                                       "1\0 \0"
                                       "1\0\n\0\xE9"s);
    LineSplitter splitter;
    Lines lines;
    for (std::size_t at = 0; at <= saved.size(); ++at) {
        splitter.feed(saved.substr(at, 1));
        while (const auto line = splitter.next()) {
            lines.push_back(*line);
        }
    }
    CHECK(lines == Lines{"1 1", "é"});
    CHECK(splitter.exhausted());
}

TEST_CASE("a server is named by a host, an address or a URL") {
    const auto [typed, url] =
        GENERATE(table<std::string, std::string>({{"Example.org", "http://example.org:1357"},
                                                  {"example.org:80", "http://example.org"},
                                                  {"::1", "http://[::1]:1357"},
                                                  {"[::1]:9", "http://[::1]:9"},
                                                  {"wss://example.org/nim/ws", "https://example.org/nim"},
                                                  {"http://example.org:8/", "http://example.org:8"}}));
    CHECK(parse_server(typed).value().url() == url);
}

TEST_CASE("a link names its own server and keeps its prefix") {
    const Destination room = parse_destination("<https://example.org/nim/r/k7qm-2xpd?from=chat>").value();
    CHECK(room.room.str() == "K7QM2XPD");
    CHECK(room.server.value().url() == "https://example.org/nim");
    CHECK(parse_destination("http://h:1/g/K7QM2XPD/3").value().game == 3);
    for (const char* wrong : {"", "h:0", "h:99999", "ftp://h", "a b", "h:x", "h/a\r\nb"}) {
        CHECK_FALSE(parse_server(wrong));
    }
    CHECK_FALSE(parse_destination("http://h/x/K7QM2XPD"));
}

TEST_CASE("a room link is recognised despite surrounding text, punctuation and capitals") {
    const std::string link = "https://example.org/nim/r/K7QM2XPD";
    for (const std::string& pasted : std::vector<std::string>{
             "(" + link + ")", link + "!", '"' + link + '"', "Join me: " + link + ", quick", "“" + link + "”",
             "[here](" + link + ").", "[" + link + "]", link + "/?fbclid=abc", link + "#x", link + "/x",
             "Look:" + link + "。", "\u200E" + link + "\n", "HTTPS://EXAMPLE.ORG/NIM/R/K7QM2XPD",
             "https://example.org/nim/r/K7QM%E2%80%932XPD"}) {
        CAPTURE(pasted);
        const Destination found = parse_destination(pasted).value();
        CHECK(found.room.str() == "K7QM2XPD");
        CHECK(found.server.value().url() == "https://example.org/nim");
    }
    CHECK(parse_destination("http://[::1]:9/K7QM2XPD").value().server.value().url() == "http://[::1]:9");
    CHECK_FALSE(parse_destination("example.org/r/K7QM2XPD").value().server.value().scheme_given);
    CHECK_FALSE(parse_destination(link + " or https://example.org/r/AAAAAAAA"));
}

TEST_CASE("a room code is recognised despite surrounding text, odd dashes and spaces") {
    for (const char* pasted : {"K7QM–2XPD", "k7qm 2xpd", "'K7QM-2XPD'.", "K7QM\u00A02XPD", "Room code: K7QM-2XPD",
                               "the password is k7qm2xpd!"}) {
        CAPTURE(pasted);
        CHECK(parse_destination(pasted).value().room.str() == "K7QM2XPD");
    }
    CHECK_FALSE(parse_destination("come and play sometime"));
}

TEST_CASE("players with the same name get an id suffix in a game's result") {
    const protocol::Players players{protocol::Player{"pAAAA1111", "Sam"}, protocol::Player{"pAAAA2222", "sam"}};
    CHECK(render::result(players, {0, protocol::EndReason::resigned}) == "Sam #1111 wins: sam #2222 resigned.");
}

TEST_CASE("the client renders times, columns, names and boards as expected") {
    render::use_utf8_locale();
    using std::chrono::milliseconds;
    CHECK(render::time(milliseconds{1}) == "0:01");
    CHECK(render::time(milliseconds{-5}) == "0:00");
    CHECK(render::time(milliseconds{59'001}) == "1:00");
    CHECK(render::columns({{"李雷", "a"}, {"Zoë", "b"}}) == Lines{"  李雷  a", "  Zoë   b"});
    CHECK(render::person("Perfect bot") == "Perfect bot (person)");
    CHECK(render::pyramid({1, 3}, {1, 1}, protocol::PlayedMove{0, 1, 1}, {}) ==
          Lines{"  row  1  (1)      |   ", "  row  2  (1)  |   .   "});
    for (const std::string& line : render::pyramid(std::vector(12, 99), std::vector(12, 99), {}, {})) {
        CHECK(line.size() < 80);
    }
}

}  // namespace marienbad::client
