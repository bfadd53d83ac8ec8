#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client-cli/loop.hpp"

namespace marienbad::client {

/// A command that is started once, and answers each line on its input with one on its output. What it writes to
/// standard error is the user's to see.
class Process {
public:
    /// Throws Failure if it cannot be started.
    Process(Loop& loop, const std::vector<std::string>& command);
    /// Ends its input, and kills it if that is not enough. Whatever it has started is killed too.
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The next line that is not blank. Throws Failure if it ends, or takes longer than `timeout`.
    [[nodiscard]] std::string exchange(const std::string& line, std::chrono::duration<double> timeout);

private:
    struct Pipes;

    /// The keeper's next report, if one comes within so many milliseconds.
    [[nodiscard]] std::optional<int> report(int timeout_ms) const;
    /// Waits a moment for the command to exit, and says how it did. Empty if it has not.
    [[nodiscard]] std::string ending() const;
    void stop();

    Loop& loop_;
    std::shared_ptr<Pipes> pipes_;  ///< Shared with the operations that are under way on them.
    int keeper_pid_ = 0;
    int keeper_socket_ = -1;
};

}  // namespace marienbad::client
