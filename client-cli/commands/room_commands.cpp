#include "client-cli/commands/room_commands.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/set_up.hpp"
#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/table_text.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

namespace requests = protocol::request;

/// For each command, the request that it sends, and what to print if the server answers `ok`.
using RequestTable = std::map<std::string, std::pair<protocol::Request, std::string>>;

Lines room_help(const Console& console, const std::vector<ExtraCommand>& extras) {
    std::vector<Lines> cells{{"3 2", "take 2 from row 3 (also: 3,2 or take 2 from 3)"},
                             {"say TEXT", "chat; mute and unmute hide and show what others say"},
                             {"takeback, rematch", "offer to undo your last move, or to play again"},
                             {"accept, decline", "answer an offer (also: y, n), or withdraw yours"},
                             {"resign, claim", "give up; or win against an opponent who has gone"},
                             {"give", "add 15 s to your opponent's clock"},
                             {"hint", "against a bot; ask again for a stronger one"},
                             {"analyse", "once the game is over: where it was won and lost"},
                             {"board, moves, link", "show the board, the moves so far, the invitation"},
                             {"sit, line, unline", "take a free seat; join a table's waiting list; leave it"},
                             {"bot, results", "play a standing table's bot at once; see who has beaten it"},
                             {"who", "who is here"},
                             {"back, next, live", "step through the game so far"},
                             {"odds", "as a spectator: show or hide who stands to win, and why"},
                             {"player NAME", "who they are; also challenge, mute or block NAME"},
                             {"report NAME: WHY", "complain to the operator, who gets the recent chat"},
                             {"remove NAME, close", "as the host: send someone out, or close the room"},
                             {"chat off, chat on", "as the host: for everybody here"},
                             {"quit", "leave the room; your seat in a game is kept"}};
    for (auto place = cells.begin() + 1; const ExtraCommand& each : extras) {
        place = cells.insert(place, {each.word, each.help}) + 1;
    }
    Lines lines = render::columns(cells);
    if (console.interactive()) {
        lines.insert(lines.begin(), {"What you type is chat, unless it is a move or one of these commands. A / in "
                                     "front always makes it a command.",
                                     ""});
    }
    if (console.has_screen()) {
        lines.insert(
            lines.end(),
            {"",
             "On your turn, the arrows or a click choose a move, and Enter plays it. Hold Shift then to "
             "select text. Tab "
             "completes a command, Ctrl-T sends what you typed as chat, and chat alone shows all that was said. "
             "When another game needs you, go or Ctrl-G takes you there."});
    }
    return lines;
}

}  // namespace

Lines room_invitation(Account& account, const std::string& room) {
    const Console& console = account.console();
    Lines lines = account.invitation_lines("/r/", protocol::printable(room));
    lines.insert(lines.begin(), "Room code: " + console.style().bold(render::code(room)));
    if (!console.has_screen()) {
        lines.push_back(console.style().dim("A friend opens the link in a browser, or runs: marienbad join LINK"));
    }
    return lines;
}

namespace {

Lines ways_to_share(Account& account, const std::string& room) {
    Lines lines = room_invitation(account, room);
    if (account.console().interactive()) {
        const std::string path = "/r/" + protocol::printable(room);
        lines.push_back("For an iframe or a stream: " + account.link("/embed" + path));
        lines.push_back("Results for a feed reader: " + account.link(path + "/feed.atom"));
    }
    return lines;
}

}  // namespace

RoomCommands::Position RoomCommands::position() const {
    const protocol::State& state = model_.state().value();
    return {state.game, state.undone, state.ply};
}

