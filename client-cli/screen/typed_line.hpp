#pragma once

#include <string>

#include "client-cli/screen/terminal.hpp"

namespace marienbad::client {

/// The line that is being typed on the full screen.
class TypedLine {
public:
    void edit(const Terminal::Input& input);
    /// Lengthens it as far as all the `words` that it begins agree, and returns those.
    Lines complete(const Lines& words);
    [[nodiscard]] std::string text() const { return before_ + after_; }
    /// What is to the left of the cursor.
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
