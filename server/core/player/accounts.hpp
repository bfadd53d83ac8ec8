// The requests with which a player changes their own identity.
#pragma once

#include "server/core/player/identities.hpp"

namespace marienbad::core {

inline constexpr unsigned link_code_digits = 10;

struct AccountContext {
    Context& context;
    Identities& identities;
    Identity identity;
};

Task<Reply> serve_account(protocol::Request request, AccountContext here);

[[nodiscard]] std::string new_token(Secrets& secrets);
/// Whether the name stands for the operator or for deleted players.
[[nodiscard]] bool is_reserved_name(const std::string& name);
/// Returns an error if the name is reserved, or is withheld by a sanction.
[[nodiscard]] std::optional<protocol::Error> why_not_name(Database& database, const std::string& name, WallTime now);

}  // namespace marienbad::core
