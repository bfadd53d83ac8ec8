#include "server/core/session/survey.hpp"

#include <algorithm>

#include "protocol/text.hpp"
#include "server/model/views.hpp"

namespace marienbad::core {
namespace {

namespace request = protocol::request;

protocol::Message part(const request::List& asked, const LocalState& here) {
    return here.rooms.directory().listings().page(asked);
}

void merge(const request::List& /*asked*/, protocol::Rooms& whole, const protocol::Rooms& more) {
    auto& [rooms, next] = whole;
    rooms.insert(rooms.end(), more.rooms.begin(), more.rooms.end());
    std::ranges::sort(rooms, std::greater{}, &protocol::RoomSummary::cursor);
    // A room that is moving between nodes may be listed by both.
    const auto repeats = std::ranges::unique(rooms, {}, &protocol::RoomSummary::cursor);
    rooms.erase(repeats.begin(), repeats.end());
    if (!rooms.empty() && (next || more.next || rooms.size() > protocol::page_size)) {
        rooms.resize(std::min(rooms.size(), protocol::page_size));
        next = rooms.back().cursor;
    }
}

protocol::Message part(const request::Player& asked, const LocalState& here) {
    const auto id = parse_player_id(asked.player);
    if (!id) {
        return refusal("no_such_player");
    }
    return protocol::PlayerCard{.online = !here.connections.members(Topic::of(*id)).empty()};
}

void merge(const request::Player& /*asked*/, protocol::PlayerCard& whole, const protocol::PlayerCard& more) {
    whole.online = whole.online || more.online;
}

protocol::Message part(const request::Lobby& /*asked*/, const LocalState& here) {
    return protocol::Rooms{here.rooms.directory().listings().best()};
}

void merge(const request::Lobby& /*asked*/, protocol::Rooms& whole, const protocol::Rooms& more) {
    whole.rooms.insert(whole.rooms.end(), more.rooms.begin(), more.rooms.end());
    Listings::arrange(whole.rooms);
}

protocol::Message part(const request::Tv& /*asked*/, const LocalState& here) {
    return protocol::Rooms{here.rooms.directory().live_games().worth_watching(here.rooms.clock().now())};
}

void merge(const request::Tv& /*asked*/, protocol::Rooms& whole, const protocol::Rooms& more) {
    whole.rooms.insert(whole.rooms.end(), more.rooms.begin(), more.rooms.end());
    LiveGames::arrange(whole.rooms);
}

protocol::Message part(const request::Table& asked, const LocalState& here) {
    const auto code = RoomCode::parse(asked.room);
    return code ? protocol::Message{here.rooms.directory().side_games().at(*code)} : refusal("no_such_room");
}

void merge(const request::Table& /*asked*/, protocol::TableActivity& whole, const protocol::TableActivity& more) {
    auto& games = whole.side_games;
    whole.playing += more.playing;
    games.insert(games.end(), more.side_games.begin(), more.side_games.end());
    std::ranges::sort(games, std::greater{}, &protocol::RoomSummary::cursor);
    games.resize(std::min(games.size(), protocol::TableActivity::most_side_games));
}

protocol::Message part(const request::Peek& asked, const LocalState& here) {
    const auto code = RoomCode::parse(asked.room);
    if (!code) {
        return refusal("no_such_room");
    }
    const LiveRoom* live = here.rooms.find(*code);
    return live != nullptr ? protocol::Snapshot{here.rooms.state_of(*live), view::moves(*live->room)}
                           : protocol::Snapshot{};
}

void merge(const request::Peek& /*asked*/, protocol::Snapshot& whole, const protocol::Snapshot& more) {
    if (more.state && (!whole.state || more.state->version > whole.state->version)) {
        whole = more;
    }
}

/// Sorts a page of players by id, removes duplicates, and cuts it to the page size.
void settle_page(auto& page, bool goes_on) {
    auto& players = page.players;
    std::ranges::sort(players, {}, [](const auto& each) { return each.id; });
    players.erase(std::ranges::unique(players, {}, [](const auto& each) { return each.id; }).begin(), players.end());
    if (!players.empty() && (goes_on || players.size() > protocol::page_size)) {
        players.resize(std::min(players.size(), protocol::page_size));
        page.next = players.back().id;
    }
}

protocol::Message part(const request::Programs& asked, const LocalState& here) {
    const auto after = asked.after ? parse_player_id(*asked.after) : PlayerId{};
    if (!after) {
        return refusal("bad_cursor");
    }
    protocol::Programs page;
    for (const auto& member : here.connections.members({Topic::Kind::programs})) {
        if (member.player > *after) {
            page.players.push_back({.id = to_string(member.player)});
        }
    }
    settle_page(page, false);
    return page;
}

void merge(const request::Programs& /*asked*/, protocol::Programs& whole, const protocol::Programs& more) {
    whole.players.insert(whole.players.end(), more.players.begin(), more.players.end());
    settle_page(whole, whole.next || more.next);
}

protocol::OnlinePlayer describe_online(std::span<const Member> devices, const Connections& connections) {
    const Session& latest = connections.at(devices.back().connection);
    protocol::OnlinePlayer player{view::person(latest.identity->player), latest.origin.ip_address};
    for (const Member& device : devices) {
        const Session& session = connections.at(device.connection);
        player.add_address(session.origin.ip_address);
        for (const Topic topic : session.subscriptions) {
            if (topic.kind == Topic::Kind::room && player.rooms.size() < protocol::page_size &&
                std::ranges::count(player.rooms, topic.room().str()) == 0) {
                player.rooms.push_back(topic.room().str());
            }
        }
    }
    return player;
}

protocol::Message part(const request::Online& asked, const LocalState& here) {
    const auto after = asked.after ? parse_player_id(*asked.after) : PlayerId{};
    if (!after) {
        return refusal("bad_cursor");
    }
    const std::string search = protocol::folded(asked.search.value_or(""));
    const auto id = parse_player_id(asked.search.value_or(""));
    protocol::Online page;
    std::map<PlayerId, std::span<const Member>> first;  // One more than a page, to show whether another follows.
    for (const auto& [topic, members] : here.connections.topics()) {
        const Player& player = here.connections.at(members.front().connection).identity->player;
        if (topic.kind == Topic::Kind::player &&
            (search.empty() || player.id == id || protocol::folded(player.name).find(search) != std::string::npos)) {
            ++page.total;
            if (player.id > *after && first.emplace(player.id, members).second &&
                first.size() > protocol::page_size + 1) {
                first.erase(std::prev(first.end()));
            }
        }
    }
    for (const auto& [player, devices] : first) {
        page.players.push_back(describe_online(devices, here.connections));
    }
    settle_page(page, false);
    return page;
}

/// A player who is connected to two nodes counts twice in `total`, unless they are on this page.
void merge(const request::Online& /*asked*/, protocol::Online& whole, const protocol::Online& more) {
    whole.total += more.total;
    for (const protocol::OnlinePlayer& each : more.players) {
        const auto same = std::ranges::find(whole.players, each.id, &protocol::OnlinePlayer::id);
        if (same == whole.players.end()) {
            whole.players.push_back(each);
            continue;
        }
        --whole.total;
        same->add_address(each.address);
        for (const std::string& address : each.other_addresses) {
            same->add_address(address);
        }
        std::ranges::copy_if(each.rooms, std::back_inserter(same->rooms),
                             [&](const auto& room) { return std::ranges::count(same->rooms, room) == 0; });
    }
    settle_page(whole, whole.next || more.next);
}

protocol::Message part(const request::ServerStatus& /*asked*/, const LocalState& here) {
    const Storage& storage = here.context.storage;
    protocol::ServerStatus status{.trouble = std::string(here.context.trouble()), .disk_low = storage.disk_is_low};
    if (storage.free_disk_bytes) {
        status.disk_free_bytes = static_cast<std::int64_t>(*storage.free_disk_bytes);
    }
    status.connections = static_cast<int>(here.connections.all().size());
    here.rooms.for_each([&](const LiveRoom& live) {
        if (live.room->status == Status::playing) {
            ++status.games;
            for (const Occupant& occupant : live.room->seats.values) {
                const auto* person = get_if<Player>(&occupant);
                status.playing += person != nullptr && live.presence.is_present(person->id) ? 1 : 0;
            }
        }
    });
    return status;
}

void merge(const request::ServerStatus& /*asked*/, protocol::ServerStatus& whole, const protocol::ServerStatus& more) {
    whole.trouble = whole.trouble.empty() ? more.trouble : whole.trouble;
    whole.nodes += more.nodes;
    whole.connections += more.connections;
    whole.games += more.games;
    whole.playing += more.playing;
    whole.disk_low = whole.disk_low || more.disk_low;
}

/// The lobby feed also surveys the nodes, on behalf of its subscribers and the tv's. Both of its surveys give rooms.
template <class Request>
constexpr bool is_for_feed = Request::traits.to == protocol::Destination::lobby_feed;
template <class Request>
constexpr bool is_surveyed = Request::traits.to == protocol::Destination::everywhere || is_for_feed<Request>;

}  // namespace

protocol::Message own_part(const protocol::Request& question, const LocalState& here) {
    return visit(
        [&]<class Request>(const Request& asked) -> protocol::Message {
            if constexpr (is_surveyed<Request>) {
                return part(asked, here);
            } else {
                return refusal("unavailable");  // Only another version of the server could ask this.
            }
        },
        question);
}

void merge_part(const protocol::Request& question, protocol::Message& whole, const protocol::Message& part) {
    visit(
        [&]<class Request>(const Request& asked) {
            if constexpr (is_surveyed<Request>) {
                using Part = std::conditional_t<is_for_feed<Request>, protocol::Rooms, typename Request::Reply>;
                if (const auto* more = get_if<Part>(&part)) {
                    merge(asked, get<Part>(whole), *more);
                }
            }
        },
        question);
}

}  // namespace marienbad::core
