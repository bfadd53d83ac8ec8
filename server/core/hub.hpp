#pragma once

#include "server/core/owners.hpp"
#include "server/core/ports/recovery.hpp"
#include "server/core/session/sessions.hpp"

namespace marienbad::core {

/// The whole core. It does no I/O and reads no clock. Whoever drives it repeats:
///
///  1. set `context.now`;
///  2. tell it what happened: `sessions().receive(...)`, `end_commit(...)`, a read's result;
///  3. call `advance()`;
///  4. if the journal wants a commit, carry it to the store;
///  5. if the sessions have chores, do some; or else sleep until `next_deadline()` at most.
class Hub final : public Recovery, Survey {
public:
    /// Points the context's `service` and `listener` at the two halves. A cluster then puts itself in their place.
    Hub(Context& context, Clients& clients);

    void end_commit(bool stored);
    /// The process did not run for this long, which is charged to nobody.
    void discount(Instant::duration frozen);
    void advance();
    [[nodiscard]] Instant next_deadline() const;
    [[nodiscard]] bool healthy() const { return context_.journal.healthy() && !outage_; }
    /// Whether the first visitor would find all that is meant to be there.
    [[nodiscard]] bool is_ready() const { return owners_.is_ready(); }
    /// Entries in all tables together, to show that nothing leaks.
    [[nodiscard]] std::size_t entry_count() const;

    [[nodiscard]] Sessions& sessions() { return sessions_; }
    [[nodiscard]] const Sessions& sessions() const { return sessions_; }
    [[nodiscard]] const OpenRooms& rooms() const { return owners_.rooms(); }

    [[nodiscard]] bool owns(RoomCode room) const override { return rooms().find(room) != nullptr; }
    void adopt(Room room) override { owners_.rooms().adopt(std::move(room)); }
    void forget_all() override;
    void set_outage(bool outage) override;
    void repeat(Topic topic) override { owners_.repeat(topic); }
    void repeat_players() override;
    void refresh(PlayerId player) override { identities_.refresh(player); }
    void relabel(const TournamentLabel& label) override { owners_.rooms().relabel(label); }
    void excuse(Topic topic, PlayerId player) override { owners_.excuse(topic, player); }
    [[nodiscard]] std::vector<Topic> subscribed_topics() const override;
    [[nodiscard]] bool has_subscribers(Topic topic) const override {
        return !sessions_.subscribers().members(topic).empty();
    }
    [[nodiscard]] std::vector<Subscription> subscriptions(Topic topic) const override;
    [[nodiscard]] std::optional<SubscriptionOptions> options(Topic topic, ConnectionId connection) const override;
    void send_everyone_elsewhere() override { sessions_.dismiss_all(Dismissal::go_elsewhere); }

private:
    void survey(const protocol::Request& question, Done done) override;
    [[nodiscard]] const SharedReply* kept_page(const protocol::request::List& asked) const override {
        return asked.after ? nullptr : &rooms().directory().listings().first_page(asked.status);
    }

    Context& context_;
    Identities identities_;
    Sessions sessions_;
    Owners owners_;
    bool outage_ = false;
};

}  // namespace marienbad::core
