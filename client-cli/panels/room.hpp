#pragma once

#include "client-cli/panels/board.hpp"
#include "client-cli/screen/room_model.hpp"

namespace marienbad::client {

/// A room on the full screen. A move is chosen, shown, and then confirmed; whether it is legal is for the server to
/// say.
class RoomPanel final : public Panel {
public:
    /// `room` may be null, for as long as there is no room. `last_keys` ends the bottom line.
    RoomPanel(const RoomModel* room, Style style, Lines words, std::string last_keys)
        : room_(room), style_(style), words_(std::move(words)), last_keys_(std::move(last_keys)) {}

    void set_room(const RoomModel* room) { room_ = room; }
    /// What the server's links start with.
    void set_link(std::string link) { link_ = std::move(link); }
    /// Chooses a row by its number, if it is the user's move.
    bool choose_row(int number);

    [[nodiscard]] Frame draw(Space space, const std::string& typed) override;
    [[nodiscard]] std::optional<std::string> press(Key key) override;
    [[nodiscard]] Lines words() const override { return words_; }
    [[nodiscard]] Lines summary() const override;

private:
    /// Within what the state says is there. Empty for an empty row.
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
    std::tuple<int, int, int> chosen_at_;  ///< The game, take-backs and ply.
    std::optional<BoardPicture> picture_;
    int board_top_ = 0;
};

}  // namespace marienbad::client
