#include "client-cli/screen/typed_line.hpp"

#include <algorithm>
#include <utility>

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

void TypedLine::edit(const Key& key) {
    using Kind = Key::Kind;
    if ((std::exchange(is_suggestion_, false) && key.is_text()) || key.kind == Kind::escape) {
        *this = {};
    }
    if (key.is_text()) {
        insert(key.text);
    } else if (key.kind == Kind::backspace) {
        pop_before();
    } else if (key.kind == Kind::erase || key.is_control('D')) {
        pop_after();
    } else if (key.is_control('U')) {
        before_.clear();
    } else if (key.is_control('W')) {
        before_.erase(before_.find_last_of(' ', before_.find_last_not_of(' ')) + 1);
    } else if (key.kind == Kind::left) {
        after_.insert(0, pop_before());
    } else if (key.kind == Kind::right) {
        before_ += pop_after();
    } else if (key.kind == Kind::home || key.is_control('A')) {
        after_.insert(0, std::exchange(before_, ""));
    } else if (key.kind == Kind::end || key.is_control('E')) {
        before_ += std::exchange(after_, "");
    }
}

void TypedLine::insert(const std::string& text) {
    if (before_.size() + after_.size() < LineSplitter::longest_line) {
        before_ += text;
    }
}

Point TypedLine::draw(Canvas& canvas, Area area) const {
    const auto characters = protocol::characters_of(before_);
    std::size_t hidden = before_.size();
    int room = area.columns - (after_.empty() ? 3 : 6);
    for (auto each = characters.rbegin(); each != characters.rend() && room >= 0; ++each) {
        room -= render::visible_width(*each);
        hidden -= room >= 0 ? each->size() : 0;
    }
    const std::string left = (hidden > 0 ? ".." : "") + before_.substr(hidden);
    canvas.put(area, {is_suggestion_ ? canvas.style().inverse(left) : left + after_});
    return {area.column + render::visible_width(left), area.row};
}

std::string TypedLine::pop_before() {
    std::string last(before_.empty() ? "" : protocol::characters_of(before_).back());
    before_.resize(before_.size() - last.size());
    return last;
}

std::string TypedLine::pop_after() {
    std::string first(after_.empty() ? "" : protocol::characters_of(after_).front());
    after_.erase(0, first.size());
    return first;
}

Lines TypedLine::complete(const Lines& words) {
    const std::string slash = before_.starts_with('/') ? "/" : "";
    const std::string start = lowered(before_.substr(slash.size()));
    Lines matches;
    std::ranges::copy_if(words, std::back_inserter(matches),
                         [&](const std::string& word) { return word.starts_with(start); });
    std::ranges::sort(matches);
    if (!matches.empty()) {
        const std::string& first = matches.front();
        before_ = slash + std::string(first.begin(), std::ranges::mismatch(first, matches.back()).in1) +
                  (matches.size() == 1 ? " " : "");
    }
    return matches;
}

}  // namespace marienbad::client
