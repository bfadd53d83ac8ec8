#pragma once

#include <array>

#include "client-cli/panels/list.hpp"
#include "client-cli/screen/inbox_view.hpp"
#include "protocol/messages/tournaments.hpp"

namespace marienbad::client {

/// What the lobby shows, apart from the inbox.
struct LobbyContents {
    /// An entry of the Play pane. Its key acts at once, and enters its word.
    struct Entry {
        std::string key;
        std::string word;
        std::string label;
    };
    std::string heading;
    std::vector<Entry> entries;
    std::vector<protocol::RoomSummary> rooms;
    std::vector<protocol::TournamentSummary> tournaments;
    std::optional<protocol::RoomSummary> live_game;
};

/// The lobby on the full screen: four panes, of which one has the cursor. Choosing a room enters a line such as
/// "join CODE", "watch CODE", "resume CODE" or "replay CODE 2".
class LobbyPanel final : public Panel {
public:
    LobbyPanel(const LobbyContents& contents, InboxView& inbox);

    [[nodiscard]] Traits traits() const override { return {}; }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] bool claims(const Key& key) const override;
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;
    [[nodiscard]] Lines words() const override;

private:
    enum Part : std::uint8_t { play, inbox, rooms, live, part_count };

    void refresh(const Style& style, int rooms_width);
    [[nodiscard]] std::array<Area, part_count> lay_out(const Canvas& canvas, Area area) const;
    void draw_live_game(Canvas& canvas, const Pane& pane);
    /// Moves the cursor to the next or previous pane that has something to choose, onto its first or last item.
    void change_pane(int step, Key::Kind onto);
    [[nodiscard]] std::optional<std::string> command_at(Point point) const;
    [[nodiscard]] List& focused() { return lists_.at(focus_); }

    const LobbyContents& contents_;
    InboxView& inbox_;
    std::array<List, part_count> lists_;
    std::size_t focus_ = play;
    Area live_area_;
};

}  // namespace marienbad::client
