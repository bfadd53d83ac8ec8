#pragma once

#include <functional>
#include <set>
#include <vector>

#include "server/core/room/open_rooms.hpp"
#include "server/model/chat_message.hpp"

namespace marienbad::core {

/// The recent chat of the open rooms. A message is stored before it is heard, in a row of its own: it never locks its
/// room. After a restart a room's messages are read when somebody first needs them.
class Chats {
public:
    Chats(Context& context, OpenRooms& rooms, const Identities& identities)
        : context_(context), rooms_(rooms), identities_(identities) {}

    Task<> load(RoomCode room);
    /// Stores a message, answers its speaker, and tells those who may hear it.
    Task<> say(LiveRoom& live, ChatMessage message, ConnectionId speaker);
    /// Gives the players what was said aside during the game or the match that has just ended.
    void reveal_asides(const LiveRoom& live) const;
    [[nodiscard]] std::vector<protocol::ChatEntry> visible_to(PlayerId player, const Room& room) const;

    /// The messages of a deleted player go.
    void rename(const Player& player);
    void forget(RoomCode room);
    void clear();
    [[nodiscard]] std::size_t entry_count() const { return logs_.size() + speakers_.size(); }

private:
    /// False if its speaker has been deleted meanwhile.
    bool keep(RoomCode room, ChatMessage message);

    Context& context_;
    OpenRooms& rooms_;
    const Identities& identities_;
    HashMap<RoomCode, std::vector<ChatMessage>> logs_;
    std::multiset<std::pair<PlayerId, RoomCode>> speakers_;  ///< An entry for each message.
};

}  // namespace marienbad::core
