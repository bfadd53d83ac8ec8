#include "server/core/player/accounts.hpp"

#include <cctype>

#include "protocol/text.hpp"
#include "server/model/views.hpp"
#include "server/store/moderation.hpp"
#include "server/store/players.hpp"
#include "server/store/rooms.hpp"

namespace marienbad::core {
namespace {

constexpr unsigned link_code_digits = 10;
constexpr std::size_t max_rooms_in_welcome = 1000;

/// New guests make room for themselves twice over, so that no rate of them outruns the pruning.
constexpr int guests_between_prunings = 16;
/// How stale a guest's stored last visit may be, so that most visits write nothing.
constexpr std::chrono::days seen_precision{1};

/// Why nobody may take this name, if nobody may.
std::optional<protocol::Error> refusal_of_name(const std::string& name, WallTime now, Database& database) {
    std::string letters = protocol::folded(protocol::typewritten(name));
    std::erase_if(letters, [](unsigned char byte) { return std::ispunct(byte) != 0 || byte == ' '; });
    if (letters == "operator" || letters == "theoperator" || letters == "anonymous") {
        return refusal("name_reserved");
    }
    if (store::is_name_withheld(database, name, now)) {
        return refusal("name_withheld");
    }
    return std::nullopt;
}

}  // namespace

void Accounts::hello(const protocol::request::Hello& hello, Greeted done) {
    identify(hello, [this, program = hello.program, done = std::move(done)](protocol::Message reply,
                                                                            std::optional<Identity> identity) {
        if (!program || !identity || identity->player.program) {
            return done(std::move(reply), std::move(identity));
        }
        change(identity->player.id, {store::set(identity->player.id, &row::Player::program, true)},
               [this, done, token = get<protocol::Welcome>(reply).token](const protocol::Message& outcome) {
                   if (is<protocol::Ok>(outcome)) {
                       recognise(token, "unknown_token", done);
                   } else {
                       done(outcome, std::nullopt);
                   }
               });
    });
}

void Accounts::identify(const protocol::request::Hello& hello, Greeted done) {
    if (hello.token) {
        return recognise(*hello.token, "unknown_token", std::move(done));
    }
    if (!hello.link) {
        return create_guest(hello, std::move(done));
    }
    const auto bits = protocol::from_base32(*hello.link, link_code_digits);
    if (!bits) {
        return done(refusal("unknown_link_code"), std::nullopt);
    }
    const std::string token = new_token();
    store_then_recognise(
        store::deferred(store::redeem_link, context_.secrets.digest(protocol::to_base32(*bits, link_code_digits)),
                        context_.secrets.digest(token), context_.now.wall),
        token, "unknown_link_code", std::move(done));
}

/// 180 random bits.
std::string Accounts::new_token() {
    std::string token;
    for (int part = 0; part < 3; ++part) {
        token += protocol::to_base32(context_.secrets.bits(), 12);
    }
    return token;
}

void Accounts::create_guest(const protocol::request::Hello& hello, Greeted done) {
    if (!hello.name) {
        return store_guest(std::nullopt, hello.program, std::move(done));
    }
    context_.reads.read([name = *hello.name,
                         now = context_.now.wall](Database& database) { return !refusal_of_name(name, now, database); },
                        [this, hello, done = std::move(done)](std::optional<bool> is_allowed) {
                            if (is_allowed) {
                                store_guest(*is_allowed ? hello.name : std::nullopt, hello.program, done);
                            } else {
                                done(refusal("unavailable"), std::nullopt);
                            }
                        });
}

void Accounts::store_guest(const std::optional<std::string>& name, bool program, Greeted done) {
    const std::uint64_t bits = context_.secrets.bits() >> (64 - player_id_digits * 5);
    const Player player{PlayerId{bits}, name.value_or(guest_name(PlayerId{bits})), false, program};
    const std::string token = new_token();
    const Identity identity{player, context_.secrets.digest(token), context_.now.wall, {}, context_.now.wall};
    Records records{store::deferred(store::create_guest, player, identity.token, identity.seen)};
    if (++guests_made_ % guests_between_prunings == 0) {
        records.emplace_back(store::deferred(store::prune_guests,
                                             context_.now.wall - context_.settings.periods.unused_guest,
                                             2 * guests_between_prunings));
    }
    context_.journal.write(std::move(records), [identity, token, done = std::move(done)](bool stored) {
        if (stored) {
            done(protocol::Welcome{.player = view::person(identity.player), .token = token}, identity);
        } else {
            done(refusal("unavailable"), std::nullopt);
        }
    });
}

void Accounts::recognise(const std::string& token, protocol::Reason<0> otherwise, Greeted done) {
    using Found = std::pair<protocol::Message, std::optional<Identity>>;
    const auto look_up = [token, otherwise, digest = context_.secrets.digest(token)](Database& database) -> Found {
        const auto found = store::find<row::Token>(database, digest);
        const Credentials credentials = store::credentials(database, found ? found->player : PlayerId{});
        const Player* player = &credentials.player;
        if (player->deleted) {
            return {refusal(otherwise), std::nullopt};
        }
        protocol::Welcome welcome{.player = view::person(*player), .token = token};
        for (const Room& room : store::rooms_seating(database, player->id, max_rooms_in_welcome)) {
            welcome.rooms.push_back(room.code.str());
        }

        return {welcome, Identity{*player, digest, credentials.last_seen, credentials.blocked, credentials.created,
                                  credentials.sanctions}};
    };
    context_.reads.read(look_up, [this, token, otherwise, done = std::move(done)](std::optional<Found> found) {
        auto [reply, identity] = std::move(found).value_or(Found{refusal("unavailable"), std::nullopt});
        if (const Sanction* ban =
                identity ? in_force(identity->sanctions, SanctionKind::ban, context_.now.wall) : nullptr) {
            done(explain(*ban, context_.now.wall), std::nullopt);
        } else if (identity && identity->seen < context_.now.wall - seen_precision) {
            // They are read again afterwards, since they could be pruned at any moment until this is stored.
            store_then_recognise(store::set(identity->player.id, &row::Player::seen, context_.now.wall), token,
                                 otherwise, done);
        } else {
            done(std::move(reply), std::move(identity));
        }
    });
}

void Accounts::store_then_recognise(Record record, const std::string& token, protocol::Reason<0> otherwise,
                                    Greeted done) {
    context_.journal.write({std::move(record)}, [this, token, otherwise, done = std::move(done)](bool stored) {
        if (stored) {
            recognise(token, otherwise, done);
        } else {
            done(refusal("unavailable"), std::nullopt);
        }
    });
}

void Accounts::handle(const protocol::request::Link& /*asked*/, const Identity& identity, Done done) {
    std::string code = protocol::to_base32(context_.secrets.bits(), link_code_digits);
    const Millis life = context_.settings.periods.link_code;
    const row::Link offered{identity.player.id, context_.secrets.digest(code), context_.now.wall + life};
    const protocol::Message reply = protocol::LinkCode{code.insert(link_code_digits / 2, "-"), life.count()};
    context_.journal.write({store::put(offered)}, [reply, done = std::move(done)](bool stored) {
        done(stored ? reply : refusal("unavailable"));
    });
}

void Accounts::handle(const protocol::request::NewToken& /*asked*/, const Identity& identity, Done done) {
    const std::string token = new_token();
    context_.journal.write({store::deferred(store::add_token, identity.token, context_.secrets.digest(token))},
                           [reply = protocol::Message{protocol::Token{token}}, done = std::move(done)](bool stored) {
                               done(stored ? reply : refusal("unavailable"));
                           });
}

void Accounts::handle(const protocol::request::Rename& asked, const Identity& identity, Done done) {
    const Player renamed{identity.player.id, asked.name};
    context_.reads.read([name = asked.name,
                         now = context_.now.wall](Database& database) { return refusal_of_name(name, now, database); },
                        [this, renamed, done = std::move(done)](const auto& found) {
                            if (const auto error = found.value_or(refusal("unavailable"))) {
                                done(*error);
                            } else {
                                change(renamed.id, {store::deferred(store::rename_player, renamed.id, renamed.name)},
                                       done);
                            }
                        });
}

void Accounts::handle(const protocol::request::SignOutOthers& /*asked*/, const Identity& identity, Done done) {
    change(identity.player.id, {store::deferred(store::sign_out_others, identity.player.id, identity.token)},
           std::move(done));
}

void Accounts::handle(const protocol::request::DeleteIdentity& /*asked*/, const Identity& identity, Done done) {
    change(identity.player.id, {store::deferred(store::delete_player, identity.player.id, context_.now.wall)},
           std::move(done));
}

void Accounts::handle(const protocol::request::Block& asked, const Identity& identity, Done done) {
    const PlayerId player = identity.player.id;
    const auto whom = parse_player_id(asked.player);
    if (!whom) {
        return done(refusal("no_such_player"));
    }
    if (whom == player) {
        return done(refusal("blocking_yourself"));
    }
    if (asked.blocked && identity.blocked.size() >= max_blocked && !identity.blocked.contains(*whom)) {
        return done(refusal("too_many_blocked"));
    }
    const row::Block block{player, *whom};
    context_.reads.read(
        [block, asked](Database& database) { return !asked.blocked || store::player_stats(database, block.whom); },
        [this, block, asked, done = std::move(done)](std::optional<bool> exists) {
            if (exists.value_or(false)) {
                change(block.player,
                       {asked.blocked ? store::put(block) : store::deferred(store::unblock, block.player, block.whom)},
                       done);
            } else {
                done(exists ? refusal("no_such_player") : refusal("unavailable"));
            }
        });
}

void Accounts::change(PlayerId player, Records records, Done done) {
    records.emplace_back(store::put(row::IdentityChange{player, context_.now.wall}));
    context_.journal.write(std::move(records), [this, player, done = std::move(done)](bool stored) {
        if (!stored) {
            return done(refusal("unavailable"));
        }
        if (context_.peers != nullptr) {
            context_.peers->identity_changed(player);
        }
        identities_.refresh(player, [done] { done(protocol::Ok{}); });
    });
}

void Accounts::prune_guests(const std::vector<Identity*>& connected) {
    const WallTime now = context_.now.wall;
    Records records;
    for (Identity* identity : connected) {
        if (identity->seen < now - seen_precision) {
            identity->seen = now;
            records.emplace_back(store::set(identity->player.id, &row::Player::seen, now));
        }
    }
    records.emplace_back(store::deferred(store::prune_guests, now - context_.settings.periods.unused_guest, 500));
    records.emplace_back(store::deferred(store::prune_changes, now - 2 * Identities::memory));
    context_.journal.write(std::move(records), [](bool /*stored*/) {});
}

}  // namespace marienbad::core
