#pragma once

#include <functional>
#include <string>

#include "server/app/options.hpp"
#include "server/app/routes.hpp"
#include "server/core/ports/context.hpp"
#include "server/net/handler.hpp"

namespace marienbad::app {

/// Everything that is served over plain HTTP: the page, the JSON routes, health and metrics.
class Site {
public:
    using Respond = std::function<void(net::HttpResponse)>;

    struct Sources {
        std::function<std::string()> trouble;  ///< Why the server is unhealthy, or an empty string.
        std::function<std::string()> metrics;
    };

    Site(const Options& options, core::Context& context, Sources sources)
        : options_(options), context_(context), sources_(std::move(sources)) {}

    void serve(const net::HttpRequest& request, const Respond& respond);

private:
    [[nodiscard]] net::HttpResponse at_once(const Route& route, const net::HttpRequest& request) const;
    void from_store(const Route& route, const core::Origin& origin, const Respond& respond);

    const Options& options_;
    core::Context& context_;

    Sources sources_;
};

}  // namespace marienbad::app
