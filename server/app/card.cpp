#include "server/app/card.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

#include <png.h>

namespace marienbad::app {
namespace {

using Colour = std::array<int, 3>;

/// The colours of the page's board. The palette has a run of shades from the cloth to each, which smooth the edges.
enum class Ink : std::uint8_t { wood, head, taken };
constexpr Colour cloth{0x14, 0x14, 0x14};
constexpr std::array<Colour, 3> inks{{{0xf1, 0xec, 0xe0}, {0xe5, 0x53, 0x3d}, {0x3c, 0x3b, 0x39}}};
constexpr int shades = 8;

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
};

std::vector<std::uint8_t> palette() {
    std::vector<std::uint8_t> entries;
    for (const Colour& ink : inks) {
        for (int shade = 0; shade < shades; ++shade) {
            for (std::size_t channel = 0; channel < cloth.size(); ++channel) {
                const int from = cloth.at(channel);
                entries.push_back(static_cast<std::uint8_t>(from + (ink.at(channel) - from) * shade / (shades - 1)));
            }
        }
    }
    return entries;
}

/// One palette index for each pixel. That compresses several times faster than three bytes of colour would.
class Picture {
public:
    void fill(const Box& box, Ink ink) {
        paint(box, ink, [](double /*x*/, double /*y*/) { return 1.0; });
    }

    void fill_ellipse(const Box& box, Ink ink) {
        const double rx = box.width / 2;
        const double ry = box.height / 2;
        paint(box, ink, [&](double x, double y) {
            const double dx = (x - box.left - rx) / rx;
            const double dy = (y - box.top - ry) / ry;
            return 0.5 + (1 - std::sqrt(dx * dx + dy * dy)) * std::min(rx, ry);
        });
    }

    [[nodiscard]] std::string to_png() const {
        static const std::vector<std::uint8_t> colours = palette();
        png_image image{.version = PNG_IMAGE_VERSION,
                        .width = card_width,
                        .height = card_height,
                        .format = PNG_FORMAT_RGB_COLORMAP,
                        .flags = PNG_IMAGE_FLAG_FAST,
                        .colormap_entries = static_cast<png_uint_32>(colours.size() / 3)};
        std::string png(PNG_IMAGE_PNG_SIZE_MAX(image), '\0');
        png_alloc_size_t size = png.size();
        if (png_image_write_to_memory(&image, png.data(), &size, 0, pixels_.data(), 0, colours.data()) == 0) {
            throw std::runtime_error("a card could not be encoded");
        }
        return png.substr(0, size);
    }

private:
    /// `coverage` says how much of the pixel with that centre the shape covers, from 0 to 1.
    void paint(const Box& box, Ink ink, auto coverage) {
        const auto pixel = [](double at, int limit) { return std::clamp<long>(std::lround(at), 0, limit); };
        for (long y = pixel(box.top, card_height); y < pixel(box.top + box.height, card_height); ++y) {
            for (long x = pixel(box.left, card_width); x < pixel(box.left + box.width, card_width); ++x) {
                const double covered = coverage(static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5);
                const long shade = std::lround(std::clamp(covered, 0.0, 1.0) * (shades - 1));
                std::uint8_t& index = pixels_[static_cast<std::size_t>(y * card_width + x)];
                if (shade == shades - 1 || (shade > 0 && index == 0)) {
                    const int first_shade = static_cast<int>(ink) * shades;
                    index = static_cast<std::uint8_t>(first_shade + shade);
                }
            }
        }
    }

    std::vector<std::uint8_t> pixels_ = std::vector<std::uint8_t>(std::size_t{card_width} * card_height);
};

void draw_stick(Picture& picture, const Box& cell, bool is_taken) {
    const double middle = cell.left + cell.width / 2;
    const double thickness = std::round(std::clamp(std::min(cell.width * 0.3, cell.height / 11), 2.0, 14.0));
    const double head_height = std::min(cell.height * 0.26, thickness * 3);
    picture.fill({middle - thickness / 2, cell.top + head_height / 2, thickness, cell.height - head_height / 2},
                 is_taken ? Ink::taken : Ink::wood);
    picture.fill_ellipse({middle - thickness, cell.top, 2 * thickness, head_height}, is_taken ? Ink::taken : Ink::head);
}

}  // namespace

std::string draw_card(const game::Board& start, const game::Board& left) {
    constexpr double frame = 18;
    constexpr double margin = 50;
    Picture picture;
    for (const Box& edge :
         {Box{frame, frame, card_width - 2 * frame, 2}, Box{frame, card_height - frame - 2, card_width - 2 * frame, 2},
          Box{frame, frame, 2, card_height - 2 * frame},
          Box{card_width - frame - 2, frame, 2, card_height - 2 * frame}}) {
        picture.fill(edge, Ink::taken);
    }
    const auto rows = start.rows();
    const auto count = static_cast<double>(rows.size());
    const double row_height = std::min((card_height - 2 * margin) / count, 200.0);
    const double pitch = std::floor(std::min((card_width - 2 * margin) / std::ranges::max(rows), row_height * 0.65));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double top = (card_height - count * row_height) / 2 + static_cast<double>(row) * row_height;
        const int taken = rows[row] - left.rows()[row];
        for (int stick = 0; stick < rows[row]; ++stick) {
            const double x = (card_width - rows[row] * pitch) / 2 + stick * pitch;
            draw_stick(picture, {x, top + row_height * 0.09, pitch, row_height * 0.82}, stick < taken);
        }
    }
    return picture.to_png();
}

}  // namespace marienbad::app
