#include "server/core/moderation/queries.hpp"

#include <limits>

#include "protocol/number.hpp"
#include "server/core/tournament/scoreboard.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

/// Each may carry a hundred lines of chat.
constexpr std::size_t reports_a_page = 5;

std::optional<std::int64_t> serial_before(const std::optional<std::string>& after) {
    return after ? protocol::parse_number<std::int64_t>(*after) : std::numeric_limits<std::int64_t>::max();
}

}  // namespace

protocol::Message look_up(const protocol::request::FindPlayers& asked, PlayerId /*player*/, StoreReader& reader) {
    const std::string search = asked.search.value_or("");
    const auto id = parse_player_id(search);
    protocol::FoundPlayers found;
    for (const PlayerId each :
         id&& reader.player(*id) ? std::vector{*id} : reader.players_called(search, protocol::page_size)) {
        const Credentials credentials = reader.credentials(each);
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

protocol::Message look_up(const protocol::request::OpenRooms& asked, PlayerId /*player*/, StoreReader& reader) {
    const auto first = asked.after ? RoomCode::parse(*asked.after) : RoomCode{};
    if (!first) {
        return refusal("bad_cursor");
    }
    protocol::OpenRooms page;
    for (const Room& room : reader.rooms_from(*first, protocol::page_size + 1)) {
        if (page.rooms.size() == protocol::page_size) {
            page.next = room.code.str();
        } else {
            page.rooms.push_back(view::summary(room));
        }
    }
    for (const Tournament& tournament : asked.after ? std::vector<Tournament>{} : reader.unfinished_tournaments()) {
        page.tournaments.push_back(summary_of(tournament, reader.entrants_in(tournament.code)));
    }
    return page;
}

protocol::Message look_up(const protocol::request::Reports& asked, PlayerId /*player*/, StoreReader& reader) {
    const auto before = serial_before(asked.after);
    if (!before) {
        return refusal("bad_cursor");
    }
    protocol::Reports page{reader.reports(*before, reports_a_page + 1)};
    if (page.reports.size() > reports_a_page) {
        page.reports.pop_back();
        page.next = std::to_string(page.reports.back().id);
    }
    return page;
}

protocol::Message look_up(const protocol::request::Actions& asked, PlayerId /*player*/, StoreReader& reader) {
    const auto before = serial_before(asked.after);
    if (!before) {
        return refusal("bad_cursor");
    }
    protocol::Actions page;
    for (auto& [serial, action] : reader.actions(*before, protocol::page_size + 1)) {
        if (page.actions.size() == protocol::page_size) {
            page.next = std::to_string(serial + 1);
        } else {
            page.actions.push_back(std::move(action));
        }
    }
    return page;
}

}  // namespace marienbad::core
