#include "server/core/player/accounts.hpp"

#include "server/core/refusals.hpp"
#include "server/core/room/views.hpp"

namespace marienbad::core {
namespace {

constexpr unsigned link_code_digits = 10;
constexpr std::size_t max_rooms_in_welcome = 1000;
constexpr const char* unknown_token = "This server does not know that token. Say hello without one to be a new guest.";
constexpr const char* unknown_link = "That code is wrong, used or expired. Ask your other device for a new one.";

}  // namespace

void Accounts::hello(const protocol::request::Hello& hello, Done done) {
    if (hello.token) {
        recognise(*hello.token, unknown_token, std::move(done));
    } else if (hello.link) {
        redeem(*hello.link, std::move(done));
    } else {
        create_guest(hello.name, std::move(done));
    }
}

/// 180 random bits.
std::string Accounts::new_token() {
    std::string token;
    for (int part = 0; part < 3; ++part) {
        token += protocol::to_base32(context_.secrets.bits(), 12);
    }
    return token;
}

void Accounts::create_guest(const std::optional<std::string>& name, Done done) {
    const std::uint64_t bits = context_.secrets.bits() >> (64 - player_id_digits * 5);
    const Player player{PlayerId{bits}, name.value_or("Guest " + protocol::to_base32(bits, 4))};
    const std::string token = new_token();
    const Identity identity{player, context_.secrets.digest(token)};
    store(record::GuestCreated{player, identity.token, context_.now.wall},
          {protocol::Welcome{.player = view::person(player), .token = token}, identity}, std::move(done));
}

void Accounts::recognise(const std::string& token, const char* otherwise, Done done) {
    const auto look_up = [token, otherwise, digest = context_.secrets.digest(token)](StoreReader& reader) -> Outcome {
        const auto player = reader.player_by_token(digest);
        if (!player) {
            return {protocol::Error{protocol::ErrorCode::bad_token, otherwise}};
        }
        protocol::Welcome welcome{.player = view::person(*player), .token = token};
        for (const Room& room : reader.seats_of(player->id, max_rooms_in_welcome)) {
            welcome.rooms.push_back(room.code.str());
        }
        return {welcome, Identity{*player, digest}};
    };
    context_.reads.read(look_up, [done = std::move(done)](std::optional<Outcome> outcome) {
        done(outcome ? std::move(*outcome) : Outcome{refusal::unavailable()});
    });
}

void Accounts::redeem(const std::string& code, Done done) {
    const auto bits = protocol::from_base32(code, link_code_digits);
    if (!bits) {
        return done({protocol::Error{protocol::ErrorCode::bad_token, unknown_link}});
    }
    const std::string token = new_token();
    const record::LinkRedeemed redeemed{context_.secrets.digest(protocol::to_base32(*bits, link_code_digits)),
                                        context_.secrets.digest(token), context_.now.wall};
    context_.journal.write({redeemed}, [this, token, done = std::move(done)](bool stored) {
        stored ? recognise(token, unknown_link, done) : done({refusal::unavailable()});
    });
}

void Accounts::serve(const protocol::request::Link& /*asked*/, const Identity& identity, Done done) {
    std::string code = protocol::to_base32(context_.secrets.bits(), link_code_digits);
    const Millis life = context_.settings.periods.link_code;
    const record::LinkOffered offered{identity.player.id, context_.secrets.digest(code), context_.now.wall + life};
    store(offered, {protocol::LinkCode{code.insert(link_code_digits / 2, "-"), life.count()}}, std::move(done));
}

void Accounts::serve(const protocol::request::Rename& asked, const Identity& identity, Done done) {
    const Player renamed{identity.player.id, asked.name};
    store(record::Renamed{renamed}, {.reply = protocol::Ok{}, .notice = PlayerNotice{renamed, std::nullopt}},
          std::move(done));
}

void Accounts::serve(const protocol::request::SignOutOthers& /*asked*/, const Identity& identity, Done done) {
    store(record::OthersSignedOut{identity.player.id, identity.token},
          {.reply = protocol::Ok{}, .notice = PlayerNotice{identity.player, identity.token}}, std::move(done));
}

void Accounts::serve(const protocol::request::DeleteIdentity& /*asked*/, const Identity& identity, Done done) {
    const PlayerNotice gone{{identity.player.id, std::string(anonymous_name)}, Digest{}};
    store(record::PlayerDeleted{identity.player.id}, {.reply = protocol::Ok{}, .notice = gone}, std::move(done));
}

void Accounts::prune_guests() {
    context_.journal.write({record::GuestsPruned{context_.now.wall - context_.settings.periods.unused_guest}},
                           [](bool /*stored*/) {});
}

void Accounts::store(Record record, Outcome outcome, Done done) {
    context_.journal.write({std::move(record)}, [outcome = std::move(outcome), done = std::move(done)](bool stored) {
        done(stored ? outcome : Outcome{refusal::unavailable()});
    });
}

}  // namespace marienbad::core
