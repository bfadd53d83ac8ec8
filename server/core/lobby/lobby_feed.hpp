#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/core/ports/context.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

/// Serves this node's subscribers to the lobby and to the tv, which shows one featured game. While it has any, it
/// surveys all nodes once a second and pushes what has changed, so one survey serves any number of subscribers.
class LobbyFeed final : public Owner {
public:
    explicit LobbyFeed(Context& context) : context_(context) {}

    void call(Call call) override;
    /// Never needed, because the feed is on the same node as its subscribers.
    void subscribe(Topic /*to*/, const Subscription& /*subscription*/) override {}
    void unsubscribe(Topic from, ConnectionId connection) override { members_.erase({connection, from}); }
    void advance() override;
    [[nodiscard]] Instant next_deadline() const override {
        return members_.empty() || !survey_.idle() ? never : next_push_;
    }
    [[nodiscard]] std::size_t entry_count() const override { return members_.size() + newcomers_.size(); }

private:
    using Member = std::pair<ConnectionId, Topic>;

    void survey();
    Task<> refresh();
    void take(std::vector<protocol::RoomSummary> rows);
    void choose_featured(const std::vector<protocol::RoomSummary>& rows);
    void push();
    void welcome(const Member& member);

    Context& context_;
    std::set<Member> members_;
    std::vector<Member> newcomers_;  ///< Callers who are answered when the running survey finishes.
    Tasks survey_;
    Instant fresh_until_;
    Instant next_push_;

    protocol::Rooms page_;
    protocol::Featured featured_;
    Instant featured_until_;   ///< A game that has ended stays for a moment, so that its result is seen.
    std::string pushed_page_;  ///< The JSON that was last pushed, to detect changes.
    std::string pushed_featured_;
    std::string tv_room_;  ///< The room that the tv's viewers were last sent into.
};

}  // namespace marienbad::core
