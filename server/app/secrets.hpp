#pragma once

#include "server/core/ports/context.hpp"

namespace marienbad::app {

/// OpenSSL's random bytes and SHA-256. A token has too many bits to be guessed, so a fast hash is enough.
class SystemSecrets final : public core::Secrets {
public:
    std::uint64_t bits() override;
    core::Digest digest(std::string_view secret) override;
};

/// SHA-256, in hexadecimal.
[[nodiscard]] std::string sha256(std::string_view bytes);

}  // namespace marienbad::app
