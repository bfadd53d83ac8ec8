#include "server/model/tournament.hpp"

#include <sstream>

#include <fmt/format.h>

namespace marienbad::model {

game::Rules Tournament::rules() const {
    game::Rules rules{.last = last_wins ? game::LastItem::wins : game::LastItem::loses, .max_take = max_take};
    std::vector<int> sizes;
    std::istringstream text(rows);
    for (int size = 0; text >> size; text.ignore()) {
        sizes.push_back(size);
    }
    rules.start = sizes.empty() ? rules.start : game::Board(sizes);
    return rules;
}

void Tournament::set_rules(const protocol::Rules& rules) {
    rows = fmt::format("{}", fmt::join(rules.rows, "-"));
    last_wins = rules.last == protocol::LastItem::wins;
    max_take = rules.max_take;
}

}  // namespace marienbad::model
