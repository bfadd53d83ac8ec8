#include "server/core/moderation/moderation.hpp"

#include <algorithm>

#include "server/model/views.hpp"
#include "server/store/chat.hpp"
#include "server/store/moderation.hpp"
#include "server/store/players.hpp"

namespace marienbad::core {
namespace {

constexpr std::size_t most_open_reports = 1000;

/// Leaves out what third people said after the accused last spoke: the accused may have left, and it may be private.
std::vector<ChatMessage> evidence_in(std::vector<ChatMessage> chat, PlayerId accused, PlayerId reporter) {
    const auto after_accused = std::find_if(chat.rbegin(), chat.rend(), [&](const ChatMessage& line) {
                                   return line.speaker.id == accused;
                               }).base();
    chat.erase(
        std::remove_if(after_accused, chat.end(), [&](const ChatMessage& line) { return line.speaker.id != reporter; }),
        chat.end());
    return chat;
}

}  // namespace

Record Moderation::acted(std::string what, std::string whom, std::string why) const {
    return row::Action{0, context_.now.wall, std::move(what), std::move(whom), std::move(why)};
}

void Moderation::store(Records records, const Done& done) {
    context_.journal.write(std::move(records), [this, done](bool stored) {
        recount();
        done(stored ? protocol::Message{protocol::Ok{}} : refusal("unavailable"));
    });
}

void Moderation::tidy() {
    store({store::deferred(store::prune_moderation, context_.now.wall)}, [](const auto& /*outcome*/) {});
}

void Moderation::recount() {
    context_.reads.read([](Database& database) { return store::count_reports(database); },
                        [this](std::optional<std::size_t> count) { open_reports_ = count.value_or(open_reports_); });
}

void Moderation::with_player(const std::string& id, const Done& done, const std::function<void(const Player&)>& then) {
    context_.reads.read([player = parse_player_id(id).value_or(PlayerId{})](
                            Database& database) { return store::player_stats(database, player); },
                        [done, then](const std::optional<std::optional<PlayerStats>>& found) {
                            if (found && *found) {
                                then((*found)->player);
                            } else {
                                done(found ? refusal("player_gone") : refusal("unavailable"));
                            }
                        });
}

/// The names and the chat are copied as they stand, since the player could change or delete both. A room that the
/// player was not in is left out: its chat is other people's, and may be private.
void Moderation::handle(const protocol::request::Report& asked, const Player& from, const Done& done) {
    const auto room = asked.room ? RoomCode::parse(*asked.room) : std::nullopt;
    if (asked.room && !room) {
        return done(refusal("no_such_room"));
    }
    with_player(asked.player, done, [=, this](const Player& player) {
        const auto gather = [room, accused = player.id](Database& database) {
            return std::pair{store::count_reports(database),
                             room ? store::chat_involving(database, *room, accused) : std::nullopt};
        };
        context_.reads.read(gather, [=, this](const auto& found) {
            if (!found) {
                return done(refusal("unavailable"));
            }
            if (found->first >= most_open_reports) {
                return done(refusal("too_many_open_reports"));
            }
            protocol::Report report{0,
                                    epoch_ms(context_.now.wall),
                                    view::person(from),
                                    view::person(player),
                                    asked.reason,
                                    found->second ? std::optional{room->str()} : std::nullopt};
            for (const ChatMessage& line :
                 evidence_in(found->second.value_or(std::vector<ChatMessage>{}), player.id, from.id)) {
                report.chat.push_back(
                    {view::person(line.speaker), line.text, view::seat(line.seat), line.aside_in > 0});
            }
            const protocol::Ok receipt{static_cast<int>(report.chat.size())};
            store({record::Reported{from.id, player.id, std::move(report)}},
                  [done, receipt](const protocol::Message& outcome) {
                      done(is<protocol::Ok>(outcome) ? receipt : outcome);
                  });
        });
    });
}

void Moderation::handle(const protocol::request::Sanction& asked, const Player& /*from*/, const Done& done) {
    if (asked.address_for_ms && asked.kind != SanctionKind::ban) {
        return done(refusal("address_without_ban"));
    }
    with_player(asked.player, done, [=, this](const Player& player) {
        if (!asked.address_for_ms) {
            return impose(asked, player, {}, done);
        }
        // The search also finds anyone who has taken this id as their name, and they could fill the page. Pages are in
        // the order of ids, so a page that starts just before this id has the player first.
        const protocol::request::Online search{to_string(PlayerId{static_cast<std::uint64_t>(player.id) - 1}),
                                               to_string(player.id)};
        context_.survey->survey(search, [=, this](const protocol::Message& found) {
            const auto* online = get_if<protocol::Online>(&found);
            if (online == nullptr) {
                return done(found);
            }
            if (online->players.empty() || online->players.front().id != search.search) {
                return done(refusal("address_unknown"));
            }
            std::vector<std::string> addresses = online->players.front().other_addresses;
            addresses.push_back(online->players.front().address);
            impose(asked, player, addresses, done);
        });
    });
}

void Moderation::impose(const protocol::request::Sanction& asked, const Player& player,
                        const std::vector<std::string>& addresses, const Done& done) {
    const WallTime now = context_.now.wall;
    const auto lasting = [&](std::optional<std::int64_t> ms) {
        return Sanction{asked.kind, asked.reason, ms ? now + Millis{*ms} : WallTime::max()};
    };
    std::string what(name_of(asked.kind));
    what += asked.for_ms ? " for " + std::to_string(*asked.for_ms / 1000) + " s" : "";
    what += asked.address_for_ms ? ", with their address" : "";
    Sanction sanction = lasting(asked.for_ms);
    if (asked.kind == SanctionKind::rename && player.name != guest_name(player.id)) {
        sanction.former_name = player.name;
    }
    Records records{store::deferred(store::add_sanction, player.id, std::move(sanction)),
                    acted(what, name_and_id(player), asked.reason)};
    if (asked.kind == SanctionKind::rename) {
        records.emplace_back(store::deferred(store::rename_player, player.id, guest_name(player.id)));
    }
    for (const std::string& address : addresses) {
        records.emplace_back(
            store::put(row::BarredAddress{address, player.id, asked.reason, lasting(asked.address_for_ms).until}));
    }
    accounts_.change(player.id, std::move(records), done);
}

void Moderation::handle(const protocol::request::Pardon& asked, const Player& /*from*/, const Done& done) {
    with_player(asked.player, done, [=, this](const Player& player) {
        accounts_.change(player.id,
                         {store::deferred(store::pardon, player.id),
                          acted("pardon", name_and_id(player), asked.reason.value_or(""))},
                         done);
    });
}

void Moderation::handle(const protocol::request::Announce& asked, const Player& /*from*/, const Done& done) {
    const Announcement made{asked.text.value_or(""), context_.now.wall};
    store({store::put(row::Announcement{1, made.text, made.at}),
           acted(asked.text ? "announce" : "clear the announcement", "everyone", made.text)},
          [this, made, done](const protocol::Message& outcome) {
              done(outcome);
              if (is<protocol::Ok>(outcome)) {
                  context_.listener->publish({{Topic::Kind::everyone}, Broadcast{made.notice()}});
              }
          });
}

void Moderation::handle(const protocol::request::DismissReport& asked, const Player& /*from*/, const Done& done) {
    store({store::deferred(store::dismiss_report, asked.report),
           acted("dismiss", "report " + std::to_string(asked.report), asked.reason.value_or(""))},
          done);
}

}  // namespace marienbad::core
