#include "client-cli/engine/driver.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/room_model.hpp"
#include "protocol/json_reader.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t most_challenges_kept = 100;

/// The server's error message is not used, because it counts rows from 1 and engines count them from 0.
std::string explain_illegal(const protocol::State& state, const EngineMove& move) {
    if (move.row < 0 || move.row >= std::ssize(state.rows)) {
        return fmt::format("The rows are 0 to {}.", state.rows.size() - 1);
    }
    const int left = state.rows[static_cast<std::size_t>(move.row)];
    return left == 0 ? fmt::format("Row {} is empty.", move.row)
                     : fmt::format("Row {} has {} left, so a move there takes from 1 to {}.", move.row, left,
                                   std::min(left, state.rules.max_take.value_or(left)));
}

}  // namespace

Driver::Driver(Account& account, const EngineOptions& options)
    : account_(account),
      options_(options),
      process_(std::in_place, account.loop(), options.command),
      session_(account.session()) {
    session_.forward_all_events();
    session_.follow([this](const protocol::Message& message) { on_event(message); }, std::nullopt);
}

void Driver::enter(const std::string& tournament) {
    session_.ask(protocol::request::Enter{{tournament}});
    standings_.tournament = tournament;
    needs_catch_up_ = true;
}

const protocol::State* Driver::state_of(const std::string& room) const {
    const auto found = rooms_.find(room);
    return found == rooms_.end() || !found->second.state ? nullptr : &*found->second.state;
}

std::string Driver::create(const protocol::request::Create& options) {
    std::string room = session_.ask(options).room;
    rooms_.try_emplace(room);
    return room;
}

void Driver::leave(const std::string& room) {
    session_.exchange(protocol::request::Leave{{room}});
    rooms_.erase(room);
}

int Driver::seat_in(const protocol::State& state) const {
    return state.players[0] && state.players[0]->id == session_.user_id() ? 0 : 1;
}

void Driver::on_event(const protocol::Message& message) {
    const protocol::Overloaded take{
        [&](const protocol::Welcome& /*welcome*/) { needs_catch_up_ = true; },
        [&](const protocol::Standings& standings) { standings_ = standings; },
        [&](const protocol::State& state) {
            rooms_[state.room].state = state;
            if (!state.tournament.empty() && state.match && state.match->status != protocol::MatchStatus::playing) {
                // The match is over, and the server will move the engine to its next pairing.
                rooms_.erase(state.room);
            }
        },
        [&](const protocol::Closed& closed) { rooms_.erase(closed.room); },
        [&](const protocol::Presence& presence) {
            if (const auto* state = state_of(presence.room)) {
                const int other = 1 - seat_in(*state);
                const auto wait = claim_in_ms(presence, other);
                rooms_[presence.room].opponent_absent = !of_seat(presence.online, other);
                rooms_[presence.room].claim_at =
                    wait ? std::optional{Loop::Clock::now() + std::chrono::milliseconds{*wait}} : std::nullopt;
            }
        },
        [&](const protocol::Notice& notice) {
            if (accepts_challenges_ && notice.kind == protocol::NoticeKind::challenge &&
                challenges_.size() < most_challenges_kept) {
                challenges_.push_back(notice.room);
            }
        },
        [](const auto& /*other*/) {}};
    visit(take, message);
}

void Driver::catch_up() {
    if (!standings_.tournament.empty()) {
        standings_ = session_.ask(protocol::request::Follow{{standings_.tournament}, true, true});
    }
    const auto games = session_.ask(protocol::request::Games{});
    for (const auto& room : games.rooms) {
        if (accepts_challenges_ && room.status == protocol::Status::playing) {
            rooms_.try_emplace(room.room);
        }
    }
    for (const auto& [room, tracked] : std::map(rooms_)) {
        rooms_[room].answered = 0;
        if (protocol::is<protocol::Error>(session_.exchange(protocol::request::Watch{{room}}))) {
            rooms_.erase(room);
        }
    }
    for (const auto& challenge : accepts_challenges_ ? games.challenges : std::vector<protocol::OwnRoom>{}) {
        accept(challenge.room);
    }
}

void Driver::accept(const std::string& room) {
    if (const auto error = error_text(session_.exchange(protocol::request::Join{{room}}))) {
        session_.exchange(protocol::request::Decline{{room}});
        account_.console().note("A challenge could not be accepted: " + *error);
    } else {
        account_.console().note("Playing in " + render::code(room) + ".");
    }
}

