#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "server/core/moderation/moderation.hpp"
#include "server/core/player/sign_in.hpp"
#include "server/core/session/session.hpp"
#include "server/core/session/subscribers.hpp"
#include "server/model/announcement.hpp"

namespace marienbad::core {

/// The half of the core that knows connections.
///
/// A connection has one request under way at a time and the rest wait their turn. That is all it takes for answers
/// to keep their order, and for each request to see what the one before it did.
class Sessions final : public Listener {
public:
    Sessions(Context& context, Clients& clients, Identities& identities);

    void connect(ConnectionId connection, Peer peer);
    void receive(ConnectionId connection, protocol::Inbound inbound);
    /// The connection has answered a probe.
    void heard(ConnectionId connection);
    void disconnect(ConnectionId connection);

    /// Starts the requests whose turn has come, and sees to deadlines.
    void advance();
    [[nodiscard]] Instant next_deadline() const;
    /// Whether any request waits for spare time, which `do_background_work` gives to the oldest.
    [[nodiscard]] bool has_background_work() const { return !chores_.empty(); }
    void do_background_work();
    [[nodiscard]] std::size_t requests_waiting() const { return chores_.size() + ledger_.waiting(); }

    void answer(ConnectionId connection, const Answer& answer) override;
    void publish(const Event& event) override;
    /// Renames the player's connections, and signs out those whose token is no longer theirs.
    void update(const Credentials& credentials);
    void dismiss_all(Dismissal why);

    [[nodiscard]] const Subscribers& subscribers() const { return subscribers_; }
    /// Up to one more than a page.
    [[nodiscard]] protocol::Online online(const protocol::request::Online& asked) const;
    [[nodiscard]] Moderation& moderation() { return moderation_; }
    [[nodiscard]] Throttle& throttle() { return throttle_; }
    [[nodiscard]] Ledger& ledger() { return ledger_; }
    [[nodiscard]] std::size_t entry_count() const;

private:
    using Timers = std::deque<std::pair<Instant, ConnectionId>>;

    [[nodiscard]] Session* find(ConnectionId connection) const;
    void start(Session& session, protocol::Inbound inbound);
    template <class Request>
    void serve(Session& session, const Request& asked, protocol::Request& request);
    template <class Request>
    [[nodiscard]] std::optional<protocol::Error> screen(Session& session, const Request& asked,
                                                        std::optional<Topic> to);
    void answer_later(const Session& session, Task<Reply> task);
    template <class Request>
    [[nodiscard]] std::optional<protocol::Error> screen_words(const Session& session, const Request& asked);
    void handle(Session& session, const protocol::request::Ping& ping);
    void change_subscriptions(Session& session, const Answer& answer);
    void send_reply(const Session& session, const Answer& answer);
    void send_shared(Session& session, const SharedReply& reply);
    /// Lists it among the programs, and among those who do not hear everyone, if it is one.
    void enlist(const Session& session);
    void drain(ConnectionId connection);
    void close(Session& session);
    void dismiss(Session& session, Dismissal why);

    // sessions_turns.cpp
    [[nodiscard]] std::size_t audience_of(const Session& session, std::optional<Topic> to) const;
    [[nodiscard]] Ledger::Ticket ticket_for(const Session& session, const protocol::Inbound& inbound) const;
    /// Whether its next request may start now. If not, the session is drained again when it may.
    bool has_turn(Session& session, const protocol::Inbound& next);
    void admit(Session& session);
    void admit_paid();
    void charge_answer(const Session& session, std::size_t bytes);

    // sessions_door.cpp
    void handle(Session& session, const protocol::request::Hello& hello);
    void handle(Session& session, const protocol::request::Operate& asked);
    void welcome(Session& session, protocol::Message reply, std::optional<Identity> identity,
                 const Announcement& announcement);
    void take_sanctions(Session& session, const Sanctions& sanctions);
    [[nodiscard]] std::optional<protocol::Error> judge_words(const Session& session, std::string_view field,
                                                             const std::string& text);

    // sessions_events.cpp
    void screen_chat(const Session& session, Topic room, std::vector<protocol::Remark>& lines) const;
    void call_back(const Event& event);

    // sessions_invitations.cpp
    void invite(const Event& event);
    void invite(Session& session, const Event& event);
    static void end_visit(Session& session, Topic room);
    void accept_invitation(Session& session);
    /// Sees what an answer means for an invitation, and says whether the client is to be sent it.
    bool settle_invitation(Session& session, const Answer& answer);

    // sessions_lines.cpp
    void check_lines(const Event& event, const protocol::State& state);
    void set_lag(Session& session, Millis lag);
    void note_life(Session& session);

    Context& context_;
    Clients& clients_;
    Identities& identities_;
    SignIn sign_in_;
    Moderation moderation_;
    Subscribers subscribers_;
    Throttle throttle_;
    Ledger ledger_;
    HashMap<ConnectionId, std::unique_ptr<Session>> sessions_;
    std::deque<ConnectionId> ready_;  ///< Sessions that may have something to do.
    std::deque<ConnectionId> chores_;
    HashMap<ConnectionId, const Session*> choosy_;  ///< So that a line to a crowd need not look at each session.
    Timers hello_due_;
    Timers invitations_due_;
    Instant next_housekeeping_;
};

}  // namespace marienbad::core
