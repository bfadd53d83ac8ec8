#pragma once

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

/// Not a failure: the user has typed `go`, to leave whatever screen they are on for a game that has begun.
class CalledAway : public std::exception {};

}  // namespace marienbad::client
