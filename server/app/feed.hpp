#pragma once

#include "protocol/messages/public.hpp"

namespace marienbad::app {

struct FeedHeading {
    std::string room;
    std::string title;
    std::int64_t opened_at_ms = 0;  ///< The feed's date until it has an entry.
};

/// A room's results as an Atom feed (RFC 4287). `site` is the site's absolute URL, with no slash at the end.
[[nodiscard]] std::string atom_feed(const FeedHeading& heading, const protocol::GameList& list,
                                    const std::string& site);

}  // namespace marienbad::app
