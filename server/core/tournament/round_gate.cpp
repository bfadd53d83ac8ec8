#include "server/core/tournament/round_gate.hpp"

#include <algorithm>

#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

using Numbers = std::vector<std::size_t>;

Numbers joined_groups(std::initializer_list<Numbers> groups) {
    Numbers all;
    for (const Numbers& group : groups) {
        all.insert(all.end(), group.begin(), group.end());
    }
    return all;
}

bool has_two_who_can_meet(const Numbers& group, const Scoreboard& scoreboard) {
    std::vector<bool> is_in_group(scoreboard.rows().size());
    for (const std::size_t number : group) {
        is_in_group[number] = true;
    }
    return std::ranges::any_of(group, [&](std::size_t number) {
        const auto met = std::ranges::count_if(scoreboard.rows()[number].opponents,
                                               [&](std::size_t each) { return is_in_group[each]; });
        return met < std::ssize(group) - 1;
    });
}

}  // namespace

RoundGate::RoundGate(const Periods& periods, Instant now)
    : periods_(periods), due_since_(now), unpairable_since_(now), missing_until_(now + short_wait()) {}

RoundGate::Field RoundGate::field_of(const Scoreboard& scoreboard, const std::vector<Contender>& ready,
                                     Instant now) const {
    Field field;
    std::vector<bool> is_ready(scoreboard.rows().size());
    for (const Contender& each : ready) {
        is_ready[each.number] = true;
    }
    for (std::size_t number = 0; number < is_ready.size(); ++number) {
        const Scoreboard::Row& row = scoreboard.rows()[number];
        // A program that is running reconnects within seconds, so one that stays away has stopped.
        const bool has_stopped = row.player.program && row.away && row.away_changed + short_wait() <= now;
        if (row.removed || row.player.deleted || has_stopped) {
            continue;
        }
        if (row.has_left()) {
            field.resting.push_back(number);
        } else if (is_ready[number]) {
            field.ready.push_back(number);
        } else if (row.is_active()) {
            (row.away ? field.missing : field.busy).push_back(number);
        } else {
            (row.paused_since_draw ? field.missing : field.left_out).push_back(number);
        }
    }
    return field;
}

RoundGate::Verdict RoundGate::judge(const Scoreboard& scoreboard, const std::vector<Contender>& ready, Instant now) {
    using protocol::WaitReason;
    wait_.reset();
    const Field field = field_of(scoreboard, ready, now);
    const Numbers here = joined_groups({field.ready, field.busy});
    if (!has_two_who_can_meet(field.ready, scoreboard)) {
        missing_until_ = now + short_wait();  // Those who come back first must not start a round by themselves.
        if (has_two_who_can_meet(here, scoreboard)) {
            unpairable_since_ = now;
            return hold({WaitReason::busy, field.busy});
        }
        // One entrant who has stopped playing must not keep the others from their result. But if nearly everybody has
        // paused, they are probably taking a break.
        const Numbers absent =
            joined_groups({field.missing, field.left_out, here.size() < 2 ? field.resting : Numbers{}});
        const Instant until = unpairable_since_ + periods_.round_waits_if_unpairable;
        const bool is_worth_waiting = now < until && has_two_who_can_meet(joined_groups({here, absent}), scoreboard);
        return is_worth_waiting ? hold({WaitReason::away, absent, until, true}) : Verdict::finish;
    }
    const Instant limit_for_most = due_since_ + periods_.round_waits_for_most;
    if (field.missing.size() > here.size() && now < limit_for_most) {
        missing_until_ = std::max(missing_until_, std::min(now + short_wait(), limit_for_most));
        return hold({WaitReason::away, field.missing, std::max(missing_until_, limit_for_most)});
    }
    if (!field.missing.empty() && now < missing_until_) {
        return hold({WaitReason::away, field.missing, missing_until_});
    }
    const Instant limit_for_busy = due_since_ + periods_.round_waits_for_busy;
    return !field.busy.empty() && now < limit_for_busy ? hold({WaitReason::busy, field.busy, limit_for_busy})
                                                       : Verdict::draw;
}

RoundGate::Verdict RoundGate::hold(Wait wait) {
    wait_ = std::move(wait);
    return Verdict::wait;
}

bool RoundGate::take_reminder(Instant now) {
    constexpr std::chrono::seconds time_to_answer_a_ping{3};
    return wait_ && wait_->reason == protocol::WaitReason::away && due_since_ + time_to_answer_a_ping <= now &&
           !std::exchange(reminded_, true);
}

protocol::RoundWait describe(const RoundGate::Wait& wait, int round, const Scoreboard& scoreboard, Instant now) {
    protocol::RoundWait shown{.reason = wait.reason,
                              .round = round,
                              .in_ms = wait.until ? std::optional{view::millis_until(*wait.until, now)} : std::nullopt,
                              .ends = wait.ends,
                              .total = static_cast<int>(wait.entrants.size())};
    for (const std::size_t number :
         std::span(wait.entrants).first(std::min(wait.entrants.size(), protocol::RoundWait::most_named))) {
        shown.players.push_back(scoreboard.rows()[number].person());
    }
    return shown;
}

}  // namespace marienbad::core
