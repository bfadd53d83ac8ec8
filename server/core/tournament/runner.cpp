#include "server/core/tournament/runner.hpp"

#include <utility>

#include "server/core/ports/audit.hpp"
#include "server/core/room/notices.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t standings_page = 50;
constexpr std::chrono::seconds standings_interval{1};
constexpr Millis store_retry{250};
/// A finished tournament stays in memory this long after it was last asked for.
constexpr std::chrono::seconds kept_when_over{30};

}  // namespace

void TournamentRunner::call(Call call) {
    waiting_.push_back(std::move(call));
    used_at_ = now();
    if (world_.rooms.clock().is_stopped()) {
        return refuse_waiting(refusal("unavailable"));
    }
    next_try_ = {};
    advance();
}

void TournamentRunner::subscribe(const Subscription& subscription) {
    followers_[subscription.connection] = subscription.player;
    if (subscription.options.plays) {
        players_.emplace(subscription.player, subscription.connection);
    }
}

void TournamentRunner::unsubscribe(ConnectionId connection) {
    if (const auto follower = followers_.extract(connection)) {
        players_.erase({follower.mapped(), connection});
    }
}

void TournamentRunner::repeat() {
    changed_ = true;
    for (const Scoreboard::Row& row : scoreboard_.rows()) {
        invite(row.player.id);
    }
}

void TournamentRunner::rename(const Player& player) {
    changed_ = scoreboard_.rename(player) || changed_;
}

void TournamentRunner::refuse_waiting(const protocol::Error& error) {
    for (const Call& call : std::exchange(waiting_, {})) {
        world_.context.listener->answer(call.connection, {error});
    }
}

void TournamentRunner::advance() {
    if (missing_) {
        return refuse_waiting(refusal("no_such_tournament"));
    }
    if (tournament_ && changed_ && next_push_ <= now()) {
        push();
    }
    if (busy_ || now() < next_try_) {
        return;
    }
    if (!tournament_) {
        return load();
    }
    serve_waiting();
    if (!busy_) {
        step();
    }
}

bool TournamentRunner::is_spent() const {
    const bool forgotten =
        tournament_ && unfinished() == nullptr && followers_.empty() && used_at_ + kept_when_over <= now();
    return !busy_ && waiting_.empty() && (missing_ || forgotten);
}

Instant TournamentRunner::next_deadline() const {
    const Instant push = changed_ ? next_push_ : never;
    if (busy_ || !tournament_ || !waiting_.empty() || tournament_->status == TournamentStatus::running) {
        return now();
    }
    if (tournament_->status == TournamentStatus::finished) {
        return std::min(push, followers_.empty() ? used_at_ + kept_when_over : never);
    }
    const WallTime::duration until_start = tournament_->starts.value_or(WallTime::max()) - world_.context.now.wall;
    constexpr WallTime::duration longest_nap = std::chrono::hours{1};
    return std::min(push, now() + (until_start.count() <= 0 && !can_start(*tournament_, scoreboard_)
                                       ? longest_nap
                                       : std::min(until_start, longest_nap)));
}

Tournament TournamentRunner::current() const {
    Tournament tournament = tournament_.value();
    if (tournament.status == TournamentStatus::running) {
        // If a checkpoint is overdue, the server was not running the tournament meanwhile, for whatever reason.
        tournament.left = std::max(
            {Millis{0}, std::chrono::ceil<Millis>(ends_ - now()), tournament.left - arena_checkpoint - 2 * usual_wait});
    }
    return tournament;
}

void TournamentRunner::load() {
    busy_ = true;
    world_.context.reads.read([code = code_](Database& database) { return store::tournament(database, code); },
                              [this, alive = weak_from_this()](const auto& found) {
                                  if (alive.expired()) {
                                      return;
                                  }
                                  busy_ = false;
                                  if (!found) {
                                      next_try_ = now() + store_retry;
                                      return refuse_waiting(refusal("unavailable"));
                                  }
                                  missing_ = !*found;
                                  if (const auto& stored = *found) {
                                      scoreboard_ = Scoreboard(*stored, now());
                                      apply({stored->tournament, stored->entrants}, {});
                                      repeat();
                                  }
                                  advance();
                              });
}

/// All who wait to enter or withdraw share one commit.
void TournamentRunner::serve_waiting() {
    TournamentChange change{current()};
    std::vector<PendingReply> pending;
    const auto turns = [&] {
        return change.next.status != tournament_->status || change.next.ending != tournament_->ending;
    };
    for (; !waiting_.empty() && !turns(); waiting_.pop_front()) {
        const std::size_t before = change.entrants.size();
        PendingReply each{std::move(waiting_.front())};
        each.outcome = judge(each.call, scoreboard_, change);
        if (turns() || change.entrants.size() > before || each.is_audited()) {
            pending.push_back(std::move(each));
        } else {
            answer(each);
        }
    }
    if (!pending.empty()) {
        store(std::move(change), std::move(pending));
    }
}

