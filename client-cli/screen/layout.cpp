#include "client-cli/screen/layout.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <langinfo.h>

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
            glyphs.push_back({each, code, std::abs(character_width(each))});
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

bool use_utf8_locale() {
    std::ignore = std::setlocale(LC_CTYPE, "");
    const bool is_utf8 = std::string_view(nl_langinfo(CODESET)) == "UTF-8";
    if (!is_utf8) {
        std::ignore = std::setlocale(LC_CTYPE, "C.UTF-8");
    }
    return is_utf8;
}

int character_width(std::string_view character) {
    wchar_t code = 0;
    std::mbstate_t state{};
    return std::mbrtowc(&code, character.data(), character.size(), &state) == character.size() ? ::wcwidth(code) : -1;
}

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
    int width = 0;
    for (const Glyph& glyph : glyphs_of(line)) {
        width += glyph.width;
    }
    return width;
}

std::string shortened(std::string_view line, int width) {
    const auto glyphs = glyphs_of(line);
    const std::span all(glyphs);
    const std::size_t fits = count_within(all, width);
    if (std::ranges::all_of(all.subspan(fits), [](const Glyph& each) { return each.bytes == " "; })) {
        return painted(all.first(fits));
    }
    return painted(all.first(count_within(all, width - 2))) + (width >= 2 ? ".." : "");
}

std::string fitted(std::string_view line, int width) {
    const std::string kept = shortened(line, width);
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
        rest = rest.subspan(end > 0 ? end : fits);
        while (!rest.empty() && rest.front().bytes == " ") {
            rest = rest.subspan(1);
        }
    }
    return lines;
}

Lines wrapped_with_indent(std::string_view line, int width) {
    auto glyphs = glyphs_of(line);
    const auto follows_gap = [&](std::size_t at) {
        return at >= 2 && glyphs[at - 2].bytes == " " && glyphs[at - 1].bytes == " ";
    };
    int last_column = 0;
    for (std::size_t at = 0; at < glyphs.size(); ++at) {
        last_column = follows_gap(at) && glyphs[at].bytes != " " ? static_cast<int>(at) : last_column;
    }
    const bool keeps_columns = last_column < width / 2;
    const int indent = keeps_columns ? last_column : std::min(4, width / 2);
    if (!keeps_columns && count_within(glyphs, width) < glyphs.size()) {
        std::vector<Glyph> squeezed;
        for (std::size_t at = 0; at < glyphs.size(); ++at) {
            if (!follows_gap(at) || glyphs[at].bytes != " ") {
                squeezed.push_back(glyphs[at]);
            }
        }
        glyphs = std::move(squeezed);
    }
    const std::span all(glyphs);
    const std::size_t head = count_within(all, indent);
    Lines lines = wrapped_with_style(painted(all.subspan(head)), width - indent);
    for (std::string& each : lines) {
        each.insert(0, &each == &lines.front() ? painted(all.first(head)) : repeated(" ", indent));
    }
    return lines;
}

std::string without_style(std::string_view line) {
    std::string plain;
    for_each_span(line, [&](std::string_view text, int /*code*/) { plain += text; });
    return plain;
}

std::string centred(const std::string& line, int width) {
    return fitted(repeated(" ", (width - visible_width(line)) / 2) + line, width);
}

}  // namespace marienbad::client::render
