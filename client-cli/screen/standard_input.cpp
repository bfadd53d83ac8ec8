#include "client-cli/screen/standard_input.hpp"

#include <utility>

namespace marienbad::client {

std::optional<std::string> StandardInput::await_bytes(const Interruption& interrupted) {
    if (!arrived_ && !std::exchange(reading_, true)) {
        loop_.read_input([this](std::string bytes) {
            reading_ = false;
            arrived_ = std::move(bytes);
        });
    }
    loop_.run_until([&] { return arrived_ || (interrupted && interrupted()); });
    return std::exchange(arrived_, std::nullopt);
}

std::optional<std::string> StandardInput::next_line(const Interruption& interrupted) {
    for (;;) {
        while (auto line = lines_.next()) {
            if (!line->starts_with('#')) {
                return line;
            }
        }
        const auto bytes = lines_.exhausted() ? std::nullopt : await_bytes(interrupted);
        if (!bytes) {
            return std::nullopt;
        }
        lines_.feed(*bytes);
    }
}

std::optional<Keystroke> StandardInput::next_keystroke(const Interruption& interrupted) {
    constexpr std::chrono::milliseconds rest_of_sequence{100};
    const auto is_escape_key = [this] { return keystrokes_.holds_lone_escape() && Loop::Clock::now() >= escape_due_; };
    for (;;) {
        if (auto keystroke = keystrokes_.next()) {
            return keystroke;
        }
        const auto bytes = await_bytes([&] { return is_escape_key() || (interrupted && interrupted()); });
        if (!bytes) {
            return is_escape_key() ? std::optional{keystrokes_.take_lone_escape()} : std::nullopt;
        }
        if (bytes->empty()) {
            keystrokes_ = {};
            keystrokes_.feed("\x15\x04");
        }
        keystrokes_.feed(*bytes);
        if (bytes->ends_with('\x1b')) {
            escape_due_ = Loop::Clock::now() + rest_of_sequence;
            loop_.after(rest_of_sequence, [] {});  // Wakes the loop.
        }
    }
}

}  // namespace marienbad::client
