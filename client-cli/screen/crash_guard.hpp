#pragma once

// Puts the terminal back as it was if the program crashes, so that the shell is usable afterwards.

#include <string_view>

namespace marienbad::client::crash_guard {

/// Remembers the terminal's modes as they are now, and handles the signals of a crash from now on.
void install();
/// The control sequence that undoes whatever has been done to the screen. Empty if nothing has.
void set_undo_sequence(std::string_view sequence);

}  // namespace marienbad::client::crash_guard
