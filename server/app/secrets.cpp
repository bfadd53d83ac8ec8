#include "server/app/secrets.hpp"

#include <array>
#include <bit>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <openssl/rand.h>

namespace marienbad::app {

std::uint64_t SystemSecrets::bits() {
    std::array<unsigned char, sizeof(std::uint64_t)> bytes{};
    if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1) {
        throw std::runtime_error("The system has no source of random numbers.");
    }
    return std::bit_cast<std::uint64_t>(bytes);
}

core::Digest SystemSecrets::digest(std::string_view secret) {
    return {sha256(secret)};
}

std::string sha256(std::string_view bytes) {
    std::array<unsigned char, 32> hash{};
    if (EVP_Digest(bytes.data(), bytes.size(), hash.data(), nullptr, EVP_sha256(), nullptr) != 1) {
        throw std::runtime_error("OpenSSL cannot compute SHA-256.");
    }
    return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace marienbad::app
