#pragma once

#include <deque>

#include "client-cli/screen/console.hpp"

namespace marienbad::client {

/// A room's chat. Each line is shown once, however often the server repeats what was said before.
class ChatView {
public:
    ChatView(Console& console, std::string self) : console_(console), self_(std::move(self)) {}

    void hear(const protocol::Remark& line, const protocol::Players& players);
    /// Shows, under `heading`, those of `lines` that have not been shown.
    void catch_up(const std::vector<protocol::Remark>& lines, const protocol::Players& players, const char* heading);
    /// Someone who can be named from now on, though they have not spoken.
    void note(const protocol::Person& person);

    [[nodiscard]] const std::vector<protocol::Person>& speakers() const { return speakers_; }
    /// The other players and speakers whom `name` could mean: each one's id, and how they are shown.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> people_called(
        const std::string& name, const protocol::Players& players) const;

private:
    [[nodiscard]] std::vector<protocol::Person> company(const protocol::Players& players) const;

    Console& console_;
    std::string self_;
    std::vector<protocol::Person> speakers_;
    std::deque<std::string> shown_;  ///< The latest lines, each after its speaker's id.
};

}  // namespace marienbad::client
