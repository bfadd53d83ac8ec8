#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/core/hub.hpp"
#include "server/store/worker.hpp"
#include "server/store/writer.hpp"

namespace marienbad::cluster {

/// One server among several. It stands between the two halves of the core, which cannot tell that it is there.
class Node : public core::GameService, public core::GameListener {
public:
    struct Setup {
        std::string database_url;
        std::string bus_url;
        store::Worker::Post post;
        store::Worker& lookups;  ///< For quick reads of the database.
    };

    /// Connects to both engines and takes a lease, or throws. `hub` is not used before the first `advance`.
    [[nodiscard]] static std::unique_ptr<Node> join(core::Context& context, core::Hub& hub, const Setup& setup);

    /// To be called at the start of each turn of the loop.
    virtual void advance() = 0;
    /// To be called at the end of each.
    virtual void flush() = 0;
    [[nodiscard]] virtual core::Instant next_deadline() const = 0;

    /// The lease that commits must hold.
    [[nodiscard]] virtual store::Epoch epoch() const = 0;
    /// Why this node cannot serve, or nothing if it can.
    [[nodiscard]] virtual std::string_view trouble() const = 0;

    /// Sends other nodes' calls elsewhere from now on.
    virtual void stop_serving() = 0;
    /// Gives every room to the other nodes. No commit may be under way.
    virtual void hand_over(std::function<void()> done) = 0;
};

}  // namespace marienbad::cluster
