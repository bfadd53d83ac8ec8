// What a chat app shows for a link. It says no more than the link's page does, and never who stands to win.
#pragma once

#include "server/app/routes.hpp"
#include "server/core/ports/context.hpp"

namespace marienbad::app {

struct Preview {
    std::string title = "A game of Marienbad";
    std::string description = "Sixteen sticks, two players. Whoever takes the last one loses.";
    std::string path{};  ///< The subject's page, such as `/r/K7QM2XPD`. Empty if it has no card.
    game::Board start = game::Rules{}.start;
    game::Board left = start;
};

/// For a page that is about no room, game or tournament, or about one that cannot be read.
[[nodiscard]] Preview general_preview(Subject::Kind kind);
/// For a subject that has a code.
[[nodiscard]] std::variant<Preview, protocol::Error> read_preview(store::Database& database, const Subject& subject);
/// The preview as tags for a page's head. `site` is the site's absolute URL, with no slash at the end.
[[nodiscard]] std::string preview_tags(const Preview& preview, const std::string& site);

/// Such as "Ada beat Hard bot".
[[nodiscard]] std::string describe_result(const protocol::Players& players, const protocol::Result& result);
/// Such as "Rows of 1-3-5-7. Whoever takes the last stick loses."
[[nodiscard]] std::string describe_rules(const protocol::Rules& rules);

}  // namespace marienbad::app
