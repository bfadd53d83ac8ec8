// The methods of RoomScreen that carry out typed commands.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/room_screen.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

namespace requests = protocol::request;

/// For each command, the request that it sends, and what to print if the server answers `ok`.
using RequestTable = std::map<std::string, std::pair<protocol::Request, std::string>>;

Lines room_help() {
    return render::columns({{"3 2", "take 2 from row 3 (also: 3,2 or take 2 from 3)"},
                            {"say TEXT", "chat; mute and unmute hide and show what others say"},
                            {"takeback, rematch", "offer to undo your last move, or to play again"},
                            {"accept, decline", "answer an offer (also: y, n), or withdraw yours"},
                            {"resign, claim", "give up; or win against an opponent who has gone"},
                            {"give", "add 15 s to your opponent's clock"},
                            {"hint", "against a bot; ask again for a stronger one"},
                            {"analyse", "once the game is over: where it was won and lost"},
                            {"board, moves, link", "show the board, the moves so far, the invitation"},
                            {"sit, line, unline", "take a free seat; wait for a table's, or stop waiting"},
                            {"who", "who is here"},
                            {"back, next, live", "step through the game so far"},
                            {"odds", "as a spectator: show or hide who stands to win"},
                            {"player NAME", "who they are; also challenge, mute or block NAME"},
                            {"report NAME: WHY", "complain to the operator, who gets the recent chat"},
                            {"remove NAME, close", "as the host: send someone out, or close the room"},
                            {"chat off, chat on", "as the host: for everybody here"},
                            {"quit", "leave the room; your seat in a game is kept"}});
}

}  // namespace

Lines RoomScreen::commands() {
    return {"say",     "resign", "rematch", "takeback", "accept", "decline",   "claim", "give",   "hint",
            "analyse", "board",  "score",   "moves",    "link",   "sit",       "line",  "unline", "who",
            "back",    "next",   "live",    "odds",     "player", "challenge", "mute",  "unmute", "block",
            "unblock", "report", "remove",  "close",    "chat",   "help",      "quit"};
}

void RoomScreen::run_command(const std::string& line) {
    const Words words = split_command(line);
    if (console_.interactive() && words.first == "resign" && !confirm_resignation()) {
        return;
    }
    if (!try_request_command(words) && !try_person_command(words) && !try_local_command(words)) {
        play(line);
    }
}

bool RoomScreen::confirm_resignation() {
    const auto game = [&] { return model_.state().value_or(protocol::State{}).game; };
    const int asked_about = game();
    if (!console_.confirm("Really resign?", false)) {
        return false;
    }
    if (game() != asked_about) {
        refuse("That game ended while you were asked. The next one is not resigned.");
    }
    return game() == asked_about;
}

bool RoomScreen::try_request_command(const Words& words) {
    const auto& [command, argument] = words;
    if (command == "say") {
        if (const auto fault = protocol::text_fault(argument, protocol::chat_text.longest)) {
            refuse(protocol::reworded(*fault, "What you say"));
        } else {
            request(requests::Say{room_, argument});
        }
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
        {"resign", {requests::Resign{{room_}}, ""}},
        {"claim", {requests::Claim{{room_}}, ""}},
        {"rematch", {requests::Rematch{{room_}}, ""}},
        {"takeback", {requests::Takeback{{room_}}, ""}},
        {"decline", {requests::Decline{{room_}}, ""}},
        {"give", {requests::GiveTime{{room_}}, ""}},
        {"hint", {requests::Hint{{room_}}, ""}},
        {"analyse", {requests::Analysis{room_, model_.state().value_or(protocol::State{}).game}, ""}},
        {"mute", {requests::Mute{room_, true}, "Chat is muted."}},
        {"unmute", {requests::Mute{room_, false}, "Chat is on."}},
        {"sit", {requests::Join{{room_}}, ""}},
        {"line", {requests::JoinWaitingList{{room_}}, ""}},
        {"unline", {requests::LeaveWaitingList{{room_}}, ""}},
        {"who", {requests::Who{room_}, ""}},
        {"chat off", {requests::AllowChat{room_, false}, ""}},
        {"chat on", {requests::AllowChat{room_, true}, ""}},
        {"close", {requests::Close{{room_}}, ""}}};
    const std::string phrase = argument.empty() ? command : command + ' ' + lowered(argument);
    const auto found = plain.find(synonyms.contains(phrase) ? synonyms.at(phrase) : phrase);
    if (found != plain.end()) {
        request(found->second.first, found->second.second);
    }
    return found != plain.end();
}

