#include "server/core/lobby/lobby_feed.hpp"

#include <algorithm>
#include <utility>

#include "protocol/json_writer.hpp"

namespace marienbad::core {
namespace {

constexpr std::chrono::seconds push_interval{1};
constexpr Topic lobby_topic{Topic::Kind::lobby};

}  // namespace

void LobbyFeed::call(Call call) {
    if (!dispatch<protocol::Destination::lobby_feed, bool>(call.request, [](const auto& asked) { return asked.on; })) {
        unsubscribe(call.to, call.connection);
        return context_.listener->answer(call.connection, {protocol::Ok{}, Answer::Then::unsubscribe, call.to});
    }
    const auto* tv = get_if<protocol::request::Tv>(&call.request);
    const Newcomer newcomer{call.connection, call.to, tv != nullptr && tv->next};
    // A cluster reuses a recent survey. On a single server a survey is cheap, so a caller gets a fresh one, unless they
    // only join a tv that is on already.
    const bool joins_viewers = tv != nullptr && !tv->next && !members_.empty();
    if ((context_.peers != nullptr || joins_viewers) && context_.now.instant < fresh_until_) {
        return welcome(newcomer);
    }
    newcomers_.push_back(newcomer);
    survey();
}

void LobbyFeed::unsubscribe(Topic from, ConnectionId connection) {
    members_.erase({connection, from});
    if (from != lobby_topic) {
        tv_.remove_viewer(connection);
    }
}

void LobbyFeed::advance() {
    if (next_survey() <= context_.now.instant) {
        survey();
    }
    tv_.advance();
}

void LobbyFeed::survey() {
    if (survey_.idle()) {
        survey_.start(refresh());
    }
}

Task<> LobbyFeed::refresh() {
    const protocol::Request for_lobby = protocol::request::Lobby{};
    const protocol::Request for_tv = protocol::request::Tv{};
    protocol::Message found = co_await context_.survey->survey(for_lobby);
    auto* page = get_if<protocol::Rooms>(&found);
    if (page != nullptr) {
        page_.rooms = std::move(page->rooms);
        for (protocol::RoomSummary& row : page_.rooms) {
            row.cursor.clear();
            row.rows.clear();  // Nodes of version 1.1 send the board, with which every move would change the page.
        }
    }
    const bool is_push_due = next_push_ <= context_.now.instant || members_.empty();
    if (is_push_due || std::ranges::any_of(newcomers_, &Newcomer::skips)) {
        protocol::Message live = co_await context_.survey->survey(for_tv);
        if (members_.empty()) {
            tv_.reset();
        }
        if (auto* games = get_if<protocol::Rooms>(&live)) {
            tv_.take(std::move(games->rooms));
        }
    }
    fresh_until_ = page != nullptr ? context_.now.instant + push_interval : fresh_until_;
    if (is_push_due) {
        push();
    }
    for (const Newcomer& newcomer : std::exchange(newcomers_, {})) {
        if (page != nullptr) {
            welcome(newcomer);
        } else {
            context_.listener->answer(newcomer.connection, {found});
        }
    }
}

void LobbyFeed::push() {
    Listener& listener = *context_.listener;
    next_push_ = context_.now.instant + push_interval;
    if (std::string page = protocol::to_json(page_); page != pushed_page_) {
        pushed_page_ = std::move(page);
        listener.publish({lobby_topic, Broadcast{page_}});
    }
    const protocol::Featured featured = tv_.featured();
    if (std::string json = protocol::to_json(featured); json != pushed_featured_) {
        pushed_featured_ = std::move(json);
        listener.publish({lobby_topic, Broadcast{featured}});
    }
}

void LobbyFeed::welcome(const Newcomer& newcomer) {
    const auto& [connection, topic, skips] = newcomer;
    Listener& listener = *context_.listener;
    members_.emplace(connection, topic);
    if (topic == lobby_topic) {
        listener.answer(connection, {page_, Answer::Then::subscribe, topic});
        listener.publish({topic, Broadcast{tv_.featured()}, {.connection = connection}});
    } else {
        listener.answer(connection, {protocol::Ok{}, Answer::Then::subscribe, topic});
        tv_.add_viewer(connection, skips);
    }
}

}  // namespace marienbad::core
