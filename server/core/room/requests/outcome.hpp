#pragma once

#include <variant>
#include <vector>

#include "server/core/lobby/directory.hpp"
#include "server/core/room/live_room.hpp"

namespace marienbad::core {

/// All that a handler may look at. It changes none of it but the generator.
struct Situation {
    const LiveRoom& live;
    const Room& room;
    const Call& call;
    const Settings& settings;
    const Directory& directory;
    game::Random& random;
    Instant now;
};

/// What a request does besides changing what is stored. Each happens once that change is on disk.
namespace effect {
struct Enter {
    Attention attention = Attention::present;
};
struct Leave {};
struct Mute {
    bool muted = true;
};
struct Expel {
    PlayerId player{};
};
struct Publish {
    Event event;
};
struct CountHint {};
}  // namespace effect

using Effect =
    std::variant<effect::Enter, effect::Leave, effect::Mute, effect::Expel, effect::Publish, effect::CountHint>;

struct Outcome {
    protocol::Message reply = protocol::Ok{};
    std::variant<std::monostate, Room, protocol::CloseReason> next{};  ///< The same room, its next value, or its end.
    std::vector<Effect> effects{};
};

[[nodiscard]] inline Outcome refuse(protocol::ErrorCode code, std::string message, std::string field = {}) {
    return {protocol::Error{code, std::move(message), std::move(field)}};
}

}  // namespace marienbad::core
