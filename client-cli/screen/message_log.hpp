#pragma once

#include "client-cli/screen/canvas.hpp"

namespace marienbad::client {

/// What has been printed on the current screen. At a table it is the chat pane.
class MessageLog {
public:
    void add(const Lines& lines);
    [[nodiscard]] const Lines& lines() const { return lines_; }
    /// Scrolls back by one paneful, or forward.
    void scroll(bool back) { scrolled_ += back ? step_ : -step_; }
    void scroll_to_end() { scrolled_ = 0; }
    /// The rows that the log would fill at this width, up to `most`.
    [[nodiscard]] int height(int columns, int most) const;
    /// Draws the latest lines that fit, unless the user has scrolled back.
    void draw(Canvas& canvas, const Pane& pane);

private:
    Lines lines_;
    int scrolled_ = 0;
    int step_ = 1;
};

}  // namespace marienbad::client
