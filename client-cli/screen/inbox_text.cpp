#include "client-cli/screen/inbox_text.hpp"

#include <fmt/format.h>

#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client::render {
namespace {

using protocol::DeadlineReason;
using protocol::InboxKind;

std::string counterpart_of(const protocol::InboxItem& item) {
    if (!item.from) {
        return "Nobody";
    }
    return item.from->bot ? protocol::printable(item.from->name) : person(*item.from, {});
}

std::string own_result(const protocol::InboxItem& item) {
    const std::string other = counterpart_of(item);
    const protocol::Result result = item.result.value_or(protocol::Result{});
    const bool won = result.winner == item.seat;
    std::string text = result.winner ? fmt::format("You {} against {}.", won ? "won" : "lost", other)
                                     : "Your game against " + other + " was aborted.";
    if (item.missed) {
        return text + ' ' + missed_deadline(item.missed->reason, item.missed->seat == item.seat ? "You" : other);
    }
    if (result.reason == protocol::EndReason::resigned || result.reason == protocol::EndReason::timeout) {
        text += fmt::format(" {} {}.", won ? other : "You",
                            result.reason == protocol::EndReason::resigned ? "resigned" : "ran out of time");
    }
    return text;
}

std::string loss(const protocol::InboxItem& item) {
    if (item.lost == protocol::Lost::entry) {
        return "The organiser has removed you from the tournament " + protocol::printable(item.title) + '.';
    }
    if (item.lost == protocol::Lost::room) {
        return "Your room " + code(item.room) + " has closed, because nobody came in time.";
    }
    return fmt::format("You were away for too long, and lost your {} at {}.",
                       item.lost == protocol::Lost::seat ? "seat" : "place in line", code(item.room));
}

}  // namespace

std::string inbox_item(const protocol::InboxItem& item) {
    const std::string other = counterpart_of(item);
    switch (item.kind) {
        case InboxKind::your_turn:
            return "It is your move against " + other + '.';
        case InboxKind::playing:
            return "Your game against " + other + " is under way.";
        case InboxKind::challenge:
            return other + " challenges you.";
        case InboxKind::offer:
            return other + (item.offer == protocol::Offer::rematch ? " offers a rematch." : " asks for a take-back.");
        case InboxKind::result:
            return own_result(item);
        case InboxKind::declined:
            return item.unanswered
                       ? "Your challenge to " + other + " has lapsed."
                       : other + " has declined your challenge" +
                             (item.text.empty() ? "."
                                                : ": " + protocol::printable(item.text, protocol::chat_text.longest));
        case InboxKind::lapsed:
            return loss(item);
        case InboxKind::line:
            return fmt::format("You are number {} in line to play {}.", item.position, other);
        case InboxKind::tournament:
            return fmt::format("You {} the tournament {}.", item.paused ? "are paused in" : "have entered",
                               protocol::printable(item.title));
        case InboxKind::chat:
            return fmt::format("{} new {} from {}.", item.unread, item.unread == 1 ? "message" : "messages", other);
        case InboxKind::between_games:
            return "You are between two games against " + other + '.';
        case InboxKind::waiting:
            return item.opponent.empty() ? "Your room waits for an opponent." : "Your challenge waits for an answer.";
        case InboxKind::hosting:
            return "You host a table.";
    }
    return "Something has happened that this version cannot show.";
}

std::string game_begun(const protocol::InboxItem& item) {
    return "Your game against " + counterpart_of(item) + " has begun.";
}

std::string countdown(const protocol::InboxItem& item, std::chrono::milliseconds left) {
    if (!item.in_ms) {
        return "";
    }
    const std::string span = left < std::chrono::hours{1} ? time(left) : rough_duration(left);
    if (item.kind == InboxKind::tournament) {
        return "It starts in " + span + '.';
    }
    if (item.kind == InboxKind::challenge || item.kind == InboxKind::waiting) {
        return "It lapses in " + span + '.';
    }
    if (item.reason == DeadlineReason::absent) {
        return left.count() > 0 ? "Go back within " + span + ", or you can lose it."
                                : "Go back now, or you can lose it.";
    }
    if (item.reason == DeadlineReason::first_move) {
        return "Make the first move within " + span + '.';
    }
    if (item.reason == DeadlineReason::others_wait) {
        return item.kind == InboxKind::your_turn ? "Others are waiting, so move within " + span + '.'
                                                 : "Ask for a rematch within " + span + ", or the seat is freed.";
    }
    return "You have " + span + " left.";
}

std::string missed_deadline(DeadlineReason reason, const std::string& who) {
    if (reason == DeadlineReason::first_move) {
        return who + " did not make the first move in time.";
    }
    return who + (reason == DeadlineReason::others_wait ? " took too long over a move while others were waiting."
                                                        : " stayed away for too long.");
}

}  // namespace marienbad::client::render
