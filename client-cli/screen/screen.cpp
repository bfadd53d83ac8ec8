#include "client-cli/screen/screen.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::size_t log_kept = 400;

template <class Value>
bool is_input(const Terminal::Input& input, Value value) {
    return holds_alternative<Value>(input) && get<Value>(input) == value;
}

}  // namespace

Panel* Screen::show(Panel* panel) {
    if (!terminal_) {
        terminal_.emplace(loop_, [this] { print_summary(); });
    }
    log_expanded_ = false;
    log_height_ = 0;
    typed_ = {};
    loop_.set_ticking(true);
    return std::exchange(panel_, panel);
}

void Screen::log(const Lines& lines) {
    log_.insert(log_.end(), lines.begin(), lines.end());
    log_.erase(log_.begin(), log_.end() - static_cast<std::ptrdiff_t>(std::min(log_.size(), log_kept)));
    unprinted_ = std::min(unprinted_ + (is_open() ? lines.size() : 0), log_.size());
    log_expanded_ =
        log_expanded_ || (log_height_ > 0 && lines.size() > 2 && std::cmp_greater(lines.size(), log_height_));
}

void Screen::clear_log() {
    log_.clear();
    unprinted_ = 0;
}

void Screen::print_summary() {
    const auto count = static_cast<std::ptrdiff_t>(std::min<std::size_t>(unprinted_, 20));
    Lines lines(log_.end() - count, log_.end());
    std::ranges::copy(panel_ != nullptr ? panel_->summary() : Lines{}, std::back_inserter(lines));
    print_plainly_(lines);
}

std::optional<Screen::Entry> Screen::take_keys(bool asking) {
    while (const auto input = Terminal::next()) {
        if (is_input(*input, L'\x04') && typed_.text().empty()) {
            return Entry{.ends = true};
        }
        if (auto line = take(*input, asking ? nullptr : panel_)) {
            return Entry{std::move(*line)};
        }
    }
    return std::nullopt;
}

std::optional<std::string> Screen::take(const Terminal::Input& input, Panel* listener) {
    if (is_input(input, Terminal::Edit::page_up) || is_input(input, Terminal::Edit::page_down)) {
        const int step = log_expanded_ || panel_ == nullptr ? Terminal::size().rows / 2 : std::max(log_height_ - 1, 1);
        scrolled_ += is_input(input, Terminal::Edit::page_up) ? step : -step;
        return std::nullopt;
    }
    scrolled_ = 0;
    completions_.clear();
    const auto* key = get_if<Key>(&input);
    const bool is_blank = typed_.text().empty();
    if (std::exchange(log_expanded_, false) && key != nullptr && is_blank) {
        return std::nullopt;
    }
    if (key != nullptr && listener != nullptr && (is_blank || key->kind == Key::Kind::click)) {
        return listener->press(*key);
    }
    if (key != nullptr && key->kind == Key::Kind::enter) {
        return std::string(protocol::trimmed(std::exchange(typed_, {}).text()));
    }
    if (is_input(input, L'\t')) {
        completions_ = typed_.complete(listener != nullptr ? listener->words() : Lines{});
    } else {
        typed_.edit(input);
    }
    return std::nullopt;
}

Lines Screen::log_rows(Panel::Space space) {
    Lines rows;
    for (auto line = log_.rbegin(); line != log_.rend() && std::ssize(rows) < space.rows + scrolled_; ++line) {
        const Lines wrapped = render::wrapped_with_style(*line, space.columns - 1);
        rows.insert(rows.begin(), wrapped.begin(), wrapped.end());
    }
    scrolled_ = std::clamp(scrolled_, 0, std::max(static_cast<int>(rows.size()) - space.rows, 0));
    const auto end = rows.end() - scrolled_;
    return {end - std::min<std::ptrdiff_t>(space.rows, end - rows.begin()), end};
}

void Screen::draw(const std::string& prompt, bool asking, const std::string& reminder, bool reminder_ticks) {
    const auto [columns, rows] = Terminal::size();
    const Lines reminder_rows =
        reminder.empty() ? Lines{} : render::wrapped_with_style(style_.accent(reminder), columns - 1);
    const int body = std::max(rows - 2 - static_cast<int>(reminder_rows.size()), 0);
    const int reserved = std::min(static_cast<int>(log_.size()), 2);
    Panel::Frame frame = panel_ != nullptr
                             ? panel_->draw({columns, std::max(body - reserved, 0)}, asking ? "" : typed_.text())
                             : Panel::Frame{.title = "Marienbad", .ticks = true};
    Lines lines = log_expanded_ ? Lines{} : std::move(frame.lines);
    lines.resize(std::min(lines.size(), static_cast<std::size_t>(body)));
    const int height = body - static_cast<int>(lines.size());
    log_height_ = panel_ != nullptr ? height : 0;
    std::ranges::copy(log_rows({columns, height}), std::back_inserter(lines));
    lines.resize(static_cast<std::size_t>(body));
    lines.insert(lines.end(), reminder_rows.begin(), reminder_rows.end());

    std::string left = prompt + typed_.before();
    while (!left.empty() && render::visible_width(left) >= columns - 2) {
        left.erase(0, protocol::characters_of(std::string_view(left).substr(0, 4)).front().size());
    }
    lines.push_back(left + typed_.after());
    const std::string usual =
        asking || panel_ == nullptr ? "Enter answers   PgUp, PgDn scroll   Ctrl-D leaves" : frame.keys;
    lines.push_back(style_.dim(completions_.size() > 1
                                   ? fmt::format("{}", fmt::join(completions_, "  "))
                                   : (log_expanded_ ? "Any key goes back   PgUp, PgDn scroll" : usual)));
    for (std::string& line : lines) {
        line = render::visible_width(line) > columns ? render::fitted(line, columns) : line;
    }
    terminal_.value().show(lines, render::visible_width(left), frame.title);
    loop_.set_ticking(frame.ticks || reminder_ticks);
}

}  // namespace marienbad::client
