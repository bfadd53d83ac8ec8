#pragma once

#include "server/core/lobby/matchmaker.hpp"
#include "server/core/room/rooms.hpp"

namespace marienbad::core {

/// The half of the core that knows games, behind its one interface.
class Games final : public GameService {
public:
    Games(Context& context, GameListener& listener)
        : listener_(listener), rooms_(context, listener), matchmaker_(context, rooms_, listener) {}

    void call(Call call) override {
        if (const auto* queue = std::get_if<protocol::request::Queue>(&call.request)) {
            matchmaker_.seek({call.connection, call.player, queue->rated}, true);
        } else {
            rooms_.call(std::move(call));
        }
    }

    void depart(ConnectionId connection, RoomCode room) override { rooms_.depart(connection, room); }
    void withdraw(ConnectionId connection) override { matchmaker_.withdraw(connection); }

    void announce(const PlayerNotice& notice) override {
        rooms_.rename(notice.player);
        listener_.notice(notice);
    }

    [[nodiscard]] Rooms& rooms() { return rooms_; }
    [[nodiscard]] const Rooms& rooms() const { return rooms_; }
    [[nodiscard]] Matchmaker& matchmaker() { return matchmaker_; }
    [[nodiscard]] std::size_t footprint() const { return rooms_.footprint() + matchmaker_.footprint(); }

private:
    GameListener& listener_;
    Rooms rooms_;
    Matchmaker matchmaker_;
};

}  // namespace marienbad::core
