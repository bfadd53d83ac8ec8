#include "server/app/operator_files.hpp"

#include <cerrno>
#include <fstream>
#include <span>
#include <system_error>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "protocol/text.hpp"

namespace marienbad::app {

std::string read_text_file(const std::string& path, const char* flag) {
    constexpr std::size_t largest = 1'000'000;
    std::ifstream file(path, std::ios::binary);
    std::string text(largest + 1, '\0');
    file.read(text.data(), std::ssize(text));
    if (!file.is_open() || file.bad()) {
        throw std::runtime_error(
            fmt::format("Cannot read {} {}: {}.", flag, path, std::generic_category().message(errno)));
    }
    text.resize(static_cast<std::size_t>(file.gcount()));
    if (text.size() > largest || text.find('\0') != std::string::npos) {
        throw std::runtime_error(fmt::format("{} {} must be UTF-8 text of at most 1 MB.", flag, path));
    }
    return text;
}

core::WordList read_refused_words(const std::string& path) {
    return core::WordList(path.empty() ? "" : read_text_file(path, "--refused-words-file"));
}

void log_refused_words(const core::WordList& words, const std::string& path) {
    constexpr std::size_t most_named = 50;
    const auto& problems = words.problems();
    for (const auto& [number, line, why] : std::span(problems).first(std::min(problems.size(), most_named))) {
        spdlog::warn("{}, line {}: \"{}\" {}", path, number, protocol::printable(line, 60), why);
    }
    if (problems.size() > most_named) {
        spdlog::warn("{} has {} more lines with problems", path, problems.size() - most_named);
    }
    if (words.size() > 0) {
        spdlog::info("{} words are refused", words.size());
    } else if (!path.empty()) {
        spdlog::warn("{} has no entry that can be used, so no word is refused", path);
    }
}

}  // namespace marienbad::app