bool RoomScreen::try_person_command(const Words& words) {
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
        return {{"remove", {requests::Remove{room_, id}, "Removed."}},
                {"mute", {requests::Mute{room_, true, id}, "They are muted."}},
                {"unmute", {requests::Mute{room_, false, id}, "You hear them again."}},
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
void RoomScreen::report(const std::string& text) {
    for (auto end = text.find_last_of(": "); end != std::string::npos && end > 0;
         end = text.find_last_of(": ", end - 1)) {
        const std::string name(protocol::trimmed(text.substr(0, end)));
        if (people_called(name).empty()) {
            continue;
        }
        const auto show_receipt = [this](const protocol::Message& answer) {
            if (const auto error = error_text(answer)) {
                refuse(*error);
            } else if (const auto* ok = get_if<protocol::Ok>(&answer)) {
                console_.print(render::report_receipt(*ok, room_));
            }
        };
        if (const auto id = identify({"report", name})) {
            session_.send(requests::Report{*id, text.substr(end + 1), room_}, show_receipt);
        }
        return;
    }
    refuse("Say whom and why: report NAME: WHY. Type who to see the names.");
}

std::vector<protocol::Person> RoomScreen::people_called(const std::string& name) const {
    auto found = render::people_called(name, model_.people());
    std::erase_if(found, [&](const protocol::Person& each) { return each.id == model_.user_id(); });
    return found;
}

std::optional<std::string> RoomScreen::identify(const Words& words) {
    if (words.rest.empty()) {
        refuse(fmt::format("Say whom: {} NAME.", words.first));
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
    refuse(meant.empty() ? "Nobody of that name has played or spoken here. Type who to see the others."
                         : "Several have that name. Type " + choices + ".");
    return std::nullopt;
}

bool RoomScreen::try_local_command(const Words& words) {
    const std::string& command = words.first;
    if (command == "help" || command == "?") {
        console_.print(room_help());
    } else if (command == "board" || command == "score") {
        printer_.step("live");
    } else if (command == "moves") {
        printer_.print_moves();
    } else if (command == "back" || command == "next" || command == "live") {
        printer_.step(command);
        if (evaluating_) {
            request(requests::Evaluate{{room_}});
        }
    } else if (command == "odds") {
        evaluating_ = !evaluating_;
        if (evaluating_) {
            request(requests::Evaluate{{room_}});
        } else {
            console_.print("Who stands to win is hidden.");
        }
    } else if (command == "link") {
        print_invitation();
    } else {
        quitting_ = command == "quit" || command == "exit" || command == "q";
        return quitting_;
    }
    return true;
}

void RoomScreen::play(const std::string& line) {
    const auto move = parse_move(line);
    const auto& state = model_.state();
    if (const auto row = parse_count(line); row && panel_.choose_row(*row)) {
        return;
    }
    if (!move || !state) {
        const auto meant = likely_meant(split_command(line).first, commands());
        const bool is_talk = line.find_first_of("0123456789") == std::string::npos;
        const std::string advice = meant ? "Did you mean " + *meant + "?"
                                         : std::string("Type the row and how many, such as 3 2, or type help.") +
                                               (is_talk ? " To chat, start with say." : "");
        return refuse(fmt::format(R"("{}" is not a move. {})", protocol::printable(line, 40), advice));
    }
    moved_at_ = {state->game, state->undone, state->ply};
    request(requests::Move{room_, move->row, move->take, state->game, state->ply, state->undone});
}

void RoomScreen::request(protocol::Request request, std::string done) {
    session_.send(std::move(request), [this, done = std::move(done)](const protocol::Message& answer) {
        const protocol::Overloaded show{
            [&](const protocol::Error& error) { refuse(protocol::printable(error.message)); },
            [&](const protocol::Advice& advice) { console_.print(render::advice(advice)); },
            [&](const protocol::Analysis& game) { console_.print(render::analysis(game, console_.style())); },
            [&](const protocol::PlayerCard& card) { console_.print(render::card(card, false)); },
            [&](const protocol::Visitors& page) {
                std::ranges::for_each(page.people, [&](const protocol::Person& each) { model_.remember(each); });
                console_.print(render::visitors(page));
            },
            [&](const protocol::Ok& /*ok*/) { console_.print(done.empty() ? Lines{} : Lines{done}); },
            [&](const auto& /*other*/) { on_event(answer); }};
        visit(show, answer);
    });
}

/// Reports a command that failed. At a terminal the user can try again. A script cannot react, so the failure ends its
/// run.
void RoomScreen::refuse(const std::string& reason) {
    if (console_.interactive()) {
        console_.print(console_.style().accent(reason));
    } else {
        piped_failure_ = reason;
    }
}

}  // namespace marienbad::client
