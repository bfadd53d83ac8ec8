#include "client-cli/panels/menu.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

std::string MenuPanel::cell(const Choice& choice) const {
    const bool here = choice.word == cursor_;
    return fmt::format(" {} {} {}", here ? style_.accent(">") : " ", style_.dim(fmt::format("{:1}", choice.key)),
                       here ? style_.bold(choice.label) : choice.label);
}

Panel::Frame MenuPanel::draw(Space space, const std::string& typed) {
    std::vector<const Choice*> fixed;
    for (const Choice& choice : choices_) {
        cursor_ = !typed.empty() && choice.key == lowered(typed) ? choice.word : cursor_;
        if (choice.section.empty()) {
            fixed.push_back(&choice);
        }
    }
    if (cursor_.empty() && !fixed.empty()) {
        cursor_ = fixed.front()->word;
    }
    const int count = static_cast<int>(fixed.size());
    const int half = space.columns / 2;
    grid_rows_ = count > 8 && space.columns >= 60 ? (count + 1) / 2 : std::max(count, 1);
    Lines lines = heading_.empty() ? Lines{} : Lines{' ' + heading_, ""};
    const int top = static_cast<int>(lines.size());
    lines.resize(lines.size() + static_cast<std::size_t>(grid_rows_));
    places_.clear();
    for (int index = 0; const Choice* choice : fixed) {
        const Place& place =
            places_.emplace_back(Place{choice->word, top + index % grid_rows_, index / grid_rows_ * half});
        std::string& line = lines[static_cast<std::size_t>(place.row)];
        line = render::fitted(line, place.column) + cell(*choice);
        ++index;
    }
    add_sections(lines, space.rows - static_cast<int>(lines.size()) - 1);
    lines.emplace_back();
    return {std::move(lines), "Arrows or a click choose   Enter goes   or type its key or name   Esc leaves",
            "Marienbad"};
}

void MenuPanel::add_sections(Lines& lines, int rows) {
    Lines list;
    const std::size_t first_place = places_.size();
    int cursor_row = 0;
    std::string section;
    for (const Choice& choice : choices_) {
        if (choice.section.empty()) {
            continue;
        }
        if (std::exchange(section, choice.section) != choice.section) {
            list.insert(list.end(), {"", style_.dim(' ' + section)});
        }
        cursor_row = choice.word == cursor_ ? static_cast<int>(list.size()) : cursor_row;
        places_.push_back({choice.word, static_cast<int>(list.size())});
        list.push_back(cell(choice));
    }
    const int shown = std::clamp(rows, 0, static_cast<int>(list.size()));
    const int skipped = std::max(cursor_row + 1 - std::max(shown, 1), 0);
    for (Place& place : std::span(places_).subspan(first_place)) {
        const int row = place.row - skipped;
        place.row = row >= 0 && row < shown ? row + static_cast<int>(lines.size()) : -1;
    }
    lines.insert(lines.end(), list.begin() + skipped, list.begin() + skipped + shown);
}

std::optional<std::string> MenuPanel::press(Key key) {
    using Kind = Key::Kind;
    const auto current = std::ranges::find(places_, cursor_, &Place::word);
    if (key.kind == Kind::escape) {
        return "q";
    }
    if (key.kind == Kind::enter) {
        return current == places_.end() ? std::nullopt : std::optional{cursor_};
    }
    if (key.kind == Kind::click) {
        const auto hit = std::find_if(places_.rbegin(), places_.rend(), [&](const Place& each) {
            return each.row == key.row && each.column <= key.column;
        });
        return hit == places_.rend() ? std::nullopt : std::optional{hit->word};
    }
    const auto count = std::ssize(places_);
    const auto at = current == places_.end() ? 0 : current - places_.begin();
    const std::map<Kind, std::ptrdiff_t> targets{{Kind::up, at + count - 1},
                                                 {Kind::down, at + 1},
                                                 {Kind::left, std::max<std::ptrdiff_t>(at - grid_rows_, 0)},
                                                 {Kind::right, std::min(at + grid_rows_, count - 1)},
                                                 {Kind::home, 0},
                                                 {Kind::end, count - 1}};
    if (count > 0) {
        cursor_ = places_[static_cast<std::size_t>(targets.at(key.kind) % count)].word;
    }
    return std::nullopt;
}

Lines MenuPanel::words() const {
    Lines words;
    std::ranges::transform(choices_, std::back_inserter(words), &Choice::word);
    return words;
}

}  // namespace marienbad::client
