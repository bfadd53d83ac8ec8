// boardgame.io 0.50: its lobby over HTTP, then Socket.IO over a WebSocket.

#include <fmt/format.h>

#include "tests/bench/load/dialect.hpp"

namespace marienbad::load {
namespace {

class Boardgame final : public Dialect {
public:
    Task<> enter(Line& line, RoomName& room, int member) override {
        if (member == 0) {
            const std::string created = co_await line.post("/games/nim/create", R"({"numPlayers":2})");
            room.id = text_after(created, R"("matchID":")");
        }
        if (member < 2) {
            const std::string joined =
                co_await line.post("/games/nim/" + room.id + "/join",
                                   fmt::format(R"({{"playerID":"{0}","playerName":"Player {0}"}})", member));
            player_ = fmt::format("\"{}\"", member);
            credentials_ = fmt::format("\"{}\"", text_after(joined, R"("playerCredentials":")"));
        }
        co_await line.upgrade("/socket.io/?EIO=4&transport=websocket");
        co_await line.receive_with("sid");
        line.send_text("40/nim,");
        co_await line.receive_with("40/nim,");
        line.send_text(fmt::format(R"(42/nim,["sync","{}",{},{},2])", room.id, player_, credentials_));
        co_await line.receive_with(R"(["sync")");
    }

    void act(Line& line, const RoomName& room, const Position& position, std::optional<game::Move> move) override {
        line.send_text(fmt::format(
            R"(42/nim,["update",{{"type":"MAKE_MOVE","payload":{{{},"playerID":{},"credentials":{}}}}},{},"{}",{}])",
            move ? fmt::format(R"("type":"take","args":[{},{}])", move->row, move->take)
                 : R"("type":"rematch","args":[])",
            player_, credentials_, position.change, room.id, player_));
    }

    std::optional<Position> read(Line& line, std::string_view frame, const Position& /*expected*/) override {
        if (frame == "2") {
            line.send_text("3");
        }
        return frame.starts_with(R"(42/nim,["update")")
                   ? std::optional{position_in(frame, number_after(frame, R"("_stateID":)"))}
                   : std::nullopt;
    }

private:
    std::string player_ = "null";
    std::string credentials_ = "null";
};

}  // namespace

std::unique_ptr<Dialect> speak_boardgame() {
    return std::make_unique<Boardgame>();
}

}  // namespace marienbad::load
