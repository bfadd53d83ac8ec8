// The board of the day.
#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/room_screen.hpp"
#include "client-cli/screen/listings.hpp"

namespace marienbad::client {
namespace {

std::string counted(int count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Lines introduction(const protocol::Daily& daily) {
    const protocol::Rules& rules = daily.rules;
    return {
        fmt::format("The board of {}. You move first, and there is a way to win.", protocol::printable(daily.date)),
        fmt::format("Take {} sticks from one row. Whoever takes the last one {}.",
                    rules.max_take ? fmt::format("up to {}", *rules.max_take) : "any number of", name_of(rules.last)),
        daily.you.tried && daily.you.room.empty()
            ? "This try is only for practice."
            : "Only your first try counts for your streak, and only without hints."};
}

/// Whether a player whose first try is over wants another. In a pipe they do if there is more input.
bool wants_to_practise(Console& console) {
    return console.interactive() ? console.confirm("Try again, for practice?", false) : console.has_more_input();
}

}  // namespace

std::string show_daily_result(Account& account, const protocol::Daily& daily) {
    const std::string streak = counted(daily.you.streak, "day");
    std::string to_paste =
        fmt::format("Marienbad {}: {} {}", protocol::printable(daily.date),
                    daily.you.solved ? "solved at the first try. Streak: " + streak + '.' : "the bot got me today.",
                    account.link("/daily"));
    Console& console = account.console();
    console.show(
        "The board of the day",
        {daily.you.solved ? "You solved it at the first try. Your streak: " + streak + '.'
                          : "You did not solve it unaided at the first try.",
         fmt::format("{:.0f}% solved it at the first try: {} of {}.", 100.0 * daily.solved / std::max(daily.players, 1),
                     daily.solved, counted(daily.players, "player")),
         "The next board comes in " + render::rough_duration(std::chrono::milliseconds{daily.next_in_ms}) + '.',
         "Your result, with no spoilers:", to_paste});
    return to_paste;
}

void play_daily(Account& account, bool as_json) {
    Console& console = account.console();
    const auto daily = account.session().ask(protocol::request::Daily{});
    if (as_json) {
        return console.print_json(daily);
    }
    if (daily.you.tried && daily.you.room.empty()) {
        show_daily_result(account, daily);
        if (!wants_to_practise(console)) {
            return;
        }
    }
    console.print_if_plain(introduction(daily));
    RoomScreen screen(account);
    const auto error = daily.you.room.empty() ? screen.enter(protocol::request::Create{.daily = true})
                                              : screen.enter(protocol::request::Watch{{daily.you.room}});
    if (error) {
        throw Failure(protocol::printable(error->message));
    }
    if (console.has_screen()) {
        console.open_screen();
        console.print(introduction(daily));
    }
    screen.run();
}

}  // namespace marienbad::client
