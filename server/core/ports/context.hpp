#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/core/limits/storage.hpp"
#include "server/core/ports/journal.hpp"
#include "server/core/ports/notifier.hpp"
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

/// Checks the answers of passkeys. `challenge` is what the server last gave the connection.
class PasskeyVerifier {
public:
    virtual ~PasskeyVerifier() = default;

    [[nodiscard]] virtual std::string origin() const = 0;
    /// The new key, with no player yet.
    [[nodiscard]] virtual std::variant<row::Passkey, protocol::Error> read_key(
        const protocol::request::AddPasskey& answer, std::string_view challenge) const = 0;
    [[nodiscard]] virtual std::optional<protocol::Error> verify(const protocol::request::UsePasskey& answer,
                                                                std::string_view challenge,
                                                                const row::Passkey& key) const = 0;
};

/// What the parts of the core share. Time and randomness are injected, so a run can be replayed from its seed.
struct Context {
    Settings settings;
    Secrets& secrets;
    ReadQueue& reads;    ///< For short reads that a game or a sign-in waits for.
    ReadQueue& lookups;  ///< For history and other reads that may be slow.
    game::Random random;
    Moment now;
    Journal journal{};
    Limiter limiter{settings.limits, now};
    Storage storage{limiter};
    Notifier notifier{lookups};
    /// How sessions and topic owners reach each other. The Hub sets these, except `peers`, which only a cluster has.
    Service* service = nullptr;
    Listener* listener = nullptr;
    Survey* survey = nullptr;
    InboxListener* inboxes = nullptr;
    Peers* peers = nullptr;

    const PasskeyVerifier* passkeys = nullptr;  ///< Null if browsers would offer no passkeys for this server.
    Tasks tasks{};                              ///< For the coroutines of objects that last as long as the server.

    /// Runs a task that answers a call by itself. If the store fails first, the caller is told `unavailable`.
    void run_call(ConnectionId caller, Task<> task) {
        tasks.start(std::move(task), [this, caller](std::optional<Done> done) {
            if (!done) {
                listener->answer(caller, {refusal("unavailable")});
            }
        });
    }

    [[nodiscard]] bool is_leader() const { return peers == nullptr || peers->is_leader(); }
    /// Why the server is unhealthy. Empty if it is healthy.
    [[nodiscard]] std::string_view trouble() const {
        if (peers != nullptr && !peers->trouble().empty()) {
            return peers->trouble();
        }
        return journal.healthy() ? "" : "the store cannot be written";
    }
};

/// The audit log's entry for an operator's action in a room or a tournament. Store it in the same commit as the change,
/// so that no action goes unlogged. `detail` is appended to the room's or tournament's code, and may be empty.
[[nodiscard]] row::Action audit_record(const Call& call, std::string_view detail, WallTime now);

}  // namespace marienbad::core
