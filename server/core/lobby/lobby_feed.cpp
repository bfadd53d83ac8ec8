#include "server/core/lobby/lobby_feed.hpp"

#include <algorithm>
#include <utility>

#include "protocol/json_writer.hpp"

namespace marienbad::core {
namespace {

constexpr std::chrono::seconds push_interval{1};
constexpr std::chrono::seconds result_shown{4};
constexpr Topic lobby_topic{Topic::Kind::lobby};
constexpr Topic tv_topic{Topic::Kind::tv};

bool is_live(const protocol::RoomSummary& row) {
    return row.status == Status::playing && row.days_per_move == 0;
}

}  // namespace

void LobbyFeed::call(Call call) {
    if (!dispatch<protocol::Destination::lobby_feed, bool>(call.request, [](const auto& asked) { return asked.on; })) {
        unsubscribe(call.to, call.connection);
        return context_.listener->answer(call.connection, {protocol::Ok{}, Answer::Then::unsubscribe, call.to});
    }
    // A cluster reuses a recent survey. On a single server a survey is cheap, so each caller gets a fresh one.
    if (context_.peers != nullptr && context_.now.instant < fresh_until_) {
        return welcome({call.connection, call.to});
    }
    newcomers_.emplace_back(call.connection, call.to);
    survey();
}

void LobbyFeed::advance() {
    if (next_deadline() <= context_.now.instant) {
        survey();
    }
}

void LobbyFeed::survey() {
    if (survey_.idle()) {
        survey_.start(refresh());
    }
}

Task<> LobbyFeed::refresh() {
    const protocol::Request question = protocol::request::Lobby{};
    protocol::Message found = co_await context_.survey->survey(question);
    auto* page = get_if<protocol::Rooms>(&found);
    if (page != nullptr) {
        take(std::move(page->rooms));
    }
    if (next_push_ <= context_.now.instant || members_.empty()) {
        push();
    }
    for (const Member& member : std::exchange(newcomers_, {})) {
        if (page != nullptr) {
            welcome(member);
        } else {
            context_.listener->answer(member.first, {found});
        }
    }
}

void LobbyFeed::take(std::vector<protocol::RoomSummary> rows) {
    fresh_until_ = context_.now.instant + push_interval;
    for (protocol::RoomSummary& row : rows) {
        row.cursor.clear();
    }
    choose_featured(rows);
    for (protocol::RoomSummary& row : rows) {
        row.rows.clear();  // Drop the board, or every move would change the page.
    }
    page_.rooms = std::move(rows);
}

/// Keeps the featured game until it ends. Then picks the live game with most spectators, preferring one not at a table.
void LobbyFeed::choose_featured(const std::vector<protocol::RoomSummary>& rows) {
    auto& game = featured_.game;
    const auto same = game ? std::ranges::find(rows, game->room, &protocol::RoomSummary::room) : rows.end();
    if (same != rows.end() && is_live(*same)) {
        game = *same;
    } else if (!game || featured_until_ <= context_.now.instant || members_.empty()) {
        const auto best = std::ranges::max_element(rows, {}, [](const protocol::RoomSummary& row) {
            return std::tuple{is_live(row), row.spectators, !row.table};
        });
        game = best != rows.end() && is_live(*best) ? std::optional{*best} : std::nullopt;
    } else {
        return;
    }
    featured_until_ = context_.now.instant + result_shown;
}

void LobbyFeed::push() {
    Listener& listener = *context_.listener;
    next_push_ = context_.now.instant + push_interval;
    if (std::string page = protocol::to_json(page_); page != pushed_page_) {
        pushed_page_ = std::move(page);
        listener.publish({lobby_topic, Broadcast{page_}});
    }
    if (std::string featured = protocol::to_json(featured_); featured != pushed_featured_) {
        pushed_featured_ = std::move(featured);
        listener.publish({lobby_topic, Broadcast{featured_}});
    }
    if (const std::string room = featured_.game ? featured_.game->room : ""; std::exchange(tv_room_, room) != room) {
        listener.publish({tv_topic, Broadcast{featured_}});
        if (featured_.game) {
            listener.publish({tv_topic, Invite{RoomCode::parse(room).value()}});
        }
    }
}

void LobbyFeed::welcome(const Member& member) {
    const auto& [connection, topic] = member;
    Listener& listener = *context_.listener;
    members_.insert(member);
    listener.answer(connection,
                    {topic == tv_topic ? protocol::Message{protocol::Ok{}} : page_, Answer::Then::subscribe, topic});
    listener.publish({topic, Broadcast{featured_}, {.connection = connection}});
    if (topic == tv_topic && !tv_room_.empty()) {
        listener.publish({topic, Invite{RoomCode::parse(tv_room_).value()}, {.connection = connection}});
    }
}

}  // namespace marienbad::core
