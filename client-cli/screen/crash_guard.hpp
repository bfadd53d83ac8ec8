#pragma once

// Puts the terminal back as it was if the program crashes, so that the shell is usable afterwards.

#include <string_view>

namespace marienbad::client::crash_guard {

/// Remembers the terminal's modes as they are now, and handles the signals of a crash from now on.
void install();
/// Sets the control sequence that a crash sends to leave the full screen. Pass an empty one when the full screen is not
/// in use.
void set_undo_sequence(std::string_view sequence);

}  // namespace marienbad::client::crash_guard
