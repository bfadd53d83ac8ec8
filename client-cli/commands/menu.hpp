#pragma once

// Questions and menus.

#include <functional>

#include "client-cli/panels/menu.hpp"
#include "client-cli/screen/console.hpp"
#include "protocol/requests.hpp"

namespace marienbad::client {

/// For a menu that changes while it is shown.
struct LiveMenu {
    std::string heading;
    std::function<bool()> is_stale;
    std::function<std::vector<Choice>()> refresh;
    /// Returns the action for input that names no choice, such as a room code, or null if there is none.
    std::function<std::function<void()>(const std::string&)> interpret;
};

/// Shows a menu, and returns the action that is chosen, or none if the user leaves it.
[[nodiscard]] std::function<void()> pick(Console& console, std::vector<Choice> choices, const std::string& way_out,
                                         const LiveMenu& live = {});
/// Shows a menu with a "Back" entry, and runs the chosen action.
void choose(Console& console, const std::vector<Choice>& choices);

/// Asks until `parse` accepts the answer. Empty if the input ends first.
template <class Parse>
auto ask_for(Console& console, const std::string& question, const std::string& usual, Parse parse) {
    for (;;) {
        auto value = parse(lowered(console.ask(question, usual)));
        if (value || console.ended()) {
            return value;
        }
        console.print("That will not do. Enter alone means " + usual + ".");
    }
}

/// Offers to change the rules, the clock and the length of a game that is about to be opened.
void ask_terms(Console& console, protocol::request::Create& options);

}  // namespace marienbad::client
