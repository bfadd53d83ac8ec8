#pragma once

#include <optional>

#include "server/core/room/chats.hpp"
#include "server/core/room/news.hpp"
#include "server/core/room/opener.hpp"
#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {

/// Changes a room for a request or a deadline: decides the change, stores it, and only then applies and publishes it.
///
/// A room is locked while its change is on the way to disk, and calls for it wait. So memory never runs ahead of
/// the disk: nothing unsaved can be shown, and a failed commit leaves nothing to undo.
class Changes {
public:
    Changes(Context& context, OpenRooms& rooms, Opener& opener, Chats& chats)
        : context_(context), rooms_(rooms), opener_(opener), chats_(chats) {}

    void call(Call call);
    /// Changes a room that is not locked, for a reason of the server's own. `records` go into the same commit.
    Task<> amend(LiveRoom& live, Room next, Records records);
    /// During an outage the RoomClock is stopped, and a call to a locked room is answered without waiting.
    void set_outage(bool outage);
    void advance();

private:
    /// The call that caused a change, with the reply and the effects to carry out once the change is stored.
    struct Cause {
        ConnectionId connection{};
        Player player;
        SubscriptionOptions options;
        protocol::Message reply;
        std::vector<Effect> effects;
        Records audit{};  ///< The entry for the audit log, if the operator made the call.
    };

    [[nodiscard]] static std::optional<PlayerId> actor_of(const std::optional<Cause>& cause) {
        return cause ? std::optional{cause->player.id} : std::nullopt;
    }

    Task<> open(Call call);
    Task<> load_chat_and_serve(Call call);
    Task<> check_table_and_serve(RoomCode table, Call call);
    void serve(LiveRoom& live, Call call);
    bool expire(LiveRoom& live);
    void change(LiveRoom& live, Room next, std::optional<Cause> cause);
    /// Makes a change that is now on disk the room's value, and tells everybody.
    void apply(LiveRoom& live, std::shared_ptr<const Room> stored, std::optional<Cause>& cause,
               const news::List& unseen);
    void keep_news_of_leavers(const LiveRoom& live, const Room& next, std::optional<PlayerId> actor,
                              const news::List& kept) const;
    Task<> close(LiveRoom& live, protocol::CloseReason reason, std::optional<Cause> cause);
    /// Applies the call's effects. Returns the events to publish after the answer.
    std::vector<Event> carry_out(LiveRoom& live, const Cause& cause, Answer& answer);
    void conclude(LiveRoom& live, Cause& cause, bool changed);
    void announce(const Room* before, const LiveRoom& live) const;
    [[nodiscard]] std::vector<Call> take_waiting(RoomCode room);
    void unlock(LiveRoom& live);

    Context& context_;
    OpenRooms& rooms_;
    Opener& opener_;
    Chats& chats_;
    std::map<RoomCode, std::vector<Call>> waiting_;  ///< Calls that wait for a locked room, at most one per connection.
};

}  // namespace marienbad::core
