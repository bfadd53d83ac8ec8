#pragma once

// The requests that are addressed to every node. Each has a `part` and a `merge`.

#include "server/core/room/directory.hpp"
#include "server/core/session/connections.hpp"

namespace marienbad::core {

/// What one node knows.
struct LocalState {
    const Directory& rooms;
    Connections& connections;
};

/// This node's part of the answer, or the reason to refuse the question.
[[nodiscard]] protocol::Message own_part(const protocol::Request& question, const LocalState& here);
/// Adds another node's part to those before it.
void merge_part(const protocol::Request& question, protocol::Message& whole, const protocol::Message& part);

}  // namespace marienbad::core
