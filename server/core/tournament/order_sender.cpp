#include "server/core/tournament/order_sender.hpp"

#include "server/core/ports/context.hpp"

namespace marienbad::core {

void OrderSender::send(const Tournament& tournament, const Scoreboard& scoreboard) {
    unsure_.clear();
    for (const auto& [room, pairing] : scoreboard.under_way()) {
        unsure_.insert(room);
    }
    deliver(tournament, scoreboard);
}

void OrderSender::repeat_if_due(const Tournament& tournament, const Scoreboard& scoreboard) {
    if (unsure_.empty() || context_.now.instant < next_repeat_) {
        return;
    }
    std::erase_if(unsure_, [&](RoomCode room) { return !scoreboard.under_way().contains(room); });
    deliver(tournament, scoreboard);
}

void OrderSender::deliver(const Tournament& tournament, const Scoreboard& scoreboard) {
    next_repeat_ = context_.now.instant + std::chrono::seconds{3};
    TournamentOrders orders{tournament.code, tournament.title, tournament.is_public, tournament.chat_off};
    for (const Scoreboard::Row& row : scoreboard.rows()) {
        if (!row.alias.empty() && !row.player.deleted) {
            orders.aliases.push_back({row.player.id, row.alias});
        }
    }
    for (const auto& [room, pairing] : scoreboard.under_way()) {
        if (pairing.ruling) {
            orders.rulings.push_back(*pairing.ruling);
        }
    }
    rooms_.obey(orders);
    if (context_.peers != nullptr) {
        context_.peers->pass_on(orders);
    }
}

}  // namespace marienbad::core
