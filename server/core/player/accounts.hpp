#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "server/core/player/identities.hpp"

namespace marienbad::core {

/// Who a connection is, and by which token.
struct Identity {
    Player player;
    Digest token;
    WallTime seen = WallTime::max();  ///< As stored, for a guest who could yet be pruned.
    Blocked blocked{};
    WallTime born{};
    Sanctions sanctions{};
};

/// Guests, their tokens and their devices.
class Accounts {
public:
    using Greeted = std::function<void(protocol::Message, std::optional<Identity>)>;
    using Done = std::function<void(const protocol::Message&)>;

    Accounts(Context& context, Identities& identities) : context_(context), identities_(identities) {}

    void hello(const protocol::request::Hello& hello, Greeted done);

    // One for each request that is addressed to an account.
    void handle(const protocol::request::Link& asked, const Identity& identity, Done done);
    void handle(const protocol::request::NewToken& asked, const Identity& identity, Done done);
    void handle(const protocol::request::Rename& asked, const Identity& identity, Done done);
    void handle(const protocol::request::SignOutOthers& asked, const Identity& identity, Done done);
    void handle(const protocol::request::DeleteIdentity& asked, const Identity& identity, Done done);
    void handle(const protocol::request::Block& asked, const Identity& identity, Done done);

    /// Stores a change to a player, and tells every session and room that has a copy of them.
    void change(PlayerId player, Records records, Done done);
    /// Notes that those who are connected are in use, and then prunes guests who are not.
    void prune_guests(const std::vector<Identity*>& connected);

private:
    std::string new_token();
    void identify(const protocol::request::Hello& hello, Greeted done);
    /// A guest who asks for a name that they may not have is given the usual name of a guest.
    void create_guest(const protocol::request::Hello& hello, Greeted done);
    void store_guest(const std::optional<std::string>& name, bool program, Greeted done);
    void recognise(const std::string& token, protocol::Reason<0> otherwise, Greeted done);
    void store_then_recognise(Record record, const std::string& token, protocol::Reason<0> otherwise, Greeted done);

    Context& context_;
    Identities& identities_;
    std::uint64_t guests_made_ = 0;
};

}  // namespace marienbad::core
