#pragma once

#include "server/core/player/identities.hpp"

namespace marienbad::core {

/// Serves players' reports and the operator's actions. Each action is logged in the commit that carries it out.
class Moderation {
public:
    struct Sender {
        Player player;
        std::uint64_t ip_hash = 0;
    };

    Moderation(Context& context, Identities& identities) : context_(context), identities_(identities) {}

    Task<Reply> serve(protocol::Request request, Sender from);
    /// Deletes what has expired, and updates `open_reports`.
    Task<> prune();
    Task<> count_reports();
    /// For the metrics. It may be a little out of date.
    [[nodiscard]] std::size_t open_reports() const { return open_reports_; }

private:
    Task<Reply> handle(const protocol::request::Report& asked, const Sender& from);
    Task<Reply> handle(const protocol::request::Sanction& asked, const Sender& from);
    Task<Reply> handle(const protocol::request::Pardon& asked, const Sender& from);
    Task<Reply> handle(const protocol::request::Announce& asked, const Sender& from);
    Task<Reply> handle(const protocol::request::DismissReport& asked, const Sender& from);

    Task<std::optional<PlayerStats>> find_player(const std::string& id);
    [[nodiscard]] Record log_entry(std::string what, std::string whom, std::string why) const;

    Context& context_;
    Identities& identities_;
    std::size_t open_reports_ = 0;
};

}  // namespace marienbad::core
