#include <cstdio>
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/engine/driver.hpp"
#include "client-cli/engine/tally.hpp"
#include "protocol/json_writer.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

/// How long another player has to accept a game.
constexpr std::chrono::minutes accept_timeout{2};

/// The engine's default name: that of the first argument that is a file, as in `python3 nim.py`, or else of the
/// program.
std::string usual_name(const std::vector<std::string>& command) {
    std::error_code ignored;
    const auto script = std::find_if(command.begin() + 1, command.end(),
                                     [&](const auto& word) { return std::filesystem::is_regular_file(word, ignored); });
    return std::filesystem::path(script != command.end() ? *script : command.front()).stem();
}

/// The command as one line with absolute paths, so that it compares equal whichever folder it is run from.
std::string absolute_command(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        std::error_code ignored;
        const bool is_file = std::filesystem::is_regular_file(word, ignored);
        line += (is_file ? std::filesystem::canonical(word, ignored).string() : word) + ' ';
    }
    return std::string(protocol::trimmed(protocol::printable(line, line.size())));
}

void show_progress(const Tally& tally, int games) {
    constexpr int width = 30;
    if (::isatty(STDERR_FILENO) != 0) {
        fmt::print(stderr, "\r[{:<{}}] {}/{}, {} won{}",
                   std::string(static_cast<std::size_t>(tally.games * width / games), '#'), width, tally.games, games,
                   tally.wins, tally.games == games ? "\n" : "");
    }
}

/// Plays game `number` of a room to its end.
void play_out(Driver& driver, const std::string& room, int number) {
    const auto asked_at = Loop::Clock::now();
    const auto has_begun = [&] {
        const auto* state = driver.state_of(room);
        return state != nullptr && state->game == number && state->status != protocol::Status::waiting;
    };
    const auto has_ended = [&] { return has_begun() && driver.state_of(room)->result; };
    driver.play_until([&] {
        return has_ended() || !driver.has_room(room) ||
               (!has_begun() && Loop::Clock::now() > asked_at + accept_timeout);
    });
    if (!has_ended()) {
        throw Failure("The opponent did not take the game up, so the run cannot go on.");
    }
}

/// Each random board is played twice, and each side starts once.
void play_run(Account& account, Driver& driver, const EngineOptions& options) {
    protocol::request::Create terms{
        .bot = protocol::from_name<protocol::BotLevel>(lowered(options.against)), .first = {0}, .random_board = true};
    if (!terms.bot) {
        terms.opponent = options.against;
    }
    Session& session = account.session();
    Tally tally;
    while (tally.games < options.games) {
        const std::string room = driver.create(terms);
        for (int number = 1; number <= 2 && tally.games < options.games; ++number) {
            if (number == 2) {
                session.ask(protocol::request::Rematch{{room}});
            }
            play_out(driver, room, number);
            tally.count(session.ask(protocol::request::Analysis{room, number}), 0);
            show_progress(tally, options.games);
        }
        driver.leave(room);
    }
    account.console().print(options.as_json ? Lines{render::json(protocol::to_json(tally))} : tally.report());
}

}  // namespace

void run_engine(Account& account, const EngineOptions& options) {
    account.become_program(usual_name(options.command));
    EngineOptions resolved = options;
    if (!options.against.empty() && !protocol::from_name<protocol::BotLevel>(lowered(options.against))) {
        resolved.against = find_player(account, options.against);
    }
    const std::string tournament =
        options.tournament.empty() ? "" : resolve_destination(account, options.tournament).room.str();
    Driver driver(account, resolved);
    account.warn_if_shared(absolute_command(options.command));
    if (!tournament.empty()) {
        driver.enter(tournament);
        driver.play_until([&] { return driver.standings().status == protocol::TournamentStatus::finished; });
        return print_standings(account, tournament, options.as_json ? Export::json : Export::text);
    }
    if (!options.against.empty()) {
        return play_run(account, driver, resolved);
    }
    account.console().print(fmt::format("{} is online. Anyone can challenge it at {}",
                                        protocol::printable(account.name()),
                                        account.player_link(account.session().user_id())));
    driver.accept_challenges();
    driver.play_until([] { return false; });
}

}  // namespace marienbad::client
