#include "client-cli/screen/plain_printer.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "client-cli/screen/inbox_text.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

void PlainPrinter::show(const protocol::Joined& joined) {
    const bool was_waiting = room_.waiting_position().has_value();
    room_.apply(joined);
    earlier_chat_ = joined.chat;
    if (joined.seat && was_waiting) {
        console_.ring();
        console_.print(console_.style().accent("It is your turn at the table."));
    }
}

void PlainPrinter::show(const protocol::State& state) {
    const auto before = room_.state();
    const bool had_seat = room_.seat().has_value();
    room_.apply(state);
    const auto earlier_chat = std::exchange(earlier_chat_, std::nullopt);
    if (earlier_chat) {
        print_unseen_chat(*earlier_chat, "Said earlier:");
    }
    const auto seat = room_.seat();
    const bool against_person = seat && !of_seat(state.players, 1 - *seat).value_or(protocol::Player{}).bot;
    if (before && against_person && state.turn && (!before->turn || (room_.my_turn() && before->turn != state.turn))) {
        console_.ring();
    }
    // The board of a table is cleared two seconds after a game, so the reason for losing the seat goes to the log.
    if (before && before->missed && !state.missed && had_seat && !seat && console_.has_screen()) {
        console_.print(render::missed_deadline(before->missed->reason, "You"));
    }
    if (before && is_same_position(*before, state)) {
        return print_changes(*before, state);
    }
    if (earlier_chat && room_.moves().size() > 1) {
        console_.print_if_plain(render::move_list(state.players, room_.moves()));
    }
    if (before && before->game == state.game && before->undone != state.undone) {
        console_.print("The take-back is agreed.");
    }
    print_board();
}

void PlainPrinter::print_changes(const protocol::State& before, const protocol::State& after) {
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
    if (offerer(after) && offerer(after) != offerer(before)) {
        console_.print_if_plain({render::offer(room_, output())});
    }
}

void PlainPrinter::show(const protocol::Presence& presence) {
    const protocol::Presence before = room_.presence();
    room_.apply(presence);
    if (!room_.state()) {
        return;
    }
    print_absence(before, 0);
    print_absence(before, 1);
    for (const int each : {0, 1}) {
        if (const auto lag = lag_ms(presence, each); lag && !lag_ms(before, each)) {
            const std::string whose = each == room_.seat() ? "Your" : render::player(room_.players(), each) + "'s";
            console_.print(console_.style().dim(fmt::format("{} connection is poor: {} ms.", whose, *lag)));
        }
    }
    if (presence.line > 0 && before.line == 0 && room_.seat()) {
        console_.print("Someone is waiting for the seat, so this is your last game for now.");
    }
    if (presence.slow_chat_ms > 0 && presence.slow_chat_ms != before.slow_chat_ms) {
        const auto pause = std::chrono::ceil<std::chrono::seconds>(std::chrono::milliseconds{presence.slow_chat_ms});
        console_.print(fmt::format("The room is crowded, so chat is slowed to one message every {} s.", pause.count()));
    }
    if (presence.spectators != before.spectators) {
        console_.print_if_plain({console_.style().dim(fmt::format("{} watching.", presence.spectators))});
    }
}

void PlainPrinter::print_absence(const protocol::Presence& before, int seat) {
    const bool was_away = claim_in_ms(before, seat).has_value();
    if (room_.is_away(seat) && !was_away) {
        // Two players who are paired by the server enter the room a moment apart.
        if (console_.interactive() && room_.state()->ply == 0 && room_.can_claim_from(seat) && !room_.has_left(seat)) {
            absence_due_ = RoomModel::Clock::now() + std::chrono::seconds{1};
        } else {
            print_away(seat);
        }
    } else if (was_away && of_seat(room_.presence().online, seat) && !std::exchange(absence_due_, std::nullopt)) {
        console_.print(render::player(room_.players(), seat) + " is back.");
    }
}

void PlainPrinter::print_away(int seat) {
    if (console_.interactive() && room_.concluded() && !room_.state().value().tournament.empty()) {
        return;  // They have only gone back to the standings.
    }
    const std::string wait = render::time(std::chrono::milliseconds{claim_in_ms(room_.presence(), seat).value()});
    console_.print(render::player(room_.players(), seat) + " is away." +
                   (room_.has_left(seat) && console_.interactive() ? " They quit." : "") +
                   (room_.can_claim_from(seat) ? " You can " + effect_of_claim() + " in " + wait + "." : ""));
}

