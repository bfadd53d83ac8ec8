#include "client-cli/screen/room_view.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

using protocol::State;
using protocol::Status;
using std::chrono::milliseconds;

const auto& of_seat(const auto& pair, int seat) {
    return pair.at(static_cast<std::size_t>(seat));
}

std::optional<std::int64_t> lag_of(const protocol::Presence& presence, int seat) {
    return presence.lag_ms ? of_seat(*presence.lag_ms, seat) : std::nullopt;
}

/// The seat that has asked for a rematch or a take-back.
std::optional<int> offerer(const State& state) {
    const auto asked = state.takeback.value_or(state.rematch);
    return asked[0] || asked[1] ? std::optional{asked[0] ? 0 : 1} : std::nullopt;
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
    return state_ && state_->status == Status::finished && !is_match(*state_, protocol::MatchStatus::playing) &&
           !state_->series_goes_on;
}

void RoomView::apply(const protocol::Joined& joined) {
    moves_ = joined.moves;
    plies_back_ = 0;
    earlier_chat_ = joined.chat;
    just_entered_ = true;
    if (joined.seat && std::exchange(place_, std::nullopt)) {
        console_.ring();
        console_.print(console_.style().accent("It is your turn at the table."));
    }
}

void RoomView::apply(const State& state) {
    const std::optional<State> before = std::exchange(state_, state);
    clock_read_at_ = Loop::Clock::now();
    const bool entered = std::exchange(just_entered_, false);
    const bool same_game = before && before->game == state.game;
    const bool taken_back = same_game && before->undone != state.undone;
    if (!entered && (!same_game || (taken_back && state.version > before->version + 1))) {
        moves_.clear();
    }
    moves_.resize(std::min(moves_.size(), static_cast<std::size_t>(state.ply)));
    plies_back_ = std::min(plies_back_, moves_.size());
    if (state.last_move && std::cmp_equal(moves_.size() + 1, state.ply)) {
        moves_.push_back(*state.last_move);
    }
    chat_.catch_up(std::exchange(earlier_chat_, {}), state.players, "Said earlier:");
    const bool has_friend = seat() && !of_seat(state.players, 1 - *seat()).value_or(protocol::Player{}).bot;
    if (before && has_friend && state.turn && (!before->turn || (my_turn() && before->turn != state.turn))) {
        console_.ring();
    }
    if (same_game && !taken_back && before->ply == state.ply && before->status == state.status) {
        return report_small_change(*before, state);
    }
    if (entered && moves_.size() > 1 && !console_.has_screen()) {
        print_moves();
    }
    if (taken_back) {
        console_.print("The take-back is agreed.");
    }
    print_board();
}

void RoomView::report_small_change(const State& before, const State& after) {
    for (const int each : {0, 1}) {
        const std::string name = render::player(after.players, each);
        if (name != render::player(before.players, each)) {
            console_.print(fmt::format("Seat {}: {}.", each + 1, name));
        }
        if (offerer(before) == each && offerer(after) != each) {
            console_.print(fmt::format("{}'s offer of a {} has lapsed.", name, after.result ? "rematch" : "take-back"));
        }
        if (before.clock && after.clock &&
            of_seat(after.clock->remaining_ms, each) > of_seat(before.clock->remaining_ms, each) &&
            after.version > before.version) {
            console_.print(fmt::format("{} has been given more time.", name));
        }
    }
    if (after.chat_off != before.chat_off) {
        console_.print(after.chat_off ? "The host has turned chat off." : "The host has turned chat on.");
    }
    if (offerer(after) && offerer(after) != offerer(before) && !console_.has_screen()) {
        console_.print(offer_line(after));
    }
}

std::string RoomView::offer_line(const State& state) const {
    const char* what = state.result ? "a rematch" : "a take-back";
    if (offerer(state) == seat()) {
        return fmt::format("You have asked for {}.{}", what,
                           console_.interactive() ? " Type decline to withdraw it." : "");
    }
    return fmt::format(
        "{} wants {}.{}", render::player(state.players, offerer(state).value()), what,
        seat() ? fmt::format(" Type {} to accept, or decline.", state.result ? "rematch" : "takeback") : "");
}

std::optional<protocol::Request> RoomView::acceptance() const {
    namespace request = protocol::request;
    if (state_ && state_->opponent == self_) {
        return request::Join{{state_->room}};
    }
    if (!state_ || !seat() || offerer(*state_).value_or(*seat()) == seat()) {
        return std::nullopt;
    }
    return state_->result ? protocol::Request{request::Rematch{{state_->room}}} : request::Takeback{{state_->room}};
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
            console_.print(name + " is away." + (has_left(each) && console_.interactive() ? " They quit." : "") +
                           (claimable ? " You can " + effect_of_claim() + " in " + render::time(wait) + "." : ""));
        } else if (was_away && of_seat(presence.online, each)) {
            console_.print(name + " is back.");
        }
    }
    report_company(before.value_or(protocol::Presence{}), presence);
}

