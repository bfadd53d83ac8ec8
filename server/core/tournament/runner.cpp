#include "server/core/tournament/runner.hpp"

#include <utility>

#include "server/core/ports/context.hpp"
#include "server/core/room/notices.hpp"
#include "server/core/tournament/schedule.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t standings_page = 50;
constexpr std::chrono::seconds standings_interval{1};
constexpr Millis store_retry{250};
constexpr Millis retry_empty_draw{100};
constexpr Millis retry_busy_draw{500};
/// A Swiss round waits this long for entrants who are in another timed game, and is then drawn without them.
constexpr std::chrono::minutes longest_round_held{2};
/// A finished tournament stays in memory this long after it was last asked for.
constexpr std::chrono::seconds kept_when_over{30};

/// An arena's remaining time is stored this often. After a crash the arena regains the time since the last store.
constexpr Millis arena_checkpoint{2000};
/// A commit that takes longer than this has stalled.
constexpr Millis slow_commit{500};

/// Runs on the store's low-priority thread, so that a large draw holds up no game. Returns nothing in the rare case
/// that one of the new rooms' codes is taken.
std::optional<Draw> make_draw(Database& database, System system, const std::vector<Contender>& contenders,
                              bool all_are_free, const std::vector<RoomCode>& codes) {
    const auto is_taken = [&](RoomCode code) { return store::is_code_taken(database, code); };
    if (std::set(codes.begin(), codes.end()).size() < codes.size() || std::ranges::any_of(codes, is_taken)) {
        return std::nullopt;
    }
    return system == System::swiss ? draw_swiss(contenders) : draw_arena(contenders, all_are_free);
}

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

void TournamentRunner::update(const Credentials& credentials) {
    changed_ = scoreboard_.rename(credentials.player) || changed_;
    if (tournament_ && tournament_->organiser == credentials.player.id) {
        organiser_banned_ = in_force(credentials.sanctions, SanctionKind::ban, world_.context.now.wall) != nullptr;
    }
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
    if (!work_.idle() || now() < next_try_) {
        return;
    }
    if (!tournament_) {
        return run(load());
    }
    serve_waiting();
    if (work_.idle()) {
        step();
    }
}

void TournamentRunner::run(Task<> task) {
    require(work_.idle(), "a tournament takes one change at a time");
    work_.start(std::move(task), [this](std::optional<Done> done) {
        if (done) {
            return advance();
        }
        next_try_ = now() + store_retry;
        if (!tournament_) {
            refuse_waiting(refusal("unavailable"));
        }
    });
}

bool TournamentRunner::is_spent() const {
    const bool forgotten =
        tournament_ && unfinished() == nullptr && followers_.empty() && used_at_ + kept_when_over <= now();
    return work_.idle() && waiting_.empty() && (missing_ || forgotten);
}

Instant TournamentRunner::next_deadline() const {
    const Instant push = changed_ ? next_push_ : never;
    if (!work_.idle() || !tournament_ || !waiting_.empty() || tournament_->status == TournamentStatus::running) {
        return now();  // Tournaments advances its runners ten times a second at most.
    }
    if (tournament_->status == TournamentStatus::finished) {
        return std::min(push, followers_.empty() ? used_at_ + kept_when_over : never);
    }
    // The wall clock can be adjusted, so check it again at least once an hour.
    const WallTime date = world_.context.now.wall;
    const WallTime starts =
        can_start(*tournament_, scoreboard_) ? tournament_->starts.value_or(WallTime::max()) : WallTime::max();
    return std::min(
        push,
        now() + (std::min({starts, abandoned_at(*tournament_, scoreboard_), date + std::chrono::hours{1}}) - date));
}

