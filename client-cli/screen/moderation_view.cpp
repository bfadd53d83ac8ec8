#include "client-cli/screen/moderation_view.hpp"

#include <algorithm>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/tournament_text.hpp"
#include "protocol/text.hpp"

namespace marienbad::client::render {
namespace {

using protocol::printable;

std::string moment(std::int64_t epoch_ms) {
    constexpr std::int64_t year_9999 = 253'370'764'800;
    return fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(std::clamp<std::int64_t>(epoch_ms / 1000, 0, year_9999)));
}

std::string with_id(const protocol::Person& one) {
    return fmt::format("{} ({})", printable(one.name), printable(one.id));
}

Lines or_else(Lines lines, const char* nothing) {
    return lines.empty() ? Lines{nothing} : std::move(lines);
}

}  // namespace

Lines moderation_page(const protocol::ServerStatus& status) {
    constexpr double gigabyte = 1e9;
    const std::string free = status.disk_free_bytes
                                 ? fmt::format("{:.1f} GB", static_cast<double>(*status.disk_free_bytes) / gigabyte)
                                 : "unknown with PostgreSQL";
    return columns({{"Health", status.trouble.empty() ? "healthy" : "unhealthy: " + printable(status.trouble)},
                    {"Nodes", std::to_string(status.nodes)},
                    {"People playing", std::to_string(status.playing)},
                    {"Games under way", std::to_string(status.games)},
                    {"Connections", std::to_string(status.connections)},
                    {"Free disk", free + (status.disk_low ? " (nearly full, so no new game starts)" : "")},
                    {"Reports waiting", status.reports ? std::to_string(*status.reports) : "unknown"}});
}

Lines moderation_page(const protocol::Online& page) {
    std::vector<Lines> cells;
    for (const auto& each : page.players) {
        Lines rooms;
        std::ranges::transform(each.rooms, std::back_inserter(rooms), code);
        std::string addresses = printable(each.address);
        for (const std::string& other : each.other_addresses) {
            addresses += ',' + printable(other);
        }
        cells.push_back(
            {printable(each.id), printable(each.name), addresses, fmt::format("{}", fmt::join(rooms, " "))});
    }
    return or_else(columns(cells), "Nobody like that is online.");
}

Lines moderation_page(const protocol::FoundPlayers& page) {
    Lines lines;
    for (const auto& each : page.players) {
        lines.push_back(printable(each.id) + "  " + printable(each.name) +
                        (each.former_name.empty() ? "" : ", formerly " + printable(each.former_name)));
        for (const auto& [kind, reason, until_ms] : each.sanctions) {
            lines.push_back(fmt::format("  {}{}: {}", name_of(kind), until_ms > 0 ? " until " + moment(until_ms) : "",
                                        printable(reason)));
        }
    }
    return or_else(std::move(lines), "Nobody was found.");
}

Lines moderation_page(const protocol::OpenRooms& page) {
    Lines lines = columns(room_cells(page.rooms));
    for (const auto& each : page.tournaments) {
        lines.push_back(fmt::format("{}  tournament \"{}\" by {}, {}, {} entered", code(each.tournament),
                                    printable(each.title), printable(each.organiser), name_of(each.status),
                                    each.total));
    }
    return or_else(std::move(lines), "No room is open.");
}

Lines moderation_page(const protocol::Reports& page) {
    Lines lines;
    for (const auto& each : page.reports) {
        lines.push_back(
            fmt::format("Report {}, {}{}", each.id, moment(each.at_ms), each.room ? ", in " + code(*each.room) : ""));
        lines.push_back(
            fmt::format("  {} reports {}: {}", with_id(each.from), with_id(each.player), printable(each.reason)));
        if (each.player_deleted) {
            lines.emplace_back("  The reported player's identity has been deleted since.");
        }
        for (const auto& line : each.chat) {
            lines.push_back(fmt::format("  {} {}: {}", line.from.id == each.player.id ? '>' : ' ',
                                        printable(line.from.name), printable(line.text)));
        }
    }
    return or_else(std::move(lines), "No report is waiting.");
}

Lines moderation_page(const protocol::Actions& page) {
    std::vector<Lines> cells;
    cells.reserve(page.actions.size());
    for (const auto& each : page.actions) {
        cells.push_back({moment(each.at_ms), printable(each.what), printable(each.whom), printable(each.why)});
    }
    return or_else(columns(cells), "Nothing has been done yet.");
}

}  // namespace marienbad::client::render
