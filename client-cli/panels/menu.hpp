#pragma once

#include <functional>
#include <utility>

#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

struct Choice {
    std::string key;
    std::string word;  ///< Can be typed instead of the key.
    std::string label;
    std::function<void()> action;
    /// The heading that the choice is listed under, for choices that come and go, such as rooms. Empty for a fixed
    /// choice.
    std::string section;
};

/// A menu on the full screen. The cursor stays on the same choice when others are added or removed.
class MenuPanel final : public Panel {
public:
    MenuPanel(const std::vector<Choice>& choices, std::string heading, Style style)
        : choices_(choices), heading_(std::move(heading)), style_(style) {}

    [[nodiscard]] Frame draw(Space space, const std::string& typed) override;
    [[nodiscard]] std::optional<std::string> press(Key key) override;
    [[nodiscard]] Lines words() const override;

private:
    struct Place {
        std::string word;
        int row = 0;
        int column = 0;
    };

    [[nodiscard]] std::string cell(const Choice& choice) const;
    void add_sections(Lines& lines, int rows);

    const std::vector<Choice>& choices_;
    std::string heading_;
    Style style_;
    std::string cursor_;
    std::vector<Place> places_;  ///< Where each choice was last drawn. The row is -1 if it is scrolled out of view.
    int grid_rows_ = 0;
};

}  // namespace marienbad::client