void PlainPrinter::show(const protocol::Chat& chat) {
    if (chat.from.id != room_.user_id() && room_.seat() && chat.seat) {
        console_.ring();
    }
    print_chat(chat);
}

void PlainPrinter::print_chat(const protocol::ChatEntry& message) {
    constexpr std::size_t most_remembered = 200;
    room_.remember(message.from);
    printed_chat_.push_front(message.from.id + message.text);
    printed_chat_.resize(std::min(printed_chat_.size(), most_remembered));
    const bool withheld = message.aside && message.from.id == room_.user_id();
    console_.print(fmt::format("<{}{}> {}{}", console_.style().bold(render::person(message.from, room_.people())),
                               message.seat ? "" : " (watching)",
                               protocol::printable(message.text, protocol::chat_text.longest),
                               withheld ? console_.style().dim("  (the players see this after the game)") : ""));
}

void PlainPrinter::print_unseen_chat(const std::vector<protocol::ChatEntry>& messages, const char* heading) {
    std::multiset<std::string> seen(printed_chat_.begin(), printed_chat_.end());
    for (const protocol::ChatEntry& message : messages) {
        if (seen.extract(message.from.id + message.text)) {
            continue;
        }
        if (heading != nullptr) {
            console_.print(console_.style().dim(std::exchange(heading, nullptr)));
        }
        print_chat(message);
    }
}

void PlainPrinter::show(const protocol::WaitingPosition& place) {
    if (room_.waiting_position() != place.position) {
        room_.apply(place);
        console_.print(place.position ? fmt::format("You are number {} in line.", *place.position)
                                      : "You are no longer in line.");
    }
}

void PlainPrinter::step(std::string_view command) {
    room_.step(command == "live" ? std::numeric_limits<int>::max() : (command == "back" ? -1 : 1));
    if (room_.state()) {
        print_board();
    }
}

void PlainPrinter::print_board() {
    const protocol::State& state = room_.state().value();
    const Style& style = console_.style();
    const auto seat = [&](int each) { return render::seat_name(room_, each, style) + render::seat_notes(room_, each); };
    Lines lines{""};
    if (room_.plies_back() == 0) {
        if (!state.title.empty()) {
            lines.push_back(protocol::printable(state.title, protocol::title_text.longest));
        }
        lines.push_back(fmt::format("{}  {}-{}  {}", seat(0), state.score[0], state.score[1], seat(1)));
        lines.push_back(style.dim(render::terms(state)));
    }
    const auto [left, last] = room_.position();
    std::ranges::copy(render::pyramid(state.rules.rows, left, last, style), std::back_inserter(lines));
    std::ranges::copy(render::status(room_, style, output()), std::back_inserter(lines));
    console_.print_if_plain(lines);
}

void PlainPrinter::print_moves() {
    if (room_.state()) {
        console_.show("Moves", room_.moves().empty()
                                   ? Lines{"No moves yet."}
                                   : render::move_list(room_.players(), room_.moves(), room_.mistakes()));
    }
}

void PlainPrinter::tick() {
    const bool can_claim = room_.take_claim_reminder();
    if (absence_due_ && (can_claim || RoomModel::Clock::now() >= *absence_due_)) {
        absence_due_.reset();
        if (const int other = 1 - room_.seat().value_or(0); room_.is_away(other)) {
            print_away(other);
        }
    }
    if (can_claim) {
        console_.print("You can " + effect_of_claim() + " now. Type claim, or go on waiting.");
    }
}

std::string PlainPrinter::effect_of_claim() const {
    const auto& aborts = room_.presence().claim_aborts;
    return aborts && of_seat(*aborts, 1 - room_.seat().value_or(0)) ? "abort the game" : "claim the win";
}

std::string PlainPrinter::prompt() const {
    const auto& state = room_.state();
    std::string clocks;
    if (!console_.has_screen() && state && state->clock && state->status == protocol::Status::playing) {
        const int own_seat = room_.seat().value_or(0);
        clocks = fmt::format(fmt::runtime(room_.seat() ? "[you {} | them {}] " : "[{} | {}] "),
                             render::time(room_.time_left(own_seat)), render::time(room_.time_left(1 - own_seat)));
    }
    return clocks + (room_.my_turn() ? "your move> " : "> ");
}

}  // namespace marienbad::client
