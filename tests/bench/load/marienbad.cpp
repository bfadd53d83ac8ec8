// Marienbad's protocol, and bench-floor's imitation of it.

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "tests/bench/load/dialect.hpp"

namespace marienbad::load {
namespace {

class Marienbad : public Dialect {
public:
    Task<> enter(Line& line, RoomName& room, int member) override {
        co_await line.upgrade("/ws");
        line.send_text(fmt::format(R"({{"type":"hello","protocol":1,"name":"Player {}"}})", member));
        line.send_text(member == 0
                           ? R"({"type":"create","first":0})"
                           : fmt::format(R"({{"type":"{}","room":"{}"}})", member == 1 ? "join" : "watch", room.id));
        const std::string joined = co_await line.receive_with(R"("type":"joined")");
        room.id = text_after(joined, R"("room":")");
    }

    void act(Line& line, const RoomName& room, const Position& position, std::optional<game::Move> move) override {
        line.send_text(
            move ? fmt::format(R"({{"type":"move","id":1,"room":"{}","row":{},"take":{},"game":{},"ply":{}}})", room.id,
                               move->row, move->take, position.game, position.ply)
                 : fmt::format(R"({{"type":"rematch","id":1,"room":"{}"}})", room.id));
    }

    std::optional<Position> read(Line& /*line*/, std::string_view frame, const Position& /*expected*/) override {
        constexpr int version_at_start = 2;
        if (frame.starts_with(R"({"type":"error")")) {
            throw std::runtime_error("the server refused a request: " + std::string(frame));
        }
        const int change =
            frame.starts_with(R"({"type":"state")") ? number_after(frame, R"("version":)") - version_at_start : 0;
        return change > 0 ? std::optional{position_in(frame, change)} : std::nullopt;
    }
};

class InboxFollower final : public Marienbad {
public:
    Task<> enter(Line& line, RoomName& room, int member) override {
        co_await Marienbad::enter(line, room, member);
        line.send_text(R"({"type":"inbox"})");
        co_await line.receive_with(R"("type":"inbox")");
    }
};

class Floor final : public Marienbad {
public:
    Task<> enter(Line& line, RoomName& room, int /*member*/) override {
        co_await line.connect();
        line.send_raw({reinterpret_cast<const char*>(&room.number), sizeof room.number});
        co_await line.receive();
        room.id = "K7QM2XPD";
    }

    std::optional<Position> read(Line& /*line*/, std::string_view frame, const Position& expected) override {
        if (frame.starts_with(R"({"type":"ok")")) {
            return std::nullopt;
        }
        Position shown = expected;
        std::memcpy(&shown.change, frame.data(), sizeof shown.change);
        return shown;
    }
};

}  // namespace

std::unique_ptr<Dialect> speak_marienbad() {
    return std::make_unique<Marienbad>();
}
std::unique_ptr<Dialect> speak_marienbad_with_inbox() {
    return std::make_unique<InboxFollower>();
}

std::unique_ptr<Dialect> speak_floor() {
    return std::make_unique<Floor>();
}

Position position_in(std::string_view json, int change) {
    json.remove_prefix(std::min(json.find(R"("game":)"), json.size()));
    const std::string_view digits = text_after(json, R"("rows":[)", "]");
    const auto row = [&](std::size_t index) { return digits.at(2 * index) - '0'; };
    return {change, number_after(json, R"("game":)"), number_after(json, R"("ply":)"),
            digits.size() == 7 ? game::Board{row(0), row(1), row(2), row(3)} : game::Board{}};
}

}  // namespace marienbad::load