void TournamentRunner::answer(const PendingReply& pending) {
    const auto& [call, outcome] = pending;
    Listener& listener = *world_.context.listener;
    if (const auto* error = get_if<protocol::Error>(&outcome.reply)) {
        return listener.answer(call.connection, {*error});
    }
    Answer given{protocol::Ok{}, outcome.then, Topic::of_tournament(code_)};
    if (get<TournamentOutcome::Reply>(outcome.reply) == TournamentOutcome::Reply::standings) {
        auto page = standings_of(current(), scoreboard_, outcome.first_place, standings_page, world_.context.now.wall);
        page.you = scoreboard_.placing_of(call.player.id);
        given.reply = std::move(page);
    }
    if (outcome.then == Answer::Then::subscribe) {
        given.options.plays = outcome.plays || players_.contains({call.player.id, call.connection});
        subscribe({call.connection, call.player.id, given.options});
    } else if (outcome.then == Answer::Then::unsubscribe) {
        unsubscribe(call.connection);
    }
    listener.answer(call.connection, given);
    if (is<protocol::request::Enter>(call.request)) {
        changed_ = true;  // So that one who resumes gets the standings too.
    }
    if (outcome.plays) {
        invite(call.player.id);
    }
}

void TournamentRunner::store(TournamentChange change, std::vector<PendingReply> pending, const NewRooms& rooms) {
    require(!std::exchange(busy_, true), "a tournament takes one change at a time");
    const auto shared = std::make_shared<const TournamentChange>(std::move(change));
    Records records{record::TournamentChanged{shared}};
    for (const Opener::Stored& room : rooms) {
        records.emplace_back(record::RoomOpened{room});
    }
    for (const PendingReply& each : pending) {
        if (each.is_audited()) {
            records.emplace_back(audit_record(each.call, each.outcome.audit_detail, world_.context.now.wall));
        }
    }
    world_.context.journal.write(
        std::move(records), [self = shared_from_this(), shared, rooms, pending = std::move(pending)](bool stored) {
            self->busy_ = false;
            if (stored) {
                self->apply(*shared, rooms);
            } else {
                self->next_try_ = self->now() + store_retry;
            }
            self->pause_during_stall();
            for (const PendingReply& each : pending) {
                self->answer(stored ? each : PendingReply{each.call, {refusal("unavailable")}});
            }
            if (stored) {
                self->advance();
            }
        });
}

/// Nobody can play while the store fails or stalls, so the arena's clock stays close to what it holds.
void TournamentRunner::pause_during_stall() {
    if (tournament_) {
        ends_ = std::max(ends_, now() + tournament_->left - usual_wait);
    }
}

void TournamentRunner::apply(const TournamentChange& change, const NewRooms& rooms) {
    const bool was_running = tournament_ && tournament_->status == TournamentStatus::running;
    const bool relabelled =
        tournament_ && (change.next.title != tournament_->title || change.next.is_public != tournament_->is_public);
    if (relabelled) {
        const TournamentLabel label{code_, change.next.title, change.next.is_public};
        world_.rooms.relabel(label);
        if (world_.context.peers != nullptr) {
            world_.context.peers->tournament_relabelled(label);
        }
    }
    changed_ = changed_ || relabelled || !was_running || change.next.status != tournament_->status ||
               change.next.ending != tournament_->ending ||
               change.entrants.size() + change.opened.size() + change.counted.size() > 0;
    ends_ = was_running ? ends_ : now() + change.next.left;
    stored_at_ = now();
    tournament_ = change.next;
    scoreboard_.apply(change, now());
    for (const Entrant& entrant : change.entrants) {
        if (const Player* changed = world_.identities.recently_changed(entrant.player.id)) {
            scoreboard_.rename(*changed);
        }
    }
    for (const Opener::Stored& room : rooms) {
        world_.opener.place(room);
        for (const Seat seat : game::both_seats) {
            invite(room->person(seat)->id);
            world_.context.listener->publish(notice::started(*room, seat));
        }
    }
}

/// Says nothing to one who has no pairing.
void TournamentRunner::invite(PlayerId player) const {
    const Scoreboard::Row* row = scoreboard_.find(player);
    for (auto each = players_.lower_bound({player, {}});
         row != nullptr && row->room && each != players_.end() && each->first == player; ++each) {
        world_.context.listener->publish(
            {Topic::of_tournament(code_), Invite{*row->room}, {.connection = each->second}});
    }
}

void TournamentRunner::push() {
    changed_ = false;
    next_push_ = now() + standings_interval;
    if (!followers_.empty()) {
        world_.context.listener->publish(
            {Topic::of_tournament(code_),
             Broadcast{standings_of(current(), scoreboard_, 0, standings_page, world_.context.now.wall)}});
    }
}

}  // namespace marienbad::core
