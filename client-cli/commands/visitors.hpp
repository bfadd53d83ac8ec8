#pragma once

// What someone who comes through the ssh gateway may run.

namespace CLI {
class App;
}

namespace marienbad::client {

/// Removes every subcommand, flag and argument that is not on the list of those that visitors may use. So whatever is
/// added to the client later is closed to them until it is also added to that list.
void restrict_to_visitors(CLI::App& cli);

}  // namespace marienbad::client
