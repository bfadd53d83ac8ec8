#include "client-cli/panels/move_list.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

void draw_moves(Canvas& canvas, Area area, const protocol::Players& players,
                const std::vector<protocol::PlayedMove>& moves, int played, const std::set<int>& mistakes) {
    const Pane pane = canvas.pane(area, "Moves");
    const int top = scrolled_to(0, std::max(played - 1, 0), played - 1, pane.inside.rows, count_of(moves));
    const int name_width = std::clamp(pane.inside.columns - 15, 4, 20);
    Lines lines;
    for (int ply = top; ply < std::min(top + pane.inside.rows, count_of(moves)); ++ply) {
        const protocol::PlayedMove& move = moves[static_cast<std::size_t>(ply)];
        const std::string line =
            fmt::format("{:>3}{}{} {} from {}", ply + 1, mistakes.contains(ply) ? canvas.style().accent("?") : " ",
                        render::fitted(render::player(players, move.seat), name_width), move.take, move.row + 1);
        lines.push_back(ply < played ? line : canvas.style().dim(line));
    }
    canvas.put(pane.inside, lines);
    canvas.mark_hidden(pane, top, count_of(moves) - top - pane.inside.rows);
}

}  // namespace marienbad::client
