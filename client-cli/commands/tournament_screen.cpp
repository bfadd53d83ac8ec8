#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/room_screen.hpp"
#include "client-cli/panels/standings.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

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
        if (standings_.you && !standings_.you->withdrawn && !is_over()) {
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
            if (standings != nullptr && standings->tournament == code_ && !screen.entered()) {
                show(*standings);
            }
        });
        screen.resume_with(follow);
        show(session_.ask(follow));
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
        console_.print("");
        console_.ring();
        screen.run(RoomScreen::Mode::until_over);
        console_.print(console_.has_screen() ? screen.summary() : Lines{});
        return !(screen.quit() && plays) && !(console_.interactive() && console_.ended());
    }

    void wait_for_game(const RoomScreen& screen) {
        const auto done = [&] { return screen.entered() || quitting_ || !room_to_watch_.empty(); };
        if (!console_.interactive()) {
            return account_.loop().run_until([&] { return done() || is_over(); });
        }
        const auto prompt = [&] {
            return session_.online() ? '[' +
                                           render::stage(standings_, std::chrono::floor<std::chrono::milliseconds>(
                                                                         Loop::Clock::now() - read_at_)) +
                                           "] > "
                                     : "(reconnecting)> ";
        };
        StandingsPanel page(standings_, session_.user_id());
        const Console::PanelScope panel_scope(console_, page);
        while (!done()) {
            const auto line = console_.read_line(prompt, done);
            quitting_ = console_.ended();
            if (line && !line->empty()) {
                run_command(split_command(*line));
            }
        }
    }

    void show(const protocol::Standings& standings) {
        constexpr std::size_t rows_shown = 16;
        const std::string& self = session_.user_id();
        const auto own = std::ranges::find(standings.players, self, &protocol::Placing::id);
        const auto you =
            own != standings.players.end() ? *own : (standings.you || !standings.next ? standings.you : standings_.you);
        standings_ = standings;
        standings_.you = you;
        read_at_ = Loop::Clock::now();
        Lines lines = render::standings(standings_, self, rows_shown);
        const bool organises = standings.organiser == self;
        if (const std::string winner = render::tournament_winner(standings); !winner.empty()) {
            lines.push_back(console_.style().bold(winner));
        } else if (console_.interactive() && !is_over()) {
            const char* own_part = !you ? "Type enter to play."
                                        : (you->withdrawn ? "You are paused. Type enter to play on."
                                                          : "You will be taken to each game. Type pause to sit out.");
            const bool may_start = organises && standings.status == protocol::TournamentStatus::waiting;
            lines.push_back(console_.style().dim(own_part + std::string(may_start ? " Type start to begin." : "")));
        }
        lines.insert(lines.begin(), {"", console_.style().bold(protocol::printable(standings.title)) + ": " +
                                             render::terms(standings) +
                                             (standings.round > 0 ? fmt::format(", round {}", standings.round) : "")});
        if (std::exchange(standings_text_, lines) != lines) {
            console_.print_if_plain(lines);
        }
    }

    void run_command(const Words& words) {
        namespace ask = protocol::request;
        const std::map<std::string, protocol::Request> plain{
            {"enter", ask::Enter{{code_}}},       {"join", ask::Enter{{code_}}},  {"pause", ask::Withdraw{{code_}}},
            {"withdraw", ask::Withdraw{{code_}}}, {"start", ask::Start{{code_}}}, {"stop", ask::Stop{{code_}}}};
        const auto index = parse_index(words.rest, standings_.players.size());
        if (const auto found = plain.find(words.first); found != plain.end()) {
            if (const auto error = error_text(session_.exchange(found->second))) {
                return console_.warn(*error);
            }
            show(session_.ask(ask::Standings{{code_}}));
        } else if (words.first == "remove") {
            remove(words.rest);
        } else if (words.first == "watch" && index) {
            room_to_watch_ = standings_.players[*index].room;
            last_room_.clear();
            if (room_to_watch_.empty()) {
                console_.warn("They are not playing just now.");
            }
        } else if (words.first == "link") {
            console_.show("Invitation", tournament_invitation(account_, code_));
        } else if (words.first == "quit" || words.first == "q" || words.first == "exit") {
            quitting_ = true;
        } else {
            console_.show("Help", render::columns({{"enter, pause", "play, or sit out until you enter again"},
                                                   {"watch RANK", "look into that player's game"},
                                                   {"link", "show the invitation"},
                                                   {"start, stop, remove NAME", "for the organiser"},
                                                   {"quit", "leave; if you have entered, that pauses you"}}));
        }
    }

    void remove(const std::string& name) {
        const auto entrants = session_.ask_all(protocol::request::Standings{{code_}}, &protocol::Standings::players);
        const auto meant = render::people_called(name, {entrants.begin(), entrants.end()});
        if (meant.size() != 1) {
            return console_.warn(meant.empty() ? "Nobody of that name has entered."
                                               : "Several have that name. Add the # and the tag after it.");
        }
        const auto answer = session_.exchange(protocol::request::RemoveEntrant{{code_}, meant.front().id});
        const auto error = error_text(answer);
        error ? console_.warn(*error) : console_.print("Removed.");
    }

    [[nodiscard]] bool is_over() const { return standings_.status == protocol::TournamentStatus::finished; }

    Account& account_;
    Session& session_;
    Console& console_;
    std::string code_;
    protocol::Standings standings_;
    Loop::Clock::time_point read_at_;
    Lines standings_text_;
    std::string last_room_;
    std::string room_to_watch_;  ///< The room that the user has chosen with `watch RANK`.
    bool quitting_ = false;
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
