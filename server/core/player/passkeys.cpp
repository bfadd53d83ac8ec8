#include "server/core/player/passkeys.hpp"

#include <algorithm>
#include <cctype>

#include "server/core/player/accounts.hpp"

namespace marienbad::core {
namespace {

std::optional<row::Passkey> find_passkey(Database& database, const std::string& id) {
    const bool is_plain = std::ranges::all_of(id, [](unsigned char letter) { return std::isgraph(letter) != 0; });
    return is_plain ? store::find<row::Passkey>(database, id) : std::nullopt;
}

}  // namespace

protocol::Message Passkeys::challenge(ConnectionId connection) {
    if (context_.passkeys == nullptr) {
        return refusal("passkeys_off");
    }
    const std::string text = new_token(context_.secrets);  // Its 36 letters and digits are also valid base64url.
    challenges_[connection] = {text, context_.now.instant + context_.settings.periods.link_code};
    return protocol::PasskeyChallenge{text};
}

std::optional<std::string> Passkeys::take_challenge(ConnectionId connection) {
    const auto taken = challenges_.extract(connection);
    return taken && context_.now.instant < taken.mapped().expires ? std::optional{taken.mapped().text} : std::nullopt;
}

Task<Reply> Passkeys::add(ConnectionId connection, Identity identity, protocol::request::AddPasskey answer) {
    const auto challenge = take_challenge(connection);
    if (!challenge) {
        co_return {refusal("passkey_challenge_wrong")};
    }
    auto found = context_.passkeys->read_key(answer, *challenge);
    auto* key = get_if<row::Passkey>(&found);
    if (key == nullptr) {
        co_return {get<protocol::Error>(found)};
    }
    key->player = identity.player.id;
    key->made = context_.now.wall;
    const Records records{store::deferred(store::add_passkey, *key, identity.token)};
    co_await context_.journal.commit(records);
    co_return {};
}

Task<Reply> Passkeys::use(ConnectionId connection, protocol::request::UsePasskey answer) {
    const auto challenge = take_challenge(connection);
    if (!challenge) {
        co_return {refusal("passkey_challenge_wrong")};
    }
    const auto key = co_await context_.reads.read(find_passkey, answer.credential);
    if (!key) {
        co_return {refusal("unknown_passkey")};
    }
    if (const auto error = context_.passkeys->verify(answer, *challenge, *key)) {
        co_return {*error};
    }
    if (const bool is_full = co_await context_.reads.read(store::has_too_many_tokens, key->player); is_full) {
        co_return {refusal("too_many_devices")};
    }
    const std::string token = new_token(context_.secrets);
    const Records records{store::deferred(store::redeem_passkey, key->id, context_.secrets.digest(token))};
    co_await context_.journal.commit(records);
    co_return {protocol::Token{token}};
}

}  // namespace marienbad::core
