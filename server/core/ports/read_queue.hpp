#pragma once

#include <functional>
#include <memory>

#include "server/store/records.hpp"

namespace marienbad::core {

namespace record = store::record;
namespace row = store::row;
using store::Database;
using store::Record;
using store::Records;

/// Runs queries somewhere that live games do not wait for.
class ReadQueue {
public:
    virtual ~ReadQueue() = default;

    /// Later, `done` gets what `query` returned, or nothing if the store failed. `query` runs on another thread,
    /// and so must own all that it uses.
    template <class Query, class Done>
    void read(Query query, Done done) {
        auto found = std::make_shared<std::optional<std::invoke_result_t<Query, Database&>>>();
        submit([found, query = std::move(query)](Database& database) { *found = query(database); },
               [found, done = std::move(done)]() mutable { done(std::move(*found)); });
    }

protected:
    /// Runs `job` unless the store is down, then `done` on the core's thread, and never from within this call.
    virtual void submit(std::function<void(Database&)> job, std::function<void()> done) = 0;
};

}  // namespace marienbad::core
