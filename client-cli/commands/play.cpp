#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/room_screen.hpp"

namespace marienbad::client {
namespace {

void enter_room(Account& account, protocol::Request entry, const std::string& command = "") {
    RoomScreen screen(account);
    if (const auto error = screen.enter(std::move(entry))) {
        throw Failure(protocol::printable(error->message));
    }
    if (!command.empty()) {
        screen.run_command(command);
    }
    screen.run();
}

/// Two terminals on one machine use the same name by default, and so are the same player. `join` would then return to
/// the host's seat, so this offers to take the other seat under another name.
void offer_other_seat(Account& account, const std::string& room) {
    const auto profile = account.session().ask(protocol::request::Profile{});
    const auto is_awaiting = [&](const auto& each) {
        return each.room == room && each.status == protocol::Status::waiting;
    };
    if (std::ranges::none_of(profile.unfinished, is_awaiting)) {
        return;
    }
    Console& console = account.console();
    if (account.is_visitor()) {
        return console.note("You have a seat in this room already. The other seat needs another ssh key, or none.");
    }
    if (!console.interactive()) {
        return console.note(
            "You have a seat in this room already, and are going back to it. To take the other seat, add --name with "
            "another name.");
    }
    console.print("You have a seat in this room already, as " + account.name() + ".");
    if (console.confirm("Take the other seat, under another name?", true)) {
        const bool fits = protocol::length_of(account.name()) + 2 <= protocol::name_text.longest;
        account.switch_name(console.ask("Name:", fits ? account.name() + " 2" : "Second player"));
    }
}

/// For someone who has found the seat taken. If the room is a standing table, offers a side game instead.
void offer_side_game(Account& account, const std::string& room) {
    const auto state = peek(account, room);
    if (state && state->standing &&
        account.console().confirm("The seat is taken. Play this table's bot now, in a game of your own?", true)) {
        throw SwitchScreen([room](Account& same) { play_side_game(same, room); });
    }
}

/// Enters the room and runs its screen. Returns the server's error if the room cannot be entered.
std::optional<protocol::Error> try_room(Account& account, const std::string& room, bool to_play) {
    if (to_play) {
        offer_other_seat(account, room);
    }
    RoomScreen screen(account);
    auto error =
        screen.enter(to_play ? protocol::Request{protocol::request::Join{{room}}} : protocol::request::Watch{{room}});
    Console& console = account.console();
    const bool is_full = error && error->code == protocol::ErrorCode::room_full && console.interactive();
    if (is_full) {
        offer_side_game(account, room);
    }
    if (is_full && console.confirm("Both seats are taken. Watch instead?", true)) {
        error = screen.enter(protocol::request::Watch{{room}});
        if (!error && screen.is_table() && console.confirm("Join the waiting list for the seat?", true)) {
            screen.run_command("line");
        }
    }
    if (!error) {
        screen.run(to_play ? RoomScreen::Mode::playing : RoomScreen::Mode::watching);
    }
    return error;
}

/// A bare code may be a room's or a tournament's, so this tries the room first.
void enter_by_code(Account& account, const std::string& code_or_link, bool to_play) {
    const Destination destination = resolve_destination(account, code_or_link);
    const std::string code = destination.room.str();
    if (!destination.is_tournament) {
        const auto error = try_room(account, code, to_play);
        if (!error) {
            return;
        }
        if (!is_tournament_instead(account, code, *error)) {
            throw Failure(protocol::printable(error->message));
        }
    }
    attend_tournament(account, code, to_play);
}

}  // namespace

void run_until_done(Account& account, const std::function<void(Account&)>& command) {
    for (std::function<void(Account&)> next = command; next;) {
        try {
            std::exchange(next, nullptr)(account);
        } catch (const SwitchScreen& leaving) {
            next = leaving.next ? leaving.next : [](Account& same) { resume(same, std::string(same.next_room())); };
        }
    }
}

bool is_tournament_instead(Account& account, const std::string& code, const protocol::Error& refusal) {
    return refusal.code == protocol::ErrorCode::no_such_room &&
           protocol::is<protocol::Standings>(account.session().exchange(protocol::request::Standings{{code}}));
}

Destination resolve_destination(Account& account, const std::string& code_or_link) {
    const auto destination = parse_destination(code_or_link);
    if (!destination) {
        throw Failure("\"" + protocol::printable(code_or_link, 80) +
                      "\" does not hold one room's code or link. A code looks like K7QM-2XPD.");
    }
    if (destination->server) {
        account.switch_server(*destination->server);
    }
    return *destination;
}

void host(Account& account, const protocol::request::Create& options) {
    constexpr std::int64_t may_be_minutes = 30;
    if (const auto seconds = options.clock ? options.clock->initial_ms / 1000 : 0;
        seconds > 0 && seconds <= may_be_minutes) {
        account.console().note(
            fmt::format("The clock gives each player {0} seconds. For minutes, write {0}m.", seconds));
    }
    if (options.standing && !account.console().interactive()) {  // A standing table stays open without its host.
        const std::string room = account.session().ask(options).room;
        account.console().print(
            {"Room code: " + render::code(room), "Link: " + account.link("/r/" + protocol::printable(room))});
        return account.console().print(account.ssh_invitation("join " + render::code(room)));
    }
    enter_room(account, options);
}

void join(Account& account, const std::string& code_or_link) {
    enter_by_code(account, code_or_link, true);
}

void watch(Account& account, const std::string& code_or_link) {
    enter_by_code(account, code_or_link, false);
}

void resume(Account& account, const std::string& room, const std::string& command) {
    enter_room(account, protocol::request::Watch{{room}}, command);
}

}  // namespace marienbad::client
