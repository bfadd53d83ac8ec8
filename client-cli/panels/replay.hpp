#pragma once

#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

/// The game's first `count` moves.
[[nodiscard]] std::vector<protocol::PlayedMove> first_moves(const protocol::Analysis& game, std::size_t count);
/// The move that led to the position after `ply` moves and, at the end, the result.
[[nodiscard]] Lines replay_caption(const protocol::Analysis& game, std::size_t ply, const Style& style);

/// A finished game on the full screen, at the position after `ply` moves.
class ReplayPanel final : public Panel {
public:
    ReplayPanel(const protocol::Analysis& game, const std::size_t& ply) : game_(game), ply_(ply) {}

    [[nodiscard]] Traits traits() const override { return {}; }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] bool claims(const Key& key) const override { return key.is_character("a") || key.is_character("q"); }
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;

private:
    const protocol::Analysis& game_;
    const std::size_t& ply_;
};

}  // namespace marienbad::client
