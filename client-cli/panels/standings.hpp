#pragma once

#include "client-cli/panels/list.hpp"
#include "client-cli/screen/panel.hpp"
#include "protocol/messages/tournaments.hpp"

namespace marienbad::client {

/// A tournament on the full screen: what the user can do, and under that the standings.
class StandingsPanel final : public Panel {
public:
    StandingsPanel(const protocol::Standings& standings, std::string self)
        : standings_(standings), self_(std::move(self)) {}

    [[nodiscard]] Traits traits() const override { return {.has_input_line = true}; }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;
    [[nodiscard]] Lines words() const override {
        return {"enter", "pause",  "watch", "games",   "start",  "stop", "edit", "title",
                "chat",  "rename", "end",   "forfeit", "remove", "link", "help", "quit"};
    }

private:
    [[nodiscard]] bool is_playing() const;
    [[nodiscard]] std::string selected_command() const;
    [[nodiscard]] std::vector<List::Item> actions(const Style& style) const;

    const protocol::Standings& standings_;
    std::string self_;
    List list_;  ///< Nothing is selected at first, so that an Enter that was meant for the last game does nothing.
};

}  // namespace marienbad::client
