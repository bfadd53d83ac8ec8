#include "server/core/lobby/tv.hpp"

#include <algorithm>

#include "server/core/room/live_games.hpp"

namespace marienbad::core {
namespace {

constexpr Topic tv_topic{Topic::Kind::tv};
/// A game that has ended stays for this long, so that its result is seen.
constexpr std::chrono::seconds result_shown{4};
/// A game is not left for a livelier one sooner than this, so that the tv does not flicker.
constexpr std::chrono::seconds shortest_stay{5};
/// After showing one address group's games for this long, the tv moves to another's, if it has one that is as lively.
constexpr std::chrono::minutes longest_with_one_group{5};
constexpr Millis replay_step{1500};
/// After so many skips in a row a viewer gets a replay, and may then be shown the skipped games again.
constexpr std::size_t most_skipped = 20;

}  // namespace

protocol::Featured Tv::featured_on(const Channel& channel) {
    protocol::Featured featured{channel.game};
    if (featured.game) {
        featured.game->cursor.clear();
    }
    return featured;
}

const protocol::RoomSummary* Tv::best_for(const Channel& channel) const {
    const auto is_wanted = [&](const protocol::RoomSummary& row) {
        return std::ranges::count(channel.skipped, row.room) == 0;
    };
    const auto best = std::ranges::find_if(live_games_, is_wanted);
    if (best == live_games_.end() || channel.skipped.size() >= most_skipped) {
        return nullptr;
    }
    const auto is_of_another_group = [&](const protocol::RoomSummary& row) {
        return is_wanted(row) && LiveGames::liveliness(row) == LiveGames::liveliness(*best) &&
               SharedRanking::group_in(row.cursor) != channel.group;
    };
    const auto next = has_shown_group_long(channel) ? std::find_if(best, live_games_.end(), is_of_another_group) : best;
    return &*(next != live_games_.end() ? next : best);
}

bool Tv::has_shown_group_long(const Channel& channel) const {
    return channel.group_since + longest_with_one_group <= context_.now.instant;
}

bool Tv::choose(Channel& channel) {
    const Instant now = context_.now.instant;
    const protocol::RoomSummary* best = best_for(channel);
    if (!channel.game && best == nullptr) {
        return false;
    }
    if (channel.game) {
        const auto same = std::ranges::find(live_games_, channel.game->room, &protocol::RoomSummary::room);
        const bool is_live = same != live_games_.end();
        if (is_live) {
            channel.game = *same;
            channel.last_live_at = now;
        }
        const bool gives_way =
            is_live && best != nullptr && channel.chosen_at + shortest_stay <= now &&
            (LiveGames::liveliness(*best) > LiveGames::liveliness(*same) ||
             (has_shown_group_long(channel) && SharedRanking::group_in(best->cursor) != channel.group));
        const bool stays = is_live ? !gives_way : now < channel.last_live_at + result_shown;
        if (stays) {
            return false;
        }
    }
    channel.game = best != nullptr ? std::optional{*best} : std::nullopt;
    if (const std::string group = best != nullptr ? SharedRanking::group_in(best->cursor) : "";
        group != channel.group) {
        channel.group = group;
        channel.group_since = now;
    }
    channel.chosen_at = channel.last_live_at = now;
    channel.replay.reset();
    return true;
}

void Tv::take(std::vector<protocol::RoomSummary> live_games) {
    live_games_ = std::move(live_games);
    if (choose(main_)) {
        show(main_, main_audience());
    }
    for (const ConnectionId viewer : std::set(off_main_)) {
        if (choose(own_channels_.at(viewer))) {
            return_to_main(viewer);
        }
    }
}

void Tv::show(const Channel& channel, const Audience& audience) {
    Listener& listener = *context_.listener;
    listener.publish({tv_topic, Broadcast{featured_on(channel)}, audience});
    if (channel.game) {
        listener.publish({tv_topic, Invite{RoomCode::parse(channel.game->room).value()}, audience});
    } else if (channel.replay) {
        listener.publish({tv_topic, Broadcast{channel.replay->position()}, audience});
    } else {
        needs_replay_ = true;
    }
}

void Tv::add_viewer(ConnectionId viewer, bool skips) {
    viewers_.insert(viewer);
    if (skips) {
        skip(viewer);
    } else {
        return_to_main(viewer);
    }
}

void Tv::skip(ConnectionId viewer) {
    const auto own = own_channels_.find(viewer);
    const Channel& shown = own != own_channels_.end() ? own->second : main_;
    Channel next;
    if (shown.game) {
        next.skipped = shown.skipped;
        next.skipped.push_back(shown.game->room);
    }
    choose(next);
    off_main_.insert(viewer);
    show(own_channels_[viewer] = std::move(next), {.connection = viewer});
}

void Tv::return_to_main(ConnectionId viewer) {
    own_channels_.erase(viewer);
    off_main_.erase(viewer);
    show(main_, {.connection = viewer});
}

void Tv::remove_viewer(ConnectionId viewer) {
    viewers_.erase(viewer);
    own_channels_.erase(viewer);
    off_main_.erase(viewer);
    if (viewers_.empty()) {
        main_.replay.reset();
        replays_.clear();
    }
}

Instant Tv::next_deadline() const {
    if (viewers_.empty() || !starting_.idle()) {
        return never;
    }
    return needs_replay_ ? context_.now.instant : next_step_;
}

void Tv::advance() {
    if (context_.now.instant < next_deadline()) {
        return;
    }
    if (next_step_ <= context_.now.instant) {
        next_step_ = context_.now.instant + replay_step;
        step_replays();
    }
    if (needs_replay_) {
        starting_.start(start_replays());
    }
}

void Tv::step_replays() {
    const auto step = [&](Channel& channel, const Audience& audience) {
        if (channel.replay && channel.replay->step()) {
            context_.listener->publish({tv_topic, Broadcast{channel.replay->position()}, audience});
        }
        return channel.replay && channel.replay->is_over();
    };
    if (step(main_, main_audience())) {
        main_.replay.reset();
        needs_replay_ = true;
    }
    for (const ConnectionId viewer : std::set(off_main_)) {
        if (step(own_channels_.at(viewer), {.connection = viewer})) {
            return_to_main(viewer);
        }
    }
}

Task<> Tv::start_replays() {
    co_await replays_.refresh();
    needs_replay_ = false;
    const auto start = [&](Channel& channel, const Audience& audience) {
        if (!channel.game && !channel.replay && !viewers_.empty()) {
            channel.replay = replays_.next();
            context_.listener->publish({tv_topic, Broadcast{channel.replay->position()}, audience});
        }
    };
    start(main_, main_audience());
    for (auto& [viewer, channel] : own_channels_) {
        start(channel, {.connection = viewer});
    }
}

}  // namespace marienbad::core
