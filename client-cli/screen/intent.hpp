#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace marienbad::client {

/// The words that start a command at a table.
[[nodiscard]] std::vector<std::string> table_commands();

/// What a line that is typed at a table is for.
struct Intent {
    enum class Kind : std::uint8_t {
        command,  ///< Or a move.
        chat,
        unclear,  ///< Probably a mistyped move or command, so it must not be sent as chat.
    };
    Kind kind = Kind::chat;
    std::string hint;  ///< For an unclear line, what the user may have meant.
};

/// What else decides the meaning of a line.
struct Surroundings {
    std::vector<std::string> commands = table_commands();
    std::vector<std::string> names;  ///< Of the other people in the room.
    bool has_offer = false;          ///< "yes" and "no" answer an offer if there is one, and are chat otherwise.
};

[[nodiscard]] Intent intent_of(const std::string& line, const Surroundings& around);

}  // namespace marienbad::client
