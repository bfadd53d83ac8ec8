#pragma once

#include <memory>

#include <openssl/types.h>

#include "server/push/base64url.hpp"

namespace marienbad::push {

/// Throws std::runtime_error unless OpenSSL's call has returned a success.
void expect_success(int status);

/// A key on the curve P-256: a pair, or only its public half.
class Key {
public:
    [[nodiscard]] static Key generate();
    /// Empty unless `point` is an uncompressed point on the curve.
    [[nodiscard]] static std::optional<Key> from(const Bytes& point, const Bytes& secret = {});
    /// Reads what `save` has written. Throws if it is damaged.
    [[nodiscard]] static Key load(std::string_view saved);

    [[nodiscard]] std::string save() const;
    [[nodiscard]] Bytes point() const;
    /// The secret that this pair shares with the holder of `peer`, by ECDH.
    [[nodiscard]] Bytes agree_with(const Key& peer) const;
    /// An ES256 signature as a JSON Web Token has it: the two numbers, 32 bytes each.
    [[nodiscard]] Bytes sign(std::string_view message) const;

private:
    explicit Key(EVP_PKEY* owned);

    std::shared_ptr<EVP_PKEY> key_;
};

}  // namespace marienbad::push
