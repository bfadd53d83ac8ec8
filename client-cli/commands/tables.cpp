// What visitors and hosts do about a bot's table from outside it.
#include "client-cli/commands/commands.hpp"

namespace marienbad::client {

std::optional<protocol::State> peek(Account& account, const std::string& room) {
    const protocol::Message answer = account.session().exchange(protocol::request::Peek{{room}});
    const auto* snapshot = get_if<protocol::Snapshot>(&answer);
    return snapshot != nullptr ? snapshot->state : std::nullopt;
}

std::string standing_table_of(const protocol::State& state) {
    return state.standing ? state.room : state.at_table;
}

void play_side_game(Account& account, const std::string& table) {
    host(account, {.table = resolve_destination(account, table).room.str()});
}

bool confirm_closing(Console& console, const protocol::State& state) {
    return !console.interactive() || !state.table || state.status != protocol::Status::playing ||
           console.confirm("A game is under way. Abort it, and close the table?", false);
}

void close_room(Account& account, const std::string& code_or_link) {
    const std::string room = resolve_destination(account, code_or_link).room.str();
    const auto state = account.console().interactive() ? peek(account, room) : std::nullopt;
    if (state && !confirm_closing(account.console(), *state)) {
        throw Failure("The table stays open.");
    }
    account.session().ask(protocol::request::Close{{room}});
}

}  // namespace marienbad::client
