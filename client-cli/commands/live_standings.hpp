#pragma once

#include <functional>

#include "client-cli/connection/session.hpp"

namespace marienbad::client {

/// Keeps a tournament's standings up to date. The server pushes only their first page, so after each push this asks
/// for the following pages, and for the user's own row.
class LiveStandings {
public:
    LiveStandings(Session& session, std::function<void()> on_change)
        : session_(session), on_change_(std::move(on_change)) {}

    /// Takes the first page, from a reply or an event.
    void take(const protocol::Standings& first_page);
    /// Call this whenever the session's events have a new handler, since that drops the answers to earlier requests.
    void start_fetching(bool wanted);

    [[nodiscard]] const protocol::Standings& get() const { return standings_; }
    /// The time since the first page arrived.
    [[nodiscard]] std::chrono::milliseconds age() const {
        return std::chrono::floor<std::chrono::milliseconds>(Loop::Clock::now() - read_at_);
    }

private:
    void fetch_rest();
    void fetch_page(std::string after, std::vector<protocol::Placing> rows);
    void merge();

    Session& session_;
    std::function<void()> on_change_;
    protocol::Standings standings_;
    std::vector<protocol::Placing> first_rows_;
    std::vector<protocol::Placing> further_rows_;
    Loop::Clock::time_point read_at_;
    Loop::Clock::time_point next_fetch_;
    bool may_fetch_ = false;
    bool is_fetching_ = false;
    bool is_behind_ = false;  ///< The first page has changed since the fetch that is under way began.
};

}  // namespace marienbad::client
