#pragma once

#include "server/core/player/accounts.hpp"

namespace marienbad::core {

/// What the operator changes, and the reports that people make. Each action is logged in the commit that carries it
/// out.
class Moderation {
public:
    using Done = Accounts::Done;

    Moderation(Context& context, Accounts& accounts) : context_(context), accounts_(accounts) {}

    // One for each request that is addressed to the desk.
    void handle(const protocol::request::Report& asked, const Player& from, const Done& done);
    void handle(const protocol::request::Sanction& asked, const Player& from, const Done& done);
    void handle(const protocol::request::Pardon& asked, const Player& from, const Done& done);
    void handle(const protocol::request::Announce& asked, const Player& from, const Done& done);
    void handle(const protocol::request::DismissReport& asked, const Player& from, const Done& done);

    void tidy();
    /// Reads `open_reports` again.
    void recount();
    [[nodiscard]] std::size_t open_reports() const { return open_reports_; }

private:
    [[nodiscard]] Record acted(std::string what, std::string whom, std::string why) const;
    /// Gives `then` the player whom an id names, or else answers.
    void with_player(const std::string& id, const Done& done, const std::function<void(const Player&)>& then);
    void impose(const protocol::request::Sanction& asked, const Player& player,
                const std::vector<std::string>& addresses, const Done& done);
    void store(Records records, const Done& done);

    Context& context_;
    Accounts& accounts_;
    std::size_t open_reports_ = 0;
};

}  // namespace marienbad::core
