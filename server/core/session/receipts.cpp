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
        const LastNews before = last;
        if (member.options.attention != Attention::present) {
            last = {};  // The room knows that the player is not looking.
        } else if (state.turn) {
            const bool is_own = event.audience.seated[static_cast<Seat>(*state.turn)] == member.player;
            last = {is_own ? Kind::own_turn : Kind::others_turn, state.game, last.sent};
        } else if (state.result && last.kind != Kind::none) {
            last.kind = Kind::result;
        }
        if (last.kind != before.kind || last.game != before.game) {
            last.sent = now;
            ask_for_receipt(member);
        }
    }
}

/// A turn is worth a ping only if it could be pushed, because the inbox has it in any case.
void Receipts::ask_for_receipt(const Member& member) {
    const LastNews& last = member.last_news;
    if (last.kind == LastNews::Kind::result || (last.kind == LastNews::Kind::own_turn && context_.notifier.is_on())) {
        if (Session& session = connections_.at(member.connection); session.probe.is_quiet_at(last.sent)) {
            probes_.ping(session);
        }
    }
}

void Receipts::before_removing(const Session& session) {
    using protocol::Notification;
    for (const Topic topic : session.subscriptions) {
        const LastNews& last = connections_.member(topic, session.connection)->last_news;
        if (!session.probe.is_quiet_at(last.sent) || session.identity->player.deleted) {
            continue;
        }
        if (last.kind == LastNews::Kind::own_turn) {
            context_.notifier.notify(session.player(), Notification::of(protocol::occasion::turn, topic.room().str()));
        } else if (last.kind == LastNews::Kind::result) {
            context_.notifier.notify(session.player(), Notification::of(protocol::occasion::ended, topic.room().str()));
            news::keep_late(context_,
                            {session.player(), topic.room(), row::News::Kind::result, context_.now.wall, last.game});
        }
    }
}

}  // namespace marienbad::core
