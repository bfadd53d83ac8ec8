#pragma once

#include <functional>
#include <vector>

#include "server/core/ports/read_queue.hpp"

namespace marienbad::core {

/// Groups changes into commits. One commit runs at a time, and the changes that arrive meanwhile form the next one. The
/// loop that drives the Hub takes each batch with `begin_commit`, stores it, and calls `end_commit`.
class Journal {
public:
    using Callback = std::function<void(bool stored)>;

    /// A commit that takes this long counts as an outage: later changes are refused until it ends.
    static constexpr Millis stall_after{3000};
    static constexpr Millis probe_interval{250};

    /// Stores `records` with the next commit, all of them or none.
    Task<> commit(Records records);
    /// Like `commit`, but with a callback, which saves a move the cost of a coroutine. `done` always runs later.
    void write(Records records, Callback done);

    [[nodiscard]] bool wants_commit() const { return !committing_ && !stalled_ && !gathered_.empty(); }
    [[nodiscard]] Records begin_commit(Instant now);
    void end_commit(bool stored, Instant now);
    /// Fails every change that is not yet on its way to the store.
    void refuse_gathered();

    /// Reports that the process was frozen for this long, so that the running commit is not taken for a stalled one.
    void discount(Instant::duration frozen) { since_ += frozen; }
    /// Notices a stalled commit, and probes a store that has failed.
    void advance(Instant now);
    [[nodiscard]] Instant next_deadline() const;

    [[nodiscard]] bool healthy() const { return !failed_ && !stalled_; }
    [[nodiscard]] bool committing() const { return committing_; }
    [[nodiscard]] std::optional<Instant> commit_began() const {
        return committing_ ? std::optional{since_} : std::nullopt;
    }
    [[nodiscard]] bool idle() const { return !committing_ && gathered_.empty(); }
    [[nodiscard]] std::size_t gathered() const { return gathered_.size(); }
    [[nodiscard]] const Records& gathered_records() const { return records_; }

private:
    Records records_;
    std::vector<Callback> gathered_;
    std::vector<Callback> in_commit_;
    bool committing_ = false;
    bool failed_ = false;
    bool stalled_ = false;
    Instant since_;  ///< When the last commit began, or ended.
};

}  // namespace marienbad::core
