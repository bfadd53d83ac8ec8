#pragma once

#include "tests/support/scene.hpp"

namespace marienbad::test {

/// A tournament that has started, whose organiser does not play.
struct Club {
    Club(ask::OpenTournament wish, int players) : organiser(&scene.guest("Teacher")) {
        wish.title = "Class";
        code = {organiser->get<protocol::Standings>(wish).tournament};
        for (int each = 0; each < players; ++each) {
            enter(std::to_string(each));
        }
        organiser->get<protocol::Ok>(ask::Start{code});
        scene->pass(200ms);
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

    Scene scene{with_operator({.limits = {.enforced = false}})};
    Actor* organiser;
    ask::InTournament code;
    std::vector<Actor*> entrants;
};

}  // namespace marienbad::test