Tournament TournamentRunner::current() const {
    Tournament tournament = tournament_.value();
    if (tournament.status == TournamentStatus::running) {
        // Between two checkpoints no more than this can pass while the arena is really running, even if the commits
        // at both ends are slow. Any more was downtime, and is not deducted.
        constexpr Millis most_between_checkpoints = arena_checkpoint + 2 * slow_commit;
        tournament.left =
            std::max({Millis{0}, std::chrono::ceil<Millis>(ends_ - now()), tournament.left - most_between_checkpoints});
    }
    return tournament;
}

Task<> TournamentRunner::load() {
    const auto stored = co_await world_.context.reads.read(store::tournament, code_);
    missing_ = !stored;
    if (stored) {
        // The organiser may have been banned while no node was running this tournament.
        const Credentials organiser =
            co_await world_.context.reads.read(store::credentials, stored->tournament.organiser);
        organiser_banned_ = in_force(organiser.sanctions, SanctionKind::ban, world_.context.now.wall) != nullptr;
        scoreboard_ = Scoreboard(*stored, now());
        apply({stored->tournament, stored->entrants}, {});
        repeat();
    }
}

/// Serves the waiting calls. Those that change the tournament share one commit.
void TournamentRunner::serve_waiting() {
    TournamentChange change{current()};
    std::vector<PendingReply> pending;

    for (; !waiting_.empty() && !changes_phase(change.next); waiting_.pop_front()) {
        const std::size_t entrants_before = change.entrants.size();
        const Tournament before = change.next;
        PendingReply each{std::move(waiting_.front())};
        each.outcome = judge(each.call, scoreboard_, change);
        if (change.next != before || change.entrants.size() > entrants_before || each.is_audited()) {
            pending.push_back(std::move(each));
        } else {
            answer(each);
        }
    }
    if (!pending.empty()) {
        run(commit(std::move(change), std::move(pending), {}));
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
        changed_ = true;  // So that a returning entrant gets the standings too.
    }
    if (outcome.plays) {
        invite(call.player.id);
    }
}

void TournamentRunner::step() {
    TournamentChange change{current()};
    count_results(change, scoreboard_, std::exchange(results_, {}));
    if (change.counted.empty()) {
        change.next.ending = change.next.ending || (organiser_banned_ && unfinished() != nullptr);
        change.next = next_phase(change.next, scoreboard_, world_.context.now.wall);
    }
    const Tournament& next = change.next;
    const bool takes_draws = next.status == TournamentStatus::running && !is_out_of_time(next);
    const bool needs_checkpoint = takes_draws && next.system == System::arena && stored_at_ + arena_checkpoint <= now();
    if (!change.counted.empty() || changes_phase(next) || needs_checkpoint) {
        run(commit(std::move(change), {}, {}));
    } else if (takes_draws && is_time_to_draw()) {
        run(draw());
    }
}

bool TournamentRunner::is_time_to_draw() const {
    const bool round_is_over = scoreboard_.under_way() == 0 && scoreboard_.last_result() + tournament_->pause <= now();
    const bool has_room = world_.rooms.size() + scoreboard_.size() / 2 <= world_.context.settings.limits.rooms;
    return next_draw_ <= now() && has_room && (tournament_->system == System::arena || round_is_over);
}

bool TournamentRunner::should_hold_round(bool some_are_busy) {
    round_held_since_ = round_held_since_.value_or(now());
    return some_are_busy && now() < *round_held_since_ + longest_round_held;
}

