#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>

namespace marienbad::app {

/// Sends spdlog to standard error. Whatever a message holds, it comes out as one line with no control characters.
void set_up_logging(const std::string& level, bool json);

/// A throttled log for warnings that clients can cause. Each kind is logged at most once a minute, with a count.
class QuietLog {
public:
    /// `kind` must come from a small fixed set, since each is kept forever. Returns whether the message was logged.
    bool warn(std::string_view kind, std::string_view message, std::chrono::steady_clock::time_point now);

private:
    struct Tally {
        std::chrono::steady_clock::time_point quiet_until;
        std::size_t skipped = 0;
    };

    std::map<std::string, Tally, std::less<>> kinds_;
};

}  // namespace marienbad::app
