#pragma once

// Passkeys, as WebAuthn has them. Every binary field is in base64url.

#include "protocol/requests/shapes.hpp"

namespace marienbad::protocol::request {

/// Asks for the challenge that this connection's next `add_passkey` or `use_passkey` must answer.
struct PasskeyChallenge : Bare {
    static constexpr std::string_view type = "passkey_challenge";
    static constexpr Traits traits{.to = Destination::session, .rate = Allowance::identity, .for_anyone = true};
    using Reply = protocol::PasskeyChallenge;
};

struct AddPasskey {
    static constexpr std::string_view type = "add_passkey";
    static constexpr Traits traits{.to = Destination::session, .repeatable = false, .cost = 24, .stores = 2000};
    using Reply = Ok;
    std::string client_data;
    std::string authenticator_data;
    int algorithm = 0;  ///< The COSE number of the key's algorithm.

    static void fields(auto& m, auto& field) {
        field("client_data", m.client_data);
        field("authenticator_data", m.authenticator_data);
        field("algorithm", m.algorithm, Between{-65'535, 65'535});
    }
};

/// Exchanges a passkey's signature for a new token of the player who saved it.
struct UsePasskey {
    static constexpr std::string_view type = "use_passkey";
    static constexpr Traits traits{
        .to = Destination::session, .repeatable = false, .cost = 48, .for_anyone = true, .stores = 200};
    using Reply = Token;
    std::string credential;
    std::string client_data;
    std::string authenticator_data;
    std::string signature;

    static void fields(auto& m, auto& field) {
        field("credential", m.credential);
        field("client_data", m.client_data);
        field("authenticator_data", m.authenticator_data);
        field("signature", m.signature);
    }
};

}  // namespace marienbad::protocol::request
