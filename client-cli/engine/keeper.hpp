#pragma once

// The keeper is a supervisor process: a second copy of this program that runs between the client and an engine. It
// starts the engine, and adopts the engine's orphaned descendants. When the client exits, even by SIGKILL, the keeper
// kills them all. A process group would not be enough, because a killed client cannot signal the group, and a process
// can leave it.

#include <string_view>

namespace marienbad::client::keeper {

/// The program runs as the keeper when this is its `argv[0]`. The engine's command follows.
inline constexpr std::string_view name = "marienbad-engine-keeper";

/// The keeper's socket to the client. The keeper writes two `int`s to it: the `errno` of starting the engine, or 0, and
/// later the engine's status from `waitpid`. The client writes nothing, and closes it when it has finished.
inline constexpr int socket_descriptor = 3;

/// Runs the keeper, and returns its exit status. The engine inherits the keeper's standard input and output.
[[nodiscard]] int run(char* const* command);

}  // namespace marienbad::client::keeper
