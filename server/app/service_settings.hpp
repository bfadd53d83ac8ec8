#pragma once

#include <string>

namespace marienbad::app {

/// Sets the variables that the package's systemd service runs with, so that `sudo marienbad-server operator-link` needs
/// no flags there. Returns false, and sets nothing, if that service has never run on this machine, or if the user is
/// not root and has a server of their own in `own_database`.
[[nodiscard]] bool adopt_service_settings(const std::string& own_database);

}  // namespace marienbad::app
