#pragma once

#include <map>
#include <set>

#include "server/core/lobby/replays.hpp"

namespace marienbad::core {

/// Chooses what this node's tv viewers see: a live public game if one is worth watching, and otherwise a replay.
///
/// All viewers share the main channel. One who asks for the next game gets a channel of their own, and returns to the
/// main channel after one game.
class Tv {
public:
    explicit Tv(Context& context) : context_(context) {}

    /// Takes the result of a survey, in the order of `LiveGames::arrange`, and moves the viewers if it has to.
    void take(std::vector<protocol::RoomSummary> live_games);
    /// Tells a connection that has just subscribed what is on. With `skips`, shows it something else.
    void add_viewer(ConnectionId viewer, bool skips);
    void remove_viewer(ConnectionId viewer);
    /// Forgets the featured game. Call it when nobody has followed the tv or the lobby for a while.
    void reset() { main_ = {}; }
    [[nodiscard]] protocol::Featured featured() const { return featured_on(main_); }

    void advance();
    [[nodiscard]] Instant next_deadline() const;
    [[nodiscard]] std::size_t entry_count() const { return viewers_.size() + own_channels_.size(); }

private:
    struct Channel {
        std::optional<protocol::RoomSummary> game;
        Instant chosen_at;
        Instant last_live_at;
        std::string group;                 ///< The address group of the last game that was chosen.
        Instant group_since;               ///< Since when the channel has shown that group's games.
        std::optional<Replay> replay;      ///< While there is no `game`. Empty until one has been chosen.
        std::vector<std::string> skipped;  ///< The rooms that the channel's viewer has just skipped.
    };

    [[nodiscard]] static protocol::Featured featured_on(const Channel& channel);
    [[nodiscard]] const protocol::RoomSummary* best_for(const Channel& channel) const;
    [[nodiscard]] bool has_shown_group_long(const Channel& channel) const;
    /// Returns whether the channel has changed to another room, or to none.
    bool choose(Channel& channel);
    void skip(ConnectionId viewer);
    void return_to_main(ConnectionId viewer);
    void show(const Channel& channel, const Audience& audience);
    [[nodiscard]] Audience main_audience() const { return {.except = &off_main_}; }
    void step_replays();
    Task<> start_replays();

    Context& context_;
    std::vector<protocol::RoomSummary> live_games_;
    std::set<ConnectionId> viewers_;
    Channel main_;
    std::map<ConnectionId, Channel> own_channels_;
    std::set<ConnectionId> off_main_;  ///< The viewers who have a channel of their own.
    Replays replays_{context_};
    bool needs_replay_ = false;
    Instant next_step_;
    Tasks starting_;
};

}  // namespace marienbad::core
