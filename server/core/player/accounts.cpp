#include "server/core/player/accounts.hpp"

#include <limits>

#include "protocol/text.hpp"
#include "server/store/moderation.hpp"
#include "server/store/news.hpp"
#include "server/store/push.hpp"

namespace marienbad::core {
namespace {

Task<Reply> change(const AccountContext& here, Record record) {
    return here.identities.change(here.identity.player.id, {std::move(record)});
}

/// Makes a code that signs in another device as this player. It replaces the player's earlier code.
Task<Reply> handle(const protocol::request::Link& /*asked*/, const AccountContext& here) {
    const auto& [context, identities, identity] = here;
    if (const bool is_full = co_await context.reads.read(store::has_too_many_tokens, identity.player.id); is_full) {
        co_return {refusal("too_many_devices")};
    }
    std::string code = protocol::to_base32(context.secrets.bits(), link_code_digits);
    const Millis life = context.settings.periods.link_code;
    const Records records{
        store::put(row::Link{identity.player.id, context.secrets.digest(code), context.now.wall + life})};
    co_await context.journal.commit(records);
    co_return {protocol::LinkCode{code.insert(link_code_digits / 2, "-"), life.count()}};
}

Task<Reply> handle(const protocol::request::NewToken& /*asked*/, const AccountContext& here) {
    if (const bool is_full = co_await here.context.reads.read(store::has_too_many_tokens, here.identity.player.id);
        is_full) {
        co_return {refusal("too_many_devices")};
    }
    const std::string token = new_token(here.context.secrets);
    const Records records{store::deferred(store::add_token, here.identity.token, here.context.secrets.digest(token))};
    co_await here.context.journal.commit(records);
    co_return {protocol::Token{token}};
}

Task<Reply> handle(const protocol::request::Rename& asked, const AccountContext& here) {
    if (const auto error = co_await here.context.reads.read(why_not_name, asked.name, here.context.now.wall)) {
        co_return {*error};
    }
    const Record record = store::deferred(store::rename_player, here.identity.player.id, asked.name);
    co_return co_await change(here, record);
}

Task<Reply> handle(const protocol::request::SignOutOthers& /*asked*/, const AccountContext& here) {
    return change(here, store::deferred(store::sign_out_others, here.identity.player.id, here.identity.token));
}

Task<Reply> handle(const protocol::request::DeleteIdentity& /*asked*/, const AccountContext& here) {
    return change(here, store::deferred(store::delete_player, here.identity.player.id, here.context.now.wall));
}

Task<Reply> handle(const protocol::request::Block& asked, const AccountContext& here) {
    const PlayerId player = here.identity.player.id;
    const auto whom = parse_player_id(asked.player);
    if (!whom || whom == player) {
        co_return {whom ? refusal("blocking_yourself") : refusal("no_such_player")};
    }
    if (asked.blocked && here.identity.blocked.size() >= max_blocked && !here.identity.blocked.contains(*whom)) {
        co_return {refusal("too_many_blocked")};
    }
    if (const auto stats = co_await here.context.reads.read(store::player_stats, *whom); !stats && asked.blocked) {
        co_return {refusal("no_such_player")};
    }
    const Record record =
        asked.blocked ? store::put(row::Block{player, *whom}) : store::deferred(store::unblock, player, *whom);
    co_return co_await change(here, record);
}

Task<Reply> handle(const protocol::request::Seen& asked, const AccountContext& here) {
    const auto room = RoomCode::parse(asked.room);
    if (!room) {
        co_return {refusal("no_such_room")};
    }
    const PlayerId player = here.identity.player.id;
    const Records records{asked.chat ? store::deferred(store::mark_chat_read, player, *room)
                                     : store::deferred(store::mark_seen, player, *room,
                                                       asked.game.value_or(std::numeric_limits<int>::max()))};
    co_await here.context.journal.commit(records);
    here.context.inboxes->reload(player);
    co_return {};
}

Task<Reply> handle(const protocol::request::Push& asked, const AccountContext& here) {
    const auto& [context, identities, identity] = here;
    const row::PushSubscription subscription{asked.endpoint,     asked.p256dh,   asked.auth,
                                             identity.player.id, identity.token, context.now.wall};
    if (asked.on && !context.notifier.is_on()) {
        co_return {refusal("push_off")};
    }
    if (auto error = asked.on ? context.notifier.service->check(subscription) : std::nullopt) {
        co_return {std::move(*error)};
    }
    // PostgreSQL cannot compare a text that holds a NUL, and no stored endpoint has one.
    if (asked.endpoint.find('\0') != std::string::npos) {
        co_return {refusal("push_endpoint_malformed")};
    }
    const Records records{asked.on ? store::deferred(store::add_subscription, subscription)
                                   : store::deferred(store::remove_subscription, identity.player.id, asked.endpoint)};
    co_await context.journal.commit(records);
    co_return {};
}

}  // namespace

Task<Reply> serve_account(protocol::Request request, AccountContext here) {
    const auto handler = [&](const auto& asked) { return handle(asked, here); };
    co_return co_await dispatch<protocol::Destination::account, Task<Reply>>(request, handler);
}

/// A token has 180 random bits.
std::string new_token(Secrets& secrets) {
    std::string token;
    for (int part = 0; part < 3; ++part) {
        token += protocol::to_base32(secrets.bits(), 12);
    }
    return token;
}

bool is_reserved_name(const std::string& name) {
    std::string letters = protocol::folded(protocol::typewritten(name));
    std::erase_if(letters, [](unsigned char byte) { return std::ispunct(byte) != 0 || byte == ' '; });
    return letters == "operator" || letters == "theoperator" || letters == "anonymous";
}

std::optional<protocol::Error> why_not_name(Database& database, const std::string& name, WallTime now) {
    if (is_reserved_name(name)) {
        return refusal("name_reserved");
    }
    if (store::is_name_withheld(database, name, now)) {
        return refusal("name_withheld");
    }
    return std::nullopt;
}

}  // namespace marienbad::core
