#pragma once

#include "server/app/response_cache.hpp"
#include "server/app/routes.hpp"
#include "server/core/ports/context.hpp"

namespace marienbad::app {

/// Answers the routes that only read the store. It is used on the store's low-priority thread and on no other, so that
/// neither the queries nor the encoding hold up a game.
class StoredRoutes {
public:
    using Result = std::variant<net::HttpResponse, protocol::Error>;
    struct Request {
        Route route;
        std::string site;  ///< The site's absolute URL, with no slash at the end.
        model::Moment now;
    };

    explicit StoredRoutes(const core::Limits& limits) : limits_(limits) {}

    /// What the metrics and the log call a lookup for this route.
    [[nodiscard]] static std::string_view purpose_of(Route::Kind kind);
    /// Adds to `unsaved` whatever is worth storing to make the next answer quicker.
    [[nodiscard]] Result answer(store::Database& database, const Request& request, core::Records& unsaved);

private:
    [[nodiscard]] Result card(store::Database& database, const Request& request);
    [[nodiscard]] Result list(store::Database& database, const Request& request);

    core::Limits limits_;
    ResponseCache cards_;
    ResponseCache lists_;
};

}  // namespace marienbad::app
