#include "client-cli/screen/message_log.hpp"

#include <algorithm>
#include <iterator>

#include "client-cli/screen/layout.hpp"

namespace marienbad::client {

void MessageLog::add(const Lines& lines) {
    constexpr int most_kept = 400;
    std::ranges::copy_if(lines, std::back_inserter(lines_), [](const std::string& line) { return !line.empty(); });
    lines_.erase(lines_.begin(), lines_.end() - std::min(count_of(lines_), most_kept));
}

int MessageLog::height(int columns, int most) const {
    return std::min(count_of(wrapped_lines(slice(lines_, count_of(lines_) - most, most), columns)), most);
}

void MessageLog::draw(Canvas& canvas, const Pane& pane) {
    const int shown = pane.inside.rows;
    Lines rows;
    auto line = lines_.rbegin();
    for (; line != lines_.rend() && count_of(rows) < shown + scrolled_; ++line) {
        const Lines wrapped = render::wrapped_with_style(*line, pane.inside.columns);
        rows.insert(rows.begin(), wrapped.begin(), wrapped.end());
    }
    step_ = std::max(shown - 1, 1);
    scrolled_ = std::clamp(scrolled_, 0, std::max(count_of(rows) - shown, 0));
    const int first = std::max(count_of(rows) - shown - scrolled_, 0);
    canvas.put(pane.inside, slice(rows, first, shown));
    canvas.mark_hidden(pane, first + static_cast<int>(lines_.rend() - line), scrolled_);
}

}  // namespace marienbad::client
