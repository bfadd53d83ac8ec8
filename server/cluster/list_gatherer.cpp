#include "server/cluster/list_gatherer.hpp"

#include <algorithm>

namespace marienbad::cluster {

void ListGatherer::call(core::ConnectionId connection, const protocol::request::List& list) {
    constexpr core::Millis patience{1000};
    protocol::Message own = local_.recovery.list(list);
    auto* page = std::get_if<protocol::Rooms>(&own);
    const auto peers = links_.peers();
    if (page == nullptr || peers.empty()) {
        return local_.sessions.answer(connection, {own});
    }
    under_way_[++last_number_] = {
        connection, std::move(*page), {peers.begin(), peers.end()}, local_.now.instant + patience};
    links_.send_to_all(dispatch::ListWanted{last_number_, list});
}

void ListGatherer::handle(Epoch from, const dispatch::ListWanted& wanted) {
    protocol::Message own = local_.recovery.list(wanted.list);
    if (auto* page = std::get_if<protocol::Rooms>(&own)) {
        links_.send(from, dispatch::ListGiven{wanted.number, std::move(*page)});
    }
}

void ListGatherer::handle(Epoch from, const dispatch::ListGiven& given) {
    const auto entry = under_way_.find(given.number);
    if (entry == under_way_.end() || entry->second.awaited.erase(from) == 0) {
        return;
    }
    auto& [rooms, next] = entry->second.merged;
    rooms.insert(rooms.end(), given.page.rooms.begin(), given.page.rooms.end());
    std::ranges::sort(rooms, std::greater{}, &protocol::RoomSummary::cursor);
    const auto repeats =
        std::ranges::unique(rooms, {}, &protocol::RoomSummary::cursor);  // A room that is changing hands.
    rooms.erase(repeats.begin(), repeats.end());
    if (!rooms.empty() && (next || given.page.next || rooms.size() > protocol::page_size)) {
        rooms.resize(std::min(rooms.size(), protocol::page_size));
        next = rooms.back().cursor;
    }
    if (entry->second.awaited.empty()) {
        finish(entry);
    }
}

void ListGatherer::advance() {
    while (next_deadline() <= local_.now.instant) {
        finish(under_way_.begin());
    }
}

void ListGatherer::finish(Gatherings::iterator entry) {
    local_.sessions.answer(entry->second.connection, {std::move(entry->second.merged)});
    under_way_.erase(entry);
}

}  // namespace marienbad::cluster
