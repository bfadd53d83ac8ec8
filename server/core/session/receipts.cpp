#include "server/core/session/receipts.hpp"

#include "server/core/room/news.hpp"

namespace marienbad::core {

void Receipts::after_state(const Event& event, const protocol::State& state) {
    using Kind = LastNews::Kind;
    const Instant now = context_.now.instant;
    for (Member& member : connections_.candidates(event)) {
        if (!member.seated || !event.audience.includes(member)) {
            continue;
        }
        LastNews& last = member.last_news;
        if (member.options.attention != Attention::present) {
            last = {};  // The room knows that the player is not looking.
        } else if (state.turn) {
            const bool is_own = event.audience.seated[static_cast<Seat>(*state.turn)] == member.player;
            const Kind kind = is_own ? Kind::own_turn : Kind::others_turn;
            last = kind == last.kind && state.game == last.game ? last : LastNews{kind, state.game, now};
        } else if (state.result && (last.kind == Kind::own_turn || last.kind == Kind::others_turn)) {
            last = {Kind::result, state.game, now};
            if (Session& session = connections_.at(member.connection); session.probe.is_quiet_at(now)) {
                probes_.ping(session);
            }
        }
    }
}

void Receipts::before_removing(const Session& session) {
    for (const Topic topic : session.subscriptions) {
        const LastNews& last = connections_.member(topic, session.connection)->last_news;
        if (last.kind == LastNews::Kind::result && session.probe.is_quiet_at(last.sent) &&
            !session.identity->player.deleted) {
            context_.tasks.start(
                keep({session.player(), topic.room(), row::News::Kind::result, context_.now.wall, last.game}));
        }
    }
}

Task<> Receipts::keep(row::News result) {
    const news::List list{std::move(result)};
    Records records;
    news::add_to(records, list);
    co_await context_.journal.commit(records);
    news::deliver(context_, list);
}

}  // namespace marienbad::core
