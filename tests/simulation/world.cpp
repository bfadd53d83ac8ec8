#include "tests/simulation/world.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "server/core/room/lessons.hpp"

namespace marienbad::test {
namespace {

namespace request = protocol::request;
using core::Millis;

constexpr int steps_per_run = 12'000;

core::Settings simulated_settings() {
    core::Settings settings;
    settings.limits.enforced = false;
    settings.periods.bot_delay = Millis{20};
    settings.periods.claim_after = Millis{2000};
    settings.periods.between_rated_games = Millis{100};
    return settings;
}

}  // namespace

World::World(std::uint64_t seed)
    : random_(seed),
      rig_(disk_, random_.next(), simulated_settings(),
           [this](auto to, const auto& message, const auto& id) { receive(to, message, id); }) {
    for (std::size_t index = 0; index < clients_.size(); ++index) {
        clients_.at(index).player = index % players_.size();
    }
}

void World::run(Tally& tally) {
    for (int taken = 0; taken < steps_per_run; ++taken) {
        step(tally);
        rig_.hub().advance();
    }
    wind_down();
    int matches = 0;
    for (const auto& [key, room] : disk_.games) {
        ++tally.games;
        tally.played_out += room->result.value().reason == core::EndReason::last_item ? 1U : 0U;
        matches += room->rated && room->game == 2 ? 1 : 0;
    }
    ensure(matches == disk_.matches_rated, "a match was not rated exactly once");
}

void World::step(Tally& tally) {
    const std::size_t roll = random_.below(10'000);
    Client& client = clients_.at(random_.below(clients_.size()));
    if (roll < 6000) {
        act(client);
    } else if (roll < 6400) {
        rig_.finish_read(!random_.percent(2));
    } else if (roll < 7400) {
        rig_.begin_commit();
    } else if (roll < 7700) {
        rig_.sync();
    } else if (roll < 9000) {
        if (!random_.percent(2)) {
            rig_.sync();
        }
        tally.failed_commits += rig_.end_commit() && !rig_.hub().healthy() ? 1U : 0U;
    } else if (roll < 9950) {
        rig_.jump(Millis{random_.between(1, 30)});
    } else if (roll < 9960) {
        rig_.jump(Millis{random_.percent(95) ? random_.between(500, 5000) : random_.between(1, 7'200'000)});
    } else if (roll < 9995) {
        if (client.connection) {
            rig_.disconnect(*client.connection);
        }
        drop(client);
    } else {
        ++tally.crashes;
        std::ranges::for_each(clients_, [&](Client& each) { drop(each); });
        rig_.crash(Millis{random_.between(0, 600'000)});
        witness_.check_nothing_lost();
        if (random_.percent(30)) {
            check_bots_move();
        }
    }
}

void World::act(Client& client) {
    if (!client.connection) {
        client.connection = rig_.connect();
    }
    // Mostly a client waits for its answer, but not always.
    if (!client.unanswered.empty() && (!client.greeted || !random_.percent(5))) {
        return;
    }
    if (!client.greeted) {
        const std::string& token = players_.at(client.player).token;
        send(client, token.empty() ? request::Hello{} : request::Hello{.token = token});
    } else if (!client.past_moves.empty() && random_.percent(4)) {
        send(client, random_.pick(client.past_moves));  // Again, late, and out of order.
    } else if (client.state) {
        act_in_room(client, *client.state);
    } else {
        seek_room(client);
    }
}

void World::act_in_room(Client& client, const protocol::State& state) {
    const std::string room = state.room;
    const auto is_mine = [&](const auto& player) {
        return player && player->id == players_.at(client.player).player.id;
    };
    const bool seated = std::ranges::any_of(state.players, is_mine);
    const std::size_t roll = random_.below(1000);
    if (roll < 12) {
        const std::array<protocol::Request, 7> rarities{request::Resign{{room}},
                                                        request::Claim{{room}},
                                                        request::Say{room, "hm"},
                                                        request::Hint{{room}},
                                                        request::Rename{std::to_string(roll)},
                                                        request::Remove{room, random_.pick(players_).player.id},
                                                        request::History{}};
        send(client, random_.pick(rarities));
    } else if (state.turn && is_mine(state.players.at(static_cast<std::size_t>(*state.turn)))) {
        move(client, state);
    } else if (seated && state.result && !state.rated && roll < 500) {
        send(client, request::Rematch{{room}});
    } else if (roll > (seated && state.turn ? 997U : 930U)) {
        client.state.reset();
        send(client, request::Leave{{room}});
    }
}

void World::seek_room(Client& client) {
    const std::size_t roll = random_.below(100);
    if (roll < 50 && !disk_.rooms.empty()) {
        // The first room with a free seat, or one of this player's own; failing that, any.
        const auto self = core::parse_player_id(players_.at(client.player).player.id).value();
        const auto wanted = std::ranges::find_if(disk_.rooms, [&](const auto& entry) {
            const core::Room& room = *entry.second;
            return (room.status == core::Status::waiting || (!room.result && room.seat_of(self))) &&
                   random_.percent(70);
        });
        const std::string room = (wanted != disk_.rooms.end() ? wanted : disk_.rooms.begin())->first.str();
        send(client, roll < 45 ? protocol::Request{request::Join{{room}}} : request::Watch{{room}});
    } else if (roll < 85) {
        request::Create wish{.is_public = random_.percent(50), .play = random_.percent(85)};
        if (random_.percent(30)) {
            wish.rules = {
                {random_.between(1, 9), random_.between(1, 9)}, protocol::LastItem::wins, random_.between(2, 5)};
        }
        if (random_.percent(35)) {
            wish.bot = static_cast<protocol::BotLevel>(random_.below(4));
        }
        if (random_.percent(40)) {
            wish.clock = {random_.between(1000, 5000), random_.between(0, 100)};
        }
        send(client, wish);
    } else if (roll < 97) {
        send(client, request::Queue{random_.percent(60)});
    } else {
        send(client, request::Learn{std::string(random_.pick(core::lessons()).id)});
    }
}

void World::move(Client& client, const protocol::State& state) {
    const game::Move chosen =
        random_.pick(game::legal_moves({.max_take = state.rules.max_take}, game::Board(state.rows)));
    const request::Move move{state.room, chosen.row, chosen.take, state.game, state.ply};
    witness_.note_intent(move);
    client.past_moves.insert(client.past_moves.begin(), move);
    client.past_moves.resize(std::min<std::size_t>(client.past_moves.size(), 3));
    send(client, move);
}

void World::send(Client& client, protocol::Request request) {
    client.unanswered.emplace_back(++last_id_, request);
    rig_.send(client.connection.value(), {{std::to_string(last_id_)}, std::move(request)});
}

void World::receive(core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) {
    const auto* state = std::get_if<protocol::State>(&message);
    if (state != nullptr) {
        witness_.check_shown(*state);
    }
    auto* client = std::ranges::find(clients_, std::optional{to}, &Client::connection);
    if (client == clients_.end()) {
        return;
    }
    if (!id.json.empty()) {
        ensure(!client->unanswered.empty() && id.json == std::to_string(client->unanswered.front().first),
               "an answer came twice or out of order");
        const auto* move = std::get_if<request::Move>(&client->unanswered.front().second);
        if (move != nullptr && core::is<protocol::Ok>(message)) {
            witness_.check_acknowledged(*move);
        }
        client->unanswered.pop_front();
    }
    if (const auto* welcome = std::get_if<protocol::Welcome>(&message)) {
        client->greeted = true;
        players_.at(client->player) = *welcome;
    } else if (const auto* joined = std::get_if<protocol::Joined>(&message)) {
        client->state = protocol::State{.room = joined->room};
    } else if (state != nullptr && client->state && client->state->room == state->room) {
        ensure(client->state->version == 0 || state->version == client->state->version + 1, "a client missed a state");
        client->state = *state;
    } else if (core::is<protocol::Closed>(message)) {
        client->state.reset();
    }
}

void World::drop(Client& client) {
    client.connection.reset();
    client.greeted = false;
    client.state.reset();
    client.unanswered.clear();
}

void World::check_bots_move() {
    std::vector<std::pair<core::RoomCode, std::int64_t>> due;
    for (const auto& [code, room] : disk_.rooms) {
        if (room->status == core::Status::playing && room->bot(room->turn()) != nullptr) {
            due.emplace_back(code, room->version);
        }
    }
    rig_.pass(Millis{1000});
    for (const auto& [code, version] : due) {
        ensure(disk_.rooms.at(code)->version > version, "a bot whose turn it was did not move");
    }
}

/// With the faults over, every request is answered, every game ends, and nothing stays behind.
void World::wind_down() {
    rig_.pass(Millis{1000});
    check_bots_move();
    for (Client& client : clients_) {
        ensure(client.unanswered.empty(), "a request was never answered");
        if (client.connection) {
            rig_.disconnect(*client.connection);
        }
        drop(client);
    }
    rig_.pass(std::chrono::hours{27});
    witness_.check_nothing_lost();
    ensure(disk_.rooms.empty(), "a room never closed");
    ensure(rig_.hub().footprint() == 0, "something stayed in memory");
}

}  // namespace marienbad::test
