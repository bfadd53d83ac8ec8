#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/app/options.hpp"
#include "server/app/stored_routes.hpp"
#include "server/core/ports/context.hpp"
#include "server/net/handler.hpp"

namespace marienbad::app {

/// Routes each plain HTTP request to whatever answers it, and applies the rate limits.
class Site {
public:
    using Respond = std::function<void(net::HttpResponse)>;
    struct Sources {
        std::function<std::string()> metrics;
        std::function<bool()> has_operator_key;
        std::function<void(core::Millis, std::function<void()>)> after;  ///< Runs a function after a delay.
    };

    Site(const Options& options, core::Context& context, Sources sources)
        : options_(options), context_(context), sources_(std::move(sources)) {}

    void serve(const net::HttpRequest& request, const Respond& respond);

private:
    [[nodiscard]] Route route_of(const net::HttpRequest& request) const;
    /// Charges a request that needs a lookup, and returns the reason to refuse it, if there is one.
    [[nodiscard]] std::optional<protocol::Error> admit(const Route& route, const core::Origin& origin);
    void note_failure(const protocol::Error& error, const core::Origin& origin);
    [[nodiscard]] net::HttpResponse at_once(const Route& route, const net::HttpRequest& request) const;
    void page_with_preview(const Route& route, const net::HttpRequest& request, const Respond& respond);
    core::Task<StoredRoutes::Result> look_up(StoredRoutes::Request request);

    const Options& options_;
    core::Context& context_;
    Sources sources_;
    /// Shared with the jobs on the store's thread, which may outlive this object.
    std::shared_ptr<StoredRoutes> stored_routes_ = std::make_shared<StoredRoutes>(context_.settings.limits);
};

}  // namespace marienbad::app
