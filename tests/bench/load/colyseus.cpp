// Colyseus 0.17: a seat reserved over HTTP, MessagePack requests, and the state as binary patches. This decodes
// just the schema of ../peers/colyseus.js, six numbers and an array.

#include <array>

#include <fmt/format.h>

#include "tests/bench/load/dialect.hpp"

namespace marienbad::load {
namespace {

constexpr char join_room = 10;
constexpr char room_data = 13;
constexpr char room_state = 14;
constexpr char room_patch = 15;
constexpr int rows_field = 6;

class Colyseus final : public Dialect {
public:
    Task<> enter(Line& line, RoomName& room, int member) override {
        const std::string path = member == 0 ? "/matchmake/create/nim" : "/matchmake/joinById/" + room.id;
        const std::string seat = co_await line.post(path, "{}");
        room.id = text_after(seat, R"("roomId":")");
        co_await line.upgrade(fmt::format("/{}/{}?sessionId={}", text_after(seat, R"("processId":")"), room.id,
                                          text_after(seat, R"("sessionId":")")));
        co_await line.receive();
        line.send_binary({&join_room, 1});
        for (std::string_view frame; !frame.starts_with(room_state);) {
            frame = co_await line.receive();
        }
    }

    void act(Line& line, const RoomName& /*room*/, const Position& /*position*/,
             std::optional<game::Move> move) override {
        line.send_binary(move ? fmt::format("{}\xA4move\x82\xA3row{}\xA4take{}", room_data,
                                            static_cast<char>(move->row), static_cast<char>(move->take))
                              : fmt::format("{}\xA7rematch", room_data));
    }

    std::optional<Position> read(Line& /*line*/, std::string_view frame, const Position& /*expected*/) override {
        if (!frame.starts_with(room_patch)) {
            return std::nullopt;
        }
        const auto next = [&frame]() -> int {
            frame.remove_prefix(1);
            return static_cast<unsigned char>(frame.at(0));
        };
        const int before = fields_[0];
        for (int structure = 0; frame.size() > 1;) {
            const int operation = next();
            if (operation == 0xFF) {
                structure = next();
            } else if (structure == 0 && operation % 64 == rows_field) {
                next();
            } else if (structure == 0) {
                const int low = next();
                fields_.at(static_cast<std::size_t>(operation) % 64) = low + 256 * next();  // All are uint16.
            } else {
                const auto index = static_cast<std::size_t>(next());
                rows_.at(index) = next();
            }
        }
        return fields_[0] == before ? std::nullopt
                                    : std::optional{Position{fields_[0], fields_[1], fields_[2], game::Board(rows_)}};
    }

private:
    std::array<int, 16> fields_{0, 1, 0};  ///< Fields 0 to 2 are change, game and ply.
    std::array<int, 4> rows_{1, 3, 5, 7};
};

}  // namespace

std::unique_ptr<Dialect> speak_colyseus() {
    return std::make_unique<Colyseus>();
}

}  // namespace marienbad::load
