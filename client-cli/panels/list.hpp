#pragma once

#include <optional>

#include "client-cli/screen/canvas.hpp"
#include "client-cli/screen/key.hpp"

namespace marienbad::client {

/// A scrolling list with a cursor. The cursor stays on the same item when others are added or removed.
class List {
public:
    struct Item {
        std::string text;
        std::string command;  ///< What choosing the item does. An item without one is skipped by the cursor.
    };

    void set_items(std::vector<Item> items);
    [[nodiscard]] int size() const { return count_of(items_); }
    /// The command of the item under the cursor. Empty if there is no cursor yet.
    [[nodiscard]] const std::string& selected() const { return selected_; }
    void select(std::string command) { selected_ = std::move(command); }
    /// Moves the cursor by an arrow, Home, End, PgUp or PgDn. False if it has not moved.
    bool move(Key::Kind key);
    /// The command of the item that is drawn at `point`.
    [[nodiscard]] std::optional<std::string> command_at(Point point) const;
    [[nodiscard]] bool is_in_view(int index) const;
    /// Items that are too long are cut short, except that the selected one is wrapped.
    void draw(Canvas& canvas, const Pane& pane, bool focused = true);

private:
    [[nodiscard]] Lines commands() const;

    std::vector<Item> items_;
    std::string selected_;
    int top_ = 0;
    Area area_;
    Lines drawn_;  ///< The command for each row of `area_`.
};

}  // namespace marienbad::client
