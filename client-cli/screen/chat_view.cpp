#include "client-cli/screen/chat_view.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t remembered = 200;

}  // namespace

void ChatView::note(const protocol::Person& person) {
    std::erase_if(speakers_, [&](const protocol::Person& speaker) { return speaker.id == person.id; });
    speakers_.insert(speakers_.begin(), person);
    speakers_.resize(std::min(speakers_.size(), remembered));
}

void ChatView::hear(const protocol::Remark& line, const protocol::Players& players) {
    note(line.from);
    shown_.push_front(line.from.id + line.text);
    shown_.resize(std::min(shown_.size(), remembered));
    const bool unheard = line.aside && line.from.id == self_;
    console_.print(fmt::format("<{}{}> {}{}", console_.style().bold(render::person(line.from, company(players))),
                               line.seat ? "" : " (watching)",
                               protocol::printable(line.text, protocol::chat_line.longest),
                               unheard ? console_.style().dim("  (the players see this after the game)") : ""));
}

void ChatView::catch_up(const std::vector<protocol::Remark>& lines, const protocol::Players& players,
                        const char* heading) {
    std::multiset<std::string> known(shown_.begin(), shown_.end());
    for (const protocol::Remark& line : lines) {
        if (known.extract(line.from.id + line.text)) {
            continue;
        }
        if (heading != nullptr) {
            console_.print(console_.style().dim(std::exchange(heading, nullptr)));
        }
        hear(line, players);
    }
}

std::vector<protocol::Person> ChatView::company(const protocol::Players& players) const {
    std::vector<protocol::Person> people = render::people(players);
    std::ranges::copy_if(speakers_, std::back_inserter(people), [seated = people](const auto& speaker) {
        return std::ranges::count(seated, speaker.id, &protocol::Person::id) == 0;
    });
    return people;
}

std::vector<std::pair<std::string, std::string>> ChatView::people_called(const std::string& name,
                                                                         const protocol::Players& players) const {
    const auto everyone = company(players);
    std::vector<std::pair<std::string, std::string>> found;
    for (const protocol::Person& person : everyone) {
        const std::string shown = render::person(person, everyone);
        if (person.id != self_ && (lowered(name) == lowered(shown) || lowered(name) == lowered(person.name))) {
            found.emplace_back(person.id, shown);
        }
    }
    return found;
}

}  // namespace marienbad::client
