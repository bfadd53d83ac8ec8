#include "server/store/desk.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "protocol/json_reader.hpp"
#include "protocol/json_writer.hpp"
#include "protocol/text.hpp"
#include "server/store/columns.hpp"
#include "server/store/sql_reader.hpp"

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

void write(Database& database, const core::record::Sanctioned& given) {
    database.run(
        "INSERT INTO sanctions (player, kind, reason, until) VALUES ($1, $2, $3, $4) ON CONFLICT (player, kind) DO "
        "UPDATE SET reason = $3, until = $4",
        {column(given.player), name_of(given.sanction.kind), given.sanction.reason, column(given.sanction.until)});
    if (const std::string& name = given.sanction.former_name;
        !name.empty()) {  // Empty if they already have a guest's name.
        database.run("UPDATE sanctions SET former_name = $3, folded_former_name = $4 WHERE player = $1 AND kind = $2",
                     {column(given.player), name_of(given.sanction.kind), name, protocol::folded(name)});
    }
}

void write(Database& database, const core::record::AddressBarred& given) {
    database.run(
        "INSERT INTO barred_addresses (address, player, reason, until) VALUES ($1, $2, $3, $4) ON CONFLICT (address, "
        "player) DO UPDATE SET reason = $3, until = $4",
        {given.address, column(given.player), given.sanction.reason, column(given.sanction.until)});
}

void write(Database& database, const core::record::Pardoned& given) {
    database.run("DELETE FROM sanctions WHERE player = $1", {column(given.player)});
    database.run("DELETE FROM barred_addresses WHERE player = $1", {column(given.player)});
}

void write(Database& database, const core::record::Announced& given) {
    database.run(
        "INSERT INTO announcement (one, text, made) VALUES (1, $1, $2) ON CONFLICT (one) DO UPDATE SET text = $1, made "
        "= $2",
        {given.announcement.text, column(given.announcement.at)});
}

void write(Database& database, const core::record::Reported& given) {
    const std::string json = protocol::to_json(given.report);
    bool is_repeat = false;
    database.query("SELECT report FROM reports WHERE reporter = $1 AND player = $2",
                   {column(given.from), column(given.player)}, [&](const Row& row) {
                       protocol::Report earlier = parse_report(row.text(0));
                       earlier.at_ms = given.report.at_ms;
                       is_repeat = is_repeat || protocol::to_json(earlier) == json;
                   });
    if (!is_repeat) {
        database.run("INSERT INTO reports (made, reporter, player, report) VALUES ($1, $2, $3, $4)",
                     {given.report.at_ms * 1000, column(given.from), column(given.player), json});
    }
}

void write(Database& database, const core::record::ReportDismissed& given) {
    database.run("DELETE FROM reports WHERE serial = $1", {given.id});
}

void write(Database& database, const core::record::OperatorActed& given) {
    const auto& [at_ms, what, whom, why] = given.action;
    database.run("INSERT INTO actions (made, what, whom, why) VALUES ($1, $2, $3, $4)",
                 {at_ms * 1000, what, whom, why});
}

void write(Database& database, const core::record::DeskTidied& given) {
    database.run("DELETE FROM sanctions WHERE until <= $1", {column(given.now)});
    database.run("DELETE FROM barred_addresses WHERE until <= $1", {column(given.now)});
    database.run("DELETE FROM withheld_names WHERE until <= $1", {column(given.now)});
    database.run("DELETE FROM closed_chat WHERE closed < $1", {column(given.now - std::chrono::hours{1})});
    database.run("DELETE FROM reports WHERE made < $1", {column(given.now - std::chrono::days{30})});
    database.run("DELETE FROM actions WHERE made < $1", {column(given.now - std::chrono::days{365})});
}

Sanctions SqlReader::sanctions_of(PlayerId id) {
    Sanctions found;
    database_.query(
        "SELECT kind, reason, until, former_name FROM sanctions WHERE player = $1 ORDER BY kind", {column(id)},
        [&](const Row& row) {
            if (const auto kind = protocol::from_name<SanctionKind>(row.text(0))) {
                found.push_back({*kind, row.text(1), WallTime{WallTime::duration{row.integer(2)}}, row.text(3)});
            }
        });
    return found;
}

Announcement SqlReader::announcement() {
    Announcement found;
    database_.query("SELECT text, made FROM announcement", {}, [&](const Row& row) {
        found = {row.text(0), WallTime{WallTime::duration{row.integer(1)}}};
    });
    return found;
}

bool SqlReader::is_name_withheld(const std::string& name, WallTime now) {
    return database_.number("SELECT 1 FROM withheld_names WHERE folded_name = $1 AND until > $2",
                            {protocol::folded(name), column(now)}) != 0;
}

std::optional<Sanction> SqlReader::bar_on(const std::string& address, WallTime now) {
    std::optional<Sanction> found;
    database_.query("SELECT reason, until FROM barred_addresses WHERE address = $1 AND until > $2",
                    {address, column(now)}, [&](const Row& row) {
                        found = {SanctionKind::ban, row.text(0), WallTime{WallTime::duration{row.integer(1)}}};
                    });
    return found;
}

/// This alone has no index: it reads every name.
std::vector<PlayerId> SqlReader::players_called(const std::string& part, std::size_t most) {
    std::string pattern = protocol::folded(part);
    for (const char* special : {"!", "%", "_"}) {
        boost::replace_all(pattern, special, std::string("!") + special);
    }
    std::vector<PlayerId> found;
    const auto keep = [&](const Row& row) { found.push_back(static_cast<PlayerId>(row.integer(0))); };
    if (part.empty()) {
        database_.query("SELECT DISTINCT player FROM sanctions JOIN players ON id = player LIMIT $1", {column(most)},
                        keep);
    } else {
        database_.query(
            R"(SELECT id FROM players WHERE folded_name LIKE $1 ESCAPE '!' OR lower(name) LIKE $1 ESCAPE '!'
                   OR id IN (SELECT player FROM sanctions WHERE folded_former_name LIKE $1 ESCAPE '!')
               ORDER BY length(name), games DESC LIMIT $2)",
            {'%' + pattern + '%', column(most)}, keep);
    }
    return found;
}

std::size_t SqlReader::open_reports() {
    return static_cast<std::size_t>(database_.number("SELECT count(*) FROM reports"));
}

std::vector<protocol::Report> SqlReader::reports(std::int64_t before, std::size_t most) {
    std::vector<protocol::Report> found;
    database_.query(R"(SELECT serial, report, id FROM reports LEFT JOIN players ON id = player
                       WHERE serial < $1 ORDER BY serial DESC LIMIT $2)",
                    {before, column(most)}, [&](const Row& row) {
                        protocol::Report& report = found.emplace_back(parse_report(row.text(1)));
                        report.id = row.integer(0);
                        report.player_deleted = row.is_null(2);
                    });
    return found;
}

std::vector<std::pair<std::int64_t, protocol::Action>> SqlReader::actions(std::int64_t before, std::size_t most) {
    std::vector<std::pair<std::int64_t, protocol::Action>> found;
    database_.query("SELECT serial, made, what, whom, why FROM actions WHERE serial < $1 ORDER BY serial DESC LIMIT $2",
                    {before, column(most)}, [&](const Row& row) {
                        found.emplace_back(row.integer(0), protocol::Action{row.integer(1) / 1000, row.text(2),
                                                                            row.text(3), row.text(4)});
                    });
    return found;
}

}  // namespace marienbad::store
