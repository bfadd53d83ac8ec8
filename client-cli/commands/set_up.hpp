#pragma once

// Setting up a game or a tournament. The full screen has one form for each, which remembers its last choices. The plain
// view asks questions instead.

#include "client-cli/connection/account.hpp"

namespace marienbad::client {

/// The level that the room form last had.
[[nodiscard]] protocol::BotLevel usual_bot_level(const Account& account);

namespace by_form {
void open_room(Account& account);
void open_table(Account& account);
void challenge(Account& account, const std::string& id);
void open_tournament(Account& account);
/// Once the tournament has started, the form has only its title and its chat.
void edit_tournament(Account& account, const protocol::Standings& tournament);
}  // namespace by_form

namespace by_questions {
void play_bot(Account& account);
void open_room(Account& account);
void open_table(Account& account);
void challenge(Account& account, const std::string& id);
void open_tournament(Account& account);
}  // namespace by_questions

}  // namespace marienbad::client
