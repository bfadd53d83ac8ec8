#pragma once

#include "server/core/session/connections.hpp"

namespace marienbad::core {

/// Decides whether a request may be served: who is asking, how often, and in what words.
class Admission {
public:
    Admission(Context& context, Connections& connections) : context_(context), connections_(connections) {}

    /// The reason to refuse the request that has just started, if there is one.
    [[nodiscard]] std::optional<protocol::Error> check(Session& session, const QueuedRequest& queued);
    /// Charges what a request has stored, or counts a wrong code if the reply shows that a guess has failed.
    void note_reply(const Session& session, const InFlight& request, const protocol::Message& reply);
    /// Makes the session the operator's, if the key is right.
    [[nodiscard]] protocol::Message operate(Session& session, const protocol::request::Operate& asked);

    /// Forgets what players said some minutes ago.
    void sweep();
    [[nodiscard]] std::size_t entry_count() const { return recent_chat_.size(); }

private:
    using Refusal = std::optional<protocol::Error>;

    /// A player's last few chat messages, to notice repeats.
    struct RecentChat {
        std::array<std::size_t, 4> hashes{};  ///< The latest first.
        Instant last_sent;
    };

    [[nodiscard]] Refusal check_hello(Session& session, const protocol::request::Hello& hello);
    [[nodiscard]] Refusal check_code(Session& session, const QueuedRequest& queued) const;
    [[nodiscard]] Refusal check_texts(const Session& session, const protocol::Request& request);
    [[nodiscard]] Refusal check_text(const Session& session, std::string_view field, protocol::Text::Kind kind,
                                     std::string_view text);
    [[nodiscard]] Refusal check_for_spam(const Session& session, std::string_view text);
    [[nodiscard]] Refusal check_rate(const Session& session, const QueuedRequest& queued);

    Context& context_;
    Connections& connections_;
    HashMap<PlayerId, RecentChat> recent_chat_;
};

}  // namespace marienbad::core
