#include "server/push/message.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>

namespace marienbad::push {
namespace {

using namespace std::string_view_literals;

constexpr int tag_bytes = 16;

int size_of(const Bytes& bytes) {
    return static_cast<int>(bytes.size());
}

Bytes joined(std::initializer_list<Bytes> parts) {
    Bytes whole;
    for (const Bytes& part : parts) {
        whole.insert(whole.end(), part.begin(), part.end());
    }
    return whole;
}

Bytes hkdf(const Bytes& salt, const Bytes& secret, const Bytes& info, std::size_t size) {
    const std::shared_ptr<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new_id(EVP_PKEY_HKDF, nullptr), EVP_PKEY_CTX_free);
    Bytes derived(size);
    expect_success(EVP_PKEY_derive_init(context.get()));
    expect_success(EVP_PKEY_CTX_set_hkdf_md(context.get(), EVP_sha256()));
    expect_success(EVP_PKEY_CTX_set1_hkdf_salt(context.get(), salt.data(), size_of(salt)));
    expect_success(EVP_PKEY_CTX_set1_hkdf_key(context.get(), secret.data(), size_of(secret)));
    expect_success(EVP_PKEY_CTX_add1_hkdf_info(context.get(), info.data(), size_of(info)));
    expect_success(EVP_PKEY_derive(context.get(), derived.data(), &size));
    return derived;
}

/// AES-128-GCM. The tag follows the ciphertext.
Bytes seal(const Bytes& key, const Bytes& nonce, const Bytes& plain) {
    const std::shared_ptr<EVP_CIPHER_CTX> context(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    Bytes sealed(plain.size() + tag_bytes);
    int written = 0;
    expect_success(EVP_EncryptInit_ex(context.get(), EVP_aes_128_gcm(), nullptr, key.data(), nonce.data()));
    expect_success(EVP_EncryptUpdate(context.get(), sealed.data(), &written, plain.data(), size_of(plain)));
    expect_success(EVP_EncryptFinal_ex(context.get(), &sealed[plain.size()], &written));
    expect_success(EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_GCM_GET_TAG, tag_bytes, &sealed[plain.size()]));
    return sealed;
}

}  // namespace

Bytes encrypt(std::string_view payload, const Recipient& to, const Key& sender, const Bytes& salt) {
    const Bytes record_size{0x00, 0x00, 0x10, 0x00};
    const Bytes last_record{0x02};
    const Bytes point = sender.point();
    const Bytes secret =
        hkdf(to.auth, sender.agree_with(to.key), joined({bytes_of("WebPush: info\0"sv), to.key.point(), point}), 32);
    const Bytes key = hkdf(salt, secret, bytes_of("Content-Encoding: aes128gcm\0"sv), 16);
    const Bytes nonce = hkdf(salt, secret, bytes_of("Content-Encoding: nonce\0"sv), 12);
    return joined({salt,
                   record_size,
                   {static_cast<unsigned char>(point.size())},
                   point,
                   seal(key, nonce, joined({bytes_of(payload), last_record}))});
}

Bytes encrypt(std::string_view payload, const Recipient& to) {
    Bytes salt(16);
    expect_success(RAND_bytes(salt.data(), size_of(salt)));
    return encrypt(payload, to, Key::generate(), salt);
}

/// Both URLs have been validated, so neither holds a character that JSON would escape.
std::string authorization(const Key& server_key, std::string_view origin, std::string_view contact,
                          std::chrono::system_clock::time_point expires) {
    const std::string claims = fmt::format(R"({{"aud":"{}","exp":{},"sub":"{}"}})", origin,
                                           std::chrono::system_clock::to_time_t(expires), contact);
    const std::string token =
        to_base64url(bytes_of(R"({"typ":"JWT","alg":"ES256"})")) + '.' + to_base64url(bytes_of(claims));
    return fmt::format("vapid t={}.{}, k={}", token, to_base64url(server_key.sign(token)),
                       to_base64url(server_key.point()));
}

}  // namespace marienbad::push
