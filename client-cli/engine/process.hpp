#pragma once

#include <chrono>
#include <memory>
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
    /// Ends its input, and kills it if that is not enough.
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The next line that is not blank. Throws Failure if it ends, or takes longer than `patience`.
    [[nodiscard]] std::string exchange(const std::string& line, std::chrono::duration<double> patience);

private:
    struct Pipes;

    /// Waits a moment for it to exit, and says how it did, if it did.
    std::string reap();

    Loop& loop_;
    std::shared_ptr<Pipes> pipes_;  ///< Shared with the operations that are under way on them.
    int pid_ = 0;
};

}  // namespace marienbad::client
