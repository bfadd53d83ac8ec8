#include "server/core/tournament/runner.hpp"

#include <utility>

#include "server/core/ports/context.hpp"
#include "server/core/room/news.hpp"
#include "server/core/room/notices.hpp"
#include "server/core/tournament/schedule.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t standings_page = 50;
constexpr std::chrono::seconds standings_interval{1};
/// With more followers than this, the standings are pushed less often in proportion.
constexpr std::size_t followers_a_second = 1000;
constexpr Millis store_retry{250};
constexpr Millis retry_empty_draw{100};
constexpr Millis retry_held_draw{500};
constexpr std::size_t arena_matches_at_once = 4;
/// The time for the result of a roll call to arrive from the other nodes.
constexpr Millis roll_call_time{50};
/// A finished tournament stays in memory this long after it was last asked for.
constexpr std::chrono::seconds kept_when_over{30};

/// An arena's remaining time is stored this often. After a crash the arena regains the time since the last store.
constexpr Millis arena_checkpoint{2000};
/// A commit that takes longer than this has stalled.
constexpr Millis slow_commit{500};

struct LoadedTournament {
    Tournament tournament;
    Scoreboard scoreboard;
    std::optional<SavedScores> saved;
    Sanctions organisers_sanctions;  ///< The organiser may have been banned while no node was running the tournament.
};

std::optional<LoadedTournament> load_tournament(Database& database, RoomCode code, Instant now) {
    const auto stored = store::tournament(database, code, store::UseScores::if_finished);
    if (!stored) {
        return std::nullopt;
    }
    return LoadedTournament{stored->tournament, Scoreboard(*stored, now), stored->saved,
                            store::credentials(database, stored->tournament.organiser).sanctions};
}

/// Runs on the store's low-priority thread, so that a large draw holds up no game. Returns nothing in the rare case
/// that one of the new rooms' codes is taken.
std::optional<Draw> make_draw(Database& database, const Tournament& tournament,
                              const std::vector<Contender>& contenders, bool all_are_free,
                              const std::vector<RoomCode>& codes) {
    const auto is_taken = [&](RoomCode code) { return store::is_code_taken(database, code); };
    if (std::set(codes.begin(), codes.end()).size() < codes.size() || std::ranges::any_of(codes, is_taken)) {
        return std::nullopt;
    }
    return tournament.system == System::swiss ? draw_swiss(contenders, tournament.length - tournament.next_round() + 1)
                                              : draw_arena(contenders, all_are_free);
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
    const Subscription* before = followers_.find(subscription.connection);
    const bool is_attention_change = before != nullptr && before->options.attention != subscription.options.attention;
    followers_.add(subscription);
    note_presence(subscription.player);
    if (!is_attention_change && subscription.options.plays) {
        announcer_.invite(subscription.player, subscription.connection);
    }
}

void TournamentRunner::unsubscribe(ConnectionId connection) {
    if (const auto player = followers_.remove(connection)) {
        note_presence(*player);
    }
}

