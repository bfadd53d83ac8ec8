#pragma once

#include <functional>
#include <stdexcept>

namespace marienbad::client {

/// A command cannot be carried out. The message is shown to the user, so it gives the cause and what to do.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A failure that ends the program. After any other Failure, the lobby shows the message and carries on.
class Fatal : public Failure {
public:
    using Failure::Failure;
};

class Account;

/// Thrown to unwind the current screen when the user leaves it for another. `run_until_done` catches it.
class SwitchScreen : public std::exception {
public:
    SwitchScreen() = default;
    explicit SwitchScreen(std::function<void(Account&)> to) : next(std::move(to)) {}

    /// The command to run next. Empty if the user typed `go`, which opens the session's pending room.
    std::function<void(Account&)> next;
};

}  // namespace marienbad::client
