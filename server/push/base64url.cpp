#include "server/push/base64url.hpp"

#include <algorithm>

#include <openssl/evp.h>

namespace marienbad::push {

std::string to_base64url(const Bytes& bytes) {
    Bytes encoded(4 * ((bytes.size() + 2) / 3) + 1);
    const int length = EVP_EncodeBlock(encoded.data(), bytes.data(), static_cast<int>(bytes.size()));
    std::string text(encoded.begin(), encoded.begin() + length);
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    std::erase(text, '=');
    return text;
}

std::optional<Bytes> from_base64url(std::string_view text) {
    Bytes encoded = bytes_of(text.substr(0, text.find_last_not_of('=') + 1));
    std::ranges::replace(encoded, '-', '+');
    std::ranges::replace(encoded, '_', '/');
    const std::size_t length = encoded.size() * 3 / 4;
    // OpenSSL decodes whole groups of four only, and counts the bytes that padding stands for.
    encoded.resize((encoded.size() + 3) / 4 * 4, '=');
    Bytes bytes(encoded.size());
    if (!encoded.empty() && EVP_DecodeBlock(bytes.data(), encoded.data(), static_cast<int>(encoded.size())) < 0) {
        return std::nullopt;
    }
    bytes.resize(length);
    return bytes;
}

}  // namespace marienbad::push
