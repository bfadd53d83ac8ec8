#pragma once

// The two formats of a Web Push request: its encrypted body (RFC 8291), and its proof of who sent it (RFC 8292).

#include <chrono>

#include "server/push/keys.hpp"

namespace marienbad::push {

/// The keys of one browser's subscription.
struct Recipient {
    static constexpr std::size_t auth_bytes = 16;

    Key key;
    Bytes auth;
};

/// `sender` and `salt` must be new for each message. They are parameters so that the RFC's example can be tested.
[[nodiscard]] Bytes encrypt(std::string_view payload, const Recipient& to, const Key& sender, const Bytes& salt);
[[nodiscard]] Bytes encrypt(std::string_view payload, const Recipient& to);

/// The value of the Authorization header for the push service at `origin`. `contact` is the server's public URL.
[[nodiscard]] std::string authorization(const Key& server_key, std::string_view origin, std::string_view contact,
                                        std::chrono::system_clock::time_point expires);

}  // namespace marienbad::push
