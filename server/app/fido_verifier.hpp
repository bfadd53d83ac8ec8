#pragma once

#include "server/core/ports/context.hpp"

namespace marienbad::app {

/// Verifies passkeys with libfido2. It asks for no attestation, since any authenticator is good enough for a game, and
/// keeps no signature counter, since passkeys that sync between devices have none.
class FidoVerifier final : public core::PasskeyVerifier {
public:
    /// Browsers offer passkeys only to `localhost`, and to a host name over HTTPS. Empty if `url` is neither.
    [[nodiscard]] static std::optional<FidoVerifier> for_url(const std::string& url);

    [[nodiscard]] std::string origin() const override { return origin_; }
    [[nodiscard]] std::variant<store::row::Passkey, protocol::Error> read_key(
        const protocol::request::AddPasskey& answer, std::string_view challenge) const override;
    [[nodiscard]] std::optional<protocol::Error> verify(const protocol::request::UsePasskey& answer,
                                                        std::string_view challenge,
                                                        const store::row::Passkey& key) const override;

private:
    /// Checks what the browser says that it was asked, and by which page.
    [[nodiscard]] std::optional<protocol::Error> check_client_data(const std::string& encoded, std::string_view type,
                                                                   std::string_view challenge) const;

    std::string origin_;
    std::string host_;  ///< WebAuthn calls this the relying party's id.
};

}  // namespace marienbad::app
