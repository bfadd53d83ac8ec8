#pragma once

#include "server/core/ports/task.hpp"
#include "server/store/records.hpp"

namespace marienbad::core {

namespace record = store::record;
namespace row = store::row;
using store::Database;
using store::Record;
using store::Records;

/// Runs queries on another thread, so that games do not wait for them.
class ReadQueue {
public:
    virtual ~ReadQueue() = default;

    /// Gives the result of `query(database, arguments...)`. The arguments are copied for the other thread.
    template <class Query, class... Arguments>
    auto read(const Query& query, Arguments&&... arguments) {
        return read_for("other", query, std::forward<Arguments>(arguments)...);
    }

    /// The same for a read that may be slow. The metrics and the log name it by `purpose`, which must be a constant.
    template <class Query, class... Arguments>
    auto read_for(std::string_view purpose, const Query& query, Arguments&&... arguments) {
        static_assert(((std::is_reference_v<Arguments> || std::is_trivially_destructible_v<Arguments>)&&...),
                      "give the argument a name first: see task.hpp");
        using Result = std::invoke_result_t<Query&, Database&, Arguments&...>;
        return Task<Result>::from_callback([&](auto done) {
            const auto found = std::make_shared<std::optional<Result>>();
            submit(
                purpose,
                [found, query = std::decay_t<const Query>(query), arguments...](Database& database) {
                    *found = query(database, arguments...);
                },
                [found, done] { done(std::move(*found)); });
        });
    }

protected:
    /// Runs `job` unless the store is down. Then runs `done` on the core's thread, never from within this call.
    virtual void submit(std::string_view purpose, std::function<void(Database&)> job, std::function<void()> done) = 0;
};

}  // namespace marienbad::core
