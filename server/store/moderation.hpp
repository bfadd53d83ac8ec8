#pragma once

#include "server/model/moderation.hpp"
#include "server/store/records.hpp"

namespace marienbad::store {

[[nodiscard]] Announcement announcement(Database& database);
[[nodiscard]] bool is_name_withheld(Database& database, const std::string& name, WallTime now);
[[nodiscard]] bool is_banned(Database& database, PlayerId player);
[[nodiscard]] bool is_address_barred(Database& database, const std::string& ip_address, WallTime now);
/// Finds players by part of their name, or of a name that a sanction has replaced. With an empty `part` it finds those
/// who have a sanction. This is the only query that no index serves: it reads every name.
[[nodiscard]] std::vector<PlayerId> players_called(Database& database, const std::string& part, std::size_t most);
[[nodiscard]] std::size_t count_reports(Database& database);
[[nodiscard]] std::size_t count_reports_from(Database& database, AddressGroup group);
/// The reports with an id below `before`, newest first.
[[nodiscard]] std::vector<protocol::Report> reports(Database& database, std::int64_t before, std::size_t most);
/// The actions with a serial below `before`, newest first.
[[nodiscard]] std::vector<row::Action> actions(Database& database, std::int64_t before, std::size_t most);

/// Replaces any sanction of the same kind.
void add_sanction(Database& database, PlayerId player, const Sanction& sanction);
void pardon(Database& database, PlayerId player);
void add_report(Database& database, const record::Reported& reported);
void dismiss_report(Database& database, std::int64_t id);
/// Deletes the sanctions and bars that have run out, and old reports, actions and closed rooms' chat.
void prune_moderation(Database& database, WallTime now);

}  // namespace marienbad::store
