#include "tests/simulation/population.hpp"

#include <algorithm>

#include "server/model/format/lesson.hpp"

namespace marienbad::test {
namespace {

namespace request = protocol::request;

/// There are fewer of these people than clients, so that some people have two connections.
constexpr std::size_t erratic_people = 6;
constexpr std::size_t erratic_clients = 9;
constexpr std::size_t anonymous_client = 7;

/// Call this for a request that has been served.
void check_allowed(const Population::Client& client, const protocol::Request& asked) {
    ensure(client.is_operator || !protocol::traits_of(asked).privileged,
           "an operator's request was served with no key");
    ensure(!client.anonymous || core::is<request::Hello>(asked) || protocol::traits_of(asked).for_anyone,
           "a request that needs an identity was served without one");
}

}  // namespace

Population::Population(game::Random& random, ObservedDisk& disk, ConsistencyChecker& checker, Tally& tally,
                       ServerAccess server, std::size_t steady)
    : random_(random),
      disk_(disk),
      checker_(checker),
      tally_(tally),
      server_(std::move(server)),
      people_(erratic_people + steady) {
    for (std::size_t index = 0; index < erratic_clients; ++index) {
        clients.push_back({.person = index % erratic_people, .anonymous = index == anonymous_client});
    }
    for (std::size_t index = 0; index < steady; ++index) {
        clients.push_back({.person = erratic_people + index, .steady = true});
    }
}

void Population::put_to_sleep(Client& client) {
    client.wakes_at = server_.now().instant +
                      core::Millis{random_.percent(90) ? random_.between(200, 6000) : random_.between(60'000, 400'000)};
    if (client.connection && random_.percent(50)) {
        server_.set_asleep(*client.connection, true);
    } else if (client.connection) {
        server_.disconnect(*client.connection);
        drop(client);
    }
}

bool Population::sleeps(Client& client) {
    if (server_.now().instant >= client.wakes_at) {
        if (std::exchange(client.wakes_at, {}) != core::Instant{} && client.connection) {
            server_.set_asleep(*client.connection, false);
            send(client, request::Ping{});
        }
        return false;
    }
    if (client.connection && random_.percent(1)) {  // The server has noticed that the connection is dead.
        server_.disconnect(*client.connection);
        drop(client);
    }
    return true;
}

void Population::act(Client& client) {
    if (sleeps(client)) {
        return;
    }
    client.connection = client.connection ? client.connection : server_.connect();
    // A client usually waits for its answer, but now and then it pipelines another request.
    if (!client.connection ||
        (!client.unanswered.empty() && (!client.greeted || client.steady || !random_.percent(5)))) {
        return;
    }
    if (!client.greeted) {
        return greet(client);
    }
    if (client.anonymous) {
        act_anonymously(client);
    } else if (!tend_inbox(client)) {
        send_next_request(client);
    }
}

void Population::send_next_request(Client& client) {
    if (!client.passkey_challenge.empty()) {
        answer_passkey_challenge(client);
    } else if (std::exchange(client.was_renamed, false) && random_.percent(50)) {
        // Imitates a player who tries to get a replaced name back as a new guest.
        send(client, request::DeleteIdentity{});
    } else if (!client.steady && !client.past_moves.empty() && random_.percent(4)) {
        send(client, random_.pick(client.past_moves));  // Resends an old move, late and out of order.
    } else if (!client.steady && random_.percent(client.state && client.state->turn ? 1 : 6)) {
        act_in_tournament(client);
    } else if (client.person == 0 && random_.percent(3)) {
        act_as_operator(client);
    } else if (client.state) {
        act_in_room(client, *client.state);
    } else if (client.steady && !client.room.empty()) {
        send(client, request::Watch{{client.room}});
    } else if (client.queued_at && !random_.percent(client.steady ? 0 : 10)) {
        wait_in_queue(client);
    } else {
        seek_room(client);
    }
}

bool Population::tend_inbox(Client& client) {
    using protocol::InboxKind;
    if (!client.inbox) {
        send(client, request::Inbox{});
        return true;
    }
    if (client.inbox->items.empty() || !random_.percent(client.state && client.state->turn ? 1 : 20)) {
        return false;
    }
    const protocol::InboxItem item = random_.pick(client.inbox->items);
    if (item.kind == InboxKind::result || item.kind == InboxKind::declined || item.kind == InboxKind::lapsed) {
        send(client, request::Seen{{item.room}, false, std::max(item.game, 1)});
        return true;
    }
    client.challenge = item.kind == InboxKind::challenge && !client.steady ? item.room : client.challenge;
    return false;
}

void Population::answer_passkey_challenge(Client& client) {
    const std::string challenge = std::exchange(client.passkey_challenge, "");
    send(client, random_.percent(50) ? protocol::Request{request::AddPasskey{challenge, client.player}}
                                     : request::UsePasskey{client.player, challenge});
}

std::set<std::string> Population::inbox_differences() const {
    std::set<std::string> found;
    for (const Client& client : clients) {
        if (client.inbox) {
            for (const std::string& item :
                 checker_.inbox_checker.differences(core::parse_player_id(client.player).value(), *client.inbox)) {
                found.insert(std::to_string(static_cast<std::uint64_t>(client.connection.value())) + ' ' + item);
            }
        }
    }
    return found;
}

void Population::check_warned(const core::Room& game) const {
    const auto late = InboxChecker::late_player(game);
    if (late && std::ranges::any_of(
                    clients, [&](const Client& each) { return each.inbox && each.player == core::to_string(*late); })) {
        checker_.inbox_checker.check_announced(game, server_.now().instant);
    }
}

bool Population::close_lasting_room() {
    const auto lasting = std::ranges::find_if(disk_.rooms, [](const auto& each) {
        return each.second->format->is_standing() || each.second->format->days_per_move() > 0;
    });
    Client& client = clients.back();
    client.connection = client.connection ? client.connection : server_.connect();
    if (lasting == disk_.rooms.end() || !client.connection) {
        return false;
    }
    if (!client.greeted) {
        greet(client);
    } else {
        send(client, client.is_operator ? protocol::Request{request::Close{{lasting->first.str()}}}
                                        : request::Operate{std::string(key)});
    }
    return true;
}

void Population::wait_in_queue(Client& client) {
    send(client, random_.percent(1) && !client.steady ? protocol::Request{request::Unqueue{}} : request::Ping{});
}

void Population::greet(Client& client) {
    if (client.anonymous) {
        return send(client, request::Hello{.anonymous = true});
    }
    Person& person = people_.at(client.person);
    client.token = client.token.empty() ? person.token : client.token;
    if (!person.link_code.empty()) {
        send(client, request::Hello{.link = std::exchange(person.link_code, "")});
    } else {
        send(client, client.token.empty()
                         ? request::Hello{.name = random_.percent(50) ? std::optional{"Named"} : std::nullopt,
                                          .program = !client.steady && random_.percent(15)}
                         : request::Hello{.token = client.token});
    }
}

void Population::act_anonymously(Client& client) {
    if (client.state && random_.percent(10)) {
        send_random_request(client, *client.state);
    } else if (random_.percent(3)) {
        send(client, request::Tv{{true}, random_.percent(50)});
    } else if (random_.percent(2)) {
        send(client, request::Watch{{standing_table()}});
    }
}

std::string Population::standing_table() const {
    const auto table =
        std::ranges::find_if(disk_.rooms, [](const auto& each) { return each.second->format->is_standing(); });
    return table != disk_.rooms.end() ? table->first.str() : "";
}

void Population::act_in_room(Client& client, const protocol::State& state) {
    const std::string room = state.room;
    const auto is_mine = [&](const auto& player) { return player && player->id == client.player; };
    const bool seated = std::ranges::any_of(state.players, is_mine);
    const bool under_way =
        seated && (state.turn || (state.match && state.match->status == protocol::MatchStatus::playing));
    const std::size_t roll = random_.below(1000);
    if (roll < 40 && !client.steady) {
        send_random_request(client, state);
    } else if (seated && state.takeback && roll < 500) {
        send(client, roll < 400 ? protocol::Request{request::Takeback{{room}}} : request::Decline{{room}});
    } else if (state.turn && is_mine(state.players.at(static_cast<std::size_t>(*state.turn)))) {
        move(client, state);
    } else if (!seated && state.table && !client.steady && roll < 150) {
        send(client, request::JoinWaitingList{{room}});
    } else if (seated && state.can_rematch && roll < 500) {
        send(client, request::Rematch{{room}});
    } else if (roll > (under_way ? 997U : 930U) && !(under_way && client.steady)) {
        client.state.reset();
        client.room.clear();
        send(client, request::Leave{{room}});
    } else if (client.steady && roll < 100) {
        send(client, request::Ping{});  // The ping lets the client notice a node that has stopped.
    }
}

void Population::send_random_request(Client& client, const protocol::State& state) {
    const std::string& room = state.room;
    const std::vector<protocol::Request> requests{
        request::Resign{{room}},
        request::Claim{{room}},
        request::Say{room, std::to_string(last_id_)},
        request::Takeback{{room}},
        request::Takeback{{room}},
        request::Takeback{{room}},
        request::Decline{{room}},
        request::GiveTime{{room}},
        random_.percent(30) ? protocol::Request{request::Close{{room}}} : request::Games{},
        request::Player{random_.pick(clients).player},
        request::Block{random_.pick(clients).player, random_.percent(30)},
        request::Mute{room, random_.percent(50), random_.pick(clients).player},
        request::Mute{room, random_.percent(50)},
        request::Hint{{room}},
        request::Watch{{room}, random_.percent(50)},
        request::Remove{room, random_.pick(clients).player},
        request::Rename{std::to_string(random_.below(1000))},
        request::History{},
        request::Analysis{room, 1},
        request::Profile{},
        request::Leaderboard{},
        request::Lessons{},
        request::List{.status = random_.percent(50) ? std::optional{protocol::Status::playing} : std::nullopt},
        request::JoinWaitingList{{room}},
        request::LeaveWaitingList{{room}},
        request::Who{room},
        request::AllowChat{room, random_.percent(70)},
        request::Evaluate{{room}},
        request::Lobby{{random_.percent(40)}},
        request::Tv{{random_.percent(25)}, random_.percent(30)},
        request::Table{{standing_table()}},
        request::Peek{{room}},
        request::Daily{},
        request::Programs{},
        request::Report{random_.pick(clients).player, "Why", room},
        request::Announce{"Unless I am the operator, this is refused."},
        request::Link{},
        request::NewToken{},
        request::PasskeyChallenge{},
        request::PasskeyChallenge{},
        request::Push{.endpoint = client.player, .on = random_.percent(80)},
        request::Seen{{room}, true},
        request::SignOutOthers{},
        random_.percent(20) ? protocol::Request{request::DeleteIdentity{}} : request::Unqueue{}};
    send(client, random_.pick(requests));
}

void Population::act_in_tournament(Client& client) {
    const auto open = std::ranges::find_if(disk_.tournaments, [](const auto& each) {
        return each.second.tournament.status != core::TournamentStatus::finished;
    });
    if (open == disk_.tournaments.end()) {
        const bool arena = random_.percent(40);
        const bool timed = random_.percent(85);
        return send(client, request::OpenTournament{
                                .title = "T",
                                .system = arena ? core::System::arena : core::System::swiss,
                                .minutes = arena ? std::optional{1} : std::nullopt,
                                .rounds = arena ? std::nullopt : std::optional{4},
                                .clock = timed ? std::optional{protocol::TimeControl{5000, 100}} : std::nullopt,
                                .is_public = random_.percent(50),
                                .rated = timed && random_.percent(30),
                                .programs = random_.percent(70),
                                .starts_in_ms = random_.between(0, 8000),
                                .break_ms = random_.between(0, 300),
                                .no_clock = !timed,
                                .rules = random_.percent(30) ? std::optional{protocol::Rules{}} : std::nullopt,
                                .chat = random_.percent(70)});
    }
    const request::InTournament named{open->first.str()};
    if (core::to_string(open->second.tournament.organiser) == client.player && random_.percent(40)) {
        return act_as_organiser(client, open->second);
    }
    const std::vector<protocol::Request> rarer{
        request::Withdraw{named},
        request::Start{named},
        random_.percent(20) ? protocol::Request{request::Stop{named}} : request::Tournaments{},
        request::Follow{named, random_.percent(70), random_.percent(50)},
        request::Standings{named},
        request::TournamentGames{named, random_.percent(50) ? std::optional{client.player} : std::nullopt},
        request::RemoveEntrant{named, random_.percent(30) ? random_.pick(clients).player : ""}};
    send(client, random_.percent(70) ? request::Enter{named} : random_.pick(rarer));
}

void Population::act_as_organiser(Client& client, const core::StoredTournament& stored) {
    const request::InTournament named{stored.tournament.code.str()};
    const std::string player = random_.pick(clients).player;
    const auto under_way = std::ranges::find(stored.pairings, false, &core::Pairing::counted);
    const core::Pairing pairing = under_way != stored.pairings.end() ? *under_way : core::Pairing{};
    const std::string loser = core::to_string(random_.pick(pairing.players.values));
    const std::vector<protocol::Request> requests{
        request::RenameEntrant{named, player, random_.percent(80) ? std::optional{"Alias"} : std::nullopt},
        request::EndPairing{named, pairing.room.value_or(core::RoomCode{}).str(),
                            random_.percent(50) ? std::optional{loser} : std::nullopt},
        request::EditTournament{named, {}, {}, {}, {}, random_.percent(50)},
        request::EditTournament{named, {.board_size = protocol::BoardSize::small}},
        random_.percent(10) ? protocol::Request{request::Stop{named, {}, true}} : request::Enter{named}};
    send(client, random_.pick(requests));
}

/// Never sanctions a steady client, since the checks need its games to end normally.
void Population::act_as_operator(Client& client) {
    const std::string player = clients.at(random_.below(erratic_clients)).player;
    const auto kind = static_cast<protocol::SanctionKind>(random_.below(3));
    const bool bars_address = kind == protocol::SanctionKind::ban && random_.percent(50);
    const std::vector<protocol::Request> requests{
        request::ServerStatus{},
        request::Online{},
        request::FindPlayers{},
        request::OpenRooms{},
        request::Reports{},
        request::Actions{},
        request::Sanction{player, kind, "Why", random_.between(1, 2000),
                          bars_address ? std::optional{random_.between(1, 500)} : std::nullopt},
        request::Pardon{player},
        request::Announce{random_.percent(50) ? std::optional{"News"} : std::nullopt},
        request::EditTournament{{disk_.tournaments.empty() ? "" : disk_.tournaments.begin()->first.str()},
                                {},
                                std::to_string(random_.below(3)),
                                random_.percent(50)},
        request::DismissReport{random_.between(1, 5)}};
    send(client, client.is_operator ? random_.pick(requests) : request::Operate{std::string(key)});
}

void Population::seek_room(Client& client) {
    const std::size_t roll = random_.below(100);
    if (!client.challenge.empty()) {
        const std::string room = std::exchange(client.challenge, "");
        send(client, roll < 70 ? protocol::Request{request::Join{{room}}} : request::Decline{{room}});
    } else if (roll < 50 && !disk_.rooms.empty()) {
        // Prefers a room with a free seat, or one of this player's own. Otherwise takes the first room.
        const auto self = core::parse_player_id(client.player).value();
        const auto wanted = std::ranges::find_if(disk_.rooms, [&](const auto& entry) {
            const core::Room& room = *entry.second;
            return (room.status == core::Status::waiting || (!room.result && room.seat_of(self))) &&
                   random_.percent(70);
        });
        const core::Room& room = *(wanted != disk_.rooms.end() ? wanted : disk_.rooms.begin())->second;
        // A steady client avoids its own old games, where its clock may have run out while it was elsewhere.
        // It also avoids games by days, in which a sleeping opponent would keep it idle.
        if (!client.steady || (!room.seat_of(self) && room.format->days_per_move() == 0)) {
            send(client,
                 roll < 45 ? protocol::Request{request::Join{{room.code.str()}}} : request::Watch{{room.code.str()}});
        }
    } else if (roll < 57 && !client.steady && !standing_table().empty()) {
        send(client, request::Create{.table = standing_table()});
    } else if (roll == 57 && !client.steady) {
        send(client, request::Create{.daily = true});
    } else if (roll < 85) {
        create_room(client);
    } else if (roll < 97) {
        send(client, request::Queue{random_.percent(60)});
    } else {
        send(client, request::Learn{std::string(random_.pick(core::lesson_plans()).id)});
    }
}

void Population::create_room(Client& client) {
    request::Create wish{.is_public = random_.percent(50), .play = random_.percent(85)};
    if (random_.percent(30)) {
        wish.rules = {{random_.between(1, 9), random_.between(1, 9)}, protocol::LastItem::wins, random_.between(2, 5)};
    }
    if (random_.percent(35)) {
        wish.bot = static_cast<protocol::BotLevel>(random_.below(4));
    }
    if (random_.percent(client.steady ? 100 : 40)) {
        wish.clock = {random_.between(server_.skips_states ? 4000 : 1000, 5000), random_.between(0, 100)};
    }
    wish.standing = wish.bot && !wish.play && random_.percent(50);
    wish.random_board = wish.rules.rows.size() == 4 && random_.percent(3);
    if (random_.percent(15)) {
        wish.first_to = random_.between(1, 3);
    }
    if (!wish.clock && wish.play && random_.percent(10)) {
        wish.days_per_move = 1;
    }
    if (!wish.bot && wish.play && random_.percent(25)) {
        wish.opponent = random_.pick(clients).player;
    }
    send(client, wish);
}

void Population::move(Client& client, const protocol::State& state) {
    const game::Move chosen =
        random_.pick(game::legal_moves({.max_take = state.rules.max_take}, game::Board(state.rows)));
    const request::Move move{state.room, chosen.row, chosen.take, state.game, state.ply, state.undone};
    checker_.note_intent(move);
    client.past_moves.insert(client.past_moves.begin(), move);
    client.past_moves.resize(std::min<std::size_t>(client.past_moves.size(), 3));
    send(client, move);
}

void Population::send(Client& client, protocol::Request request) {
    client.asked_at = client.unanswered.empty() ? server_.now().instant : client.asked_at;
    client.unanswered.emplace_back(++last_id_, request);
    client.may_be_called = client.may_be_called || core::is<request::Tv, request::Enter, request::Follow>(request);
    if (const auto* join = get_if<request::Join>(&request)) {
        checker_.note_join(core::parse_player_id(client.player).value(), join->room);
    }
    server_.send(client.connection.value(), {{std::to_string(last_id_)}, std::move(request)});
}

Population::Client* Population::find(core::ConnectionId connection) {
    const auto found = std::ranges::find(clients, std::optional{connection}, &Client::connection);
    return found == clients.end() ? nullptr : &*found;
}

void Population::receive(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) {
    const auto* state = get_if<protocol::State>(&message);
    if (state != nullptr) {
        checker_.check_shown(*state);
        shown_.emplace(players_.at(to), state->room, state->game);
        if (const auto player = core::parse_player_id(players_.at(to))) {
            checker_.inbox_checker.note_state(*player, *state);
        }
    } else if (const auto* inbox = get_if<protocol::Inbox>(&message)) {
        checker_.inbox_checker.note_inbox(core::parse_player_id(players_.at(to)).value(), *inbox,
                                          server_.now().instant);
    } else if (const auto* welcome = get_if<protocol::Welcome>(&message)) {
        players_[to] = welcome->player.id;
    } else if (const auto* standings = get_if<protocol::Standings>(&message)) {
        checker_.tournament_checker.check_shown(*standings);
    } else if (const auto* chat = get_if<protocol::Chat>(&message)) {
        checker_.check_chat_stored(chat->room, *chat);
    }
    Client* client = find(to);
    if (client == nullptr) {
        return;
    }
    if (!id.json.empty()) {
        take_answer(*client, message, id);
    }
    if (const auto* notice = get_if<protocol::Notice>(&message);
        notice != nullptr && notice->kind == protocol::NoticeKind::challenge) {
        client->challenge = notice->room;
    } else if (notice != nullptr && notice->sanction) {
        client->was_renamed = notice->sanction->kind == protocol::SanctionKind::rename;
    }
    if (const auto* inbox = get_if<protocol::Inbox>(&message)) {
        client->inbox = *inbox;
    }
    follow_room(*client, message, id);
}

void Population::follow_room(Client& client, const protocol::Message& message, const protocol::RequestId& id) const {
    const auto* state = get_if<protocol::State>(&message);
    const auto* closed = get_if<protocol::Closed>(&message);
    if (const auto* joined = get_if<protocol::Joined>(&message)) {
        const auto room = disk_.rooms.find(core::RoomCode::parse(joined->room).value());
        const bool paired = id.json.empty() && !client.may_be_called && room != disk_.rooms.end() &&
                            core::is<core::Casual, core::Match>(room->second->format);
        ensure(!paired || !client.unqueued, "a player was paired after `unqueue` was answered");
        client.queued_at = paired ? std::nullopt : client.queued_at;
        client.state = protocol::State{.room = joined->room};
        client.room = joined->room;
    } else if (state != nullptr && client.state && client.state->room == state->room) {
        const std::int64_t last = client.state->version;
        ensure(state->version > last, "a client's version fell");
        ensure(server_.skips_states || last == 0 || state->version == last + 1, "a client missed a state");
        client.state = *state;
    } else if (closed != nullptr && closed->room == client.room) {
        client.state.reset();
        client.room.clear();
    }
}

void Population::take_answer(Client& client, const protocol::Message& message, const protocol::RequestId& id) {
    ensure(!client.unanswered.empty() && id.json == std::to_string(client.unanswered.front().first),
           "an answer came twice or out of order");
    const protocol::Request asked = std::move(client.unanswered.front().second);
    client.unanswered.pop_front();
    client.asked_at = server_.now().instant;
    Person& person = people_.at(client.person);
    if (const auto* error = get_if<protocol::Error>(&message)) {
        if (error->code == protocol::ErrorCode::bad_token && core::is<request::Hello>(asked) &&
            get<request::Hello>(asked).token) {
            person.token = person.token == client.token ? "" : person.token;
            client.token.clear();
        } else if (core::is<request::Watch>(asked) && error->code != protocol::ErrorCode::unavailable &&
                   error->code != protocol::ErrorCode::rate_limited) {
            client.room = client.state ? client.room : "";
        }
        return;
    }
    tally_.served.set(asked.index());
    check_allowed(client, asked);
    client.is_operator = client.is_operator || core::is<request::Operate>(asked);
    if (const auto* move = get_if<request::Move>(&asked)) {
        checker_.check_acknowledged(*move);
    } else if (const auto* welcome = get_if<protocol::Welcome>(&message)) {
        client.greeted = true;
        client.token = welcome->token;
        person.token = client.anonymous ? person.token : client.token;
        client.player = welcome->player.id;
    } else if (const auto* link = get_if<protocol::LinkCode>(&message)) {
        person.link_code = link->code;
    } else if (const auto* passkey = get_if<protocol::PasskeyChallenge>(&message)) {
        client.passkey_challenge = passkey->challenge;
    } else if (const auto* added = get_if<protocol::Token>(&message)) {
        person.token = added->token;
    } else if (core::is<request::Queue, request::Unqueue>(asked)) {
        client.unqueued = core::is<request::Unqueue>(asked);
        client.queued_at = client.unqueued ? std::nullopt : std::optional{server_.now().wall};
    }
}

void Population::dismissed(core::ConnectionId connection, core::Dismissal why) {
    if (Client* client = find(connection)) {
        ensure(why != core::Dismissal::signed_out || !token_is_valid(*client),
               "a device was signed out though its token is good");
        drop(*client);
    }
}

bool Population::token_is_valid(const Client& client) const {
    return store::find<store::row::Token>(disk_.database, Rig::digest_of(client.token)).has_value();
}

bool Population::was_shown(const core::Room& game, core::PlayerId player) const {
    return shown_.contains({core::to_string(player), game.code.str(), game.game});
}

void Population::drop(Client& client) {
    client = {client.person, client.steady, client.anonymous,  client.token,
              client.player, client.room,   client.past_moves, client.wakes_at};
}

}  // namespace marienbad::test
