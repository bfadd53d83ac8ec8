#include "server/app/fido_verifier.hpp"

#include <span>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/url/parse.hpp>
#include <fido.h>
#include <fido/eddsa.h>
#include <fido/es256.h>
#include <fido/rs256.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <openssl/err.h>

#include "server/app/secrets.hpp"
#include "server/push/base64url.hpp"

namespace marienbad::app {
namespace {

using push::Bytes;

/// Owns an object of libfido2, whose functions free through a pointer to the pointer.
template <class T>
std::shared_ptr<T> own_fido(T* object, void (*release)(T**)) {
    return {object != nullptr ? object : throw std::bad_alloc(), [release](T* owned) { release(&owned); }};
}

/// Text that is not base64url gives no bytes, which every check then refuses.
Bytes decoded(const std::string& text) {
    return push::from_base64url(text).value_or(Bytes{});
}

template <class Key>
std::shared_ptr<void> key_from(const Bytes& bytes, const std::shared_ptr<Key>& key,
                               int (*fill)(Key*, const void*, std::size_t)) {
    return fill(key.get(), bytes.data(), bytes.size()) == FIDO_OK ? key : nullptr;
}

/// Null if the key is not valid.
std::shared_ptr<void> public_key_of(const store::row::Passkey& passkey) {
    const Bytes bytes = decoded(passkey.public_key);
    std::shared_ptr<void> key;
    if (passkey.algorithm == COSE_ES256) {
        key = key_from(bytes, own_fido(es256_pk_new(), es256_pk_free), es256_pk_from_ptr);
    } else if (passkey.algorithm == COSE_RS256) {
        key = key_from(bytes, own_fido(rs256_pk_new(), rs256_pk_free), rs256_pk_from_ptr);
    } else if (passkey.algorithm == COSE_EDDSA) {
        key = key_from(bytes, own_fido(eddsa_pk_new(), eddsa_pk_free), eddsa_pk_from_ptr);
    }
    ERR_clear_error();  // Or this thread's next TLS call would take a bad key's error for its own.
    return key;
}

}  // namespace

std::optional<FidoVerifier> FidoVerifier::for_url(const std::string& url) {
    namespace urls = boost::urls;
    const auto parsed = urls::parse_absolute_uri(url);
    if (!parsed || parsed->host_type() != urls::host_type::name) {
        return std::nullopt;
    }
    FidoVerifier verifier;
    verifier.host_ = boost::to_lower_copy(parsed->host());
    const bool is_secure = parsed->scheme_id() == urls::scheme::https;
    const bool has_port = parsed->has_port() && parsed->port_number() != (is_secure ? 443 : 80);
    verifier.origin_ = (is_secure ? "https://" : "http://") + verifier.host_ +
                       (has_port ? ':' + std::to_string(parsed->port_number()) : "");
    return is_secure || verifier.host_ == "localhost" ? std::optional{verifier} : std::nullopt;
}

std::optional<protocol::Error> FidoVerifier::check_client_data(const std::string& encoded, std::string_view type,
                                                               std::string_view challenge) const {
    const auto said = nlohmann::json::parse(decoded(encoded), nullptr, false);
    const auto says = [&](const char* name, const nlohmann::json& value) {
        return said.contains(name) && said.at(name) == value;
    };
    if (!says("type", type)) {
        return protocol::refusal("passkey_malformed");
    }
    if (!says("origin", origin_) || says("crossOrigin", true)) {
        return protocol::refusal("passkey_origin_wrong");
    }
    return says("challenge", challenge) ? std::nullopt : std::optional{protocol::refusal("passkey_challenge_wrong")};
}

std::variant<store::row::Passkey, protocol::Error> FidoVerifier::read_key(const protocol::request::AddPasskey& answer,
                                                                          std::string_view challenge) const {
    constexpr unsigned user_present = 0x01;
    constexpr std::size_t longest_id = 1023;
    if (auto error = check_client_data(answer.client_data, "webauthn.create", challenge)) {
        return *error;
    }
    const Bytes data = decoded(answer.authenticator_data);
    const auto credential = own_fido(fido_cred_new(), fido_cred_free);
    if (fido_cred_set_type(credential.get(), answer.algorithm) != FIDO_OK ||
        fido_cred_set_authdata_raw(credential.get(), data.data(), data.size()) != FIDO_OK ||
        (fido_cred_flags(credential.get()) & user_present) == 0) {
        return protocol::refusal("passkey_malformed");
    }
    // libfido2 compares the host's hash, which is the start of the data, only while it checks an attestation.
    if (!fmt::format("{:02x}", fmt::join(data, "")).starts_with(sha256(host_))) {
        return protocol::refusal("passkey_origin_wrong");
    }
    const std::span id(fido_cred_id_ptr(credential.get()), fido_cred_id_len(credential.get()));
    const std::span key(fido_cred_pubkey_ptr(credential.get()), fido_cred_pubkey_len(credential.get()));
    store::row::Passkey passkey{push::to_base64url({id.begin(), id.end()}), answer.algorithm,
                                push::to_base64url({key.begin(), key.end()})};
    if (id.empty() || id.size() > longest_id || !public_key_of(passkey)) {
        return protocol::refusal("passkey_malformed");
    }
    return passkey;
}

std::optional<protocol::Error> FidoVerifier::verify(const protocol::request::UsePasskey& answer,
                                                    std::string_view challenge, const store::row::Passkey& key) const {
    if (auto error = check_client_data(answer.client_data, "webauthn.get", challenge)) {
        return error;
    }
    const Bytes client_data = decoded(answer.client_data);
    const Bytes data = decoded(answer.authenticator_data);
    const Bytes signature = decoded(answer.signature);
    const auto assertion = own_fido(fido_assert_new(), fido_assert_free);
    const bool is_valid =
        fido_assert_set_count(assertion.get(), 1) == FIDO_OK &&
        fido_assert_set_rp(assertion.get(), host_.c_str()) == FIDO_OK &&
        fido_assert_set_up(assertion.get(), FIDO_OPT_TRUE) == FIDO_OK &&
        fido_assert_set_clientdata(assertion.get(), client_data.data(), client_data.size()) == FIDO_OK &&
        fido_assert_set_authdata_raw(assertion.get(), 0, data.data(), data.size()) == FIDO_OK &&
        fido_assert_set_sig(assertion.get(), 0, signature.data(), signature.size()) == FIDO_OK &&
        fido_assert_verify(assertion.get(), 0, key.algorithm, public_key_of(key).get()) == FIDO_OK;
    ERR_clear_error();
    return is_valid ? std::nullopt : std::optional{protocol::refusal("passkey_not_verified")};
}

}  // namespace marienbad::app
