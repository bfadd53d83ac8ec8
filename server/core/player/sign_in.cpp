#include "server/core/player/sign_in.hpp"

#include "server/core/player/accounts.hpp"
#include "server/model/views.hpp"
#include "server/store/daily.hpp"
#include "server/store/moderation.hpp"
#include "server/store/news.hpp"
#include "server/store/rooms.hpp"
#include "server/store/table_records.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t max_rooms_in_welcome = 1000;
/// After this many new guests, up to twice as many unused ones are deleted, so that pruning always keeps up.
constexpr int guests_between_prunings = 16;
/// A guest's last visit is stored at most this often, so that most visits write nothing.
constexpr std::chrono::days seen_precision{1};

std::uint64_t random_id_bits(Secrets& secrets) {
    return secrets.bits() >> (64 - player_id_digits * 5);
}

std::optional<SignIn::Result> find_by_token(Database& database, const std::string& token, const Digest& digest) {
    const auto row = store::find<row::Token>(database, digest);
    const Credentials found = store::credentials(database, row ? row->player : PlayerId{});
    if (found.player.deleted) {
        return std::nullopt;
    }
    protocol::Welcome welcome{.player = view::person(found.player), .token = token};
    for (const Room& room : store::rooms_seating(database, found.player.id, max_rooms_in_welcome)) {
        welcome.rooms.push_back(room.code.str());
    }
    return {{welcome, Identity{found.player, digest, found.last_seen, found.blocked, found.created, found.sanctions}}};
}

}  // namespace

Task<SignIn::Result> SignIn::hello(protocol::request::Hello hello, std::string ip_address) {
    const bool is_new = !hello.token && !hello.link && !hello.anonymous;
    const auto read = [is_new, ip_address, now = context_.now.wall](Database& database) {
        return std::pair{store::announcement(database), is_new && store::is_address_barred(database, ip_address, now)};
    };
    const auto found = co_await context_.reads.read(read);
    if (const bool is_barred = found.second; is_barred) {
        co_return {refusal("address_barred")};
    }
    if (hello.anonymous) {
        const Player nobody{PlayerId{first_anonymous_id + random_id_bits(context_.secrets)}};
        co_return {protocol::Welcome{.player = view::person(deleted_player({}))}, Identity{nobody}, found.first};
    }
    auto identify = is_new ? create_guest(hello)
                           : (hello.link ? redeem_link(*hello.link) : recognise(*hello.token, "unknown_token"));
    Result result = co_await identify;
    if (hello.program && result.identity && !result.identity->player.program) {
        const PlayerId id = result.identity->player.id;
        const Records records{store::set(id, &row::Player::program, true)};
        const Reply changed = co_await identities_.change(id, records);
        changed.afterwards();
        result = co_await recognise(get<protocol::Welcome>(result.reply).token, "unknown_token");
    }
    result.announcement = found.first;
    co_return result;
}

/// If the requested name is not allowed, the guest gets a default name instead of an error.
Task<SignIn::Result> SignIn::create_guest(const protocol::request::Hello& hello) {
    const PlayerId id{random_id_bits(context_.secrets)};
    Player player{id, guest_name(id), false, hello.program};
    if (hello.name) {
        const auto error = co_await context_.reads.read(why_not_name, *hello.name, context_.now.wall);
        player.name = error ? player.name : *hello.name;
    }
    const WallTime now = context_.now.wall;
    const std::string token = new_token(context_.secrets);
    const Identity identity{player, context_.secrets.digest(token), now, {}, now};
    Records records{store::deferred(store::create_guest, player, identity.token, now)};
    if (++guests_made_ % guests_between_prunings == 0) {
        records.push_back(store::deferred(store::prune_guests, now - context_.settings.periods.unused_guest,
                                          2 * guests_between_prunings));
    }
    co_await context_.journal.commit(records);
    co_return {protocol::Welcome{.player = view::person(player), .token = token}, identity};
}

Task<SignIn::Result> SignIn::redeem_link(const std::string& code) {
    const auto bits = protocol::from_base32(code, link_code_digits);
    if (!bits) {
        co_return {refusal("unknown_link_code")};
    }
    const std::string token = new_token(context_.secrets);
    const Digest link = context_.secrets.digest(protocol::to_base32(*bits, link_code_digits));
    const Records records{store::deferred(store::redeem_link, link, context_.secrets.digest(token), context_.now.wall)};
    co_await context_.journal.commit(records);
    co_return co_await recognise(token, "unknown_link_code");
}

Task<SignIn::Result> SignIn::recognise(std::string token, protocol::Reason<0> if_unknown) {
    const Digest digest = context_.secrets.digest(token);
    auto found = co_await context_.reads.read(find_by_token, token, digest);
    if (!found) {
        co_return {refusal(if_unknown)};
    }
    const Identity& identity = found->identity.value();
    const WallTime now = context_.now.wall;
    if (const Sanction* ban = in_force(identity.sanctions, SanctionKind::ban, now)) {
        co_return {explain(*ban, now)};
    }
    if (identity.last_seen >= now - seen_precision) {
        co_return std::move(*found);
    }
    // This guest could be pruned at any moment until the visit is stored, so they are read again afterwards.
    const Records records{store::set(identity.player.id, &row::Player::seen, now)};
    co_await context_.journal.commit(records);
    co_return co_await recognise(token, if_unknown);
}

void SignIn::prune_guests(const std::vector<Identity*>& connected) {
    constexpr int most_at_once = 500;
    const WallTime now = context_.now.wall;
    Records records;
    for (Identity* identity : connected) {
        if (identity->last_seen < now - seen_precision) {
            identity->last_seen = now;
            records.push_back(store::set(identity->player.id, &row::Player::seen, now));
        }
    }
    records.push_back(store::deferred(store::prune_guests, now - context_.settings.periods.unused_guest, most_at_once));
    records.push_back(store::deferred(store::prune_changes, now - 2 * Identities::memory));
    records.push_back(store::deferred(store::prune_news, now - context_.settings.periods.unseen_news));
    records.push_back(store::deferred(store::prune_side_results));
    records.push_back(store::deferred(store::prune_tournaments, now - context_.settings.periods.deserted_tournament));
    records.push_back(store::deferred(store::prune_daily_tries, day_of(now)));
    context_.tasks.start(context_.journal.commit(std::move(records)));
}

}  // namespace marienbad::core
