#pragma once

// Surveys: the requests for which every node has part of the answer. Each has a `part` and a `merge` function.

#include "server/core/room/open_rooms.hpp"
#include "server/core/session/connections.hpp"

namespace marienbad::core {

struct LocalState {
    const OpenRooms& rooms;
    Connections& connections;
    const Context& context;
};

/// This node's part of the answer, or the reason to refuse the question.
[[nodiscard]] protocol::Message own_part(const protocol::Request& question, const LocalState& here);
/// Merges another node's part into `whole`.
void merge_part(const protocol::Request& question, protocol::Message& whole, const protocol::Message& part);

}  // namespace marienbad::core
