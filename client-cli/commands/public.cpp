// Commands that show what is public: the rooms, and the programs that are online.

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

std::vector<protocol::RoomSummary> fetch_lobby(Account& account) {
    auto rooms = account.session().ask(protocol::request::Lobby{}).rooms;
    account.session().exchange(protocol::request::Lobby{{false}});
    return rooms;
}

void list_rooms(Account& account, std::optional<protocol::Status> status, bool all, bool as_json) {
    const bool only_open = account.console().interactive() && !status && !all && !as_json;
    const auto rooms =
        only_open ? fetch_lobby(account)
                  : account.session().ask_all(protocol::request::List{.status = status}, &protocol::Rooms::rooms);
    if (as_json) {
        account.console().print_json(rooms);
    } else if (rooms.empty()) {
        account.console().print("No public rooms are open. Host one: " + account.session().program() +
                                " host --public");
    } else {
        account.console().print(render::columns(render::room_cells(rooms)));
    }
}

std::vector<protocol::RatedPlayer> fetch_programs(Session& session) {
    return session.ask_all(protocol::request::Programs{}, &protocol::request::Programs::Reply::players);
}

void list_programs(Account& account, bool as_json) {
    const auto programs = fetch_programs(account.session());
    if (as_json) {
        return account.console().print_json(programs);
    }
    std::vector<Lines> cells;
    cells.reserve(programs.size());
    for (const auto& each : programs) {
        cells.push_back({render::person({each.id, each.name, true}, {}), fmt::format("{:.0f}", each.rating),
                         protocol::printable(each.id)});
    }
    account.console().print(cells.empty() ? Lines{"No program is online."} : render::columns(cells));
}

}  // namespace marienbad::client
