#pragma once

#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

/// The matches on the full screen, and where each is.
class BoardPicture {
public:
    BoardPicture(std::vector<int> start, Panel::Space space);

    /// Those that `last` took are still marked, and those of `chosen` lean.
    [[nodiscard]] Lines draw(const std::vector<int>& left, const std::optional<protocol::PlayedMove>& last,
                             const std::optional<protocol::Take>& chosen, const Style& style) const;
    /// The move that takes the match at this place, and all to the right of it.
    [[nodiscard]] std::optional<protocol::Take> take_at(const std::vector<int>& left, int column, int line) const;

private:
    [[nodiscard]] int indent(std::size_t row) const;

    std::vector<int> start_;
    int slots_;  ///< A longer row shows only its last so many.
    int pitch_;
    int lines_a_row_;
    int margin_;
};

}  // namespace marienbad::client
