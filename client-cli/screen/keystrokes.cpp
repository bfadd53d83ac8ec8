#include "client-cli/screen/keystrokes.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "client-cli/screen/input.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

constexpr std::string_view paste_begins = "\x1b[200~";
constexpr std::string_view paste_ends = "\x1b[201~";
constexpr std::size_t unfinished = std::string_view::npos;

/// The length of the escape sequence that `bytes` start with.
std::size_t sequence_length(std::string_view bytes) {
    constexpr std::size_t longest_sequence = 32;
    if (bytes.size() > 1 && bytes[1] != '[' && bytes[1] != 'O') {
        return 1;
    }
    if (bytes.starts_with("\x1b[M")) {  // A click in the old encoding, with three raw bytes.
        return 6;
    }
    if (bytes.starts_with("\x1b[[")) {  // A function key of the Linux console.
        return 4;
    }
    for (std::size_t at = 2; at < bytes.size(); ++at) {
        const auto byte = static_cast<unsigned char>(bytes[at]);
        if (byte < ' ' || byte > '~' || at == longest_sequence) {
            return at;  // The sequence is broken, and this byte starts another keystroke.
        }
        if (byte >= '@') {
            return at + 1;
        }
    }
    return unfinished;
}

std::size_t utf8_length(std::string_view bytes) {
    const auto wanted =
        static_cast<std::size_t>(std::clamp(std::countl_one(static_cast<unsigned char>(bytes[0])), 1, 4));
    for (std::size_t at = 1; at < std::min(wanted, bytes.size()); ++at) {
        if (std::countl_one(static_cast<unsigned char>(bytes[at])) != 1) {
            return at;
        }
    }
    return wanted;
}

/// Puts one space in place of each run of line breaks and tabs, and drops other control characters.
std::string as_one_line(std::string_view text) {
    std::string line;
    bool has_gap = false;
    for (const std::string_view each : protocol::characters_of(text)) {
        if (each == "\r" || each == "\n" || each == "\t" || each == "\u2028" || each == "\u2029") {
            has_gap = !line.empty();
        } else if (protocol::printable(each) == each) {
            line += std::exchange(has_gap, false) && each != " " && line.back() != ' ' ? " " : "";
            line += each;
        }
    }
    return line;
}

}  // namespace

std::optional<Keystroke> KeystrokeSplitter::next() {
    if (!paste_ && pending_.starts_with(paste_begins)) {
        pending_.erase(0, paste_begins.size());
        paste_.emplace();
    }
    if (paste_) {
        return finish_paste();
    }
    const std::size_t length =
        pending_.empty() ? unfinished : (pending_[0] == '\x1b' ? sequence_length(pending_) : utf8_length(pending_));
    if (length > pending_.size()) {
        return std::nullopt;
    }
    Keystroke keystroke{pending_.substr(0, length)};
    pending_.erase(0, length);
    return keystroke;
}

Keystroke KeystrokeSplitter::take_lone_escape() {
    return {std::exchange(pending_, "")};
}

std::optional<Keystroke> KeystrokeSplitter::finish_paste() {
    const std::size_t end = pending_.find(paste_ends);
    // The last few bytes stay pending, because they may be the start of the end marker.
    const std::size_t text_size = std::min(end, pending_.size() - std::min(pending_.size(), paste_ends.size()));
    paste_->append(pending_, 0, std::min(text_size, LineSplitter::longest_line - paste_->size()));
    pending_.erase(0, end == std::string::npos ? text_size : end + paste_ends.size());
    if (end == std::string::npos) {
        return std::nullopt;
    }
    return Keystroke{as_one_line(std::exchange(paste_, std::nullopt).value()), true};
}

}  // namespace marienbad::client
