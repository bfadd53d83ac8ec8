#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/core/lobby/tv.hpp"
#include "server/core/ports/context.hpp"
#include "server/core/ports/service.hpp"

namespace marienbad::core {

/// Serves this node's subscribers to the lobby and to the tv. While it has any, it surveys all nodes once a second and
/// pushes what has changed, so one survey serves any number of subscribers.
class LobbyFeed final : public Owner {
public:
    explicit LobbyFeed(Context& context) : context_(context) {}

    void call(Call call) override;
    /// Never needed, because the feed is on the same node as its subscribers.
    void subscribe(Topic /*to*/, const Subscription& /*subscription*/) override {}
    void unsubscribe(Topic from, ConnectionId connection) override;
    void advance() override;
    [[nodiscard]] Instant next_deadline() const override { return std::min(next_survey(), tv_.next_deadline()); }
    [[nodiscard]] std::size_t entry_count() const override {
        return members_.size() + newcomers_.size() + tv_.entry_count();
    }

private:
    struct Newcomer {
        ConnectionId connection{};
        Topic topic;
        bool skips = false;  ///< A viewer of the tv asks for the next game.
    };

    [[nodiscard]] Instant next_survey() const { return members_.empty() || !survey_.idle() ? never : next_push_; }
    void survey();
    Task<> refresh();
    void push();
    void welcome(const Newcomer& newcomer);

    Context& context_;
    std::set<std::pair<ConnectionId, Topic>> members_;
    std::vector<Newcomer> newcomers_;  ///< Callers who are answered when the running survey finishes.
    Tv tv_{context_};
    Tasks survey_;
    Instant fresh_until_;
    Instant next_push_;
    protocol::Rooms page_;
    std::string pushed_page_;  ///< The JSON that was last pushed, to detect changes.
    std::string pushed_featured_;
};

}  // namespace marienbad::core
