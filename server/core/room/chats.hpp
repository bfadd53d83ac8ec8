#pragma once

#include <functional>
#include <set>
#include <vector>

#include "server/core/room/open_rooms.hpp"
#include "server/model/chat_message.hpp"

namespace marienbad::core {

/// The recent chat of the open rooms. A message is stored before it is delivered, in a row of its own, so it never
/// locks its room. After a restart a room's messages are loaded when somebody first needs them.
class Chats {
public:
    Chats(Context& context, OpenRooms& rooms, const Identities& identities)
        : context_(context), rooms_(rooms), identities_(identities) {}

    Task<> load(RoomCode room);
    /// Stores a message, answers its sender, and publishes it to those who may read it.
    Task<> say(LiveRoom& live, ChatMessage message, ConnectionId speaker, std::uint32_t ip_hash);
    /// Sends the players the asides: the spectators' messages that were hidden from them during the game or match.
    void reveal_asides(const LiveRoom& live) const;
    [[nodiscard]] std::vector<protocol::ChatEntry> visible_to(PlayerId player, const Room& room) const;

    /// Updates the name on the player's messages, or removes the messages if the player has been deleted.
    void rename(const Player& player);
    void forget(RoomCode room);
    void clear();
    [[nodiscard]] std::size_t entry_count() const { return logs_.size() + speakers_.size(); }

private:
    /// The message that `message` would push out of the room's log. Null while the log has room.
    [[nodiscard]] const ChatMessage* replaced_by(const ChatMessage& message, RoomCode room) const;
    /// Adds a message to the room's log. Returns false, and adds nothing, if its sender has been deleted meanwhile.
    bool keep(RoomCode room, ChatMessage message);

    Context& context_;
    OpenRooms& rooms_;
    const Identities& identities_;
    HashMap<RoomCode, std::vector<ChatMessage>> logs_;
    std::multiset<std::pair<PlayerId, RoomCode>> speakers_;  ///< Finds a player's messages, with one entry per message.
};

}  // namespace marienbad::core