void RoomCommands::interpret(const std::string& line) {
    const protocol::State& state = model_.state().value();
    const bool is_challenge = state.status == protocol::Status::waiting && !state.opponent.empty();
    Surroundings around{.commands = panel_.words(), .has_offer = is_challenge || (offerer(state) && model_.seat())};
    std::ranges::transform(model_.people(), std::back_inserter(around.names), &protocol::Person::name);
    const Intent intent = intent_of(line, around);
    line_ = line;
    if (intent.kind == Intent::Kind::chat) {
        say(line);
    } else if (intent.kind == Intent::Kind::unclear) {
        hand_back(intent.hint + ' ' + how_to_chat());
    } else {
        run(line);
    }
}

void RoomCommands::add(ExtraCommand command) {
    panel_.add_word(command.word);
    extras_.push_back(std::move(command));
}

std::string RoomCommands::how_to_chat() const {
    return console_.has_screen() ? "Ctrl-T sends it as chat." : "To chat, put say in front.";
}

void RoomCommands::run(const std::string& line) {
    line_ = line;
    const Words words = split_command(line);
    if (console_.interactive() && words.first == "resign" && words.rest.empty() && !confirm_resignation()) {
        return;
    }
    if (const auto extra = std::ranges::find(extras_, words.first, &ExtraCommand::word); extra != extras_.end()) {
        return extra->run();
    }
    if (!try_request_command(words) && !try_person_command(words) && !try_table_command(words) &&
        !try_local_command(words)) {
        play(line.substr(console_.interactive() && line.starts_with('/') ? 1 : 0));
    }
}

void RoomCommands::say(const std::string& text) {
    if (const auto fault = protocol::text_fault(text, protocol::chat_text.longest)) {
        return hand_back(protocol::reworded(*fault, "What you say"));
    }
    session_.send(requests::Say{room(), text}, [this, line = line_](const protocol::Message& answer) {
        if (const auto error = error_text(answer)) {
            refuse(*error);
            console_.retype(line);
        }
    });
}

bool RoomCommands::confirm_resignation() {
    // On the TV the room itself may change meanwhile.
    const auto game = [&] {
        return model_.state() ? std::pair{room(), model_.state()->game} : std::pair{std::string(), 0};
    };
    const auto asked_about = game();
    if (!console_.confirm("Really resign?", false)) {
        return false;
    }
    if (game() != asked_about) {
        refuse("That game ended while you were asked. The next one is not resigned.");
    }
    return game() == asked_about;
}

bool RoomCommands::try_request_command(const Words& words) {
    const auto& [command, argument] = words;
    if (command == "say") {
        say(argument);
        return true;
    }
    if (argument.empty() && (command == "accept" || command == "y" || command == "yes")) {
        if (auto agreement = model_.acceptance()) {
            request(std::move(*agreement));
        } else {
            refuse("Nothing is offered to you.");
        }
        return true;
    }
    const std::map<std::string, std::string> synonyms{{"undo", "takeback"},  {"take back", "takeback"},
                                                      {"give time", "give"}, {"n", "decline"},
                                                      {"no", "decline"},     {"analyze", "analyse"}};
    const RequestTable plain{
        {"resign", {requests::Resign{{room()}}, ""}},
        {"claim", {requests::Claim{{room()}}, ""}},
        {"rematch", {requests::Rematch{{room()}}, ""}},
        {"takeback", {requests::Takeback{{room()}}, ""}},
        {"decline", {requests::Decline{{room()}}, ""}},
        {"give", {requests::GiveTime{{room()}}, ""}},
        {"hint", {requests::Hint{{room()}}, ""}},
        {"analyse", {requests::Analysis{room(), model_.state().value_or(protocol::State{}).game}, ""}},
        {"mute", {requests::Mute{room(), true}, "Chat is muted."}},
        {"unmute", {requests::Mute{room(), false}, "Chat is on."}},
        {"sit", {requests::Join{{room()}}, ""}},
        {"line", {requests::JoinWaitingList{{room()}}, ""}},
        {"unline", {requests::LeaveWaitingList{{room()}}, ""}},
        {"who", {requests::Who{room()}, ""}},
        {"chat off", {requests::AllowChat{room(), false}, ""}},
        {"chat on", {requests::AllowChat{room(), true}, ""}}};
    const std::string phrase = argument.empty() ? command : command + ' ' + lowered(argument);
    const auto found = plain.find(synonyms.contains(phrase) ? synonyms.at(phrase) : phrase);
    if (found != plain.end() && found->first == "analyse" && console_.interactive() && !model_.state()->result) {
        refuse("The analysis is there once this game is over.");
    } else if (found != plain.end()) {
        request(found->second.first, found->second.second);
    }
    return found != plain.end();
}

