#pragma once

#include <string>
#include <utility>

#include "client-cli/screen/canvas.hpp"
#include "client-cli/screen/key.hpp"

namespace marienbad::client {

/// A line that is being typed on the full screen: the input line, or a field of a form.
class TypedLine {
public:
    TypedLine() = default;
    /// Starts with `text`. If that is only a suggestion, typing replaces it, and any other key starts to edit it.
    explicit TypedLine(std::string text, bool is_suggestion = false)
        : before_(std::move(text)), is_suggestion_(is_suggestion) {}

    void edit(const Key& key);
    /// Tab completion. Finds the `words` that start with the text before the cursor, extends that text to their common
    /// prefix, and returns them.
    Lines complete(const Lines& words);
    [[nodiscard]] std::string text() const { return before_ + after_; }
    /// Draws the part around the cursor on one row, and returns where the cursor is.
    Point draw(Canvas& canvas, Area area) const;

private:
    void insert(const std::string& text);
    std::string pop_before();
    std::string pop_after();

    std::string before_;  ///< The text to the left of the cursor.
    std::string after_;
    bool is_suggestion_ = false;
};

}  // namespace marienbad::client
