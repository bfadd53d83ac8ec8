#pragma once

// The keeper is a second copy of this program, which stands between the client and an engine. It starts the engine, and
// adopts whatever the engine starts and abandons. When the client has gone, even by SIGKILL, it kills all of them.
// A process group would not do: a killed client could not signal it, and a program can leave it.

#include <string_view>

namespace marienbad::client::keeper {

/// Given as `argv[0]`, with the engine's command after it.
inline constexpr std::string_view name = "marienbad-engine-keeper";

/// The keeper's socket to the client. The keeper writes two `int`s to it: the `errno` of starting the engine, or 0, and
/// later the engine's status from `waitpid`. The client writes nothing, and closes it when it has finished.
inline constexpr int socket_descriptor = 3;

/// Runs the keeper, and returns its exit status. The engine gets its standard input and output.
[[nodiscard]] int run(char* const* command);

}  // namespace marienbad::client::keeper
