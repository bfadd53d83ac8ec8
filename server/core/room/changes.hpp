#pragma once

#include <optional>

#include "server/core/room/chats.hpp"
#include "server/core/room/opener.hpp"
#include "server/core/room/requests/referee.hpp"

namespace marienbad::core {

/// The path of a change, from a request or a deadline: judge, store, and only then apply and show.
///
/// A room is locked while its change is on the way to disk, and calls for it wait. So memory never runs ahead of
/// the disk: nothing unsaved can be shown, and a failed commit leaves nothing to undo.
class Changes {
public:
    Changes(Context& context, OpenRooms& rooms, Opener& opener, Chats& chats)
        : context_(context), rooms_(rooms), opener_(opener), chats_(chats) {}

    void call(Call call);
    /// During an outage room time stands still, and whatever would change a room is refused at once.
    void set_outage(bool outage);
    /// Carries out the deadlines that have come.
    void advance();

private:
    /// A call that has been judged.
    struct Cause {
        ConnectionId connection{};
        PlayerId player{};
        SubscriptionOptions options;
        protocol::Message reply;
        std::vector<Effect> effects;
        Records audit{};  ///< What the operator's log gains, if the call is the operator's.
    };

    Task<> open(Call call);
    Task<> load_chat_and_serve(Call call);
    void serve(LiveRoom& live, Call call);
    bool expire(LiveRoom& live);
    void change(LiveRoom& live, Room next, std::optional<Cause> cause);
    Task<> close(LiveRoom& live, protocol::CloseReason reason, std::optional<Cause> cause);
    /// Returns what must be published after the answer.
    std::vector<Event> carry_out(LiveRoom& live, const Cause& cause, Answer& answer);
    void conclude(LiveRoom& live, Cause& cause, bool changed);
    void announce(const Room* before, const LiveRoom& live) const;
    [[nodiscard]] std::vector<Call> take_waiting(RoomCode room);
    void unlock(LiveRoom& live);

    Context& context_;
    OpenRooms& rooms_;
    Opener& opener_;
    Chats& chats_;
    std::map<RoomCode, std::vector<Call>> waiting_;  ///< For locked rooms. A connection has one call here at most.
};

}  // namespace marienbad::core
