#pragma once

#include <functional>
#include <stdexcept>

namespace marienbad::client {

/// What was asked cannot be done. The message is a sentence for the user: the cause, and what to do.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The same, when there is no point in going back to the lobby.
class Fatal : public Failure {
public:
    using Failure::Failure;
};

class Account;

/// Not a failure: the user leaves whatever screen they are on for another.
class SwitchScreen : public std::exception {
public:
    SwitchScreen() = default;
    explicit SwitchScreen(std::function<void(Account&)> to) : next(std::move(to)) {}

    std::function<void(Account&)> next;  ///< Empty if they have typed `go`, for the room that has called them.
};

}  // namespace marienbad::client
