#include "client-cli/screen/inbox_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client-cli/screen/inbox_text.hpp"

namespace marienbad::client {
namespace {

using protocol::InboxItem;
using protocol::InboxKind;

bool is_news(const InboxItem& item) {
    return item.kind == InboxKind::result || item.kind == InboxKind::declined || item.kind == InboxKind::lapsed;
}

bool is_game(const InboxItem& item) {
    return item.kind == InboxKind::your_turn || item.kind == InboxKind::playing;
}

/// Two items with the same key are not worth telling apart.
std::string key_of(const InboxItem& item) {
    return fmt::format("{} {} {} {} {}", name_of(item.kind), item.room, item.game, fmt::join(item.rows, "-"),
                       item.unread);
}

std::string game_key_of(const InboxItem& item) {
    return fmt::format("game {} {}", item.room, item.game);
}

}  // namespace

protocol::request::Seen InboxView::seen(const InboxItem& item) {
    return {{item.room}, item.kind == InboxKind::chat, item.game > 0 ? std::optional{item.game} : std::nullopt};
}

void InboxView::take(protocol::Inbox inbox) {
    inbox_ = std::move(inbox);
    taken_at_ = Loop::Clock::now();
    if (!std::exchange(has_arrived_, true)) {  // These games began before the client was started.
        std::ranges::transform(inbox_.items, std::inserter(announced_, announced_.end()), game_key_of);
    }
}

void InboxView::set_open_room(std::string room) {
    open_room_ = std::move(room);
    for (const InboxItem& item : inbox_.others) {
        if (item.kind == InboxKind::chat && item.room == open_room_) {
            seen_.push_back(seen(item));
        }
    }
}

std::vector<InboxItem> InboxView::all() const {
    std::vector<InboxItem> items = inbox_.items;
    items.insert(items.end(), inbox_.others.begin(), inbox_.others.end());
    return items;
}

std::chrono::milliseconds InboxView::time_left(const InboxItem& item) const {
    using std::chrono::milliseconds;
    return std::max(milliseconds{0},
                    milliseconds{item.in_ms.value_or(0)} - floor<milliseconds>(Loop::Clock::now() - taken_at_));
}

/// A countdown that is still long would only be noise.
bool InboxView::is_running_out(const InboxItem& item) const {
    const bool is_on_board = item.room == open_room_ && item.reason == protocol::DeadlineReason::clock;
    return item.reason && !is_on_board && time_left(item) <= std::chrono::minutes{10};
}

bool InboxView::calls_elsewhere(const InboxItem& item) const {
    return item.room != open_room_ && (item.kind <= InboxKind::offer || is_running_out(item));
}

std::string InboxView::next_room() const {
    const auto items = all();
    const auto found = std::ranges::find_if(items, [&](const InboxItem& item) { return calls_elsewhere(item); });
    return found == items.end() ? "" : found->room;
}

bool InboxView::has_own_challenge(const std::string& room) const {
    return room != open_room_ && std::ranges::any_of(inbox_.others, [&](const InboxItem& item) {
               return item.room == room && !item.opponent.empty();
           });
}

bool InboxView::has_timed_game() const {
    return std::ranges::any_of(inbox_.items, [](const InboxItem& item) { return is_game(item) && item.clock; });
}

std::string InboxView::sentence_for(const InboxItem& item) const {
    const bool has_begun = is_game(item) && !announced_.contains(game_key_of(item));
    const std::string text = has_begun ? render::game_begun(item) : render::inbox_item(item);
    if (item.room == open_room_) {
        return item.kind == InboxKind::lapsed || item.kind == InboxKind::chat ? text : "";
    }
    if (item.room == next_room() && (has_begun || item.kind <= InboxKind::offer)) {
        return text + (is_game(item) ? " Type go to play it." : " Type go to see it.");
    }
    return has_begun || item.kind <= InboxKind::lapsed || item.kind == InboxKind::chat ? text : "";
}

void InboxView::note_shown(const InboxItem& item) {
    const auto request = seen(item);
    const auto is_same = [&](const protocol::request::Seen& each) {
        return each.room == request.room && each.game == request.game;
    };
    if (is_news(item) && std::ranges::none_of(seen_, is_same)) {
        seen_.push_back(request);
    }
}

void InboxView::announce() {
    std::set<std::string> keys;
    bool has_news = false;
    Lines lines;
    for (const InboxItem& item : all()) {
        keys.insert({key_of(item), is_game(item) ? game_key_of(item) : ""});
        if (announced_.contains(key_of(item))) {
            continue;
        }
        if (const std::string text = sentence_for(item); !text.empty()) {
            has_news = true;
            // The full screen already shows this item in the lobby's inbox, or as the reminder.
            if (!listed_ && !(console_.has_screen() && calls_elsewhere(item) && item.room == next_room())) {
                lines.push_back(console_.style().accent(text));
            }
        }
        if ((is_news(item) && !listed_) || (item.kind == InboxKind::chat && item.room == open_room_)) {
            seen_.push_back(seen(item));
        }
    }
    announced_ = std::move(keys);
    if (has_news) {
        console_.ring();
        console_.print(lines);
    }
}

Reminder InboxView::reminder() const {
    Reminder reminder = most_urgent();
    reminder.can_go = !next_room().empty();
    for (const InboxItem& item : inbox_.items) {
        if (item.kind == InboxKind::your_turn && item.room != open_room_ && (item.clock || is_running_out(item))) {
            reminder.turns.push_back(key_of(item));
        }
    }
    return reminder;
}

Reminder InboxView::most_urgent() const {
    const auto items = all();
    auto found = std::ranges::find_if(items, [&](const InboxItem& item) { return is_running_out(item); });
    if (found == items.end() && !listed_) {
        // A bot does not mind waiting, so a game that was left against one is not worth a row of every screen.
        found = std::ranges::find_if(
            items, [&](const InboxItem& item) { return calls_elsewhere(item) && !(item.from && item.from->bot); });
    }
    if (found == items.end()) {
        return {};
    }
    const bool ticks = is_running_out(*found);
    const std::string countdown = ticks ? render::countdown(*found, time_left(*found)) : "";
    if (found->room == open_room_) {
        return {countdown, countdown};
    }
    const std::string go = found->room == next_room() ? " Type go." : "";
    return {render::inbox_item(*found) + (ticks ? ' ' + countdown : "") + go, ticks ? countdown + go : ""};
}

}  // namespace marienbad::client
