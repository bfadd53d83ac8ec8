#pragma once

#include "client-cli/commands/room_screen.hpp"

namespace marienbad::client {

/// A stay at a tournament: its standings as they change and, for an entrant, each of their matches in turn.
class TournamentScreen {
public:
    TournamentScreen(Account& account, std::string code)
        : account_(account), session_(account.session()), console_(account.console()), code_(std::move(code)) {}

    /// Until the user quits or, with piped input, until the tournament ends.
    void stay();

private:
    /// False if the user is done.
    bool wait_and_play();
    void wait_for_game(const RoomScreen& screen);
    void show(const protocol::Standings& standings);
    void obey(const Words& words);
    void remove(const std::string& name);
    [[nodiscard]] bool is_over() const { return standings_.status == protocol::TournamentStatus::finished; }

    Account& account_;
    Session& session_;
    Console& console_;
    std::string code_;
    protocol::Standings standings_;
    Loop::Clock::time_point read_at_;
    Lines shown_;
    std::string last_room_;
    std::string visit_;  ///< A room that the user wants to look into.
    bool quitting_ = false;
};

}  // namespace marienbad::client
