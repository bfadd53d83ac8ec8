#include "server/store/room_format.hpp"

#include <concepts>
#include <limits>

#include "server/store/database.hpp"

namespace marienbad::store {
namespace {

using core::Room;

constexpr std::uint64_t room_format_version = 1;

/// The stored format. Released order never changes: a later version adds members at the end.
void visit_room(auto& room, auto& visit) {
    visit(room.code.bits, room.version, room.created, room.rules.start, room.rules.last, room.rules.max_take);
    visit(room.first, room.host, room.is_public, room.is_table, room.rated, room.lesson, room.banned);
    visit(room.seats, room.score, room.rematch, room.status, room.game, room.starter, room.moves, room.clock,
          room.result);
}

/// The types whose members `visit_parts` walks, the same way in both directions.
template <class T>
constexpr bool is_composite =
    std::same_as<T, game::Move> || std::same_as<T, game::Clock> || std::same_as<T, core::Result>;

template <class T>
void visit_parts(T& value, auto& visit) {
    if constexpr (std::same_as<std::remove_const_t<T>, game::Move>) {
        visit(value.row, value.take);
    } else if constexpr (std::same_as<std::remove_const_t<T>, game::Clock>) {
        visit(value.initial, value.increment, value.remaining);
    } else {
        visit(value.winner, value.reason);
    }
}

class Packer {
public:
    std::string bytes;

    void operator()(const auto&... values) { (put(values), ...); }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (is_composite<T>) {
            visit_parts(value, *this);
        } else if constexpr (protocol::is_optional<T>) {
            put(value.has_value());
            if (value) {
                put(*value);
            }
        } else if constexpr (std::ranges::range<T>) {
            put(value.size());
            for (const auto& element : value) {
                put(element);
            }
        } else {
            auto bits = static_cast<std::uint64_t>(value);
            for (; bits >= 0x80; bits >>= 7U) {
                bytes += static_cast<char>(bits | 0x80U);
            }
            bytes += static_cast<char>(bits);
        }
    }

    template <class T>
    void put(const game::PerSeat<T>& pair) {
        (*this)(pair.values[0], pair.values[1]);
    }

    void put(char letter) { put(static_cast<unsigned char>(letter)); }
    void put(game::Millis duration) { put(duration.count()); }
    void put(core::WallTime time) { put(time.time_since_epoch().count()); }
    void put(const game::Board& board) { put(board.rows()); }

    /// 0 for nobody, 1 for a person, and from 2 the bots.
    void put(const core::Occupant& occupant) {
        const auto* bot = std::get_if<game::BotLevel>(&occupant);
        put(occupant.index() + (bot != nullptr ? static_cast<std::size_t>(*bot) : 0));
    }
};

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

    void operator()(auto&... values) { (get(values), ...); }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    static void require(bool holds) {
        if (!holds) {
            throw Damage("a stored room cannot be read");
        }
    }

private:
    std::uint64_t number(std::uint64_t largest = std::numeric_limits<std::int64_t>::max()) {
        std::uint64_t bits = 0;
        for (unsigned shift = 0;; shift += 7) {
            require(!rest_.empty() && shift < 64);
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            bits |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                require(bits <= largest);
                return bits;
            }
        }
    }

    template <class T>
    void get(T& value) {
        if constexpr (is_composite<T>) {
            visit_parts(value, *this);
        } else if constexpr (protocol::is_optional<T>) {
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

    void get(char& letter) { letter = static_cast<char>(number(0xFF)); }
    void get(core::WallTime& time) { time = core::WallTime{core::WallTime::duration{number()}}; }

    void get(game::Board& board) {
        std::vector<int> rows(number(game::max_rows));
        for (int& size : rows) {
            size = static_cast<int>(number(game::max_row_size));
        }
        board = game::Board(rows);
    }

    void get(core::Occupant& occupant) {
        const std::uint64_t kind = number(2 + static_cast<std::uint64_t>(game::BotLevel::perfect));
        if (kind == 1) {
            occupant = core::Player{};
        } else if (kind > 1) {
            occupant = static_cast<game::BotLevel>(kind - 2);
        }
    }

    std::string_view rest_;
};

}  // namespace

std::string pack(const Room& room) {
    Packer packer;
    packer.bytes.reserve(128);
    packer(room_format_version);
    visit_room(room, packer);
    return std::move(packer.bytes);
}

Room unpack(std::string_view bytes) {
    Unpacker unpacker(bytes);
    std::uint64_t version = 0;
    unpacker(version);
    Unpacker::require(version == room_format_version);
    Room room;
    visit_room(room, unpacker);
    room.board = room.rules.start;
    for (const game::Move move : room.moves) {
        Unpacker::require(!game::why_illegal(room.rules, room.board, move.row, move.take));
        room.board = room.board.after(move);
    }
    const bool playable = room.status != core::Status::playing || room.board.items() > 0;
    Unpacker::require(unpacker.at_end() && playable && room.rules.max_take.value_or(1) >= 1 &&
                      room.result.has_value() == (room.status == core::Status::finished));
    return room;
}

}  // namespace marienbad::store
