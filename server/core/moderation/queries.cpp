#include "server/core/moderation/queries.hpp"

#include <limits>

#include "protocol/number.hpp"
#include "server/core/tournament/scoreboard.hpp"
#include "server/model/views.hpp"
#include "server/store/moderation.hpp"
#include "server/store/players.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

/// Each may carry a hundred lines of chat.
constexpr std::size_t reports_a_page = 5;

std::optional<std::int64_t> serial_before(const std::optional<std::string>& after) {
    return after ? protocol::parse_number<std::int64_t>(*after) : std::numeric_limits<std::int64_t>::max();
}

}  // namespace

protocol::Message look_up(const protocol::request::FindPlayers& asked, PlayerId /*player*/, Database& database) {
    const std::string search = asked.search.value_or("");
    const auto id = parse_player_id(search);
    protocol::FoundPlayers found;
    for (const PlayerId each : id&& store::player_stats(database, *id)
                                   ? std::vector{*id}
                                   : store::players_called(database, search, protocol::page_size)) {
        const store::Credentials credentials = store::credentials(database, each);
        protocol::KnownPlayer& known =
            found.players.emplace_back(protocol::KnownPlayer{view::person(credentials.player)});
        for (const Sanction& sanction : credentials.sanctions) {
            known.sanctions.push_back(summary_of(sanction));
            if (sanction.kind == SanctionKind::rename) {
                known.former_name = sanction.former_name;
            }
        }
    }
    return found;
}

protocol::Message look_up(const protocol::request::OpenRooms& asked, PlayerId /*player*/, Database& database) {
    const auto first = asked.after ? RoomCode::parse(*asked.after) : RoomCode{};
    if (!first) {
        return refusal("bad_cursor");
    }
    protocol::OpenRooms page;
    for (const Room& room : store::rooms_from(database, *first, protocol::page_size + 1)) {
        if (page.rooms.size() == protocol::page_size) {
            page.next = room.code.str();
        } else {
            page.rooms.push_back(view::summary(room));
        }
    }
    for (const Tournament& tournament :
         asked.after ? std::vector<row::Tournament>{} : store::unfinished_tournaments(database)) {
        page.tournaments.push_back(summary_of(tournament, store::count_entrants(database, tournament.code)));
    }
    return page;
}

protocol::Message look_up(const protocol::request::Reports& asked, PlayerId /*player*/, Database& database) {
    const auto before = serial_before(asked.after);
    if (!before) {
        return refusal("bad_cursor");
    }
    protocol::Reports page{store::reports(database, *before, reports_a_page + 1)};
    if (page.reports.size() > reports_a_page) {
        page.reports.pop_back();
        page.next = std::to_string(page.reports.back().id);
    }
    return page;
}

protocol::Message look_up(const protocol::request::Actions& asked, PlayerId /*player*/, Database& database) {
    const auto before = serial_before(asked.after);
    if (!before) {
        return refusal("bad_cursor");
    }
    protocol::Actions page;
    for (const row::Action& action : store::actions(database, *before, protocol::page_size + 1)) {
        if (page.actions.size() == protocol::page_size) {
            page.next = std::to_string(action.serial + 1);
        } else {
            page.actions.push_back({epoch_ms(action.made), action.what, action.whom, action.why});
        }
    }
    return page;
}

}  // namespace marienbad::core
