#include "client-cli/screen/room_view.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

using protocol::State;
using protocol::Status;
using std::chrono::milliseconds;

constexpr std::size_t speakers_remembered = 100;

const auto& of_seat(const auto& pair, int seat) {
    return pair.at(static_cast<std::size_t>(seat));
}

bool is_match(const State& state, protocol::MatchStatus status) {
    return state.match && state.match->status == status;
}

}  // namespace

std::optional<int> RoomView::seat() const {
    for (const int each : {0, 1}) {
        if (state_ && of_seat(state_->players, each).value_or(protocol::Player{}).id == self_) {
            return each;
        }
    }
    return std::nullopt;
}

bool RoomView::concluded() const {
    return state_ && state_->status == Status::finished && !is_match(*state_, protocol::MatchStatus::playing);
}

void RoomView::apply(const protocol::Joined& joined) {
    moves_ = joined.moves;
    just_entered_ = true;
}

void RoomView::apply(const State& state) {
    const std::optional<State> before = std::exchange(state_, state);
    clock_read_at_ = Loop::Clock::now();
    const bool entered = std::exchange(just_entered_, false);
    const bool same_game = before && before->game == state.game;
    if (!entered && !same_game) {
        moves_.clear();
    }
    if (state.last_move && std::cmp_equal(moves_.size() + 1, state.ply)) {
        moves_.push_back(*state.last_move);
    }
    if (before && same_game && before->ply == state.ply && before->status == state.status) {
        return report_small_change(*before, state);
    }
    if (entered && moves_.size() > 1) {
        print_moves();
    }
    print_board();
}

void RoomView::report_small_change(const State& before, const State& after) {
    for (const int each : {0, 1}) {
        const std::string name = render::player(after.players, each);
        if (name != render::player(before.players, each)) {
            console_.print(fmt::format("Seat {}: {}.", each + 1, name));
        }
        if (of_seat(after.rematch, each) && !of_seat(before.rematch, each)) {
            console_.print(each == seat() ? "You have asked for a rematch."
                                          : name + " wants a rematch." + (seat() ? " Type rematch to accept." : ""));
        } else if (of_seat(before.rematch, each) && !of_seat(after.rematch, each)) {
            console_.print(name + "'s offer of a rematch has lapsed.");
        }
    }
}

void RoomView::apply(const protocol::Presence& presence) {
    const std::optional<protocol::Presence> before = std::exchange(presence_, presence);
    if (!state_) {
        return;
    }
    claim_at_.reset();
    for (const int each : {0, 1}) {
        const auto claim_in = presence.claim_in_ms ? of_seat(*presence.claim_in_ms, each) : std::nullopt;
        const bool was_away = before && before->claim_in_ms && of_seat(*before->claim_in_ms, each);
        const bool claimable = claim_in && seat() == 1 - each && state_->status == Status::playing;
        const milliseconds wait{claim_in.value_or(0)};
        const std::string name = render::player(state_->players, each);
        if (claimable && (!was_away || wait.count() > 0)) {
            claim_at_ = Loop::Clock::now() + wait;
        }
        if (is_away(each) && !was_away) {
            console_.print(name + " is away." +
                           (claimable ? " You can claim the win in " + render::time(wait) + "." : ""));
        } else if (was_away && of_seat(presence.online, each)) {
            console_.print(name + " is back.");
        }
    }
    if (presence.spectators != (before ? before->spectators : 0)) {
        console_.print(console_.style().dim(fmt::format("{} watching.", presence.spectators)));
    }
}

void RoomView::apply(const protocol::ClockResumed& resumed) {
    if (state_) {
        state_->clock = resumed.clock;
        clock_read_at_ = Loop::Clock::now();
    }
}

void RoomView::apply(const protocol::Chat& chat) {
    std::erase_if(speakers_, [&](const protocol::Person& speaker) { return speaker.id == chat.from.id; });
    speakers_.insert(speakers_.begin(), chat.from);
    speakers_.resize(std::min(speakers_.size(), speakers_remembered));
    const auto seated = render::people(state_ ? state_->players : protocol::Players{});
    const bool watching = std::ranges::count(seated, chat.from.id, &protocol::Person::id) == 0;
    console_.print(fmt::format("<{}{}> {}", console_.style().bold(render::person(chat.from, company())),
                               watching ? " (watching)" : "",
                               protocol::printable(chat.text, protocol::chat_line.longest)));
}

void RoomView::tick() {
    if (claim_at_ && *claim_at_ <= Loop::Clock::now()) {
        claim_at_.reset();
        if (state_ && state_->status == Status::playing) {
            console_.print("You can claim the win now. Type claim, or go on waiting.");
        }
    }
}

