#pragma once

#include "tests/support/scene.hpp"

namespace marienbad::test {

/// A tournament whose organiser does not play. Unless `starts` is false, it has started.
struct Club {
    Club(ask::OpenTournament wish, int players, bool starts = true) : organiser(&scene.guest("Teacher")) {
        wish.title = "Class";
        code = {organiser->get<protocol::Standings>(wish).tournament};
        for (int each = 0; each < players; ++each) {
            enter(std::to_string(each));
        }
        if (starts) {
            start();
        }
    }

    void start() {
        organiser->get<protocol::Ok>(ask::Start{code});
        scene->pass(200ms);
    }

    /// The entrant with this index connects again and follows the tournament, as a page does when its phone wakes.
    Actor& come_back(std::size_t index) {
        entrants.at(index)->room.clear();
        entrants[index] = &scene.again(*entrants[index]);
        entrants[index]->get<protocol::Standings>(ask::Follow{code, true, true});
        return *entrants[index];
    }

    /// The entrant with this index loses their connection, and `play` makes no more moves for them.
    void drop_out(std::size_t index) {
        entrants.at(index)->disconnect();
        entrants[index]->room.clear();
    }

    Actor& enter(const std::string& name) {
        entrants.push_back(&scene.guest(name));
        entrants.back()->get<protocol::Ok>(ask::Enter{code});
        return *entrants.back();
    }
    /// For `duration` of virtual time, every entrant whose turn it is promptly plays the best move.
    void play(core::Millis duration) {
        for (; duration > 0ms; duration -= 250ms) {
            for (Actor* actor : entrants) {
                if (!actor->room.empty() && actor->state().turn &&
                    actor->state().turn == actor->last<protocol::Joined>().seat) {
                    actor->play_well();
                }
            }
            scene->pass(250ms);
        }
    }
    void restart(core::Millis downtime) {
        scene->crash(downtime);
        organiser = &scene.again(*organiser);
        for (Actor*& actor : entrants) {
            actor->room.clear();
            actor = &scene.again(*actor);
            actor->get<protocol::Ok>(ask::Enter{code});
        }
    }
    protocol::Standings standings() { return organiser->get<protocol::Standings>(ask::Standings{code}); }
    protocol::Placing placing(Actor& actor) const {
        return actor.get<protocol::Standings>(ask::Standings{code}).you.value();
    }

    /// The row of the entrant with this index, as the organiser sees it.
    protocol::Placing row(std::size_t index) {
        const auto rows = standings().players;
        return rows.at(static_cast<std::size_t>(
            std::ranges::find(rows, entrants.at(index)->id(), &protocol::Placing::id) - rows.begin()));
    }

    /// The entrant whose turn it is in the room of the entrant with this index.
    Actor& mover_at(std::size_t index) {
        const protocol::State state = entrants.at(index)->state();
        const std::string id = state.players.at(static_cast<std::size_t>(state.turn.value())).value().id;
        return **std::ranges::find(entrants, id, &Actor::id);
    }

    Scene scene{with_operator({.limits = {.enforced = false}})};
    Actor* organiser;
    ask::InTournament code;
    std::vector<Actor*> entrants;
};

}  // namespace marienbad::test
