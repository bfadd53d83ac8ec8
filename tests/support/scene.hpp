#pragma once

#include <map>
#include <string>
#include <utility>

#include "tests/support/rig.hpp"

namespace marienbad::test {

namespace ask = protocol::request;
using namespace std::chrono_literals;

inline constexpr const char* operator_key = "a long enough key";

[[nodiscard]] inline core::Settings with_operator(core::Settings settings = {}) {
    settings.operator_key = Rig::digest_of(operator_key);
    return settings;
}

/// One connection in a Scene, and all that it has been sent.
class Actor {
public:
    Actor(Rig& rig, core::ConnectionId connection) : connection(connection), rig_(&rig) {}

    /// Sends a request without letting the core finish it.
    void post(protocol::Request request);
    /// Whether the last request has been answered.
    [[nodiscard]] bool is_answered() const { return last_answer() != nullptr; }
    /// Sends a request and returns its answer, advancing virtual time if the request is delayed.
    protocol::Message request(protocol::Request request);
    /// Sends a request and returns the answer's type, or its code if it is an error.
    std::string outcome(protocol::Request request);
    /// Sends a request that must be refused, and returns the error's reason.
    std::string refusal(protocol::Request asked) { return get<protocol::Error>(std::move(asked)).reason; }
    template <class Reply>
    Reply get(protocol::Request asked) {
        return boost::variant2::get<Reply>(request(std::move(asked)));
    }

    /// Makes a move in the room that this actor last entered, and returns the outcome.
    std::string move(int row, int take) { return outcome(ask::Move{room, row, take}); }
    /// Sends a request whose only field is the actor's current room, and returns the outcome.
    template <class Request>
    std::string act() {
        return outcome(Request{{room}});
    }
    [[nodiscard]] const std::string& id() const { return welcome.player.id; }
    /// Plays a winning move if there is one.
    void play_well();
    void disconnect();

    template <class Event>
    [[nodiscard]] std::vector<Event> all() const {
        std::vector<Event> found;
        for (const auto& [id, message] : inbox) {
            if (const auto* event = get_if<Event>(&message)) {
                found.push_back(*event);
            }
        }
        return found;
    }

    template <class Event>
    [[nodiscard]] Event last() const {
        const auto found = all<Event>();
        return found.at(found.size() - 1);
    }

    [[nodiscard]] protocol::State state() const { return last<protocol::State>(); }
    /// The types of the messages received since the last call, separated by spaces. An error appears as its code.
    std::string news();

    core::ConnectionId connection;
    std::vector<protocol::Received> inbox;
    protocol::Welcome welcome;
    std::string room;

private:
    [[nodiscard]] const protocol::Received* last_answer() const;

    Rig* rig_;
    int last_id_ = 0;
    std::size_t reported_ = 0;
};

/// The core and the real SQLite store, on virtual time.
class Scene {
public:
    explicit Scene(core::Settings settings = {});

    /// A connection that has not said hello.
    Actor& stranger(const std::string& address = "192.0.2.1");
    Actor& guest(const std::string& name, const std::string& address = "192.0.2.1");
    /// A connection that has said hello with no identity.
    Actor& onlooker();
    /// Another connection of the same player, in the same room if there is one.
    Actor& again(const Actor& actor);
    /// A new guest who watches the room that `actor` is in.
    Actor& spectator(const std::string& name, const Actor& actor);
    /// Starts a game between two new guests, and returns them: Ada, who moves first, and Ben.
    std::pair<Actor&, Actor&> start_game(ask::Create wish = {});
    /// A new guest who has sent the operator's key. The scene's settings must come from `with_operator`.
    Actor& the_operator();
    /// Queues both actors for a rated match, and advances time until they are paired.
    void pair_up(Actor& one, Actor& another);
    /// Resigns both games of the match that `loser` is in.
    void lose_match(Actor& loser);

    Rig* operator->() { return &rig_; }
    [[nodiscard]] store::Database& database() { return disk_.database; }

private:
    Disk disk_;
    std::map<core::ConnectionId, Actor> actors_;
    Rig rig_;
};

}  // namespace marienbad::test
