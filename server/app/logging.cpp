#include "server/app/logging.hpp"

#include <utility>

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "protocol/json_writer.hpp"
#include "protocol/text.hpp"

namespace marienbad::app {
namespace {

class SafeMessage final : public spdlog::custom_flag_formatter {
public:
    explicit SafeMessage(bool json) : json_(json) {}

    void format(const spdlog::details::log_msg& entry, const std::tm& /*time*/, spdlog::memory_buf_t& out) override {
        std::string text = protocol::printable({entry.payload.data(), entry.payload.size()});
        text = json_ ? protocol::to_json(text) : text;
        out.append(text.data(), text.data() + text.size());
    }

    [[nodiscard]] std::unique_ptr<custom_flag_formatter> clone() const override {
        return std::make_unique<SafeMessage>(json_);
    }

private:
    bool json_;
};

}  // namespace

void set_up_logging(const std::string& level, bool json) {
    auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
    formatter->add_flag<SafeMessage>('*', json).set_pattern(
        json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})" : "%Y-%m-%dT%H:%M:%S.%eZ %l: %*");
    const auto logger = spdlog::stderr_logger_mt("marienbad");
    logger->set_formatter(std::move(formatter));
    logger->set_level(spdlog::level::from_str(level));
    spdlog::set_default_logger(logger);
}

bool QuietLog::warn(std::string_view kind, std::string_view message, std::chrono::steady_clock::time_point now) {
    Tally& tally = kinds_[std::string(kind)];
    if (now < tally.quiet_until) {
        ++tally.skipped;
        return false;
    }
    tally.quiet_until = now + std::chrono::minutes{1};
    const std::size_t skipped = std::exchange(tally.skipped, 0);
    spdlog::warn("{}{}", message, skipped == 0 ? "" : fmt::format(" ({} more since it was last logged)", skipped));
    return true;
}

}  // namespace marienbad::app
