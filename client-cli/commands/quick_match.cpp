#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/commands/room_screen.hpp"
#include "client-cli/commands/set_up.hpp"

namespace marienbad::client {
namespace {

constexpr std::chrono::seconds bot_offered_after{15};

void announce_wait(Account& account, bool rated) {
    Console& console = account.console();
    if (console.interactive() && account.session().inbox().has_timed_game()) {
        console.print("You are in a game with a clock, and are paired only once it is over.");
    }
    console.print(fmt::format("Looking for an opponent{}.{}", rated ? " for a rated match" : "",
                              console.interactive() && !console.has_screen() ? " Type cancel to stop." : ""));
}

/// Returns the first word of what the user enters, or an empty string once they are `paired`.
std::string read_while_waiting(Console& console, const Console::Interruption& paired) {
    if (!console.has_screen()) {
        const auto line = console.read_line([] { return "waiting> "; }, paired);
        return console.ended() ? "cancel" : split_command(line.value_or("")).first;
    }
    std::string word = "cancel";
    const Menu menu{
        "Play a stranger",
        {{"c", "cancel", "Stop waiting", [] {}}, {"b", "bot", "Play the bot instead", [&] { word = "bot"; }}}};
    if (const auto action = pick(console, menu, paired)) {
        action();
    }
    return paired() ? "" : word;
}

/// Waits to be paired, and plays. Returns what the user typed instead, if they gave up waiting.
std::string wait_and_play(Account& account, bool rated) {
    Console& console = account.console();
    Session& session = account.session();
    RoomScreen screen(account);
    const protocol::request::Queue queue{rated};
    session.ask(queue);
    if (!screen.entered()) {
        screen.resume_with(queue);
        announce_wait(account, rated);
    }
    auto offer_at = Loop::Clock::now() + bot_offered_after;
    const auto paired = [&] {
        if (!screen.entered() && Loop::Clock::now() >= offer_at) {
            offer_at = Loop::Clock::time_point::max();
            const std::string how = console.has_screen() ? "press b" : "type bot";
            console.print(console.interactive()
                              ? "Nobody has come yet. Go on waiting, or " + how + " to play the bot."
                              : "Nobody has come yet. To play the bot: " + session.program() + " host --bot medium");
        }
        return screen.entered();
    };
    while (console.interactive() && !paired()) {
        std::string word;
        try {
            word = read_while_waiting(console, paired);
        } catch (const SwitchScreen&) {
            session.ask(protocol::request::Unqueue{});
            throw;
        }
        if (word == "bot" || word == "cancel" || word == "quit" || word == "q") {
            session.ask(protocol::request::Unqueue{});
            if (!screen.entered()) {
                return word;
            }
        }
    }
    account.loop().run_until(paired);
    screen.run();
    return {};
}

}  // namespace

void quick_match(Account& account, bool rated) {
    if (wait_and_play(account, rated) == "bot") {
        host(account, {.bot = usual_bot_level(account)});
    }
}

}  // namespace marienbad::client
