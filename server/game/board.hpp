#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

namespace marienbad::game {

inline constexpr std::size_t max_rows = 12;
inline constexpr int max_row_size = 99;

enum class Seat : std::uint8_t { first, second };
inline constexpr std::array both_seats{Seat::first, Seat::second};

[[nodiscard]] constexpr Seat other(Seat seat) {
    return seat == Seat::first ? Seat::second : Seat::first;
}

/// One value for each seat.
template <class T>
struct PerSeat {
    std::array<T, 2> values{};

    constexpr T& operator[](Seat seat) { return values[static_cast<std::size_t>(seat)]; }
    constexpr const T& operator[](Seat seat) const { return values[static_cast<std::size_t>(seat)]; }
    bool operator==(const PerSeat&) const = default;
};

struct Move {
    std::uint8_t row = 0;  ///< From 0.
    std::uint8_t take = 0;
    bool operator==(const Move&) const = default;
};

/// The items left in each row. An emptied row keeps its place.
class Board {
public:
    Board() = default;
    /// Throws std::invalid_argument beyond `max_rows` or `max_row_size`.
    explicit Board(std::span<const int> rows);
    Board(std::initializer_list<int> rows) : Board(std::span{rows.begin(), rows.size()}) {}

    [[nodiscard]] std::span<const std::uint8_t> rows() const { return {rows_.data(), count_}; }
    [[nodiscard]] std::vector<int> to_vector() const;
    [[nodiscard]] int items() const;
    /// The board once `move`, which must be legal, is played.
    [[nodiscard]] Board after(Move move) const;
    bool operator==(const Board&) const = default;

private:
    std::array<std::uint8_t, max_rows> rows_{};
    std::uint8_t count_ = 0;
};

/// What happens to whoever takes the last item.
enum class LastItem : std::uint8_t { loses, wins };

struct Rules {
    Board start{1, 3, 5, 7};
    LastItem last = LastItem::loses;
    std::optional<int> max_take;
    bool operator==(const Rules&) const = default;
};

enum class Illegal : std::uint8_t { no_such_row, row_empty, takes_nothing, more_than_row, more_than_cap };

/// Why the rules forbid a move, if they do. The integers are wide, so that a huge input cannot wrap into range.
[[nodiscard]] std::optional<Illegal> why_illegal(const Rules& rules, const Board& board, std::int64_t row,
                                                 std::int64_t take);

[[nodiscard]] std::vector<Move> legal_moves(const Rules& rules, const Board& board);

/// Who has won once `mover` has taken the last item.
[[nodiscard]] constexpr Seat winner_after_last_item(const Rules& rules, Seat mover) {
    return rules.last == LastItem::wins ? mover : other(mover);
}

}  // namespace marienbad::game
