#pragma once

#include "client-cli/panels/board.hpp"
#include "client-cli/screen/room_model.hpp"

namespace marienbad::client {

/// A room on the full screen. The user selects a move, sees a preview, and confirms it. The server decides whether it
/// is legal.
class RoomPanel final : public Panel {
public:
    /// `room` is null until there is a room to show. `last_keys` is the end of the key hints on the bottom line.
    RoomPanel(const RoomModel* room, Style style, Lines words, std::string last_keys)
        : room_(room), style_(style), words_(std::move(words)), last_keys_(std::move(last_keys)) {}

    void set_room(const RoomModel* room) { room_ = room; }
    /// Sets the server's base URL, for the link in the summary.
    void set_link(std::string link) { link_ = std::move(link); }
    /// Selects a row by its number, counted from 1. False if it is not the user's turn, or the row is empty or does not
    /// exist.
    bool choose_row(int number);

    [[nodiscard]] Frame draw(Space space, const std::string& typed) override;
    [[nodiscard]] std::optional<std::string> press(Key key) override;
    [[nodiscard]] Lines words() const override { return words_; }
    [[nodiscard]] Lines summary() const override;

private:
    /// `take` with its count limited to what the row and the rules allow. Empty if the user cannot take from that row
    /// now.
    [[nodiscard]] std::optional<protocol::Take> clamped_to_board(protocol::Take take) const;
    void change_row(int step);
    [[nodiscard]] std::optional<std::string> confirm();
    [[nodiscard]] Lines heading(int columns) const;
    [[nodiscard]] Lines footer(Space space, const std::optional<protocol::Take>& shown) const;
    [[nodiscard]] Lines sidebar(std::size_t rows) const;
    [[nodiscard]] std::string keys() const;

    const RoomModel* room_;
    Style style_;
    Lines words_;
    std::string last_keys_;
    std::string link_;
    std::optional<protocol::Take> chosen_;
    std::tuple<int, int, int> chosen_at_;  ///< The game, take-back count and ply that `chosen_` was selected at.
    std::optional<BoardPicture> picture_;
    int board_top_ = 0;
};

}  // namespace marienbad::client
