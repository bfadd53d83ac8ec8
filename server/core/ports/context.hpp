#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/core/limits/limiter.hpp"
#include "server/core/ports/journal.hpp"
#include "server/core/ports/read_queue.hpp"
#include "server/core/ports/service.hpp"
#include "server/game/random.hpp"

namespace marienbad::core {

/// The source of whatever must not be guessed: tokens, codes and ids.
class Secrets {
public:
    virtual ~Secrets() = default;
    virtual std::uint64_t bits() = 0;
    virtual Digest digest(std::string_view secret) = 0;
};

/// What the parts of the core share. Time and chance come from outside, so a run can be replayed from its seed.
struct Context {
    Settings settings;
    Secrets& secrets;
    ReadQueue& reads;    ///< For what a game or a newcomer waits on.
    ReadQueue& lookups;  ///< For history and whatever else may take long.
    game::Random random;
    Moment now;
    Journal journal{};
    Limiter limiter{settings.limits, now};
    /// How each half of the core reaches the other, and other nodes if there are any. The Hub sets them.
    Service* service = nullptr;
    Listener* listener = nullptr;
    Survey* survey = nullptr;
    Peers* peers = nullptr;

    Tasks tasks{};  ///< For the coroutines of objects that last as long as the server.

    /// Runs a task that answers a call by itself. If the store fails first, the caller is told `unavailable`.
    void serve(ConnectionId caller, Task<> task) {
        tasks.start(std::move(task), [this, caller](std::optional<Done> done) {
            if (!done) {
                listener->answer(caller, {refusal("unavailable")});
            }
        });
    }

    /// Whether this node does the work that only one node may do.
    [[nodiscard]] bool is_leader() const { return peers == nullptr || peers->is_leader(); }
};

/// The log's entry for what the operator has done in a room or a tournament. It must be stored in the same commit as
/// the change itself, so that no action goes unlogged. `detail` follows the code, and may be empty.
[[nodiscard]] row::Action audit_record(const Call& call, std::string_view detail, WallTime now);

}  // namespace marienbad::core
