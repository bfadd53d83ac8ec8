#include "client-cli/commands/room_screen.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace marienbad::client {
namespace {

namespace asks = protocol::request;

Lines room_help() {
    return render::columns({{"3 2", "take 2 from row 3 (also: 3,2 or take 2 from 3)"},
                            {"say TEXT", "chat; mute and unmute hide and show what others say"},
                            {"resign", "give up this game"},
                            {"claim", "win against an opponent who has gone"},
                            {"rematch", "play again once the game is over"},
                            {"hint", "against a bot; ask again for a stronger one"},
                            {"analyse", "once the game is over: where it was won and lost"},
                            {"board, moves, link", "show the board, the moves so far, the invitation"},
                            {"sit", "take a free seat"},
                            {"remove NAME", "as the host, send someone out"},
                            {"quit", "leave the room; your seat in a game is kept"}});
}

}  // namespace

RoomScreen::RoomScreen(Account& account)
    : account_(account),
      session_(account.session()),
      console_(account.console()),
      view_(console_, session_.welcome().player.id) {
    session_.follow([this](const protocol::Message& message) { on_event(message); }, std::nullopt);
}

RoomScreen::~RoomScreen() {
    session_.follow(nullptr, std::nullopt);
}

std::optional<protocol::Error> RoomScreen::enter(protocol::Request request) {
    inviting_ = std::holds_alternative<asks::Create>(request);
    std::optional<protocol::Error> refusal;
    session_.send(std::move(request), [&](const protocol::Message& answer) {
        const auto* error = std::get_if<protocol::Error>(&answer);
        if (error != nullptr) {
            refusal = *error;
        } else {
            on_event(answer);
        }
    });
    account_.loop().run_until([&] { return refusal || view_.state(); });
    return refusal;
}

void RoomScreen::on_event(const protocol::Message& message) {
    std::visit(protocol::Overloaded{
                   [&](const protocol::Joined& joined) {
                       room_ = protocol::RoomCode::parse(joined.room).value_or(protocol::RoomCode{}).str();
                       // `watch` returns a player to their seat, and never takes a free one by accident.
                       resume_with(asks::Watch{{room_}});
                       view_.apply(joined);
                       if (session_.called_to() == room_) {
                           session_.called_to().clear();
                       }
                       if (std::exchange(inviting_, false)) {
                           print_invitation();
                       }
                   },
                   [&](const protocol::Closed& closed) {
                       constexpr std::array words{"The room is closed. Nobody was using it.",
                                                  "The room is closed. The host has left.",
                                                  "The host has removed you from the room.", "The room is closed."};
                       if (closed.room == room_) {
                           console_.print(words.at(static_cast<std::size_t>(closed.reason)));
                           closed_ = true;
                       }
                   },
                   [&](const protocol::Error& error) {  // Only a return after a lost connection is refused this way.
                       console_.print(protocol::printable(error.message));
                       closed_ = true;
                   },
                   [&](const auto& event) {
                       if constexpr (requires { view_.apply(event); }) {
                           if (event.room == room_ && (console_.interactive() || !concluded_)) {
                               view_.apply(event);
                               if (view_.concluded() && !std::exchange(concluded_, true)) {
                                   report_match();
                               }
                           }
                       }
                   },
               },
               message);
}

void RoomScreen::report_match() {
    const auto& state = view_.state();
    if (state && state->match && state->match->status == protocol::MatchStatus::finished) {
        session_.send(asks::Analysis{room_, state->game}, [this](const protocol::Message& answer) {
            if (const auto* game = std::get_if<protocol::Analysis>(&answer); game != nullptr && game->match) {
                console_.print(render::match(game->players, *game->match));
            }
        });
    }
}

void RoomScreen::print_invitation() {
    const std::string path = "/r/" + room_;
    const protocol::Welcome& welcome = session_.welcome();
    Lines lines{"Room code: " + console_.style().bold(render::code(room_)), "Link: " + account_.link(path)};
    if (welcome.public_url.empty() && !welcome.lan_url.empty() && session_.server().is_loopback()) {
        lines.push_back("From another machine: " + protocol::printable(welcome.lan_url) + path);
    }
    lines.push_back(console_.style().dim("A friend opens the link in a browser, or runs: marienbad join LINK"));
    console_.print(lines);
}

bool RoomScreen::won() const {
    const auto& state = view_.state();
    return state && state->result && view_.seat() && state->result->winner == view_.seat();
}

void RoomScreen::resume_with(protocol::Request request) {
    session_.follow([this](const protocol::Message& message) { on_event(message); }, std::move(request));
}

void RoomScreen::stay(Stay how) {
    if (!console_.interactive()) {
        stay_piped(how == Stay::watching);
        return account_.loop().run_until([&] { return session_.idle() || !session_.online(); });
    }
    try {
        stay_at_terminal(how == Stay::until_won);
    } catch (const CalledAway&) {
        leave();
        throw;
    }
}

void RoomScreen::stay_at_terminal(bool until_won) {
    const auto over = [&] {
        view_.tick();
        return closed_ || quitting_ || (until_won && won());
    };
    while (!over()) {
        const auto line =
            console_.read_line([&] { return session_.online() ? view_.prompt() : "(reconnecting)> "; }, over);
        quitting_ = console_.ended();
        if (line && !line->empty() && !obey(split_command(*line))) {
            play(*line);
        }
    }
    leave();
}

void RoomScreen::wait_for(const std::function<bool()>& condition) {
    account_.loop().run_until([&] {
        view_.tick();
        return piped_failure_ || closed_ || concluded_ || condition();
    });
}