void RoomView::report_company(const protocol::Presence& before, const protocol::Presence& presence) {
    for (const int each : {0, 1}) {
        const std::string name = render::player(players(), each);
        if (const auto lag = lag_of(presence, each); lag && !lag_of(before, each)) {
            console_.print(console_.style().dim(
                fmt::format("{} connection is poor: {} ms.", each == seat() ? "Your" : name + "'s", *lag)));
        }
    }
    if (presence.line > 0 && before.line == 0 && seat()) {
        console_.print("Someone is waiting for the seat, so this is your last game for now. Do not dawdle.");
    }
    if (presence.slow_chat_ms > 0 && presence.slow_chat_ms != before.slow_chat_ms) {
        console_.print(
            fmt::format("The room is crowded, so chat is slowed to a line each {} s.",
                        std::chrono::ceil<std::chrono::seconds>(milliseconds{presence.slow_chat_ms}).count()));
    }
    if (presence.spectators != before.spectators && !console_.has_screen()) {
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
    if (chat.from.id != self_ && seat() && chat.seat) {
        console_.ring();
    }
    chat_.hear(chat, players());
}

void RoomView::apply(const protocol::Asides& asides) {
    chat_.catch_up(asides.chat, players(), "During the game, spectators said:");
}

void RoomView::apply(const protocol::PlaceInLine& place) {
    if (std::exchange(place_, place.position) != place.position) {
        console_.print(place_ ? fmt::format("You are number {} in line.", *place_) : "You are no longer in line.");
    }
}

void RoomView::apply(const protocol::Evaluation& evaluation) {
    if (state_ && state_->version == evaluation.version && plies_back_ < evaluation.favoured.size()) {
        console_.print(
            render::player(state_->players, evaluation.favoured.rbegin()[static_cast<std::ptrdiff_t>(plies_back_)]) +
            " stands to win.");
    }
}

void RoomView::step(int plies) {
    const auto back =
        std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(plies_back_) - plies, 0, std::ssize(moves_));
    if (!state_ || back == 0) {
        return print_board();
    }
    plies_back_ = static_cast<std::size_t>(back);
    if (!console_.has_screen()) {
        const auto [left, last] = position();
        console_.print("");
        console_.print(render::pyramid(state_->rules.rows, left, last, console_.style()));
        console_.print(standing());
    }
}

std::pair<std::vector<int>, std::optional<protocol::PlayedMove>> RoomView::position() const {
    const State& state = state_.value();
    const auto played = std::span(moves_).first(moves_.size() - plies_back_);
    if (plies_back_ == 0) {
        return {state.rows, state.last_move};
    }
    return {render::rows_after(state.rules.rows, played), played.empty() ? std::nullopt : std::optional{played.back()}};
}

void RoomView::tick() {
    if (claim_at_ && *claim_at_ <= Loop::Clock::now()) {
        claim_at_.reset();
        if (state_ && state_->status == Status::playing) {
            console_.print("You can " + effect_of_claim() + " now. Type claim, or go on waiting.");
        }
    }
}

std::string RoomView::effect_of_claim() const {
    const bool aborts =
        presence_ && presence_->claim_aborts && of_seat(*presence_->claim_aborts, 1 - seat().value_or(0));
    return aborts ? "abort the game" : "claim the win";
}

bool RoomView::is_away(int seat) const {
    return state_ && of_seat(state_->players, seat) && presence_ && presence_->claim_in_ms &&
           of_seat(*presence_->claim_in_ms, seat);
}

bool RoomView::has_left(int seat) const {
    return presence_ && presence_->left && of_seat(*presence_->left, seat);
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
    if (!console_.has_screen() && state_->clock && state_->status == Status::playing) {
        const int near = seat().value_or(0);
        clocks = fmt::format(fmt::runtime(seat() ? "[you {} | them {}] " : "[{} | {}] "),
                             render::time(time_left(*state_, near)), render::time(time_left(*state_, 1 - near)));
    }
    return clocks + (my_turn() ? "your move> " : "> ");
}

std::string RoomView::seat_name(const State& state, int seat) const {
    const bool bot = of_seat(state.players, seat).value_or(protocol::Player{}).bot.has_value();
    const std::string name = render::player(state.players, seat, chat_.speakers());
    return (bot ? console_.style().accent(name) : console_.style().bold(name));
}

std::string RoomView::company() const {
    const protocol::Presence presence = presence_.value_or(protocol::Presence{});
    return (presence.spectators > 0 ? fmt::format(" {} watching ", presence.spectators) : "") +
           (presence.line > 0 ? fmt::format(" {} in line ", presence.line) : "");
}

