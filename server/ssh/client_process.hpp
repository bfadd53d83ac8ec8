#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <sys/ioctl.h>
#include <sys/types.h>

namespace marienbad::ssh {

/// The terminal client, running for one visitor, on a pseudo-terminal or on pipes. It is killed with this object.
class ClientProcess {
public:
    /// The process gets exactly these arguments and variables, and no open file but its three standard streams.
    ClientProcess(std::vector<std::string> arguments, std::vector<std::string> variables,
                  const std::optional<winsize>& window);
    ~ClientProcess();
    ClientProcess(const ClientProcess&) = delete;
    ClientProcess& operator=(const ClientProcess&) = delete;

    /// The gateway's non-blocking end of the client's standard input, output or error. It is -1 once closed. With a
    /// terminal, errors come with the output.
    [[nodiscard]] int descriptor(int stream) const { return descriptors_.at(static_cast<std::size_t>(stream)); }
    void close(int stream);
    void resize(winsize window) const;
    /// Asks the client to restore the visitor's terminal and exit.
    void terminate() const;
    /// Waits for the client to exit, and returns its status as a shell would report it.
    [[nodiscard]] int wait();

private:
    pid_t pid_ = -1;
    std::array<int, 3> descriptors_{-1, -1, -1};
};

}  // namespace marienbad::ssh
