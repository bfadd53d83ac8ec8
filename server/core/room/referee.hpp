#pragma once

#include "server/core/room/live_room.hpp"
#include "server/core/settings.hpp"

namespace marienbad::core {

/// Decides who may do what in a room, and what the room would be afterwards. Changes nothing.
[[nodiscard]] Verdict judge(const LiveRoom& live, const Call& call, const Settings& settings, game::Random& random,
                            Instant now);

}  // namespace marienbad::core
