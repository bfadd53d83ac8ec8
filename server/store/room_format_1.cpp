// Reads room format 1: the byte 1, and then a room's members as unsigned LEB128 numbers, in a fixed order.

#include <concepts>
#include <limits>

#include "server/store/database.hpp"
#include "server/store/room_format.hpp"

namespace marienbad::store {
namespace {

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    void operator()(auto&... values) { (get(values), ...); }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    static void expect(bool holds) {
        if (!holds) {
            throw Damage("it is not a room of format 1");
        }
    }

private:
    std::uint64_t number(std::uint64_t largest = std::numeric_limits<std::int64_t>::max()) {
        std::uint64_t bits = 0;
        for (unsigned shift = 0;; shift += 7) {
            expect(!rest_.empty() && shift < 64);
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            bits |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                expect(bits <= largest);
                return bits;
            }
        }
    }

    template <class T>
    void get(T& value) {
        if constexpr (protocol::is_optional<T>) {
            if (number(1) == 1) {
                get(value.emplace());
            }
        } else if constexpr (std::ranges::range<T>) {
            value.resize(number(rest_.size()));
            for (auto& element : value) {
                get(element);
            }
        } else if constexpr (protocol::NamedEnum<T>) {
            value = static_cast<T>(number(names_of(value).size() - 1));
        } else if constexpr (std::same_as<T, game::Seat> || std::same_as<T, game::LastItem>) {
            value = static_cast<T>(number(1));
        } else if constexpr (std::integral<T>) {
            value = static_cast<T>(number(static_cast<std::uint64_t>(std::numeric_limits<T>::max())));
        } else {
            value = T(number());
        }
    }

    template <class T>
    void get(game::PerSeat<T>& pair) {
        (*this)(pair.values[0], pair.values[1]);
    }

    void get(game::Move& move) { (*this)(move.row, move.take); }
    void get(game::Clock& clock) { (*this)(clock.initial, clock.increment, clock.remaining); }
    void get(Result& result) { (*this)(result.winner, result.reason); }
    void get(char& letter) { letter = static_cast<char>(number(0xFF)); }
    void get(WallTime& time) { time = WallTime{WallTime::duration{number()}}; }

    void get(game::Board& board) {
        std::vector<int> rows(number(game::max_rows));
        for (int& size : rows) {
            size = static_cast<int>(number(game::max_row_size));
        }
        board = game::Board(rows);
    }

    void get(Occupant& occupant) {
        const std::uint64_t kind = number(2 + static_cast<std::uint64_t>(game::BotLevel::perfect));
        if (kind == 1) {
            occupant = Player{};
        } else if (kind > 1) {
            occupant = static_cast<game::BotLevel>(kind - 2);
        }
    }

    std::string_view rest_;
};

}  // namespace

Room unpack_format_1(std::string_view bytes) {
    Unpacker read(bytes.substr(1));
    Room room;
    bool is_table = false;
    bool rated = false;
    std::string lesson;
    read(room.code.bits, room.version, room.created, room.rules.start, room.rules.last, room.rules.max_take);
    read(room.first, room.host, room.is_public, is_table, rated, lesson, room.banned);
    PerSeat<bool> rematch;
    read(room.seats, room.score, rematch, room.status, room.game, room.starter, room.moves, room.clock, room.result);
    Unpacker::expect(read.at_end());
    if (rated) {
        room.format = Match{};
    } else if (!lesson.empty()) {
        room.format.emplace<Lesson>().id = lesson;
    } else if (is_table) {
        room.format = Table{};
    }
    room.unseen = {{true, true}};  // Format 1 lacks this, so only a move proves that a player has seen the game.
    for (const Seat seat : game::both_seats) {
        room.offer = rematch[seat] ? seat : room.offer;
    }
    return room;
}

}  // namespace marienbad::store
