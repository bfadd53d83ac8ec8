#pragma once

#include <optional>
#include <utility>

#include "client-cli/screen/canvas.hpp"
#include "client-cli/screen/key.hpp"

namespace marienbad::client {

/// Text that is opened over the screen to be read, such as help, a lesson or an analysis.
class Overlay {
public:
    Overlay(std::string title, Lines lines) : title_(std::move(title)), lines_(std::move(lines)) {}

    void draw(Canvas& canvas, Area area);
    /// False if `key` is not one that scrolls.
    bool scroll(const Key& key);
    /// True if a turn of the user's has begun since the first call. Each of `turns` names a turn, or is empty.
    [[nodiscard]] bool must_give_way(const Lines& turns);

private:
    std::string title_;
    Lines lines_;
    int top_ = 0;
    int shown_ = 1;
    std::optional<Lines> known_turns_;
};

}  // namespace marienbad::client
