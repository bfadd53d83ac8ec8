#include "client-cli/panels/board.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace marienbad::client {
namespace {

constexpr int label_width = 9;
constexpr int tallest_row = 7;

int longest(const std::vector<int>& rows) {
    return std::clamp(rows.empty() ? 1 : std::ranges::max(rows), 1, 999);
}

int divided_up(int total, int parts) {
    return (total + parts - 1) / parts;
}

}  // namespace

int BoardPicture::least_width(const std::vector<int>& start) {
    return label_width + longest(start) + 1;
}

BoardPicture::BoardPicture(std::vector<int> start, Area area) : start_(std::move(start)), area_(area) {
    const int rows = std::max(count_of(start_), 1);
    const int blocks = divided_up(rows, std::max(area.rows, 1));
    rows_a_block_ = divided_up(rows, blocks);
    block_width_ = area.columns / blocks;
    const int room = std::max(block_width_ - label_width - 1, 1);
    slots_ = std::min(longest(start_), room);
    // Sticks that stand close together would look like a fence if they were tall.
    row_height_ = std::clamp(std::min(area.rows / rows_a_block_, room / slots_ + 1), 1, tallest_row);
    pitch_ = std::max(std::min(room / slots_, std::max(row_height_ * 3 / 2, 4)) / 2 * 2, 1);
}

Area BoardPicture::area_of(int row) const {
    // The sticks are centred, so the labels to their left count twice.
    const int margin = std::max((block_width_ - 2 * label_width - (slots_ - 1) * pitch_) / 2, 0);
    return {area_.column + row / rows_a_block_ * block_width_ + margin, area_.row + row % rows_a_block_ * row_height_,
            block_width_ - margin, std::min(row_height_, area_.rows)};
}

int BoardPicture::indent(int row) const {
    return (slots_ - std::clamp(start_.at(static_cast<std::size_t>(row)), 0, slots_)) * pitch_ / 2;
}

std::string BoardPicture::sticks(Row row, int level, const Style& style) const {
    const auto spaced = [&](const char* unicode, const char* ascii, int count) {
        return render::repeated((style.unicode ? unicode : ascii) + render::repeated(" ", pitch_ - 1), count);
    };
    const bool is_large = row_height_ >= 4;
    const int head_level = row_height_ - (is_large ? 2 : 1);  // A large board has an empty line between rows.
    const std::string lean = render::repeated(" ", std::min(level, pitch_ - 1));
    if (level > head_level) {
        return "";
    }
    if (level == head_level && level > 0) {
        return style.accent(spaced("●", "o", row.upright)) + lean + style.dim(spaced("●", "o", row.leaning));
    }
    // With no heads between the rows, lines of full height would run together.
    const char* stem = is_large ? "┃" : (row_height_ > 1 ? "│" : "|");
    return spaced(stem, "|", row.upright) + lean + style.accent(spaced("/", "/", row.leaning)) +
           style.dim(spaced("·", ".", level == 0 ? row.taken : 0));
}

void BoardPicture::draw(Canvas& canvas, const std::vector<int>& left, const std::optional<protocol::PlayedMove>& last,
                        const std::optional<protocol::Take>& chosen) const {
    for (int index = 0; index < std::min(count_of(left), count_of(start_)); ++index) {
        const int count = std::clamp(left[static_cast<std::size_t>(index)], 0, 999);
        const int size = std::clamp(start_[static_cast<std::size_t>(index)], 0, slots_);
        const int standing = std::min(count, size);
        const bool is_chosen = chosen && chosen->row == index;
        const int leaning = is_chosen ? std::clamp(chosen->take, 0, standing) : 0;
        const Row row{standing - leaning, leaning,
                      last && last->row == index ? std::min(last->take, size - standing) : 0};
        const std::string gap = render::repeated(" ", indent(index));
        Lines lines;
        for (int level = row_height_ - 1; level > 0; --level) {
            lines.push_back(render::repeated(" ", label_width) + gap + sticks(row, level, canvas.style()));
        }
        lines.push_back(fmt::format("{}{:>2} {} {}{}{}", is_chosen ? '>' : ' ', index + 1,
                                    canvas.style().dim(fmt::format("{:>4}", fmt::format("({})", count))), gap,
                                    sticks(row, 0, canvas.style()), count > standing ? "+" : ""));
        canvas.put(area_of(index), lines);
    }
}

std::optional<protocol::Take> BoardPicture::take_at(const std::vector<int>& left, Point point) const {
    for (int row = 0; row < std::min(count_of(left), count_of(start_)); ++row) {
        if (const Area area = area_of(row); area.contains(point)) {
            const int offset = point.column - area.column + (pitch_ - 1) / 2 - label_width - indent(row);
            return protocol::Take{row,
                                  std::min(left[static_cast<std::size_t>(row)], slots_) - std::max(offset, 0) / pitch_};
        }
    }
    return std::nullopt;
}

}  // namespace marienbad::client
