#include "client-cli/commands/room_screen.hpp"

#include <array>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"

namespace marienbad::client {

namespace requests = protocol::request;

RoomScreen::RoomScreen(Account& account)
    : account_(account), session_(account.session()), console_(account.console()), model_(session_.user_id()) {
    resume_with(std::nullopt);
    session_.follow_inbox();
}

RoomScreen::~RoomScreen() {
    session_.inbox().set_open_room("");
}

std::optional<protocol::Error> RoomScreen::enter(protocol::Request request) {
    const auto* options = get_if<requests::Create>(&request);
    const bool invites = options != nullptr && !options->opponent && !options->table && !options->daily;
    created_ = invites ? std::optional{*options} : std::nullopt;
    std::optional<protocol::Error> refusal;
    session_.send(std::move(request), [&](const protocol::Message& answer) {
        if (const auto* error = get_if<protocol::Error>(&answer)) {
            refusal = *error;
        } else {
            on_event(answer);
        }
    });
    account_.loop().run_until([&] { return refusal || model_.state(); });
    return refusal;
}

void RoomScreen::on_event(const protocol::Message& message) {
    if (listener_) {
        listener_(message);
    }
    visit(protocol::Overloaded{
              [&](const protocol::Joined& joined) {
                  if (entered() && joined.room != room_) {
                      return;  // A tournament's next pairing, which TournamentScreen enters later.
                  }
                  room_ = protocol::RoomCode::parse(joined.room).value_or(protocol::RoomCode{}).str();
                  // `watch` returns a player to their seat, and never takes a free one by accident.
                  resume_with(requests::Watch{{room_}});
                  printer_.show(joined);
                  session_.inbox().set_open_room(room_);
                  panel_.set_invitation(room_invitation(account_, room_));
                  if (const auto options = std::exchange(created_, std::nullopt)) {
                      invite(*options);
                  }
              },
              [&](const protocol::Closed& closed) {
                  constexpr std::array words{
                      "The room is closed. Nobody was using it.", "The room is closed. The host has left.",
                      "The host has removed you from the room.", "The challenge is declined.", "The room is closed."};
                  if (closed.room == room_) {
                      close(words.at(static_cast<std::size_t>(closed.reason)));
                  }
              },
              // An error arrives as an event only if returning to the room after a reconnection fails.
              [&](const protocol::Error& error) { close(protocol::printable(error.message)); },
              [&](const auto& event) {
                  if constexpr (requires { printer_.show(event); }) {
                      if (event.room == room_ && (console_.interactive() || !concluded_)) {
                          printer_.show(event);
                          if (model_.concluded() && !std::exchange(concluded_, true)) {
                              report_match();
                              report_daily();
                          }
                      }
                  }
              },
          },
          message);
    if (const auto* state = get_if<protocol::State>(&message); state != nullptr && state->room == room_) {
        follow_up(*state);
    }
}

void RoomScreen::follow_up(const protocol::State& state) {
    const auto quietly = [this](const protocol::Message& answer) {
        if (const auto* card = get_if<protocol::PlayerCard>(&answer)) {
            console_.print(console_.style().dim(
                "The last to beat it was " +
                render::person({card->player.id, card->player.name, card->player.program}, {}) + "."));
        }
    };
    if (state.turn && model_.state()) {
        commands_.refresh_odds();
    }
    if (state.result && std::exchange(last_ended_game_, state.game) != state.game) {
        after_game_();
    }
    // The server skips states for a client that is behind, which leaves gaps in the move list. Fetch the list again,
    // but at most every 5 s, because in a crowded room the extra traffic would keep the client behind.
    if (const auto now = Loop::Clock::now(); std::cmp_less(model_.moves().size(), state.ply) && now >= next_catch_up_) {
        next_catch_up_ = now + std::chrono::seconds{5};
        session_.send(requests::Watch{{room_}}, [this](const protocol::Message& answer) {
            if (holds_alternative<protocol::Joined>(answer)) {
                on_event(answer);
            }
        });
    }
    const std::string winner = state.table ? state.table->last_winner : "";
    if (state.status == protocol::Status::waiting && console_.interactive() &&
        std::exchange(last_winner_, winner) != winner) {
        session_.send(requests::Player{winner}, quietly);
    }
}

void RoomScreen::report_match() {
    const auto& state = model_.state();
    if (state && state->match && state->match->status == protocol::MatchStatus::finished && state->rated) {
        session_.send(requests::Analysis{room_, state->game}, [this](const protocol::Message& answer) {
            if (const auto* game = get_if<protocol::Analysis>(&answer); game != nullptr && game->match) {
                console_.print(render::match(game->players, *game->match));
            }
        });
    }
}

void RoomScreen::report_daily() {
    const std::string date = model_.state().value().daily;
    if (!date.empty() && model_.seat()) {
        session_.send(requests::Daily{}, [this, date](const protocol::Message& answer) {
            if (const auto* daily = get_if<protocol::Daily>(&answer); daily != nullptr && daily->date == date) {
                panel_.set_line_to_share(show_daily_result(account_, *daily));
            }
        });
    }
}

void RoomScreen::invite(const requests::Create& options) {
    const bool is_full = options.bot && options.play;
    if (!is_full || !console_.interactive()) {
        console_.print_if_plain(room_invitation(account_, room_));  // On the full screen, the panel shows it.
    } else if (options.is_public) {
        console_.print("Others can watch at " + account_.link("/r/" + room_));
    }
}

void RoomScreen::close(const std::string& reason) {
    console_.print_if_plain({reason});
    closed_ = reason;
}

bool RoomScreen::won() const {
    const auto& state = model_.state();
    return state && state->result && model_.seat() && state->result->winner == model_.seat();
}

void RoomScreen::resume_with(std::optional<protocol::Request> request) {
    session_.follow([this](const protocol::Message& message) { on_event(message); }, std::move(request));
}

void RoomScreen::run(Mode mode) {
    if (!console_.interactive()) {
        run_piped(mode == Mode::watching);
        return account_.loop().run_until([&] { return session_.idle() || !session_.online(); });
    }
    try {
        run_at_terminal(mode);
        if (closed_ && console_.has_screen()) {
            console_.print(*closed_);  // The room's log has gone with its panel, so this goes to the next screen.
        }
    } catch (const SwitchScreen&) {
        leave();
        throw;
    }
    leave();
}

void RoomScreen::run_at_terminal(Mode mode) {
    panel_.set_link(account_.link(""));
    const Console::PanelScope panel_scope(console_, panel_);
    const auto over = [&] {
        printer_.tick();
        return closed_ || quit() || (mode == Mode::until_won && won()) || (mode == Mode::until_over && concluded_);
    };
    while (!over()) {
        const auto line =
            console_.read_line([&] { return session_.online() ? printer_.prompt() : "(reconnecting)> "; }, over);
        input_ended_ = console_.ended();
        if (line && !line->empty()) {
            commands_.interpret(*line);
        }
    }
}

void RoomScreen::wait_for(const std::function<bool()>& condition) {
    account_.loop().run_until([&] {
        printer_.tick();
        return commands_.piped_failure() || closed_ || concluded_ || condition();
    });
}

void RoomScreen::run_piped(bool watching) {
    const auto over = [&] {
        printer_.tick();
        return commands_.piped_failure() || closed_ || concluded_ || quit();
    };
    const auto to_move = [&] { return model_.my_turn() && !commands_.has_moved(); };
    wait_for([&] { return !watching && model_.seat(); });  // A spectator's input is never read.
    while (!over()) {
        const auto line = console_.read_line({}, over);
        const Words words = split_command(line.value_or(""));
        const bool changes_game = words.first == "resign" || words.first == "claim" || words.first == "takeback";
        if (changes_game && words.first != "takeback") {
            wait_for([&] { return model_.state() && model_.state()->turn; });
        } else if (words.first == "rematch") {
            wait_for([] { return false; });  // A rematch needs a finished game, and a piped run ends with the game.
        } else if (console_.ended() && model_.state()->due_in_ms) {
            return console_.note("Your seat is kept: " + account_.command_line("join " + render::code(room_)));
        } else if (words.first == "hint" || words.first == "takeback" || console_.ended() ||
                   parse_move(line.value_or(""))) {
            wait_for(to_move);
        }
        if (over()) {
            break;
        }
        const std::int64_t version = model_.state()->version;
        if (console_.ended()) {
            commands_.refuse("It is your move, but the input has run out.");
        } else if (line) {
            run_command(*line);
        }
        // The new state arrives after the answer, so a command that changes the game must wait for both.
        wait_for([&] { return session_.idle() && (!changes_game || model_.state()->version > version); });
    }
    if (commands_.piped_failure() && !concluded_) {
        throw Fatal(fmt::format("{} Your seat is kept: {}", *commands_.piped_failure(),
                                account_.command_line("join " + render::code(room_))));
    }
    if (closed_ && !concluded_) {
        throw Fatal("The room closed before the game ended.");
    }
}

void RoomScreen::leave() {
    const auto& state = model_.state();
    if (closed_ || !state) {
        return;
    }
    if (model_.seat() && account_.is_remembered() && (state->status == protocol::Status::playing || state->due_in_ms)) {
        console_.print_on_leaving("Your seat is kept. To come back: " +
                                  account_.command_line("join " + render::code(room_)));
    }
    if (state->standing && !model_.seat()) {
        console_.print_on_leaving("The table stays open: " + account_.link("/r/" + room_));
    }
    session_.send(requests::Leave{{room_}}, nullptr);
    account_.loop().run_until([&] { return session_.idle() || !session_.online(); });
}

}  // namespace marienbad::client