bool RoomCommands::try_person_command(const Words& words) {
    if (words.first == "report") {
        report(words.rest);
        return true;
    }
    if (words.first == "challenge") {
        if (const auto id = identify(words)) {
            throw SwitchScreen([id](Account& account) { arrange_challenge(account, *id); });
        }
        return true;
    }
    const auto commands_about = [&](const std::string& id) -> RequestTable {
        return {{"remove", {requests::Remove{room(), id}, "Removed."}},
                {"mute", {requests::Mute{room(), true, id}, "They are muted."}},
                {"unmute", {requests::Mute{room(), false, id}, "You hear them again."}},
                {"block", {requests::Block{id, true}, "They are blocked."}},
                {"unblock", {requests::Block{id, false}, "They are unblocked."}},
                {"player", {requests::Player{id}, ""}}};
    };
    const bool known = commands_about("").contains(words.first);
    if (const auto id = known ? identify(words) : std::nullopt) {
        const auto [asked, done] = commands_about(*id).at(words.first);
        request(asked, done);
    }
    return known;
}

/// `text` is "NAME: WHY". The name is the longest prefix that someone in the room has, so the colon is optional.
void RoomCommands::report(const std::string& text) {
    for (auto end = text.find_last_of(": "); end != std::string::npos && end > 0;
         end = text.find_last_of(": ", end - 1)) {
        const std::string name(protocol::trimmed(text.substr(0, end)));
        if (people_called(name).empty()) {
            continue;
        }
        const auto show_receipt = [this, where = room()](const protocol::Message& answer) {
            if (const auto error = error_text(answer)) {
                refuse(*error);
            } else if (const auto* ok = get_if<protocol::Ok>(&answer)) {
                console_.print(render::report_receipt(*ok, where));
            }
        };
        if (const auto id = identify({"report", name})) {
            session_.send(requests::Report{*id, text.substr(end + 1), room()}, show_receipt);
        }
        return;
    }
    hand_back("Say whom and why: report NAME: WHY. Type who to see the names.");
}

std::vector<protocol::Person> RoomCommands::people_called(const std::string& name) const {
    auto found = render::people_called(name, model_.people());
    std::erase_if(found, [&](const protocol::Person& each) { return each.id == model_.user_id(); });
    return found;
}

std::optional<std::string> RoomCommands::identify(const Words& words) {
    if (words.rest.empty()) {
        hand_back(fmt::format("Say whom: {} NAME.", words.first));
        return std::nullopt;
    }
    const auto meant = people_called(words.rest);
    if (meant.size() == 1) {
        return meant.front().id;
    }
    std::string choices;
    for (const auto& each : meant) {
        choices += (choices.empty() ? "" : ", or ") + (words.first + ' ' + render::person(each, model_.people()));
    }
    hand_back(meant.empty() ? "Nobody of that name has played or spoken here. Type who to see the others."
                            : "Several have that name. Type " + choices + ".");
    return std::nullopt;
}

bool RoomCommands::try_table_command(const Words& words) {
    const protocol::State state = model_.state().value();
    const std::string table = standing_table_of(state);
    const std::string command = words.rest.empty() ? words.first : "";
    if (command == "bot" && model_.seat()) {
        refuse("You have a seat here. To play a bot elsewhere, quit first.");
    } else if (command == "bot") {
        throw SwitchScreen([table](Account& account) {
            table.empty() ? host(account, {.bot = usual_bot_level(account)}) : play_side_game(account, table);
        });
    } else if (command == "results") {
        request(requests::Table{{table.empty() ? state.room : table}});
    } else if (command == "close" && confirm_closing(console_, state)) {
        request(requests::Close{{state.room}});
    }
    return command == "bot" || command == "results" || command == "close";
}