std::vector<protocol::Person> RoomView::company() const {
    std::vector<protocol::Person> people = render::people(state_ ? state_->players : protocol::Players{});
    std::ranges::copy_if(speakers_, std::back_inserter(people), [seated = people](const auto& speaker) {
        return std::ranges::count(seated, speaker.id, &protocol::Person::id) == 0;
    });
    return people;
}

std::vector<std::pair<std::string, std::string>> RoomView::people_called(const std::string& name) const {
    const auto everyone = company();
    std::vector<std::pair<std::string, std::string>> found;
    for (const protocol::Person& person : everyone) {
        const std::string shown = render::person(person, everyone);
        if (person.id != self_ && (lowered(name) == lowered(shown) || lowered(name) == lowered(person.name))) {
            found.emplace_back(person.id, shown);
        }
    }
    return found;
}

bool RoomView::is_away(int seat) const {
    return state_ && of_seat(state_->players, seat) && presence_ && presence_->claim_in_ms &&
           of_seat(*presence_->claim_in_ms, seat);
}

milliseconds RoomView::time_left(const State& state, int seat) const {
    const protocol::Clock clock = state.clock.value_or(protocol::Clock{});
    const auto elapsed =
        std::chrono::floor<milliseconds>(Loop::Clock::now() - clock_read_at_) - milliseconds{clock.paused_ms};
    const bool running = state.turn == seat && state.ply > 0;
    return milliseconds{of_seat(clock.remaining_ms, seat)} -
           (running ? std::max(elapsed, milliseconds{0}) : milliseconds{0});
}

std::string RoomView::prompt() const {
    if (!state_) {
        return "> ";
    }
    std::string clocks;
    if (state_->clock && state_->status == Status::playing) {
        const int near = seat().value_or(0);
        clocks = fmt::format(fmt::runtime(seat() ? "[you {} | them {}] " : "[{} | {}] "),
                             render::time(time_left(*state_, near)), render::time(time_left(*state_, 1 - near)));
    }
    return clocks + (my_turn() ? "your move> " : "> ");
}

std::string RoomView::seat_line(const State& state, int seat) const {
    const bool bot = of_seat(state.players, seat).value_or(protocol::Player{}).bot.has_value();
    const std::string name = render::player(state.players, seat, speakers_);
    return (bot ? console_.style().accent(name) : console_.style().bold(name)) +
           (seat == this->seat() ? " (you)" : "") + (is_away(seat) ? " (away)" : "") +
           (state.clock ? " " + render::time(time_left(state, seat)) : "");
}

Lines RoomView::outlook(const State& state) const {
    const Style& style = console_.style();
    if (state.result) {
        Lines lines{style.bold(render::result(state.players, *state.result))};
        if (is_match(state, protocol::MatchStatus::called_off)) {
            lines.emplace_back("The match is called off, and is not rated.");
        }
        if (is_match(state, protocol::MatchStatus::playing)) {
            lines.emplace_back("The second game starts in a moment.");
        } else if (console_.interactive()) {
            lines.push_back(
                style.dim(seat() && state.can_rematch ? "Type rematch, analyse or quit." : "Type analyse or quit."));
        }
        return lines;
    }
    if (!state.turn) {
        return {seat() ? "Waiting for an opponent."
                       : "Waiting for players." + std::string(console_.interactive() ? " Type sit to play." : "")};
    }
    if (!my_turn()) {
        return {render::player(state.players, *state.turn) + " to move."};
    }
    const bool newcomer = state.game == 1 && state.ply < 2;
    return {style.bold("Your move.") + (newcomer ? " Type the row, then how many to take. Or: help" : "")};
}

void RoomView::print_board() {
    if (!state_) {
        return;
    }
    const State& state = *state_;
    const Style& style = console_.style();
    Lines lines{
        "", fmt::format("{}  {}-{}  {}", seat_line(state, 0), state.score[0], state.score[1], seat_line(state, 1)),
        style.dim(fmt::format("{}ame {}: {}", state.rated ? "Rated g" : "G", state.game, render::rules(state.rules)))};
    const Lines matches = render::pyramid(state.rules.rows, state.rows, state.last_move, style);
    lines.insert(lines.end(), matches.begin(), matches.end());
    if (state.last_move) {
        lines.push_back(render::move(state.players, *state.last_move) + ".");
    }
    const Lines next = outlook(state);
    lines.insert(lines.end(), next.begin(), next.end());
    console_.print(lines);
}

void RoomView::print_moves() {
    if (state_) {
        console_.print(moves_.empty() ? Lines{"No moves yet."} : render::move_list(state_->players, moves_));
    }
}

}  // namespace marienbad::client
