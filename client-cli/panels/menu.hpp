#pragma once

#include <functional>
#include <utility>

#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

struct Choice {
    std::string key;
    std::string word;  ///< Works in place of the key.
    std::string label;
    std::function<void()> action;
    /// The heading that it is listed under, below the fixed choices. Such choices come and go.
    std::string section;
};

/// A menu on the full screen. The cursor stays with its choice, however the others change.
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
    std::vector<Place> places_;  ///< As last drawn. One that has scrolled out of view has a row below zero.
    int grid_rows_ = 0;
};

}  // namespace marienbad::client
