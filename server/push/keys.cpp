#include "server/push/keys.hpp"

#include <stdexcept>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>

namespace marienbad::push {
namespace {

constexpr int number_bytes = 32;
constexpr std::size_t point_bytes = 65;

template <class T>
auto own(T* pointer, void (*release)(T*)) {
    expect_success(pointer != nullptr ? 1 : 0);
    return std::unique_ptr<T, void (*)(T*)>(pointer, release);
}

void append_number(Bytes& bytes, const BIGNUM* number) {
    bytes.resize(bytes.size() + number_bytes);
    expect_success(BN_bn2binpad(number, &bytes[bytes.size() - number_bytes], number_bytes));
}

}  // namespace

void expect_success(int status) {
    if (status <= 0) {
        throw std::runtime_error("OpenSSL has failed.");
    }
}

Key::Key(EVP_PKEY* owned) : key_(own(owned, EVP_PKEY_free)) {}

Key Key::generate() {
    return Key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
}

std::optional<Key> Key::from(const Bytes& point, const Bytes& secret) {
    if (point.size() != point_bytes || point.front() != POINT_CONVERSION_UNCOMPRESSED) {
        return std::nullopt;
    }
    const auto builder = own(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
    const auto number = own(BN_bin2bn(secret.data(), static_cast<int>(secret.size()), nullptr), BN_clear_free);
    expect_success(OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0));
    expect_success(
        OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size()));
    if (!secret.empty()) {
        expect_success(OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_PRIV_KEY, number.get()));
    }
    const auto parameters = own(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
    const auto context = own(EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr), EVP_PKEY_CTX_free);
    expect_success(EVP_PKEY_fromdata_init(context.get()));
    EVP_PKEY* key = nullptr;
    if (EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_KEYPAIR, parameters.get()) <= 0) {
        ERR_clear_error();  // Or this thread's next TLS call would take the error for its own.
        return std::nullopt;
    }
    return Key(key);
}

Key Key::load(std::string_view saved) {
    const Bytes bytes = from_base64url(saved).value_or(Bytes{});
    const auto key = bytes.size() == point_bytes + number_bytes
                         ? from({bytes.begin(), bytes.end() - number_bytes}, {bytes.end() - number_bytes, bytes.end()})
                         : std::nullopt;
    return key ? *key
               : throw std::runtime_error(
                     "The push key in the table server_keys is damaged. Restore a backup, or delete it.");
}

std::string Key::save() const {
    BIGNUM* secret = nullptr;
    expect_success(EVP_PKEY_get_bn_param(key_.get(), OSSL_PKEY_PARAM_PRIV_KEY, &secret));
    Bytes bytes = point();
    append_number(bytes, own(secret, BN_clear_free).get());
    return to_base64url(bytes);
}

Bytes Key::point() const {
    Bytes bytes(point_bytes);
    expect_success(EVP_PKEY_get_octet_string_param(key_.get(), OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, bytes.data(),
                                                   bytes.size(), nullptr));
    return bytes;
}

Bytes Key::agree_with(const Key& peer) const {
    const auto context = own(EVP_PKEY_CTX_new_from_pkey(nullptr, key_.get(), nullptr), EVP_PKEY_CTX_free);
    Bytes secret(number_bytes);
    std::size_t size = secret.size();
    expect_success(EVP_PKEY_derive_init(context.get()));
    expect_success(EVP_PKEY_derive_set_peer(context.get(), peer.key_.get()));
    expect_success(EVP_PKEY_derive(context.get(), secret.data(), &size));
    return secret;
}

Bytes Key::sign(std::string_view message) const {
    const Bytes input = bytes_of(message);
    const auto context = own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    auto size = static_cast<std::size_t>(EVP_PKEY_get_size(key_.get()));
    Bytes der(size);
    expect_success(EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get()));
    expect_success(EVP_DigestSign(context.get(), der.data(), &size, input.data(), input.size()));
    const unsigned char* cursor = der.data();
    const auto numbers = own(d2i_ECDSA_SIG(nullptr, &cursor, static_cast<long>(size)), ECDSA_SIG_free);
    Bytes signature;
    append_number(signature, ECDSA_SIG_get0_r(numbers.get()));
    append_number(signature, ECDSA_SIG_get0_s(numbers.get()));
    return signature;
}

}  // namespace marienbad::push