std::string RoomView::seat_notes(const State& state, int seat) const {
    const char* absence = has_left(seat) ? " (left)" : " (away)";
    return std::string(seat == this->seat() ? " (you)" : "") + (is_away(seat) ? absence : "") +
           (presence_ && lag_of(*presence_, seat) ? " (poor line)" : "") +
           (state.clock ? " " + render::time(time_left(state, seat)) : "");
}

Lines RoomView::ending(const State& state) const {
    const Style& style = console_.style();
    Lines lines{style.bold(render::result(state.players, state.result.value()))};
    if (is_match(state, protocol::MatchStatus::called_off)) {
        lines.emplace_back(state.match->forfeited ? "Somebody did not come, and forfeits the match."
                                                  : "The match is called off, and is not rated.");
    }
    if (state.series_winner) {
        lines.push_back(
            style.bold(fmt::format("{} wins the series, {}-{}.", render::player(state.players, *state.series_winner),
                                   std::ranges::max(state.score), std::ranges::min(state.score))));
    }
    if (is_match(state, protocol::MatchStatus::playing)) {
        lines.emplace_back("The second game starts in a moment.");
    } else if (state.series_goes_on) {
        lines.emplace_back("The next game starts in a moment, if both players are here.");
    } else if (console_.interactive() && (state.tournament.empty() || !seat())) {
        lines.push_back(
            style.dim(seat() && state.can_rematch ? "Type rematch, analyse or quit." : "Type analyse or quit."));
    }
    return lines;
}

std::string RoomView::awaiting(const State& state) const {
    if (state.opponent == self_) {
        const auto clock = state.clock ? fmt::format(", with {} s added a move", state.clock->increment_ms / 1000) : "";
        return console_.style().bold(render::player(state.players, 0) + " challenges you" + clock + ".") +
               " Type accept or decline.";
    }
    if (!state.opponent.empty()) {
        return "Waiting for an answer to the challenge.";
    }
    return seat() ? "Waiting for an opponent."
                  : "Waiting for players." + std::string(console_.interactive() ? " Type sit to play." : "");
}

Lines RoomView::outlook(const State& state) const {
    const Style& style = console_.style();
    if (!state.turn) {
        return state.result ? ending(state) : Lines{awaiting(state)};
    }
    if (!my_turn()) {
        const bool may_wait = state.table && !seat() && !place_ && console_.interactive();
        return {render::player(state.players, *state.turn) + " to move." +
                (may_wait ? style.dim(" Type line to play next.") : "")};
    }
    const bool newcomer = state.game == 1 && state.ply < 2 && !console_.has_screen();
    return {style.bold("Your move.") + (newcomer ? " Type the row, then how many to take. Or: help" : "")};
}

void RoomView::print_board() {
    plies_back_ = 0;
    if (!state_ || console_.has_screen()) {
        return;
    }
    const State& state = *state_;
    const Style& style = console_.style();
    const auto seat_line = [&](int each) { return seat_name(state, each) + seat_notes(state, each); };
    Lines lines{
        "", fmt::format("{}  {}-{}  {}", seat_line(0), state.score[0], state.score[1], seat_line(1)),
        style.dim(fmt::format("{}ame {}: {}", state.rated ? "Rated g" : "G", state.game, render::terms(state)))};
    if (!state.title.empty()) {
        lines.insert(lines.begin() + 1, protocol::printable(state.title, protocol::title_line.longest));
    }
    const Lines matches = render::pyramid(state.rules.rows, state.rows, state.last_move, style);
    lines.insert(lines.end(), matches.begin(), matches.end());
    std::ranges::copy(standing(), std::back_inserter(lines));
    console_.print(lines);
}

Lines RoomView::standing() const {
    const State& state = state_.value();
    Lines lines;
    if (const std::size_t ply = moves_.size() - plies_back_; plies_back_ > 0) {
        return {fmt::format("{} Type back, next or live.",
                            ply == 0 ? "The start."
                                     : fmt::format("Move {} of {}: {}.", ply, moves_.size(),
                                                   render::move(state.players, moves_[ply - 1])))};
    }
    if (state.table && !state.turn) {
        lines.push_back(console_.style().dim(render::table_record(*state.table)));
    }
    if (state.last_move) {
        lines.push_back(render::move(state.players, *state.last_move) + ".");
    }
    const Lines next = outlook(state);
    lines.insert(lines.end(), next.begin(), next.end());
    if (state.due_in_ms) {
        lines.push_back(fmt::format("{} {}.", state.turn ? "The move is due in" : "The invitation lasts",
                                    render::span(milliseconds{*state.due_in_ms})));
    }
    if (offerer(state)) {
        lines.push_back(offer_line(state));
    }
    return lines;
}

void RoomView::print_moves() {
    if (state_) {
        console_.print(moves_.empty() ? Lines{"No moves yet."} : render::move_list(state_->players, moves_));
    }
}

}  // namespace marienbad::client
