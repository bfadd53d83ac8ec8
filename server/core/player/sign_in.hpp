#pragma once

#include "server/core/player/identities.hpp"
#include "server/model/moderation.hpp"

namespace marienbad::core {

/// Finds out from a `hello` who a connection is, and creates and prunes guests.
class SignIn {
public:
    struct Result {
        protocol::Message reply;  ///< A `welcome` if there is an identity, and otherwise an error.
        std::optional<Identity> identity{};
        Announcement announcement{};
    };

    SignIn(Context& context, Identities& identities) : context_(context), identities_(identities) {}

    Task<Result> hello(protocol::request::Hello hello, std::string ip_address);
    /// Records the connected guests as seen, and then deletes guests who have not been seen for a long time.
    void prune_guests(const std::vector<Identity*>& connected);

private:
    Task<Result> create_guest(const protocol::request::Hello& hello);
    Task<Result> redeem_link(const std::string& code);
    Task<Result> recognise(std::string token, protocol::Reason<0> if_unknown);

    Context& context_;
    Identities& identities_;
    std::uint64_t guests_made_ = 0;
};

}  // namespace marienbad::core
