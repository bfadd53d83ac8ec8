#include "client-cli/commands/live_standings.hpp"

#include <algorithm>
#include <utility>

namespace marienbad::client {
namespace {

/// In a larger tournament only this many rows are kept, and they are fetched less often.
constexpr int most_live_rows = 200;

}  // namespace

void LiveStandings::take(const protocol::Standings& first_page) {
    const auto you = first_page.you || !first_page.next ? first_page.you : standings_.you;
    const bool removed = standings_.removed || first_page.removed;
    standings_ = first_page;
    standings_.you = removed ? std::nullopt : you;
    standings_.removed = removed;
    first_rows_ = first_page.players;
    further_rows_.resize(first_page.next ? further_rows_.size() : 0);
    read_at_ = Loop::Clock::now();
    merge();
    fetch_rest();
}

void LiveStandings::start_fetching(bool wanted) {
    may_fetch_ = wanted;
    is_fetching_ = false;
}

void LiveStandings::fetch_rest() {
    const bool is_final = standings_.status == protocol::TournamentStatus::finished;
    is_behind_ = is_fetching_;
    if (may_fetch_ && !is_fetching_ && standings_.next && (is_final || next_fetch_ <= read_at_)) {
        is_fetching_ = true;
        next_fetch_ = read_at_ + std::chrono::seconds{standings_.total > most_live_rows ? 10 : 0};
        fetch_page(*standings_.next, {});
    }
}

void LiveStandings::fetch_page(std::string after, std::vector<protocol::Placing> rows) {
    const auto on_page = [this, rows = std::move(rows)](const protocol::Message& answer) mutable {
        const auto* page = get_if<protocol::Standings>(&answer);
        if (page != nullptr) {
            rows.insert(rows.end(), page->players.begin(), page->players.end());
            if (page->next && !page->players.empty() &&
                std::cmp_less(first_rows_.size() + rows.size(), most_live_rows)) {
                return fetch_page(*page->next, std::move(rows));
            }
            further_rows_ = std::move(rows);
            standings_.you = page->you;
            merge();
        }
        is_fetching_ = false;
        if (is_behind_) {
            fetch_rest();
        }
    };
    session_.send(protocol::request::Standings{{standings_.tournament}, std::move(after)}, on_page);
}

void LiveStandings::merge() {
    standings_.players = first_rows_;
    std::ranges::copy_if(further_rows_, std::back_inserter(standings_.players), [&](const protocol::Placing& row) {
        return row.id == "anonymous" || std::ranges::count(first_rows_, row.id, &protocol::Placing::id) == 0;
    });
    if (const auto own = std::ranges::find(first_rows_, session_.user_id(), &protocol::Placing::id);
        own != first_rows_.end()) {
        standings_.you = *own;
    }
    on_change_();
}

}  // namespace marienbad::client
