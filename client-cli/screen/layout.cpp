#include "client-cli/screen/layout.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/input.hpp"
#include "protocol/text.hpp"

namespace marienbad::client::render {
namespace {

struct Glyph {
    std::string_view bytes;
    int code = 0;
    int width = 0;
};

std::vector<Glyph> glyphs_of(std::string_view line) {
    std::vector<Glyph> glyphs;
    for_each_span(line, [&](std::string_view text, int code) {
        for (const std::string_view each : protocol::characters_of(text)) {
            glyphs.push_back({each, code, static_cast<int>(protocol::width_of(each))});
        }
    });
    return glyphs;
}

std::string painted(std::span<const Glyph> glyphs) {
    std::string line;
    int code = 0;
    for (const Glyph& glyph : glyphs) {
        line += std::exchange(code, glyph.code) != glyph.code ? fmt::format("\x1b[{}m", code) : "";
        line += glyph.bytes;
    }
    return line + (code != 0 ? "\x1b[0m" : "");
}

std::size_t count_within(std::span<const Glyph> glyphs, int width) {
    std::size_t count = 0;
    for (; count < glyphs.size() && glyphs[count].width <= width; ++count) {
        width -= glyphs[count].width;
    }
    return count;
}

}  // namespace

void for_each_span(std::string_view line, const std::function<void(std::string_view, int)>& each) {
    for (int code = 0;;) {
        const std::size_t begin = line.find("\x1b[");
        const std::size_t end = line.find('m', begin);
        each(line.substr(0, begin), code);
        if (end == std::string_view::npos) {
            return;
        }
        code = parse_count(line.substr(begin + 2, end - begin - 2)).value_or(0);
        line.remove_prefix(end + 1);
    }
}

int visible_width(std::string_view line) {
    std::size_t width = 0;
    for_each_span(line, [&](std::string_view text, int /*code*/) { width += protocol::width_of(text); });
    return static_cast<int>(width);
}

std::string fitted(std::string_view line, int width) {
    const auto glyphs = glyphs_of(line);
    const std::string kept =
        visible_width(line) <= width
            ? std::string(line)
            : painted(std::span(glyphs).first(count_within(glyphs, width - 2))) + (width >= 2 ? ".." : "");
    return kept + repeated(" ", width - visible_width(kept));
}

Lines wrapped_with_style(std::string_view line, int width) {
    const auto glyphs = glyphs_of(line);
    Lines lines;
    for (std::span rest(glyphs); !rest.empty() || lines.empty();) {
        const std::size_t fits = std::min(std::max<std::size_t>(count_within(rest, width), 1), rest.size());
        std::size_t end = fits;
        while (end > 0 && end < rest.size() && rest[end].bytes != " ") {
            --end;
        }
        lines.push_back(painted(rest.first(end > 0 ? end : fits)));
        rest = rest.subspan(end > 0 ? std::min(end + 1, rest.size()) : fits);
    }
    return lines;
}

std::string centred(const std::string& line, int width) {
    return fitted(repeated(" ", (width - visible_width(line)) / 2) + line, width);
}

}  // namespace marienbad::client::render
