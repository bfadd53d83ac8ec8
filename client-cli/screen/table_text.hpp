#pragma once

// Text about a bot's table.

#include "client-cli/screen/render.hpp"

namespace marienbad::client::render {

[[nodiscard]] std::string table_record(const protocol::TableRecord& record);
[[nodiscard]] std::vector<protocol::Person> people_at(const protocol::TableActivity& activity);
/// The side games under way, those who have beaten the bot, and the recent results.
[[nodiscard]] Lines table_activity(const protocol::TableActivity& activity);

}  // namespace marienbad::client::render