Task<> TournamentRunner::draw() {
    Context& context = world_.context;
    // A larger arena draws less often. More players come free meanwhile, so each gets an opponent of nearer rank.
    next_draw_ = now() + std::chrono::microseconds{500 * (scoreboard_.size() + 1)};
    const System system = tournament_->system;
    std::vector<Contender> contenders = contenders_in(*tournament_, scoreboard_, now());
    if (system == System::arena && contenders.size() < 2) {
        co_return;
    }

    const auto id_of = [&](const Contender& each) { return scoreboard_.rows()[each.number].player.id; };
    std::vector<PlayerId> ids;
    std::ranges::transform(contenders, std::back_inserter(ids), id_of);
    auto holding = world_.availability.hold(ids);
    const Availability::Hold free = co_await holding;
    const bool some_are_busy =
        std::erase_if(contenders, [&](const Contender& each) { return !free->contains(id_of(each)); }) > 0;
    if (system == System::swiss ? should_hold_round(some_are_busy) : contenders.size() < 2) {
        next_draw_ = std::max(next_draw_, now() + retry_busy_draw);
        co_return;
    }
    std::vector<RoomCode> codes(contenders.size() / 2);
    std::ranges::generate(codes, [&] { return RoomCode::from_random(context.secrets.bits()); });
    const auto drawn =
        co_await context.lookups.read(make_draw, system, contenders, contenders.size() == scoreboard_.active(), codes);
    TournamentChange change{current()};
    const bool may_pair_later = system == System::arena || some_are_busy;
    if (!drawn || (drawn->pairs.empty() && may_pair_later) ||
        (system == System::arena && is_out_of_time(change.next))) {
        next_draw_ = std::max(next_draw_, now() + retry_empty_draw);
        co_return;
    }
    round_held_since_.reset();
    NewRooms rooms;
    if (drawn->pairs.empty()) {
        change.next.status = TournamentStatus::finished;  // The remaining entrants of the Swiss have all met.
    } else {
        for (Room& room : open_pairings(change, *drawn, scoreboard_, contenders, codes, context.random)) {
            room.created = context.now.wall;
            require(!room.fault(), room.fault().value_or(""));
            rooms.push_back(std::make_shared<const Room>(std::move(room)));
        }
    }
    auto task = commit(std::move(change), {}, std::move(rooms));
    co_await task;
}

Task<> TournamentRunner::commit(TournamentChange change, std::vector<PendingReply> pending, NewRooms rooms) {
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
    const auto stored = co_await attempt(world_.context.journal.commit(std::move(records)));
    if (stored) {
        apply(*shared, rooms);
    }
    // Nobody can play while the store fails or stalls, so the arena's clock stays close to the time that is stored.
    ends_ = std::max(ends_, now() + tournament_->left - slow_commit);
    for (const PendingReply& each : pending) {
        answer(stored ? each : PendingReply{each.call, {refusal("unavailable")}});
    }
    if (!stored) {
        throw Unavailable{};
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
    changed_ = changed_ || relabelled || !was_running || changes_phase(change.next) ||
               change.entrants.size() + change.opened.size() + change.counted.size() > 0;
    if (tournament_) {
        update_inboxes(change, relabelled || change.next.status != tournament_->status);
    }
    if (tournament_ && !was_running && change.next.status == TournamentStatus::running) {
        notify_of_start(change.next);
    }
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
        world_.context.tasks.start(world_.opener.place(room));
        for (const Seat seat : game::both_seats) {
            invite(room->person(seat)->id);
            world_.context.listener->publish(notice::started(*room, seat));
        }
    }
}

void TournamentRunner::update_inboxes(const TournamentChange& change, bool for_all_entrants) const {
    for (const Entrant& entrant : change.entrants) {
        world_.context.inboxes->reload(entrant.player.id);
    }
    for (const Scoreboard::Row& row : for_all_entrants ? scoreboard_.rows() : std::span<const Scoreboard::Row>{}) {
        world_.context.inboxes->reload(row.player.id);
    }
}

/// An entrant who follows the tournament is taken to their game anyway.
void TournamentRunner::notify_of_start(const Tournament& tournament) const {
    for (const Scoreboard::Row& row : scoreboard_.rows()) {
        const auto follower = players_.lower_bound({row.player.id, {}});
        if (row.is_active() && (follower == players_.end() || follower->first != row.player.id)) {
            world_.context.notifier.notify(row.player.id, {.kind = protocol::NotificationKind::tournament,
                                                           .text = "Your tournament has started: " + tournament.title,
                                                           .tournament = code_.str()});
        }
    }
}

/// Invites the player's connections into the room of their current pairing, if they have one.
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
