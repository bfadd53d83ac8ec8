#include "tests/support/scene.hpp"

#include <utility>

#include "server/game/solver.hpp"

namespace marienbad::test {
namespace {

std::string label_of(const protocol::Message& message) {
    const auto* error = get_if<protocol::Error>(&message);
    return std::string(error != nullptr ? name_of(error->code)
                                        : visit([](const auto& each) { return each.type; }, message));
}

}  // namespace

void Actor::post(protocol::Request request) {
    rig_->send(connection, {{std::to_string(++last_id_)}, std::move(request)});
}

protocol::Message Actor::request(protocol::Request request) {
    post(std::move(request));
    rig_->settle();
    for (int waits = 0; !is_answered(); ++waits) {  // A rate limit is delaying the request.
        if (waits == 1000) {
            throw std::logic_error("a request was not answered");
        }
        rig_->pass(1ms);
    }
    return last_answer()->message;
}

const protocol::Received* Actor::last_answer() const {
    const std::string id = std::to_string(last_id_);
    const auto answer =
        std::find_if(inbox.rbegin(), inbox.rend(), [&](const auto& each) { return each.id.json == id; });
    return answer == inbox.rend() ? nullptr : &*answer;
}

std::string Actor::outcome(protocol::Request request) {
    return label_of(this->request(std::move(request)));
}

void Actor::play_well() {
    const protocol::State now = state();
    const game::Rules rules{game::Board(now.rules.rows), static_cast<game::LastItem>(now.rules.last),
                            now.rules.max_take};
    const auto wins = game::winning_moves(rules, game::Board(now.rows));
    const game::Move chosen = wins.empty() ? game::legal_moves(rules, game::Board(now.rows)).at(0) : wins.front();
    get<protocol::Ok>(ask::Move{room, chosen.row, chosen.take});
}

void Actor::disconnect() {
    rig_->disconnect(connection);
    rig_->settle();
}

std::string Actor::news() {
    std::string labels;
    for (; reported_ < inbox.size(); ++reported_) {
        labels += (labels.empty() ? "" : " ") + label_of(inbox[reported_].message);
    }
    return labels;
}

Scene::Scene(core::Settings settings)
    : rig_(disk_, 1961, std::move(settings),
           [this](core::ConnectionId to, const protocol::Message& message, const protocol::RequestId& id) {
               Actor& actor = actors_.at(to);
               actor.inbox.push_back({id, message});
               if (const auto* joined = get_if<protocol::Joined>(&message)) {
                   actor.room = joined->room;
               } else if (const auto* welcome = get_if<protocol::Welcome>(&message)) {
                   actor.welcome = *welcome;
               }
           }) {}

Actor& Scene::stranger(const std::string& address) {
    const core::ConnectionId connection = rig_.connect(address);
    return actors_.try_emplace(connection, rig_, connection).first->second;
}

Actor& Scene::guest(const std::string& name, const std::string& address) {
    Actor& actor = stranger(address);
    actor.get<protocol::Welcome>(ask::Hello{.name = name});
    return actor;
}

Actor& Scene::onlooker() {
    Actor& actor = stranger();
    actor.get<protocol::Welcome>(ask::Hello{.anonymous = true});
    return actor;
}

Actor& Scene::again(const Actor& actor) {
    Actor& twin = stranger();
    twin.get<protocol::Welcome>(ask::Hello{.token = actor.welcome.token});
    if (!actor.room.empty()) {
        twin.get<protocol::Joined>(ask::Watch{{actor.room}});
    }
    return twin;
}

Actor& Scene::spectator(const std::string& name, const Actor& actor) {
    Actor& newcomer = guest(name);
    newcomer.get<protocol::Joined>(ask::Watch{{actor.room}});
    return newcomer;
}

std::pair<Actor&, Actor&> Scene::start_game(ask::Create wish) {
    Actor& ada = guest("Ada");
    Actor& ben = guest("Ben");
    wish.first = {0};
    ada.get<protocol::Joined>(wish);
    ben.get<protocol::Joined>(ask::Join{{ada.room}});
    rig_.pass(1s);
    ada.news();
    ben.news();
    return {ada, ben};
}

Actor& Scene::the_operator() {
    Actor& actor = guest("Op", "198.51.100.9");
    actor.get<protocol::Ok>(ask::Operate{operator_key});
    return actor;
}

void Scene::pair_up(Actor& one, Actor& another) {
    one.room = another.room = "";
    one.request(ask::Queue{true});
    another.request(ask::Queue{true});
    for (int seconds = 0; seconds < 15 && one.room.empty(); ++seconds) {
        rig_.pass(1s);
    }
    if (one.room.empty() || one.room != another.room) {
        throw std::logic_error("two players in the queue were not paired");
    }
}

void Scene::lose_match(Actor& loser) {
    loser.act<ask::Resign>();
    rig_.pass(2s);
    loser.act<ask::Resign>();
}

}  // namespace marienbad::test
