#include "client-cli/screen/input.hpp"

#include <algorithm>

#include <boost/algorithm/string.hpp>

#include "protocol/number.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

std::vector<std::string> split_at(std::string_view text, std::string_view separators) {
    std::string plain = lowered(text);
    for (const char* wide_space : {"\u00A0", "\u202F", "\u3000"}) {
        boost::replace_all(plain, wide_space, " ");
    }
    std::vector<std::string> words;
    boost::split(words, plain, boost::is_any_of(separators));
    std::erase(words, "");
    return words;
}

std::optional<std::int64_t> parse_seconds(std::string_view text) {
    const std::string plain = lowered(protocol::trimmed(text));
    const std::size_t end = std::min(plain.find_first_not_of("0123456789"), plain.size());
    const std::optional<std::int64_t> number = parse_count(plain.substr(0, end));
    const std::string_view unit = protocol::trimmed(std::string_view(plain).substr(end));
    const int seconds = unit.size() == 3 && unit.front() == ':' ? parse_count(unit.substr(1)).value_or(60) : 60;
    if (number && (unit == "m" || unit == "min" || seconds < 60)) {
        return *number * 60 + seconds % 60;
    }
    return unit.empty() || unit == "s" || unit == "sec" ? number : std::nullopt;
}

}  // namespace

std::string lowered(std::string_view text) {
    return boost::to_lower_copy(std::string(text), std::locale::classic());
}

std::optional<int> parse_count(std::string_view text) {
    return text.starts_with('-') ? std::nullopt : protocol::parse_number<int>(text);
}

std::optional<std::size_t> parse_index(std::string_view text, std::size_t size) {
    const auto number = static_cast<std::size_t>(parse_count(text).value_or(0));
    return number >= 1 && number <= size ? std::optional{number - 1} : std::nullopt;
}

std::optional<protocol::Take> parse_move(std::string_view line) {
    // `shape` is the line with # in place of each number. It shows which number is the row and which is the count.
    std::string shape;
    std::vector<int> numbers;
    std::string text(line.substr(0, line.find('#')));
    if (const std::size_t dash = text.find('-'); dash != std::string::npos &&
                                                 parse_count(protocol::trimmed(text).substr(0, 1)) &&
                                                 parse_count(text.substr(dash - 1, 1))) {
        text[dash] = ' ';
    }
    for (const std::string& word : split_at(text, " \t,;:")) {
        if (const auto number = parse_count(word)) {
            numbers.push_back(*number);
        }
        shape += (parse_count(word) ? "#" : word) + ' ';
    }
    const auto is_one_of = [&](std::initializer_list<std::string_view> shapes) {
        return numbers.size() == 2 && std::ranges::count(shapes, shape) > 0;
    };
    if (is_one_of({"# # ", "row # # ", "row # take # ", "move # # "})) {
        return protocol::Take{numbers[0] - 1, numbers[1]};
    }
    if (is_one_of({"take # from # ", "take # from row # ", "# from # ", "# from row # "})) {
        return protocol::Take{numbers[1] - 1, numbers[0]};
    }
    return std::nullopt;
}

std::optional<std::vector<int>> parse_rows(std::string_view text) {
    std::vector<int> rows;
    const bool dashed = text.find_first_of(", ") == std::string_view::npos && !text.starts_with('-');
    for (const std::string& word : split_at(text, dashed ? "-" : ", ")) {
        const auto size = parse_count(word);
        if (!size) {
            return std::nullopt;
        }
        rows.push_back(*size);
    }
    return rows.empty() ? std::nullopt : std::optional{rows};
}

std::optional<protocol::TimeControl> parse_clock(std::string_view text) {
    const std::size_t plus = text.find('+');
    const auto initial = parse_seconds(text.substr(0, plus));
    const auto increment = plus == std::string_view::npos ? 0 : parse_seconds(text.substr(plus + 1));
    if (!initial || !increment) {
        return std::nullopt;
    }
    return protocol::TimeControl{*initial * 1000, *increment * 1000};
}

std::optional<protocol::First> parse_first(const std::string& text) {
    const std::string word = lowered(text);
    if (word == "random") {
        return protocol::First{};
    }
    return word == "me" || word == "opponent" ? std::optional{protocol::First{word == "me" ? 0 : 1}} : std::nullopt;
}

Words split_command(std::string_view line) {
    line = protocol::trimmed(line);
    line.remove_prefix(line.starts_with('/') ? 1 : 0);
    const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
    return {lowered(line.substr(0, gap)), std::string(protocol::trimmed(line.substr(gap)))};
}

bool is_one_typo(std::string_view one, std::string_view other) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
    one.remove_prefix(same);
    other.remove_prefix(same);
    const auto after = [](std::string_view text, std::size_t count) {
        return text.substr(std::min(count, text.size()));
    };
    const bool swapped = one.size() > 1 && other.size() > 1 && one[0] == other[1] && one[1] == other[0];
    return after(one, 1) == after(other, 1) || after(one, 1) == other || one == after(other, 1) ||
           (swapped && after(one, 2) == after(other, 2));
}

std::optional<std::string> likely_meant(const std::string& word, const std::vector<std::string>& known) {
    auto found = std::ranges::find_if(known, [&](const std::string& each) { return is_one_typo(word, each); });
    if (found == known.end()) {
        found = std::ranges::find_if(known, [&](const std::string& each) { return each.starts_with(word); });
    }
    return word.size() < 3 || found == known.end() ? std::nullopt : std::optional{*found};
}

void LineSplitter::feed(std::string_view bytes) {
    ended_ = bytes.empty();
    raw_ += bytes;
    if (encoding_ == Encoding::undecided && (raw_.size() >= 2 || ended_)) {
        const bool little = raw_.starts_with("\xFF\xFE");
        encoding_ =
            little ? Encoding::utf16_little : (raw_.starts_with("\xFE\xFF") ? Encoding::utf16_big : Encoding::utf8);
    }
    if (encoding_ == Encoding::utf8) {
        text_ += raw_;
        raw_.clear();
    } else if (encoding_ != Encoding::undecided) {
        decode_utf16();
    }
}

void LineSplitter::decode_utf16() {
    const std::size_t high_byte = encoding_ == Encoding::utf16_big ? 0 : 1;
    const auto unit_at = [&](std::size_t at) {
        return static_cast<unsigned char>(raw_[at + high_byte]) * 256 +
               static_cast<unsigned char>(raw_[at + 1 - high_byte]);
    };
    std::size_t at = 0;
    while (at + 2 <= raw_.size()) {
        const int unit = unit_at(at);
        const bool paired = unit >= 0xD800 && unit < 0xDC00;
        if (paired && at + 4 > raw_.size()) {
            break;
        }
        text_ += protocol::to_utf8(paired ? 0x10000 + (unit - 0xD800) * 0x400 + unit_at(at + 2) % 0x400 : unit);
        at += paired ? 4 : 2;
    }
    raw_.erase(0, at);
}

std::optional<std::string> LineSplitter::next() {
    constexpr std::string_view byte_order_mark = "\uFEFF";
    while (!text_.empty()) {
        const std::size_t end = text_.find_first_of("\r\n");
        if (end == std::string::npos && !ended_ && text_.size() < longest_line) {
            break;
        }
        std::string line = text_.substr(0, std::min(end, longest_line));
        text_.erase(0, line.size() + (line.size() == end ? 1 : 0));
        line.erase(0, line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
        if (!protocol::trimmed(line).empty()) {
            return std::string(protocol::trimmed(line));
        }
    }
    return std::nullopt;
}

}  // namespace marienbad::client
