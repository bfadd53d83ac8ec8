#include "client-cli/panels/board.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace marienbad::client {
namespace {

constexpr int label_width = 10;

std::string spaced(const char* glyph, int count, int pitch) {
    return render::repeated(glyph + render::repeated(" ", pitch - 1), count);
}

}  // namespace

BoardPicture::BoardPicture(std::vector<int> start, Panel::Space space)
    : start_(std::move(start)),
      slots_(
          std::clamp(start_.empty() ? 1 : std::ranges::max(start_), 1, std::max(space.columns - label_width - 1, 1))),
      pitch_(std::max(std::clamp((space.columns - label_width) / slots_, 1, 4) / 2 * 2, 1)),
      lines_a_row_(std::ssize(start_) * 2 <= space.rows ? 2 : 1),
      margin_(std::max((space.columns - 2 * label_width - slots_ * pitch_) / 2, 0)) {}

int BoardPicture::indent(std::size_t row) const {
    return margin_ + (slots_ - std::clamp(start_[row], 0, slots_)) * pitch_ / 2;
}

Lines BoardPicture::draw(const std::vector<int>& left, const std::optional<protocol::PlayedMove>& last,
                         const std::optional<protocol::Take>& chosen, const Style& style) const {
    Lines lines;
    for (std::size_t row = 0; row < std::min(left.size(), start_.size()); ++row) {
        const int size = std::clamp(start_[row], 0, slots_);
        const int standing = std::clamp(left[row], 0, size);
        const bool is_chosen = chosen && std::cmp_equal(chosen->row, row);
        const int leaning = is_chosen ? std::clamp(chosen->take, 0, standing) : 0;
        const int taken = last && std::cmp_equal(last->row, row) ? std::min(last->take, size - standing) : 0;
        const std::string gap(static_cast<std::size_t>(indent(row)), ' ');
        const char* head = style.unicode ? "●" : "o";
        if (lines_a_row_ == 2) {
            lines.push_back(std::string(label_width, ' ') + gap +
                            style.accent(spaced(head, standing - leaning, pitch_)) + (pitch_ > 1 ? " " : "") +
                            style.dim(spaced(head, leaning, pitch_)));
        }
        lines.push_back(fmt::format(
            "{}{:>2} {} {}{}{}{}{}", is_chosen ? '>' : ' ', row + 1,
            style.dim(fmt::format("{:>5}", fmt::format("({})", std::clamp(left[row], 0, 999)))), gap,
            spaced(style.unicode ? "│" : "|", standing - leaning, pitch_), style.accent(spaced("/", leaning, pitch_)),
            style.dim(spaced(style.unicode ? "·" : ".", taken, pitch_)), left[row] > standing ? "+" : ""));
    }
    return lines;
}

std::optional<protocol::Take> BoardPicture::take_at(const std::vector<int>& left, int column, int line) const {
    const auto row = static_cast<std::size_t>(line / lines_a_row_);
    if (line < 0 || row >= std::min(left.size(), start_.size())) {
        return std::nullopt;
    }
    const int index = std::max(column + (pitch_ - 1) / 2 - label_width - indent(row), 0) / pitch_;
    return protocol::Take{static_cast<int>(row), std::min(left[row], slots_) - index};
}

}  // namespace marienbad::client
