#include "server/core/ports/journal.hpp"

#include <iterator>
#include <utility>

#include "server/store/schema.hpp"

namespace marienbad::core {

Task<> Journal::commit(Records records) {
    return Task<>::from_callback([&](auto done) {
        write(std::move(records), [done](bool stored) { done(stored ? std::optional{Done{}} : std::nullopt); });
    });
}

void Journal::write(Records records, Callback done) {
    records_.insert(records_.end(), std::make_move_iterator(records.begin()), std::make_move_iterator(records.end()));
    gathered_.push_back(std::move(done));
}

Records Journal::begin_commit(Instant now) {
    require(!committing_, "one commit is under way at a time");
    committing_ = true;
    since_ = now;
    in_commit_ = std::exchange(gathered_, {});
    return std::exchange(records_, {});
}

void Journal::end_commit(bool stored, Instant now) {
    require(committing_, "a commit ends only once");
    committing_ = false;
    stalled_ = false;
    failed_ = !stored;
    since_ = now;
    for (const Callback& done : std::exchange(in_commit_, {})) {
        done(stored);
    }
}

void Journal::refuse_gathered() {
    records_.clear();
    for (const Callback& done : std::exchange(gathered_, {})) {
        done(false);
    }
}

void Journal::advance(Instant now) {
    if (now < next_deadline()) {
        return;
    }
    if (committing_) {
        stalled_ = true;
        refuse_gathered();
    } else {
        write({store::deferred(store::probe)}, [](bool /*stored*/) {});
    }
}

Instant Journal::next_deadline() const {
    if (committing_) {
        return stalled_ && gathered_.empty() ? never : since_ + stall_after;
    }
    return failed_ && gathered_.empty() ? since_ + probe_interval : never;
}

}  // namespace marienbad::core
