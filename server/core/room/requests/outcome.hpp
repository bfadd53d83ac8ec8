#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "server/core/ports/read_queue.hpp"
#include "server/core/room/directory.hpp"
#include "server/model/chat_message.hpp"
#include "server/model/live_room.hpp"

namespace marienbad::core {

/// The input of a request's handler. The handler changes nothing here except the state of `random`.
struct RoomContext {
    const LiveRoom& live;
    const Room& room;
    const Call& call;
    const Settings& settings;
    const Directory& directory;
    game::Random& random;
    Instant now;
};

/// What a request does besides changing the stored room. Effects happen only once that change is on disk.
namespace effect {
struct Enter {
    Attention attention = Attention::present;
};
struct Leave {};
struct Mute {
    bool muted = true;
    std::optional<PlayerId> whom;
};
struct Expel {
    PlayerId player{};
};
struct Publish {
    Event event;
};
struct CountHint {};
/// The player has asked for a seat in vain, which shows that they are awake.
struct Wake {};
struct Refund {
    Seat seat = Seat::first;
    Millis lag{};
};
}  // namespace effect

using Effect = std::variant<effect::Enter, effect::Leave, effect::Mute, effect::Expel, effect::Publish,
                            effect::CountHint, effect::Refund, effect::Wake>;

struct Outcome {
    protocol::Message reply = protocol::Ok{};
    /// What to store before replying: nothing, the room's next value, its closure, or a chat message.
    std::variant<std::monostate, Room, protocol::CloseReason, ChatMessage> next{};
    std::vector<Effect> effects{};
    /// If set, this builds the reply from the store on another thread, and the members above are ignored.
    std::function<protocol::Message(Database&)> look_up{};
};

}  // namespace marienbad::core