bool RoomCommands::try_local_command(const Words& words) {
    const std::string& command = words.first;
    if (command == "help" || command == "?") {
        Lines lines = help_;
        std::ranges::move(room_help(console_, extras_), std::back_inserter(lines));
        console_.show("Help", lines);
    } else if (command == "chat" && words.rest.empty() && console_.has_screen()) {
        console_.show_log("Chat");
    } else if (command == "go" && console_.interactive()) {  // If there were somewhere to go, it would not come here.
        refuse("No other game needs you.");
    } else if (command == "board" || command == "score") {
        printer_.step("live");
    } else if (command == "moves") {
        printer_.print_moves();
    } else if (command == "back" || command == "next" || command == "live") {
        printer_.step(command);
        refresh_odds();
    } else if (command == "odds") {
        odds_.toggle([this](const std::string& reason) { refuse(reason); });
    } else if (command == "link") {
        console_.show("Invitation", ways_to_share(account_, room()));
    } else {
        has_quit_ = command == "quit" || command == "exit" || command == "q";
        return has_quit_;
    }
    return true;
}

void RoomCommands::play(const std::string& line) {
    const auto move = parse_move(line);
    const protocol::State& state = model_.state().value();
    if (const auto row = parse_count(line); row && panel_.choose_row(*row)) {
        return;
    }
    if (!move) {
        const auto meant = likely_meant(split_command(line).first, table_commands());
        const bool is_talk = line.find_first_of("0123456789") == std::string::npos;
        const std::string advice = meant ? "Did you mean " + *meant + "?"
                                         : std::string("Type the row and how many, such as 3 2, or type help.") +
                                               (is_talk && !console_.interactive() ? " To chat, start with say." : "");
        const char* what = console_.interactive() && is_talk ? "command" : "move";
        return hand_back(fmt::format(R"("{}" is not a {}. {})", protocol::printable(line, 40), what, advice));
    }
    moved_at_ = position();
    request(requests::Move{room(), move->row, move->take, state.game, state.ply, state.undone});
}

void RoomCommands::request(protocol::Request request, std::string done) {
    session_.send(std::move(request), [this, done = std::move(done)](const protocol::Message& answer) {
        const protocol::Overloaded show{
            [&](const protocol::Error& error) { refuse(protocol::printable(error.message)); },
            [&](const protocol::Advice& advice) { console_.print(render::advice(advice)); },
            [&](const protocol::Analysis& game) { show_analysis(account_, game); },
            [&](const protocol::PlayerCard& card) { console_.show("Player", render::card(card, false)); },
            [&](const protocol::Visitors& page) {
                std::ranges::for_each(page.people, [&](const protocol::Person& each) { model_.remember(each); });
                console_.show("Who is here", render::visitors(page));
            },
            [&](const protocol::TableActivity& table) {
                std::ranges::for_each(render::people_at(table), [&](const auto& each) { model_.remember(each); });
                console_.show("This table", render::table_activity(table));
            },
            [&](const protocol::Ok& /*ok*/) { console_.print(done.empty() ? Lines{} : Lines{done}); },
            [&](const auto& /*other*/) { on_event_(answer); }};
        visit(show, answer);
    });
}

void RoomCommands::hand_back(const std::string& reason) {
    refuse(reason);
    console_.retype(line_);
}

void RoomCommands::refuse(const std::string& reason) {
    if (console_.interactive()) {
        console_.warn(reason);
    } else {
        piped_failure_ = reason;
    }
}

}  // namespace marienbad::client
