#pragma once

#include <chrono>
#include <set>

#include "client-cli/screen/console.hpp"
#include "protocol/requests.hpp"

namespace marienbad::client {

/// Shows the user's inbox at a terminal, on whichever screen they are. Each new item is printed once, and the most
/// urgent one stays above the prompt with its countdown.
class InboxView {
public:
    explicit InboxView(Console& console) : console_(console) {}

    /// The request that takes this item out of the inbox.
    [[nodiscard]] static protocol::request::Seen seen(const protocol::InboxItem& item);

    void take(protocol::Inbox inbox);
    /// Prints the items that have not been printed yet.
    void announce();
    /// The room on the screen, or an empty string. Its own screen shows whose turn it is and what is offered.
    void set_open_room(std::string room);

    [[nodiscard]] Reminder reminder() const;
    /// The room that `go` leads to. Empty if no other room needs the user.
    [[nodiscard]] std::string next_room() const;
    /// The requests that mark what has been shown as seen. Send them once the user has shown that they are there.
    [[nodiscard]] std::vector<protocol::request::Seen> take_seen() { return std::exchange(seen_, {}); }
    [[nodiscard]] bool has_own_challenge(const std::string& room) const;
    [[nodiscard]] bool has_timed_game() const;
    /// While the lobby lists the whole inbox, new items only ring the bell, and only a deadline gets a reminder.
    void set_listed(bool listed) { listed_ = listed; }
    [[nodiscard]] std::vector<protocol::InboxItem> all() const;
    [[nodiscard]] std::chrono::milliseconds time_left(const protocol::InboxItem& item) const;
    /// Records that the lobby has had `item` in view. If it is news, it will be among those that `take_seen` returns.
    void note_shown(const protocol::InboxItem& item);

private:
    [[nodiscard]] Reminder most_urgent() const;
    [[nodiscard]] bool calls_elsewhere(const protocol::InboxItem& item) const;
    [[nodiscard]] bool is_running_out(const protocol::InboxItem& item) const;
    [[nodiscard]] std::string sentence_for(const protocol::InboxItem& item) const;

    Console& console_;
    protocol::Inbox inbox_;
    Loop::Clock::time_point taken_at_;
    bool has_arrived_ = false;
    std::string open_room_;
    bool listed_ = false;
    std::set<std::string> announced_;  ///< The keys of the items and games that the user knows of.
    std::vector<protocol::request::Seen> seen_;
};

}  // namespace marienbad::client