void RoomScreen::stay_piped(bool watching) {
    const auto over = [&] {
        view_.tick();
        return piped_failure_ || closed_ || concluded_ || quitting_;
    };
    const auto to_move = [&] {
        const auto& state = view_.state();
        return state && view_.my_turn() && moved_at_ != std::pair{state->game, state->ply};
    };
    wait_for([&] { return !watching && view_.seat(); });  // A spectator's input is never read.
    while (!over()) {
        const auto line = console_.read_line({}, over);
        const Words words = split_command(line.value_or(""));
        const bool ends_game = words.first == "resign" || words.first == "claim";
        if (ends_game) {
            wait_for([&] { return view_.state() && view_.state()->turn; });
        } else if (words.first == "rematch") {
            wait_for([] { return false; });  // It is for after the game, and that is where a piped stay ends.
        } else if (words.first == "hint" || console_.ended() || parse_move(line.value_or(""))) {
            wait_for(to_move);
        }
        if (over()) {
            break;
        }
        const std::int64_t version = view_.state()->version;
        if (console_.ended()) {
            refuse("It is your move, but the input has run out.");
        } else if (line && !obey(words)) {
            play(*line);
        }
        // The state comes after the answer, so a command that ends the game waits for the end.
        wait_for([&] { return session_.idle() && (!ends_game || view_.state()->version > version); });
    }
    if (piped_failure_ && !concluded_) {
        throw Fatal(fmt::format("{} Your seat is kept: marienbad join {}{}", *piped_failure_, render::code(room_),
                                account_.flags()));
    }
    if (closed_ && !concluded_) {
        throw Fatal("The room closed before the game ended.");
    }
}

void RoomScreen::leave() {
    const auto& state = view_.state();
    if (closed_ || !state) {
        return;
    }
    if (view_.seat() && state->status == protocol::Status::playing) {
        console_.print(
            fmt::format("Your seat is kept. To come back: marienbad join {}{}", render::code(room_), account_.flags()));
    }
    session_.send(asks::Leave{{room_}}, nullptr);
    account_.loop().run_until([&] { return session_.idle() || !session_.online(); });
}

bool RoomScreen::obey(const Words& words) {
    const auto& [command, argument] = words;
    const std::initializer_list<std::pair<std::string_view, protocol::Request>> plain{
        {"resign", asks::Resign{{room_}}}, {"claim", asks::Claim{{room_}}},    {"rematch", asks::Rematch{{room_}}},
        {"hint", asks::Hint{{room_}}},     {"mute", asks::Mute{room_, true}},  {"unmute", asks::Mute{room_, false}},
        {"sit", asks::Join{{room_}}},      {"say", asks::Say{room_, argument}}};
    const auto* found = std::ranges::find_if(plain, [&](const auto& entry) { return entry.first == words.first; });
    if (command == "say" && protocol::line_fault(argument, protocol::chat_line.longest)) {
        refuse("What you say " + protocol::line_fault(argument, protocol::chat_line.longest).value_or("") + ".");
    } else if (found != plain.end() && (argument.empty() || command == "say")) {
        request(found->second);
    } else if (command == "remove") {
        remove(argument);
    } else if (command == "analyse" || command == "analyze") {
        request(asks::Analysis{room_, view_.state().value_or(protocol::State{}).game});
    } else if (command == "help" || command == "?") {
        console_.print(room_help());
    } else if (command == "board") {
        view_.print_board();
    } else if (command == "moves") {
        view_.print_moves();
    } else if (command == "link") {
        print_invitation();
    } else {
        quitting_ = command == "quit" || command == "exit" || command == "q";
        return quitting_;
    }
    return true;
}

void RoomScreen::remove(const std::string& name) {
    const auto meant = view_.people_called(name);
    if (meant.size() == 1) {
        return request(asks::Remove{room_, meant.front().first});
    }
    std::string choices;
    for (const auto& [id, shown] : meant) {
        choices += (choices.empty() ? "" : ", or ") + ("remove " + shown);
    }
    refuse(meant.empty() ? "Nobody of that name has played or spoken here."
                         : "Several have that name. Type " + choices + ".");
}

void RoomScreen::play(const std::string& line) {
    const auto move = parse_move(line);
    const auto& state = view_.state();
    if (!move || !state) {
        return refuse(fmt::format(R"("{}" is not a move. Type the row and how many, such as 3 2, or type help.)",
                                  protocol::printable(line, 40)));
    }
    moved_at_ = {state->game, state->ply};
    request(asks::Move{room_, move->row, move->take, state->game, state->ply});
}

void RoomScreen::request(protocol::Request request) {
    const auto* mute = std::get_if<asks::Mute>(&request);
    const std::string done = mute != nullptr ? (mute->muted ? "Chat is muted." : "Chat is on.")
                                             : (std::holds_alternative<asks::Remove>(request) ? "Removed." : "");
    session_.send(std::move(request), [this, done](const protocol::Message& answer) {
        if (const auto* error = std::get_if<protocol::Error>(&answer)) {
            refuse(protocol::printable(error->message));
        } else if (const auto* advice = std::get_if<protocol::Advice>(&answer)) {
            console_.print(render::advice(*advice));
        } else if (const auto* analysis = std::get_if<protocol::Analysis>(&answer)) {
            console_.print(render::analysis(*analysis, console_.style()));
        } else if (!done.empty()) {
            console_.print(done);
        } else {
            on_event(answer);
        }
    });
}

/// At a terminal there is another try. A script cannot see the reason, so it is stopped.
void RoomScreen::refuse(const std::string& reason) {
    if (console_.interactive()) {
        console_.print(console_.style().accent(reason));
    } else {
        piped_failure_ = reason;
    }
}

}  // namespace marienbad::client
