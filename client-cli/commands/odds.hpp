#pragma once

#include "client-cli/connection/session.hpp"
#include "client-cli/screen/room_model.hpp"

namespace marienbad::client {

/// The `odds` command. While it is on, a spectator is told who stands to win, and which moves were mistakes and why.
class Odds {
public:
    Odds(Session& session, Console& console, RoomModel& model) : session_(session), console_(console), model_(model) {}

    /// `on_refusal` is given the server's reason if it will not say, as for a player during their game.
    void toggle(std::function<void(const std::string&)> on_refusal);
    /// Call this when the position in view has changed.
    void refresh();

private:
    void show(const protocol::Evaluation& evaluation);

    Session& session_;
    Console& console_;
    RoomModel& model_;
    bool is_on_ = false;
    /// The room, game, take-backs and ply that were last reported on. A table sends a new state whenever a side game
    /// ends, and the same position should not be reported again.
    std::tuple<std::string, int, int, std::size_t> reported_;
};

}  // namespace marienbad::client
