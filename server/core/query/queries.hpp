// The requests that only read. They run on the store's low-priority thread, away from live games.
#pragma once

#include "server/core/ports/context.hpp"

namespace marienbad::core {

/// Serves a request that the store alone can answer.
Task<Reply> serve_query(Context& context, protocol::Request request, PlayerId player);
/// Asks every node for its part, and then adds whatever the reply needs from the store.
Task<Reply> serve_survey(Context& context, protocol::Request request, PlayerId player);

// The HTTP routes call these two functions directly, on the store's thread.
[[nodiscard]] protocol::Message look_up(Database& database, const protocol::Request& request, PlayerId player);
/// A large tournament that has finished may have no saved scores yet. They are then added to `unsaved`.
[[nodiscard]] protocol::Message whole_standings(Database& database, const std::string& code, WallTime now,
                                                const Limits& limits, Records& unsaved);

}  // namespace marienbad::core