bool Driver::needs_action(const TrackedRoom& tracked) const {
    if (!tracked.state) {
        return false;
    }
    const bool claimable = tracked.state->turn && tracked.claim_at && *tracked.claim_at <= Loop::Clock::now();
    return tracked.answered < tracked.state->version || claimable ||
           (accepts_challenges_ && tracked.state->result && tracked.opponent_absent);
}

void Driver::act_in(const std::string& room) {
    TrackedRoom& tracked = rooms_.at(room);
    const protocol::State state = tracked.state.value();
    const bool is_new = std::exchange(tracked.answered, state.version) < state.version;
    const int other = 1 - seat_in(state);
    if (state.result && accepts_challenges_ && tracked.opponent_absent) {
        leave(room);
    } else if (!is_new) {
        tracked.claim_at.reset();
        session_.exchange(protocol::request::Claim{{room}});
    } else if (state.takeback && of_seat(*state.takeback, other)) {
        session_.exchange(protocol::request::Decline{{room}});
    } else if (state.turn == seat_in(state)) {
        move(state);
    } else if (accepts_challenges_ && of_seat(state.rematch, other)) {
        session_.exchange(protocol::request::Rematch{{room}});
    }
}

EngineMove Driver::ask_engine(const protocol::State& state) {
    const std::string given = render::json(protocol::encode(protocol::Message{state}));
    const std::string line = process_.value().exchange(given, std::chrono::duration<double>(options_.think_seconds));
    const auto document = protocol::Document::parse(line);
    protocol::JsonReader reader(protocol::Strictness::lenient);
    EngineMove chosen{.line = protocol::printable(line, 200)};
    if (document) {
        reader.read(document->root(), chosen);
    }
    if (!document || reader.error()) {
        throw Failure(fmt::format(R"(The engine printed a line that is not a move such as {{"row": 0, "take": 1}}: {})",
                                  chosen.line));
    }
    return chosen;
}

void Driver::move(const protocol::State& state) {
    EngineMove chosen;
    try {
        chosen = ask_engine(state);
    } catch (const Fatal&) {
        throw;
    } catch (const Failure& failure) {
        give_up(state, failure.what());
        // Restart the engine even if it is still running, because its next line could be a late answer to this state.
        process_.emplace(account_.loop(), options_.command);
        return;
    }
    const auto answer = session_.exchange(
        protocol::request::Move{state.room, chosen.row, chosen.take, state.game, state.ply, state.undone});
    if (is_error(answer, protocol::ErrorCode::illegal_move)) {
        give_up(state, fmt::format("The engine's move is illegal at {}, where its rows count from 0: {}\n{}",
                                   render::rows(state.rows), chosen.line, explain_illegal(state, chosen)));
    }
    needs_catch_up_ = needs_catch_up_ || is_error(answer, protocol::ErrorCode::unavailable);
}

void Driver::give_up(const protocol::State& state, const std::string& why) {
    if (!options_.keep_going) {
        throw Failure(why);
    }
    account_.console().note(
        fmt::format("{}\nIt loses game {} in {}, and plays on.", why, state.game, render::code(state.room)));
    // While the engine thought, its clock may have run out and the room's next game begun.
    if (const auto* now = state_of(state.room); now != nullptr && now->game == state.game) {
        const auto answer = session_.exchange(protocol::request::Resign{{state.room}});
        needs_catch_up_ = needs_catch_up_ || protocol::is<protocol::Error>(answer);
    }
}

void Driver::play_until(const std::function<bool()>& done) {
    // The rooms are served round-robin, so that a quick opponent cannot keep the others waiting.
    const auto next_room = [&] {
        const auto is_due = [&](const auto& entry) { return needs_action(entry.second); };
        const auto later = std::find_if(rooms_.upper_bound(last_served_), rooms_.end(), is_due);
        return later != rooms_.end() ? later : std::ranges::find_if(rooms_, is_due);
    };
    try {
        while (!done()) {
            if (std::exchange(needs_catch_up_, false)) {
                catch_up();
            } else if (!challenges_.empty()) {
                const std::string room = challenges_.front();
                challenges_.pop_front();
                accept(room);
            } else if (const auto due = next_room(); due != rooms_.end()) {
                act_in(last_served_ = due->first);
            }
            account_.loop().run_until(
                [&] { return needs_catch_up_ || !challenges_.empty() || next_room() != rooms_.end() || done(); });
        }
    } catch (const Fatal&) {
        throw;
    } catch (const Failure&) {
        for (const auto& [room, tracked] : std::map(rooms_)) {  // So that no opponent is left waiting.
            session_.exchange(protocol::request::Resign{{room}});
        }
        throw;
    }
}

}  // namespace marienbad::client
