#include "tests/simulation/classroom.hpp"

#include <algorithm>

namespace marienbad::test {
namespace {

using namespace std::chrono_literals;

/// How long the network layer takes to notice that a silent connection is dead.
constexpr auto time_to_notice_silence = 40s;

}  // namespace

Classroom::Classroom(std::uint64_t seed, Tally& tally)
    : random_(seed),
      tally_(tally),
      checker_(disk_, true, [](const core::Room& /*game*/, core::PlayerId /*loser*/) {}),
      rig_(disk_, seed, {},
           [this](auto to, const protocol::Message& message, const auto& /*id*/) { receive(to, message); }) {
    disk_.on_tournament = [this, others = disk_.on_tournament](const auto& before, const auto& change) {
        others(before, change);
        check_draw(change);
    };
}

void Classroom::run() {
    open_swiss();
    const core::Instant limit = rig_.now().instant + 4h;
    while (swiss().tournament.status != core::TournamentStatus::finished) {
        ensure(rig_.now().instant < limit, "a class's Swiss never ended");
        if (random_.below(300) == 0) {
            disturb_everyone();
        }
        std::ranges::for_each(pupils_, [&](Pupil& each) { act(each); });
        rig_.pass(1s);
    }
    check_result();
    checker_.check_nothing_lost();
    checker_.tournament_checker.check_finished();
    disk_.check_reads_back();
    tally_.pairings += checker_.tournament_checker.pairings();
    tally_.count_games(disk_);
}

void Classroom::open_swiss() {
    connect(absentee_);
    send(absentee_, protocol::request::OpenTournament{.title = "Class",
                                                      .system = core::System::swiss,
                                                      .rounds = random_.between(3, 7),
                                                      .starts_in_ms = 60'000,
                                                      .board_size = protocol::BoardSize::medium});
    code_ = {swiss().tournament.code.str()};
    send(absentee_, protocol::request::Enter{code_});
    disconnect(absentee_);
    for (Pupil& pupil : pupils_) {
        connect(pupil);
        send(pupil, protocol::request::Enter{code_});
    }
    if (random_.percent(30)) {  // The phones lock while the class waits for the start.
        std::ranges::for_each(pupils_,
                              [&](Pupil& each) { put_to_sleep(each, core::Millis{random_.between(70'000, 200'000)}); });
    }
}

void Classroom::receive(core::ConnectionId to, const protocol::Message& message) {
    auto* pupil = std::ranges::find(pupils_, std::optional{to}, &Pupil::connection);
    if (const auto* welcome = get_if<protocol::Welcome>(&message)) {
        last_welcome_ = *welcome;
    } else if (const auto* state = get_if<protocol::State>(&message); state != nullptr && pupil != pupils_.end()) {
        checker_.check_shown(*state);
        pupil->state = *state;
    } else if (const auto* standings = get_if<protocol::Standings>(&message);
               standings != nullptr && pupil != pupils_.end()) {
        const auto own = std::ranges::find(standings->players, pupil->id, &protocol::Placing::id);
        pupil->is_idle = own != standings->players.end() && own->pause == core::Pause::idle;
    }
}

/// Does what the page does. It never enters again by itself.
void Classroom::connect(Pupil& pupil) {
    pupil.connection = rig_.connect();
    send(pupil, pupil.token.empty() ? protocol::request::Hello{} : protocol::request::Hello{.token = pupil.token});
    if (!std::exchange(pupil.token, last_welcome_.token).empty()) {
        send(pupil, protocol::request::Follow{code_, true, true});
    }
    pupil.id = last_welcome_.player.id;
    pupil.awake_since = rig_.now().instant;
}

void Classroom::disconnect(Pupil& pupil) {
    if (const auto connection = std::exchange(pupil.connection, std::nullopt)) {
        rig_.disconnect(*connection);
        pupil.state.reset();
    }
}

void Classroom::put_to_sleep(Pupil& pupil, core::Millis duration) {
    pupil.slept_at = pupil.wakes_at ? pupil.slept_at : rig_.now().instant;
    pupil.wakes_at = rig_.now().instant + duration;
    if (pupil.connection && random_.percent(50)) {
        rig_.set_asleep(*pupil.connection, true);
    } else {
        disconnect(pupil);
    }
}

void Classroom::disturb_everyone() {
    ++tally_.faults;
    if (random_.percent(25)) {
        for (Pupil& pupil : pupils_) {
            pupil.connection.reset();
            pupil.state.reset();
        }
        return rig_.crash(5s);
    }
    const int outage = random_.between(10'000, 180'000);
    std::ranges::for_each(pupils_,
                          [&](Pupil& each) { put_to_sleep(each, core::Millis{outage + random_.between(0, 20'000)}); });
}

void Classroom::act(Pupil& pupil) {
    const core::Instant now = rig_.now().instant;
    if (pupil.wakes_at > now) {
        return pupil.slept_at + time_to_notice_silence <= now ? disconnect(pupil) : void();
    }
    if (std::exchange(pupil.wakes_at, std::nullopt) && pupil.connection) {
        rig_.set_asleep(*pupil.connection, false);
        send(pupil, protocol::request::Ping{});
        pupil.awake_since = now;
    }
    const auto& state = pupil.state;
    const bool is_to_move =
        state && state->turn && state->players.at(static_cast<std::size_t>(*state->turn))->id == pupil.id;
    if (!pupil.connection) {
        connect(pupil);
    } else if (random_.below(200) == 0) {
        put_to_sleep(pupil, core::Millis{random_.between(2000, 90'000)});
    } else if (std::exchange(pupil.is_idle, false)) {
        send(pupil, protocol::request::Enter{code_});
    } else if (is_to_move && random_.percent(30)) {
        const game::Move chosen = random_.pick(game::legal_moves({}, game::Board(state->rows)));
        const protocol::request::Move move{state->room, chosen.row, chosen.take, state->game, state->ply};
        checker_.note_intent(move);
        send(pupil, move);
    }
}

void Classroom::send(const Pupil& pupil, protocol::Request request) {
    rig_.send(pupil.connection.value(), {{}, std::move(request)});
    rig_.settle();
}

void Classroom::check_draw(const core::TournamentChange& change) {
    const core::Instant now = rig_.now().instant;
    for (const Pupil& pupil : change.opened.empty() ? std::span<Pupil>{} : pupils_) {
        const auto own = std::ranges::find_if(change.opened, [&](const core::Pairing& each) {
            return std::ranges::count(each.players.values, core::parse_player_id(pupil.id).value()) > 0;
        });
        const bool is_drawn = own != change.opened.end();
        const bool was_awake = pupil.connection && !pupil.wakes_at && pupil.awake_since + 3s < now;
        ensure(is_drawn || !was_awake, "a pupil who was there was left out of a round");
        ensure(!is_drawn || pupil.connection.has_value(), "a pupil who was not connected was paired, or got a bye");
    }
}

void Classroom::check_result() const {
    const core::StoredTournament& stored = swiss();
    ensure(!stored.pairings.empty() && stored.pairings.back().round == stored.tournament.length,
           "a class's Swiss ended before its last round");
    const core::PlayerId absent = core::parse_player_id(absentee_.id).value();
    ensure(std::ranges::none_of(
               stored.pairings,
               [&](const core::Pairing& each) { return std::ranges::count(each.players.values, absent) > 0; }),
           "someone who never came was paired, or got a bye");
}

}  // namespace marienbad::test
