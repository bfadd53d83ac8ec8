#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client-cli/loop.hpp"

namespace marienbad::client {

/// An engine's process. It is started once, and answers each line on its standard input with one on its standard
/// output. Its standard error is the client's, so the user sees it.
class Process {
public:
    /// Throws Failure if the command cannot be started.
    Process(Loop& loop, const std::vector<std::string>& command);
    /// Closes the engine's input, and kills the engine if it does not then exit. Any processes that it started are
    /// killed too.
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Sends `line`, and returns the next line of output that is not blank. Throws Failure if the output ends or
    /// `timeout` passes first.
    [[nodiscard]] std::string exchange(const std::string& line, std::chrono::duration<double> timeout);

private:
    struct Pipes;

    /// The next number that the keeper sends (see keeper.hpp), if one arrives in time.
    [[nodiscard]] std::optional<int> report(int timeout_ms) const;
    /// Why the engine's output ended, as the rest of the sentence "The engine ...". Waits briefly for it to exit.
    [[nodiscard]] std::string ending() const;
    void stop();

    Loop& loop_;
    std::shared_ptr<Pipes> pipes_;  ///< Shared with pending reads and writes, which may outlive this object.
    int keeper_pid_ = 0;
    int keeper_socket_ = -1;
};

}  // namespace marienbad::client
