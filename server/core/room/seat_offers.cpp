#include "server/core/room/seat_offers.hpp"

#include "server/core/room/notices.hpp"

namespace marienbad::core {

SeatOffers::SeatOffers(Context& context, OpenRooms& rooms, Availability& availability)
    : context_(context), rooms_(rooms), availability_(availability) {
    rooms_.on_table_changed = [this](const LiveRoom& table) { on_changed(table); };
}

void SeatOffers::on_changed(const LiveRoom& table) {
    const RoomCode code = table.room->code;
    const auto offer = offers_.find(code);
    if (offer == offers_.end() ? find_waiting(code) != nullptr : offer->second.due != never && !table.waiting.called) {
        schedule(code, context_.now.instant);
    }
}

void SeatOffers::schedule(RoomCode table, Instant when) {
    due_.erase({std::exchange(offers_[table].due, when), table});
    due_.emplace(when, table);
}

LiveRoom* SeatOffers::find_waiting(RoomCode table) const {
    LiveRoom* live = rooms_.find(table);
    return live != nullptr && live->room->status == Status::waiting && !live->room->waiting_list().empty() ? live
                                                                                                           : nullptr;
}

void SeatOffers::advance() {
    constexpr Millis store_poll{50};
    while (next_deadline() <= context_.now.instant) {
        const RoomCode code = due_.extract(due_.begin()).value().second;
        const LiveRoom* table = find_waiting(code);
        if (table != nullptr && (table->locked || rooms_.clock().is_stopped())) {
            schedule(code, context_.now.instant + store_poll);  // The called player may be sitting down right now.
        } else {
            offers_[code] = {};
            tasks_.start(offer_next(code));
        }
    }
}

Task<> SeatOffers::offer_next(RoomCode code) {
    constexpr std::chrono::seconds retry_interval{1};
    LiveRoom* table = find_waiting(code);
    if (table != nullptr && table->waiting.called) {
        table->waiting.pass_over(*std::exchange(table->waiting.called, std::nullopt));
    }
    const auto player = table != nullptr ? table->waiting.next_to_call(table->room->waiting_list()) : std::nullopt;
    if (!player) {
        offers_.erase(code);
        co_return;
    }

    const std::vector<PlayerId> wanted{*player};
    auto holding = attempt(availability_.hold(wanted));
    const auto hold = co_await holding;
    const Instant now = context_.now.instant;
    table = find_waiting(code);
    if (!hold) {
        schedule(code, now + retry_interval);
    } else if (table == nullptr || table->waiting.next_to_call(table->room->waiting_list()) != player) {
        schedule(code, now);
    } else if ((*hold)->empty()) {
        table->waiting.pass_over(*player);
        schedule(code, table->waiting.first_ready(table->room->waiting_list()) ? now : now + retry_interval);
    } else {
        table->waiting.called = player;
        offers_[code].hold = *hold;
        schedule(code, now + context_.settings.periods.seat_offered);
        context_.listener->publish(notice::seat_offered(*table->room, *player));
    }
}

void SeatOffers::clear() {
    tasks_.cancel();
    offers_.clear();
    due_.clear();
}

}  // namespace marienbad::core
