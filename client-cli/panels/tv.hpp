#pragma once

#include "client-cli/panels/room.hpp"

namespace marienbad::client {

/// Says that this is not a live game, and whose game it is.
[[nodiscard]] std::string tv_replay_heading(const protocol::Replay& position);
/// The move that led to the position and, at the end, the result.
[[nodiscard]] Lines tv_replay_caption(const protocol::Replay& position, const Style& style);

/// The TV on the full screen: the live room, or a replay while there is none.
class TvPanel final : public Panel {
public:
    TvPanel(const RoomModel& room, RoomPanel& live, const std::optional<protocol::Replay>& replay)
        : room_(room), live_(live), replay_(replay) {}

    [[nodiscard]] Traits traits() const override { return live_.traits(); }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;
    [[nodiscard]] Lines words() const override { return live_.words(); }
    [[nodiscard]] Lines summary() const override { return live_.summary(); }

private:
    const RoomModel& room_;
    RoomPanel& live_;
    const std::optional<protocol::Replay>& replay_;
};

}  // namespace marienbad::client
