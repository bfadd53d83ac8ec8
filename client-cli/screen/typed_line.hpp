#pragma once

#include <string>

#include "client-cli/screen/terminal.hpp"

namespace marienbad::client {

/// The line that is being typed on the full screen.
class TypedLine {
public:
    void edit(const Terminal::Input& input);
    /// Tab completion. Finds the `words` that start with the text before the cursor, extends that text to their common
    /// prefix, and returns them.
    Lines complete(const Lines& words);
    [[nodiscard]] std::string text() const { return before_ + after_; }
    /// The text to the left of the cursor.
    [[nodiscard]] const std::string& before() const { return before_; }
    [[nodiscard]] const std::string& after() const { return after_; }

private:
    void type(wchar_t letter);
    void move(Key::Kind key);
    std::string pop_before();
    std::string pop_after();

    std::string before_;
    std::string after_;
};

}  // namespace marienbad::client
