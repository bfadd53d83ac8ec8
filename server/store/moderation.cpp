#include "server/store/moderation.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "protocol/json_reader.hpp"
#include "protocol/json_writer.hpp"
#include "protocol/text.hpp"

namespace marienbad::store {
namespace {

protocol::Report parse_report(const std::string& json) {
    protocol::Report report;
    if (const auto document = protocol::Document::parse(json)) {
        protocol::JsonReader(protocol::Strictness::lenient).read(document->root(), report);
    }
    return report;
}

}  // namespace

Announcement announcement(Database& database) {
    const auto row = find<row::Announcement>(database, 1).value_or(row::Announcement{});
    return {row.text, row.made};
}

bool is_name_withheld(Database& database, const std::string& name, WallTime now) {
    return database.number("SELECT 1 FROM withheld_names WHERE folded_name = $1 AND until > $2", protocol::folded(name),
                           now) != 0;
}

bool is_banned(Database& database, PlayerId player) {
    return database.number("SELECT 1 FROM sanctions WHERE player = $1 AND kind = 'ban'", player) != 0;
}

bool is_address_barred(Database& database, const std::string& ip_address, WallTime now) {
    return database.number("SELECT 1 FROM barred_addresses WHERE address = $1 AND until > $2", ip_address, now) != 0;
}

std::vector<PlayerId> players_called(Database& database, const std::string& part, std::size_t most) {
    if (part.empty()) {
        return select<PlayerId>(database, "SELECT DISTINCT player FROM sanctions JOIN players ON id = player LIMIT $1",
                                most);
    }
    std::string pattern = protocol::folded(part);
    for (const std::string special : {"!", "%", "_"}) {
        boost::replace_all(pattern, special, "!" + special);
    }
    constexpr std::string_view sql = R"(SELECT id FROM players
        WHERE folded_name LIKE $1 ESCAPE '!' OR lower(name) LIKE $1 ESCAPE '!'
           OR id IN (SELECT player FROM sanctions WHERE folded_former_name LIKE $1 ESCAPE '!')
        ORDER BY length(name), games DESC LIMIT $2)";
    return select<PlayerId>(database, sql, '%' + pattern + '%', most);
}

std::size_t count_reports(Database& database) {
    return static_cast<std::size_t>(database.number("SELECT count(*) FROM reports"));
}

std::size_t count_reports_from(Database& database, AddressGroup group) {
    return static_cast<std::size_t>(database.number("SELECT count(*) FROM reports WHERE address_group = $1", group));
}

std::vector<protocol::Report> reports(Database& database, std::int64_t before, std::size_t most) {
    constexpr std::string_view sql = R"(SELECT reports.*, id FROM reports LEFT JOIN players ON id = player
        WHERE serial < $1 ORDER BY serial DESC LIMIT $2)";
    std::vector<protocol::Report> found;
    for (const auto& [row, accused] : select<row::Report, std::optional<PlayerId>>(database, sql, before, most)) {
        protocol::Report& report = found.emplace_back(parse_report(row.report));
        report.id = row.serial;
        report.player_deleted = !accused;
    }
    return found;
}

std::vector<row::Action> actions(Database& database, std::int64_t before, std::size_t most) {
    return select<row::Action>(
        database, "SELECT actions.* FROM actions WHERE serial < $1 ORDER BY serial DESC LIMIT $2", before, most);
}

void add_sanction(Database& database, PlayerId player, const Sanction& sanction) {
    const row::Sanction row{player,
                            std::string(name_of(sanction.kind)),
                            sanction.reason,
                            sanction.until,
                            sanction.former_name,
                            protocol::folded(sanction.former_name)};
    // A second rename sanction only replaces a generated guest name, so the first former name is kept.
    insert(database, row,
           row.former_name.empty()
               ? "ON CONFLICT (player, kind) DO UPDATE SET reason = excluded.reason, until = excluded.until"
               : layout_of<row::Sanction>()->replace);
}

void pardon(Database& database, PlayerId player) {
    database.run("DELETE FROM sanctions WHERE player = $1", player);
    database.run("DELETE FROM barred_addresses WHERE player = $1", player);
}

void add_report(Database& database, const record::Reported& reported) {
    const auto& [from, player, report, address_group] = reported;
    const std::string json = protocol::to_json(report);
    for (const auto& stored : select<std::string>(
             database, "SELECT report FROM reports WHERE reporter = $1 AND player = $2", from, player)) {
        protocol::Report earlier = parse_report(stored);
        earlier.at_ms = report.at_ms;
        if (protocol::to_json(earlier) == json) {
            return;
        }
    }
    insert(database, row::Report{0, WallTime{Millis{report.at_ms}}, from, player, json, address_group});
}

void dismiss_report(Database& database, std::int64_t id) {
    database.run("DELETE FROM reports WHERE serial = $1", id);
}

void prune_moderation(Database& database, WallTime now) {
    database.run("DELETE FROM sanctions WHERE until <= $1", now);
    database.run("DELETE FROM barred_addresses WHERE until <= $1", now);
    database.run("DELETE FROM withheld_names WHERE until <= $1", now);
    database.run("DELETE FROM closed_chat WHERE closed < $1", now - std::chrono::hours{1});
    database.run("DELETE FROM reports WHERE made < $1", now - std::chrono::days{30});
    database.run("DELETE FROM actions WHERE made < $1", now - std::chrono::days{365});
}

}  // namespace marienbad::store
