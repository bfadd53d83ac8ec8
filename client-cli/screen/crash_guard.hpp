#pragma once

// Puts the terminal back as it was if the program crashes or is interrupted, so that the shell is usable afterwards.

#include <string_view>

namespace marienbad::client::crash_guard {

/// Remembers the terminal's modes as they are now, and handles the signals that end the program from now on.
void install();
/// Sets the control sequence that is then sent, to leave the full screen or to stop the marking of pastes.
void set_undo_sequence(std::string_view sequence);

}  // namespace marienbad::client::crash_guard
