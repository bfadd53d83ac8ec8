#pragma once

// Questions and menus, for both the plain view and the full screen.

#include <functional>

#include "client-cli/panels/menu.hpp"
#include "client-cli/screen/console.hpp"

namespace marienbad::client {

/// Shows a menu, and returns the action that is chosen, or none if the user leaves it or `interrupted` returns true.
[[nodiscard]] std::function<void()> pick(Console& console, const Menu& menu,
                                         const Console::Interruption& interrupted = {});
/// Shows a menu, and runs the chosen action. False if the user leaves it.
bool choose(Console& console, const Menu& menu);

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

}  // namespace marienbad::client