void TournamentRunner::note_presence(PlayerId player) {
    scoreboard_.set_ip_hash(player, followers_.ip_hash_of(player));
    changed_ = scoreboard_.set_away(player, !followers_.is_present(player), now()) || changed_;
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
    if (tournament_) {
        orders_.repeat_if_due(*tournament_, scoreboard_);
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
    auto stored = co_await world_.context.lookups.read_for("loading a tournament", load_tournament, code_, now());
    missing_ = !stored;
    if (stored) {
        organiser_banned_ =
            in_force(stored->organisers_sanctions, SanctionKind::ban, world_.context.now.wall) != nullptr;
        scoreboard_ = std::move(stored->scoreboard);
        score_saver_.start_from(std::move(stored->saved));
        apply({stored->tournament});
        for (const Scoreboard::Row& row : scoreboard_.rows()) {
            catch_up_on(row.player.id);
            announcer_.invite(row.player.id);
        }
        if (unfinished() != nullptr) {
            orders_.send(*tournament_, scoreboard_);
        }
        changed_ = true;
    }
}

/// Serves the waiting calls. Those that change the tournament share one commit.
void TournamentRunner::serve_waiting() {
    TournamentChange change{current()};
    std::vector<PendingReply> pending;

    for (; !waiting_.empty() && !changes_phase(change.next); waiting_.pop_front()) {
        const std::size_t size_before = change.size();
        const Tournament before = change.next;
        PendingReply each{std::move(waiting_.front())};
        each.outcome = judge(each.call, scoreboard_, change, world_.context);
        if (change.next != before || change.size() > size_before || each.is_audited()) {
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
    const Scoreboard::Row* row = scoreboard_.find(call.player.id);
    if (outcome.then == Answer::Then::subscribe) {
        const Subscription* before = followers_.find(call.connection);
        given.options.plays = outcome.plays || (before != nullptr && before->options.plays);
        given.options.ip_hash = call.options.ip_hash;
        followers_.add({call.connection, call.player.id, given.options});
    } else if (outcome.then == Answer::Then::unsubscribe) {
        followers_.remove(call.connection);
        followers_.set_assumed_present(call.player.id, row != nullptr && row->is_active());
    }
    note_presence(call.player.id);
    scoreboard_.set_ip_hash(call.player.id, call.options.ip_hash);
    if (get<TournamentOutcome::Reply>(outcome.reply) == TournamentOutcome::Reply::standings) {
        auto page = standings(outcome.first_place);
        page.you = scoreboard_.placing_of(call.player.id, *tournament_);
        page.removed = row != nullptr && row->removed;
        given.reply = std::move(page);
    }
    listener.answer(call.connection, given);
    if (is<protocol::request::Enter>(call.request)) {
        changed_ = true;  // So that a returning entrant gets the standings too.
    }
    if (outcome.plays) {
        announcer_.invite(call.player.id);
    }
}

void TournamentRunner::step() {
    TournamentChange change{current()};
    count_results(change, scoreboard_, std::exchange(results_, {}), now());
    if (change.counted.empty()) {
        change.next.ending = change.next.ending || (organiser_banned_ && unfinished() != nullptr);
        change.next = next_phase(change.next, scoreboard_, world_.context.now.wall);
    }
    const Tournament& next = change.next;
    const bool is_arena = next.system == System::arena;
    const bool takes_draws = next.status == TournamentStatus::running && !is_out_of_time(next);
    if (next.status == TournamentStatus::running) {
        resume_returned(change, scoreboard_);
    }
    if (takes_draws && is_arena && !changes_phase(next)) {
        pause_absent(change, scoreboard_, now() - world_.context.settings.periods.no_show);
    }
    const bool lacks_capacity = takes_draws && (is_arena || scoreboard_.under_way().empty()) && !has_capacity();
    changed_ = std::exchange(lacks_capacity_, lacks_capacity) != lacks_capacity || changed_;
    if (lacks_capacity) {
        gate_.reset();  // The round's wait for missing entrants starts again afterwards.
    }
    const bool needs_checkpoint = takes_draws && is_arena && stored_at_ + arena_checkpoint <= now();
    if (change.size() > 0 || changes_phase(next) || needs_checkpoint) {
        run(commit(std::move(change), {}, {}));
    } else if (takes_draws && is_time_to_draw() && !is_arena && !gate_) {
        gate_.emplace(world_.context.settings.periods, now());
        call_roll();
    } else if (takes_draws && is_time_to_draw()) {
        run(draw());
    }
}

bool TournamentRunner::is_time_to_draw() const {
    const bool round_is_over =
        scoreboard_.under_way().empty() && scoreboard_.last_result() + tournament_->pause <= now();
    return next_draw_ <= now() && !lacks_capacity_ && (tournament_->system == System::arena || round_is_over);
}

bool TournamentRunner::has_capacity() const {
    const std::size_t free_entrants =
        scoreboard_.size() - std::min(scoreboard_.size(), 2 * scoreboard_.under_way().size());
    return !world_.context.storage.disk_is_low &&
           world_.rooms.size() + free_entrants / 2 <= world_.context.settings.limits.rooms;
}

void TournamentRunner::call_roll() {
    push(true);
    next_draw_ = now() + roll_call_time;
}

RoundGate::Verdict TournamentRunner::judge_round(const std::vector<Contender>& ready) {
    const auto shown = gate_.value().wait();
    const RoundGate::Verdict verdict = gate_->judge(scoreboard_, ready, now());
    changed_ = changed_ || gate_->wait() != shown;
    // Before the first round, the missing have just been notified of the start.
    if (tournament_->round > 0 && gate_->take_reminder(now())) {
        for (const std::size_t number : gate_->wait().value().entrants) {
            announcer_.notify(scoreboard_.rows()[number], protocol::occasion::round_waits, tournament_->title);
        }
    }
    return verdict;
}

Task<> TournamentRunner::draw() {
    using Verdict = RoundGate::Verdict;
    Context& context = world_.context;
    // A larger arena draws less often. More players come free meanwhile, so each gets an opponent of nearer rank.
    next_draw_ = now() + std::chrono::microseconds{500 * (scoreboard_.size() + 1)};
    const bool is_arena = tournament_->system == System::arena;
    std::vector<Contender> contenders = contenders_in(*tournament_, scoreboard_, now());
    if (is_arena && contenders.size() < 2) {
        co_return;
    }
    const auto id_of = [&](const Contender& each) { return scoreboard_.rows()[each.number].player.id; };
    std::vector<PlayerId> ids;
    std::ranges::transform(contenders, std::back_inserter(ids), id_of);
    auto holding = world_.availability.hold(ids);
    const Availability::Hold free = co_await holding;
    // An entrant whose IP address has used up its storage is passed over, like one who is in another game.
    std::erase_if(contenders, [&](const Contender& each) {
        return !free->contains(id_of(each)) || context.storage.admit(scoreboard_.rows()[each.number].ip_hash);
    });
    const auto verdict = is_arena ? (contenders.size() < 2 ? Verdict::wait : Verdict::draw) : judge_round(contenders);
    if (verdict == Verdict::wait) {
        next_draw_ = std::max(next_draw_, now() + retry_held_draw);
        co_return;
    }
    std::vector<RoomCode> codes(contenders.size() / 2);
    std::ranges::generate(codes, [&] { return RoomCode::from_random(context.secrets.bits()); });
    const bool all_are_free = contenders.size() >= scoreboard_.present();
    const auto drawn = co_await context.lookups.read_for("a tournament's draw", make_draw, *tournament_, contenders,
                                                         all_are_free, codes);
    if (verdict == Verdict::finish) {
        TournamentChange change{current()};
        change.next.status = TournamentStatus::finished;
        auto finishing = commit(std::move(change), {}, {});
        co_await finishing;
    } else if (!drawn || drawn->pairs.empty() || is_out_of_time(current())) {
        next_draw_ = std::max(next_draw_, now() + retry_empty_draw);
    } else {
        co_await open_matches(*drawn, contenders, codes);
    }
}

/// A Swiss round is one commit. An arena's matches start a few at a time, so that other rooms' moves get in between.
Task<> TournamentRunner::open_matches(const Draw& drawn, const std::vector<Contender>& contenders,
                                      std::span<const RoomCode> codes) {
    Context& context = world_.context;
    const bool is_arena = tournament_->system == System::arena;
    for (std::span pairs(drawn.pairs); !pairs.empty() && !is_out_of_time(current());) {
        const std::size_t count = is_arena ? std::min(pairs.size(), arena_matches_at_once) : pairs.size();
        const Draw part{{pairs.begin(), pairs.begin() + static_cast<std::ptrdiff_t>(count)}, drawn.byes};
        TournamentChange change{current()};
        NewRooms rooms;
        for (Room& room : open_pairings(change, part, scoreboard_, contenders, codes, context.random)) {
            room.created = context.now.wall;
            require(!room.fault(), room.fault().value_or(""));
            rooms.push_back(std::make_shared<const Room>(std::move(room)));
        }
        if (!is_arena) {
            pause_left_out(change, scoreboard_, contenders);
        }
        auto storing = commit(std::move(change), {}, std::move(rooms));
        co_await storing;
        pairs = pairs.subspan(count);
        codes = codes.subspan(count);
        if (!pairs.empty()) {
            co_await world_.pauses.wait();
        }
    }
}

Task<> TournamentRunner::commit(TournamentChange change, std::vector<PendingReply> pending, NewRooms rooms) {
    if (change.next.status == TournamentStatus::finished) {
        change.next.deserted = scoreboard_.rows().empty() && change.entrants.empty();
        change.next.address_group = {};
    }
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
    for (const Entrant& entrant : shared->entrants) {
        if (entrant.removed) {
            news::add_to(records, {{entrant.player.id, code_, row::News::Kind::removed, world_.context.now.wall}});
        }
    }
    const auto stored = co_await attempt(world_.context.journal.commit(std::move(records)));
    if (stored) {
        const Tournament before = *tournament_;
        apply(*shared);
        announce(before, *shared, rooms);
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

void TournamentRunner::apply(const TournamentChange& change) {
    const bool was_running = tournament_ && tournament_->status == TournamentStatus::running;
    ends_ = was_running ? ends_ : now() + change.next.left;
    stored_at_ = now();
    tournament_ = change.next;
    scoreboard_.apply(change, now());
    if (!change.opened.empty() || is_out_of_time(change.next) || unfinished() == nullptr) {
        gate_.reset();
    }
    for (const Entrant& entrant : change.entrants) {
        if (entrant.withdrawn) {
            followers_.set_assumed_present(entrant.player.id, false);
        }
        catch_up_on(entrant.player.id);
    }
}

/// An entrant may have been renamed, or have come or gone, while they were being stored or loaded.
void TournamentRunner::catch_up_on(PlayerId entrant) {
    if (const Player* changed = world_.identities.recently_changed(entrant)) {
        scoreboard_.rename(*changed);
    }
    note_presence(entrant);
}

void TournamentRunner::announce(const Tournament& before, const TournamentChange& change, const NewRooms& rooms) {
    const Tournament& next = change.next;
    Tournament with_old_time = next;
    with_old_time.left = before.left;
    changed_ = changed_ || change.size() > 0 || with_old_time != before;
    if (next.title != before.title || next.is_public != before.is_public || next.chat_off != before.chat_off ||
        !change.aliases.empty() || !change.rulings.empty()) {
        orders_.send(next, scoreboard_);
    }
    announcer_.update_inboxes(
        change, next.title != before.title || next.status != before.status || next.starts != before.starts);
    for (const Entrant& entrant : change.entrants) {
        if (entrant.removed) {
            announcer_.tell_of_removal(entrant.player.id, standings());
        }
    }
    if (next.status == TournamentStatus::running && before.status != next.status) {
        for (const Scoreboard::Row& row : scoreboard_.rows()) {
            announcer_.notify(row, protocol::occasion::tournament_started, next.title);
        }
        if (next.system == System::arena) {
            call_roll();
        }
    }
    for (const Opener::Stored& room : rooms) {
        world_.context.tasks.start(world_.opener.place(room));
        for (const Seat seat : game::both_seats) {
            world_.context.storage.charge(scoreboard_.find(room->person(seat)->id)->ip_hash, Storage::game_bytes);
            announcer_.invite(room->person(seat)->id);
            world_.context.listener->publish(notice::started(*room, seat));
        }
    }
}

protocol::Standings TournamentRunner::standings(std::size_t first_place) const {
    const Tournament tournament = current();
    auto page = standings_of(tournament, scoreboard_, first_place, standings_page, world_.context.now.wall);
    const bool is_between_rounds = tournament.system == System::swiss &&
                                   tournament.status == TournamentStatus::running && !is_out_of_time(tournament) &&
                                   scoreboard_.under_way().empty();
    if (lacks_capacity_ && unfinished() != nullptr) {
        page.wait = describe({protocol::WaitReason::server_full}, tournament.next_round(), scoreboard_, now());
    } else if (gate_ && gate_->wait()) {
        page.wait = describe(*gate_->wait(), tournament.next_round(), scoreboard_, now());
    } else if (const Instant break_ends = scoreboard_.last_result() + tournament.pause;
               is_between_rounds && now() < break_ends) {
        page.wait =
            describe({protocol::WaitReason::round_break, {}, break_ends}, tournament.next_round(), scoreboard_, now());
    }
    return page;
}

void TournamentRunner::push(bool calls_roll) {
    changed_ = false;
    next_push_ = now() + standings_interval * (1 + followers_.size() / followers_a_second);
    score_saver_.save_if_changed(*tournament_, scoreboard_);
    if (!followers_.empty()) {
        announcer_.push(standings(), calls_roll);
    }
}

}  // namespace marienbad::core
