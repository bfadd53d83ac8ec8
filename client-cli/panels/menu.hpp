#pragma once

#include <functional>
#include <utility>

#include "client-cli/panels/list.hpp"
#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

struct Choice {
    std::string key;
    std::string word;  ///< Can be typed instead of the key.
    std::string label;
    std::function<void()> action;
};

struct Menu {
    std::string title;
    std::vector<Choice> choices;
    std::string first;  ///< The word of the choice that the cursor starts on, if not the top one.
    /// A second thing to do with a choice, as a key and its meaning, such as "p the opponent". Pressing that key enters
    /// the key followed by the choice's word.
    std::string second_action;
    /// Returns the action for input that names no choice, or null if there is none.
    std::function<std::function<void()>(const std::string&)> interpret;
    std::string way_out = "Back";
};

/// A menu that pops up on the full screen, below whatever has just been printed. A choice's key acts at once.
class MenuPanel final : public Panel {
public:
    explicit MenuPanel(const Menu& menu);

    [[nodiscard]] Traits traits() const override { return {.is_popup = true, .draws_log = true}; }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] bool claims(const Key& key) const override;
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;
    [[nodiscard]] Lines words() const override;

private:
    const Menu& menu_;
    List list_;
};

}  // namespace marienbad::client
