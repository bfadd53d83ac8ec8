#include "server/core/moderation/moderation.hpp"

#include <algorithm>

#include "protocol/json_writer.hpp"
#include "server/model/views.hpp"
#include "server/store/chat.hpp"
#include "server/store/moderation.hpp"
#include "server/store/players.hpp"

namespace marienbad::core {
namespace {

/// How many reports from one address group may wait, when `waiting` do in all. Some are always taken, so that a flood
/// from other addresses keeps no real report out. The number of groups bounds the total.
std::size_t share_of_reports(std::size_t waiting, const Limits& limits) {
    constexpr std::size_t long_list = 1000;
    constexpr std::size_t usual_share = 50;
    constexpr std::size_t least_share = 3;
    if (waiting >= long_list) {
        return least_share;
    }
    return limits.enforced ? usual_share : long_list;
}

/// Drops bystanders' messages after the accused's last one: the accused may have left, and the chat may be private.
std::vector<ChatMessage> evidence_in(std::vector<ChatMessage> chat, PlayerId accused, PlayerId reporter) {
    const auto after_accused = std::find_if(chat.rbegin(), chat.rend(), [&](const ChatMessage& message) {
                                   return message.speaker.id == accused;
                               }).base();
    chat.erase(std::remove_if(after_accused, chat.end(),
                              [&](const ChatMessage& message) { return message.speaker.id != reporter; }),
               chat.end());
    return chat;
}

/// Finds one player among those who are online. The search also matches anyone who has taken this id as their name,
/// and they could fill the page. Pages are in the order of ids, so this one starts just before the player's id.
protocol::Request online_search_for(PlayerId id) {
    return protocol::request::Online{to_string(PlayerId{static_cast<std::uint64_t>(id) - 1}), to_string(id)};
}

}  // namespace

Task<Reply> Moderation::serve(protocol::Request request, Sender from) {
    const auto handler = [&](const auto& asked) { return this->handle(asked, from); };
    co_return co_await dispatch<protocol::Destination::moderation, Task<Reply>>(request, handler);
}

Task<> Moderation::prune() {
    const Records records{store::deferred(store::prune_moderation, context_.now.wall)};
    co_await context_.journal.commit(records);
    co_await count_reports();
}

Task<> Moderation::count_reports() {
    open_reports_ = co_await context_.reads.read(store::count_reports);
}

Task<std::optional<PlayerStats>> Moderation::find_player(const std::string& id) {
    return context_.reads.read(store::player_stats, parse_player_id(id).value_or(PlayerId{}));
}

Record Moderation::log_entry(std::string what, std::string whom, std::string why) const {
    return row::Action{0, context_.now.wall, std::move(what), std::move(whom), std::move(why)};
}

/// The names and the chat are copied into the report, since the accused could change or delete both. A room that the
/// accused was not in is left out: its chat is other people's, and may be private.
Task<Reply> Moderation::handle(const protocol::request::Report& asked, const Sender& from) {
    const auto room = asked.room ? RoomCode::parse(*asked.room) : std::nullopt;
    if (asked.room && !room) {
        co_return {refusal("no_such_room")};
    }
    const auto found = co_await find_player(asked.player);
    if (!found) {
        co_return {refusal("player_gone")};
    }
    co_await count_reports();
    const AddressGroup group = group_of_address(from.ip_hash);
    const std::size_t own = co_await context_.reads.read(store::count_reports_from, group);
    if (own >= share_of_reports(open_reports_, context_.settings.limits)) {
        co_return {refusal("too_many_open_reports")};
    }
    const Player& accused = found->player;
    protocol::Report report{0, epoch_ms(context_.now.wall), view::person(from.player), view::person(accused),
                            asked.reason};
    if (room) {
        const auto chat = co_await context_.reads.read(store::chat_involving, *room, accused.id);
        report.room = chat ? std::optional{room->str()} : std::nullopt;
        std::ranges::transform(evidence_in(chat.value_or(std::vector<ChatMessage>{}), accused.id, from.player.id),
                               std::back_inserter(report.chat), view::chat_entry);
    }
    if (auto error = context_.storage.admit(from.ip_hash, static_cast<int>(protocol::to_json(report).size()))) {
        co_return {std::move(*error)};
    }
    const Records records{record::Reported{from.player.id, accused.id, report, group}};
    co_await context_.journal.commit(records);
    context_.tasks.start(count_reports());
    co_return {protocol::Ok{static_cast<int>(report.chat.size())}};
}

Task<Reply> Moderation::handle(const protocol::request::Sanction& asked, const Sender& /*from*/) {
    if (asked.address_for_ms && asked.kind != SanctionKind::ban) {
        co_return {refusal("address_without_ban")};
    }
    const auto found = co_await find_player(asked.player);
    if (!found) {
        co_return {refusal("player_gone")};
    }
    const Player& player = found->player;
    const WallTime now = context_.now.wall;
    Sanction sanction{asked.kind, asked.reason, asked.for_ms ? now + Millis{*asked.for_ms} : WallTime::max()};
    std::string what(name_of(asked.kind));
    what += asked.for_ms ? " for " + std::to_string(*asked.for_ms / 1000) + " s" : "";
    Records records;
    if (asked.kind == SanctionKind::rename) {
        sanction.former_name = player.name == guest_name(player.id) ? "" : player.name;
        records.push_back(store::deferred(store::rename_player, player.id, guest_name(player.id)));
    }
    if (asked.address_for_ms) {
        const protocol::Request search = online_search_for(player.id);
        protocol::Message reply = co_await context_.survey->survey(search);
        auto* online = get_if<protocol::Online>(&reply);
        if (online == nullptr || online->players.empty() || online->players.front().id != to_string(player.id)) {
            co_return {online == nullptr ? reply : refusal("address_unknown")};
        }
        std::vector<std::string>& addresses = online->players.front().other_addresses;
        addresses.push_back(online->players.front().address);
        for (const std::string& address : addresses) {
            records.push_back(
                store::put(row::BarredAddress{address, player.id, asked.reason, now + Millis{*asked.address_for_ms}}));
        }
        what += ", with their IP address";
    }
    records.push_back(store::deferred(store::add_sanction, player.id, sanction));
    records.push_back(log_entry(what, name_and_id(player), asked.reason));
    co_return co_await identities_.change(player.id, records);
}

Task<Reply> Moderation::handle(const protocol::request::Pardon& asked, const Sender& /*from*/) {
    const auto found = co_await find_player(asked.player);
    if (!found) {
        co_return {refusal("player_gone")};
    }
    const Records records{store::deferred(store::pardon, found->player.id),
                          log_entry("pardon", name_and_id(found->player), asked.reason.value_or(""))};
    co_return co_await identities_.change(found->player.id, records);
}

Task<Reply> Moderation::handle(const protocol::request::Announce& asked, const Sender& /*from*/) {
    const Announcement made{asked.text.value_or(""), context_.now.wall};
    const Records records{store::put(row::Announcement{1, made.text, made.at}),
                          log_entry(asked.text ? "announce" : "clear the announcement", "everyone", made.text)};
    co_await context_.journal.commit(records);
    co_return {.afterwards = [this, made] {
        context_.listener->publish({{Topic::Kind::everyone}, Broadcast{made.notice()}});
    }};
}

Task<Reply> Moderation::handle(const protocol::request::DismissReport& asked, const Sender& /*from*/) {
    const Records records{store::deferred(store::dismiss_report, asked.report),
                          log_entry("dismiss", "report " + std::to_string(asked.report), asked.reason.value_or(""))};
    co_await context_.journal.commit(records);
    context_.tasks.start(count_reports());
    co_return {protocol::Ok{}};
}

}  // namespace marienbad::core
