#include "client-cli/screen/typed_line.hpp"

#include <algorithm>
#include <utility>

#include "client-cli/screen/input.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

void TypedLine::edit(const Terminal::Input& input) {
    if (const auto* letter = get_if<wchar_t>(&input)) {
        type(*letter);
    } else if (const auto* key = get_if<Key>(&input)) {
        move(key->kind);
    } else if (get<Terminal::Edit>(input) == Terminal::Edit::backspace) {
        pop_before();
    } else {
        pop_after();
    }
}

void TypedLine::type(wchar_t letter) {
    const auto is_control = [&](char key) { return letter == key - '@'; };
    const std::string bytes = protocol::to_utf8(letter);
    if (letter == 0x7F || is_control('H')) {
        pop_before();
    } else if (is_control('U')) {
        before_.clear();
    } else if (is_control('W')) {
        before_.erase(before_.find_last_of(' ', before_.find_last_not_of(' ')) + 1);
    } else if (is_control('A') || is_control('E')) {
        move(is_control('A') ? Key::Kind::home : Key::Kind::end);
    } else if (protocol::printable(bytes) == bytes && text().size() < LineSplitter::longest_line) {
        before_ += bytes;
    }
}

void TypedLine::move(Key::Kind key) {
    if (key == Key::Kind::left) {
        after_.insert(0, pop_before());
    } else if (key == Key::Kind::right) {
        before_ += pop_after();
    } else if (key == Key::Kind::home) {
        after_.insert(0, std::exchange(before_, ""));
    } else if (key == Key::Kind::end) {
        before_ += std::exchange(after_, "");
    } else if (key == Key::Kind::escape) {
        *this = {};
    }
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
    Lines matches;
    std::ranges::copy_if(words, std::back_inserter(matches),
                         [start = lowered(before_)](const std::string& word) { return word.starts_with(start); });
    std::ranges::sort(matches);
    if (!matches.empty()) {
        const std::string& first = matches.front();
        before_ = std::string(first.begin(), std::ranges::mismatch(first, matches.back()).in1) +
                  (matches.size() == 1 ? " " : "");
    }
    return matches;
}

}  // namespace marienbad::client
