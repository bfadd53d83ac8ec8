#pragma once

#include <functional>

#include "client-cli/panels/board.hpp"
#include "client-cli/screen/panel.hpp"
#include "client-cli/screen/room_model.hpp"

namespace marienbad::client {

/// A room on the full screen. The user selects a move, sees a preview, and confirms it. The server decides whether it
/// is legal.
class RoomPanel final : public Panel {
public:
    /// `last_keys` are the end of the key hints on the bottom line.
    RoomPanel(const RoomModel& room, Style style, Lines words, Lines last_keys)
        : room_(room), style_(style), words_(std::move(words)), last_keys_(std::move(last_keys)) {}

    /// Sets the lines that are shown while the room waits for a player.
    void set_invitation(Lines lines) { invitation_ = std::move(lines); }
    /// Sets the server's base URL, for the link in the summary.
    void set_link(std::string link) { link_ = std::move(link); }
    /// Sets a line that ends the summary in place of the link, which would show the moves.
    void set_line_to_share(std::string line) { line_to_share_ = std::move(line); }
    /// Sets a remark for the top line, such as a tournament's round. It is called each time that the panel is drawn.
    void set_remark(std::function<std::string()> remark) { remark_ = std::move(remark); }
    /// Sets a text that stands under the board until the user has moved.
    void set_question(std::string text) { question_ = std::move(text); }
    void add_word(std::string word) { words_.push_back(std::move(word)); }
    /// Selects a row by its number, counted from 1. False if it is not the user's turn, or the row is empty or does not
    /// exist.
    bool choose_row(int number);

    [[nodiscard]] Traits traits() const override { return {.draws_log = true, .has_input_line = true}; }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;
    [[nodiscard]] Lines words() const override { return words_; }
    [[nodiscard]] Lines summary() const override;

private:
    /// `take` with its count limited to what the row and the rules allow. Empty if the user cannot take from that row
    /// now.
    [[nodiscard]] std::optional<protocol::Take> clamped_to_board(protocol::Take take) const;
    void change_row(int step);
    [[nodiscard]] std::optional<std::string> confirm();
    [[nodiscard]] std::string terms_line(int columns) const;
    [[nodiscard]] std::string players_line(int columns) const;
    /// The move that is chosen or being typed. Its count is 0 if only a row has been typed.
    [[nodiscard]] std::optional<protocol::Take> preview(const std::string& typed) const;
    /// The centred text under the board.
    [[nodiscard]] Lines caption(int columns, const std::optional<protocol::Take>& move) const;
    [[nodiscard]] bool is_inviting() const;
    /// The width of the column for moves and chat, or 0 if the board or the invitation needs that room.
    [[nodiscard]] int side_width(const View& view) const;
    /// Draws the board and its caption in `area`. If `chat_below`, returns the rows that are left over for the chat.
    Area draw_board(const View& view, Area area, bool chat_below);
    [[nodiscard]] std::string chat_title() const;
    [[nodiscard]] Lines keys(const std::string& typed) const;

    const RoomModel& room_;
    Style style_;
    Lines words_;
    Lines last_keys_;
    Lines invitation_;
    std::string link_;
    std::string line_to_share_;
    std::string question_;
    std::function<std::string()> remark_ = [] { return ""; };
    std::optional<protocol::Take> chosen_;
    std::tuple<int, int, int> chosen_at_;  ///< The game, take-back count and ply that `chosen_` was selected at.
    std::optional<BoardPicture> picture_;
};

}  // namespace marienbad::client
