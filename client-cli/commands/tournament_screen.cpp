#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/live_standings.hpp"
#include "client-cli/commands/room_screen.hpp"
#include "client-cli/commands/set_up.hpp"
#include "client-cli/panels/standings.hpp"
#include "client-cli/screen/tournament_text.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

Lines tournament_help() {
    Lines lines = render::columns({{"enter, pause", "play, or sit out until you enter again"},
                                   {"watch NAME", "look into that player's game"},
                                   {"games, games NAME", "list the finished games, and open one at its mistake"},
                                   {"link", "show the invitation"},
                                   {"quit", "leave; if you have entered, that pauses you"},
                                   {"", ""},
                                   {"For the organiser:", ""},
                                   {"start", "begin the tournament"},
                                   {"stop, stop now", "end it after the matches under way, or at once"},
                                   {"edit", "change its terms, before the start"},
                                   {"title TEXT", "change its title"},
                                   {"chat off, chat on", "for all its games"},
                                   {"rename NAME: NEW", "give an entrant another name in this tournament"},
                                   {"end NAME", "end their match; only its finished games count"},
                                   {"forfeit NAME", "end their match; their opponent wins its unfinished games"},
                                   {"remove NAME", "take them out of the tournament for good"}});
    lines.insert(lines.end(), {"", "In place of a NAME, you can give a place in the standings.",
                               "A mistake is a move that turned a won position into a lost one. Ties are broken by the "
                               "points of one's opponents, and then by less time used."});
    return lines;
}

/// The screen for a tournament. It shows the standings as they change, and takes an entrant to each of their matches.
class TournamentScreen {
public:
    TournamentScreen(Account& account, std::string code)
        : account_(account), session_(account.session()), console_(account.console()), code_(std::move(code)) {}

    /// Runs until the user quits or, with piped input, until the tournament ends.
    void run() {
        while (wait_and_play()) {
            standings_text_.clear();
        }
        const auto& you = standings_.you;
        if (you && (!you->withdrawn || you->pause.value_or(protocol::Pause::chosen) != protocol::Pause::chosen) &&
            !is_over()) {
            session_.exchange(protocol::request::Withdraw{{code_}});
            console_.print("You are paused. To play on: " +
                           account_.command_line("tournament join " + render::code(code_)));
        }
        for (const std::string& line : console_.has_screen() && is_over() ? standings_text_ : Lines{}) {
            console_.print_on_leaving(line);
        }
        session_.exchange(protocol::request::Follow{{code_}, false});
    }

private:
    /// Shows the standings until there is a room to play in or watch, and then runs that room. Returns false when the
    /// user is done.
    bool wait_and_play() {
        RoomScreen screen(account_);
        const protocol::request::Follow follow{{code_}, true, true};
        screen.share_events([&](const protocol::Message& event) {
            const auto* standings = get_if<protocol::Standings>(&event);
            if (standings != nullptr && standings->tournament == code_) {
                is_in_room_ = screen.entered();
                live_.take(*standings);
            }
        });
        screen.resume_with(follow);
        is_in_room_ = false;
        live_.start_fetching(console_.interactive());
        live_.take(session_.ask(follow));
        const std::string pairing = standings_.you ? standings_.you->room : "";
        if (pairing.empty() || pairing == last_room_) {
            wait_for_game(screen);
        }
        const bool plays = room_to_watch_.empty();
        const std::string room = plays ? pairing : std::exchange(room_to_watch_, "");
        if (!screen.entered() && (quitting_ || room.empty() || room == last_room_)) {
            return false;
        }
        if (const auto error = screen.entered() ? std::nullopt : screen.enter(protocol::request::Watch{{room}})) {
            console_.warn(protocol::printable(error->message));
            return true;
        }
        last_room_ = screen.room();
        is_in_room_ = true;
        add_to_room(screen);
        console_.print("");
        console_.ring();
        screen.run(RoomScreen::Mode::until_over);
        console_.print(console_.has_screen() ? screen.summary() : Lines{});
        return !(screen.quit() && plays) && !(console_.interactive() && console_.ended());
    }

