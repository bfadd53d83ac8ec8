#include "server/app/feed.hpp"

#include <fmt/chrono.h>

#include "server/app/previews.hpp"
#include "server/app/responses.hpp"

namespace marienbad::app {
namespace {

std::string atom_date(std::int64_t epoch_ms) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(epoch_ms / 1000));
}

std::string atom_entry(const protocol::ListedGame& game, const std::string& site) {
    constexpr std::string_view entry = R"(<entry>
<id>{link}</id>
<link href="{link}"/>
<updated>{date}</updated>
<title type="text">{title}</title>
<summary type="text">{rules}{note}</summary>
</entry>
)";
    return fmt::format(entry, fmt::arg("link", escaped(fmt::format("{}/g/{}/{}", site, game.room, game.game))),
                       fmt::arg("date", atom_date(game.finished_at_ms)),
                       fmt::arg("title", escaped(describe_result(game.players, game.result))),
                       fmt::arg("rules", describe_rules(game.rules)),
                       fmt::arg("note", game.assisted ? " The game had a hint or a take-back." : ""));
}

}  // namespace

std::string atom_feed(const FeedHeading& heading, const protocol::GameList& list, const std::string& site) {
    constexpr std::string_view start = R"(<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{link}</id>
<link href="{link}"/>
<link rel="self" href="{link}/feed.atom"/>
<updated>{date}</updated>
<title type="text">{title}</title>
<author><name>Marienbad</name></author>
)";
    const std::int64_t updated = list.games.empty() ? heading.opened_at_ms : list.games.front().finished_at_ms;
    std::string feed = fmt::format(start, fmt::arg("link", escaped(site + "/r/" + heading.room)),
                                   fmt::arg("date", atom_date(updated)), fmt::arg("title", escaped(heading.title)));
    for (const protocol::ListedGame& game : list.games) {
        feed += atom_entry(game, site);
    }
    return feed + "</feed>\n";
}

}  // namespace marienbad::app
