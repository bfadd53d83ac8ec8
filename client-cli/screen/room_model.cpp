#include "client-cli/screen/room_model.hpp"

#include <algorithm>
#include <iterator>

namespace marienbad::client {

std::optional<int> offerer(const protocol::State& state) {
    const auto asked = state.takeback.value_or(state.rematch);
    return asked[0] || asked[1] ? std::optional{asked[0] ? 0 : 1} : std::nullopt;
}

bool is_same_position(const protocol::State& before, const protocol::State& after) {
    return before.game == after.game && before.undone == after.undone && before.ply == after.ply &&
           before.status == after.status;
}

Ending ending_of(const protocol::State& state) {
    if (state.match && state.match->status == protocol::MatchStatus::playing) {
        return Ending::match_goes_on;
    }
    if (state.match && state.match->status == protocol::MatchStatus::called_off) {
        return state.match->forfeited ? Ending::match_forfeited : Ending::match_called_off;
    }
    if (state.series_goes_on || state.series_winner) {
        return state.series_goes_on ? Ending::series_goes_on : Ending::series_over;
    }
    return state.match ? Ending::match_over : Ending::game_over;
}

bool is_concluded(const protocol::State& state) {
    return state.status == protocol::Status::finished && ending_of(state) != Ending::match_goes_on &&
           ending_of(state) != Ending::series_goes_on;
}

void RoomModel::apply(const protocol::Joined& joined) {
    moves_ = joined.moves;
    moves_are_fresh_ = true;
    plies_back_ = 0;
    waiting_position_.reset();  // If the user still has a place, a `line` event follows.
}

void RoomModel::apply(const protocol::State& state) {
    const auto before = std::exchange(state_, state);
    clock_read_at_ = Clock::now();
    // If a take-back happened among skipped states, there is no telling which of the known moves still stand.
    const bool outdated = !before || before->game != state.game ||
                          (before->undone != state.undone && state.version > before->version + 1);
    if (!std::exchange(moves_are_fresh_, false) && outdated) {
        moves_.clear();
    }
    if (!before || before->game != state.game || before->undone != state.undone) {
        mistakes_.clear();
    }
    moves_.resize(std::min(moves_.size(), static_cast<std::size_t>(state.ply)));
    plies_back_ = before && is_same_position(*before, state) ? std::min(plies_back_, moves_.size()) : 0;
    if (state.last_move && std::cmp_equal(moves_.size() + 1, state.ply)) {
        moves_.push_back(*state.last_move);
    }
}

void RoomModel::apply(const protocol::Presence& presence) {
    const protocol::Presence before = std::exchange(presence_, presence);
    claim_at_.reset();
    for (const int each : {0, 1}) {
        const std::chrono::milliseconds wait{claim_in_ms(presence, each).value_or(0)};
        if (can_claim_from(each) && (!claim_in_ms(before, each) || wait.count() > 0)) {
            claim_at_ = Clock::now() + wait;
        }
    }
}

void RoomModel::apply(const protocol::ClockResumed& resumed) {
    if (state_) {
        state_->clock = resumed.clock;
        clock_read_at_ = Clock::now();
    }
}

void RoomModel::remember(const protocol::Person& person) {
    constexpr std::size_t most_people = 200;
    std::erase_if(remembered_, [&](const protocol::Person& each) { return each.id == person.id; });
    remembered_.insert(remembered_.begin(), person);
    remembered_.resize(std::min(remembered_.size(), most_people));
}

void RoomModel::step(int plies) {
    const std::ptrdiff_t wanted = state_ ? static_cast<std::ptrdiff_t>(plies_back_) - plies : 0;
    plies_back_ = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(moves_)));
}

bool RoomModel::take_claim_reminder() {
    if (!claim_at_ || *claim_at_ > Clock::now()) {
        return false;
    }
    claim_at_.reset();
    return state_ && state_->status == protocol::Status::playing;
}

std::vector<protocol::Person> RoomModel::people() const {
    std::vector<protocol::Person> all = render::people(players());
    std::ranges::copy_if(remembered_, std::back_inserter(all), [seated = all](const protocol::Person& each) {
        return std::ranges::count(seated, each.id, &protocol::Person::id) == 0;
    });
    return all;
}

std::optional<int> RoomModel::seat() const {
    for (const int each : {0, 1}) {
        if (state_ && of_seat(state_->players, each).value_or(protocol::Player{}).id == user_id_) {
            return each;
        }
    }
    return std::nullopt;
}

std::optional<protocol::Request> RoomModel::acceptance() const {
    namespace request = protocol::request;
    if (state_ && state_->opponent == user_id_) {
        return request::Join{{state_->room}};
    }
    if (!state_ || !seat() || offerer(*state_).value_or(*seat()) == seat()) {
        return std::nullopt;
    }
    return state_->result ? protocol::Request{request::Rematch{{state_->room}}} : request::Takeback{{state_->room}};
}

std::pair<std::vector<int>, std::optional<protocol::PlayedMove>> RoomModel::position() const {
    const protocol::State& state = state_.value();
    if (plies_back_ == 0) {
        return {state.rows, state.last_move};
    }
    const auto played = std::span(moves_).first(moves_.size() - plies_back_);
    return {render::rows_after(state.rules.rows, played), played.empty() ? std::nullopt : std::optional{played.back()}};
}

std::chrono::milliseconds RoomModel::time_left(int seat) const {
    using std::chrono::milliseconds;
    const protocol::State& state = state_.value();
    const protocol::Clock clock = state.clock.value_or(protocol::Clock{});
    const auto elapsed = std::chrono::floor<milliseconds>(Clock::now() - clock_read_at_).count() - clock.paused_ms;
    const bool running = state.turn == seat && state.ply > 0;
    return milliseconds{of_seat(clock.remaining_ms, seat) - (running && elapsed > 0 ? elapsed : 0)};
}

bool RoomModel::can_claim_from(int seat) const {
    return claim_in_ms(presence_, seat) && this->seat() == 1 - seat && state_->status == protocol::Status::playing;
}

}  // namespace marienbad::client