    void add_to_room(RoomScreen& screen) {
        screen.set_remark([this] { return render::stage(standings_, live_.age()); });
        const auto ask = [this](protocol::Request request, const char* done) {
            return [this, request = std::move(request), done] {
                const auto error = error_text(session_.exchange(request));
                error ? console_.warn(*error) : console_.note(done);
            };
        };
        if (standings_.you) {
            screen.add_command({"pause", "sit out of the tournament after this match",
                                ask(protocol::request::Withdraw{{code_}},
                                    "You will be paused after this match. To take that back, type unpause.")});
            screen.add_command({"unpause", "take that back",
                                ask(protocol::request::Enter{{code_}}, "You will play on after this match.")});
        }
    }

    void wait_for_game(const RoomScreen& screen) {
        const auto done = [&] { return screen.entered() || quitting_ || !room_to_watch_.empty(); };
        if (!console_.interactive()) {
            return account_.loop().run_until([&] { return done() || is_over(); });
        }
        const auto prompt = [&] {
            return session_.online() ? '[' + render::live_stage(standings_, live_.age()) + "] > " : "(reconnecting)> ";
        };
        StandingsPanel page(standings_, session_.user_id());
        const Console::PanelScope panel_scope(console_, page);
        while (!done()) {
            const auto line = console_.read_line(prompt, done);
            quitting_ = console_.ended();
            if (line && !line->empty()) {
                try_command(split_command(*line));
            }
        }
    }

    /// What the user can type next, for the plain view.
    [[nodiscard]] std::string advice() const {
        const auto& you = standings_.you;
        const char* own_part = !you ? "Type enter to play."
                                    : (you->withdrawn ? "You are paused. Type enter to play on."
                                                      : "You will be taken to each game. Type pause to sit out.");
        const bool may_start =
            standings_.organiser == session_.user_id() && standings_.status == protocol::TournamentStatus::waiting;
        return (standings_.removed ? "Type quit to leave." : own_part) +
               std::string(may_start ? " Type start to begin." : "");
    }

    void show() {
        constexpr std::size_t rows_shown = 16;
        if (is_in_room_) {
            return;
        }
        Lines lines = render::standings(standings_, session_.user_id(),
                                        {.most_rows = rows_shown, .for_pipe = !console_.interactive()});
        Lines remarks{render::round_wait(standings_), render::own_part(standings_)};
        std::erase(remarks, "");
        if (console_.interactive()) {
            lines.insert(lines.end(), remarks.begin(), remarks.end());
        } else if (std::exchange(remarks_, remarks) != remarks) {
            std::ranges::for_each(remarks, [&](const std::string& remark) { console_.note(remark); });
        }
        if (const std::string winner = render::tournament_winner(standings_, !console_.interactive());
            !winner.empty()) {
            lines.push_back(console_.style().bold(winner));
        } else if (console_.interactive() && !is_over()) {
            lines.push_back(console_.style().dim(advice()));
        }
        lines.insert(
            lines.begin(),
            {"", console_.style().bold(protocol::printable(standings_.title)) + ": " + render::terms(standings_) +
                     (standings_.round > 0 ? fmt::format(", round {}", standings_.round) : "")});
        if (std::exchange(standings_text_, lines) != lines) {
            console_.print_if_plain(lines);
        }
    }

    void try_command(const Words& words) {
        try {
            if (const auto request = request_for(words)) {
                if (is_over() && protocol::is<protocol::request::Enter>(*request)) {
                    return console_.warn("This tournament is over.");
                }
                if (const auto error = error_text(session_.exchange(*request))) {
                    return console_.warn(*error);
                }
                live_.take(session_.ask(protocol::request::Standings{{code_}}));
            } else {
                run_command(words);
            }
        } catch (const Fatal&) {
            throw;
        } catch (const Failure& failure) {
            console_.warn(failure.what());
        }
    }

