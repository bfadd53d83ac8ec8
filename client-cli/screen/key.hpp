#pragma once

#include <cstdint>
#include <string>

namespace marienbad::client {

/// What the user did on the full screen.
struct Key {
    enum class Kind : std::uint8_t {
        character,  ///< A printable one.
        control,    ///< Ctrl with the capital letter in `text`.
        paste,
        up,
        down,
        left,
        right,
        home,
        end,
        page_up,
        page_down,
        tab,
        back_tab,
        enter,
        escape,
        backspace,
        erase,
        help,
        click
    };
    Kind kind = Kind::enter;
    std::string text;
    int column = 0;  ///< The column and row are set only for a click.
    int row = 0;

    [[nodiscard]] bool is_text() const { return kind == Kind::character || kind == Kind::paste; }
    [[nodiscard]] bool is_character(const std::string& which) const { return kind == Kind::character && text == which; }
    [[nodiscard]] bool is_control(char letter) const { return kind == Kind::control && text.starts_with(letter); }
};

}  // namespace marienbad::client