    /// The request for a command that needs nothing more.
    [[nodiscard]] std::optional<protocol::Request> request_for(const Words& words) const {
        namespace ask = protocol::request;
        const std::string argument = lowered(words.rest);
        if (words.first == "title" && !argument.empty()) {
            return ask::EditTournament{{code_}, {}, words.rest};
        }
        if (words.first == "chat" && (argument == "on" || argument == "off")) {
            return ask::EditTournament{{code_}, {}, {}, {}, {}, argument == "on"};
        }
        const std::map<std::string, protocol::Request> plain{{"enter", ask::Enter{{code_}}},
                                                             {"join", ask::Enter{{code_}}},
                                                             {"unpause", ask::Enter{{code_}}},
                                                             {"pause", ask::Withdraw{{code_}}},
                                                             {"withdraw", ask::Withdraw{{code_}}},
                                                             {"start", ask::Start{{code_}}},
                                                             {"stop", ask::Stop{{code_}, {}, argument == "now"}}};
        const auto found = plain.find(words.first);
        return found == plain.end() ? std::nullopt : std::optional{found->second};
    }

    void run_command(const Words& words) {
        const auto& [command, argument] = words;
        if (command == "remove") {
            remove_entrant(account_, code_, argument);
        } else if (command == "rename") {
            rename(argument);
        } else if (command == "end" || command == "forfeit") {
            end_pairing(account_, code_, argument, command == "forfeit");
        } else if (command == "edit") {
            edit();
        } else if (command == "games") {
            // A replay cannot be interrupted, so someone who may be paired at any moment gets only the list.
            const bool may_be_paired = standings_.you && !standings_.you->withdrawn && !is_over();
            may_be_paired ? print_tournament_games(account_, code_, argument, Export::text)
                          : browse_tournament_games(account_, code_, argument);
        } else if (command == "watch") {
            watch(argument);
        } else if (command == "link") {
            console_.show("Invitation", tournament_invitation(account_, code_));
        } else if (command == "quit" || command == "q" || command == "exit") {
            quitting_ = true;
        } else {
            console_.show("Help", tournament_help());
        }
    }

    void watch(const std::string& whom) {
        const auto index = parse_index(whom, standings_.players.size());
        room_to_watch_ = index ? standings_.players[*index].room : find_entrant(session_, code_, whom).room;
        last_room_.clear();
        if (room_to_watch_.empty()) {
            console_.warn("They are not playing just now.");
        }
    }

    /// `text` is "NAME: NEW NAME". A name may have a colon of its own, so the last one separates the two.
    void rename(const std::string& text) {
        const auto colon = text.rfind(':');
        if (colon == std::string::npos) {
            return console_.warn(
                "Type rename NAME: NEW NAME. With nothing after the colon, they get their own name back.");
        }
        rename_entrant(account_, code_, std::string(protocol::trimmed(text.substr(0, colon))),
                       std::string(protocol::trimmed(text.substr(colon + 1))));
    }

    void edit() {
        if (console_.has_screen()) {
            return by_form::edit_tournament(account_, protocol::Standings(standings_));
        }
        console_.print("To change the terms, run: " +
                       account_.command_line("tournament edit " + render::code(code_) + " --help"));
    }

    [[nodiscard]] bool is_over() const { return standings_.status == protocol::TournamentStatus::finished; }

    Account& account_;
    Session& session_;
    Console& console_;
    std::string code_;
    LiveStandings live_{session_, [this] { show(); }};
    const protocol::Standings& standings_ = live_.get();
    Lines remarks_;  ///< The remarks that a pipe was last given on standard error.
    Lines standings_text_;
    std::string last_room_;
    std::string room_to_watch_;  ///< The room that the user has chosen with `watch RANK`.
    bool quitting_ = false;
    bool is_in_room_ = false;
};

}  // namespace

void attend_tournament(Account& account, const std::string& code, bool enter) {
    if (enter) {
        const auto answer = account.session().exchange(protocol::request::Enter{{code}});
        if (const auto error = error_text(answer)) {
            if (is_error(answer, protocol::ErrorCode::no_such_tournament) || !account.console().interactive()) {
                throw Failure(*error);
            }
            account.console().print(*error);
        }
    }
    TournamentScreen(account, code).run();
}

}  // namespace marienbad::client
