// `watch --json` and `tv --json`, which print events for scripts. They need no identity.
#include "client-cli/commands/commands.hpp"
#include "client-cli/screen/room_model.hpp"
#include "protocol/codec.hpp"

namespace marienbad::client {
namespace {

/// Whether nothing more is to be expected. At a table there is always another game, until it closes.
bool is_last(const protocol::Message& event) {
    if (const auto* state = get_if<protocol::State>(&event)) {
        return !state->table && is_concluded(*state);
    }
    const auto* standings = get_if<protocol::Standings>(&event);
    return protocol::is<protocol::Closed>(event) ||
           (standings != nullptr && standings->status == protocol::TournamentStatus::finished);
}

/// Sends `subscription`, again after each reconnection, and prints what comes. Returns the server's error if it
/// refuses, and otherwise returns only after an event for which `ends` is true.
std::optional<protocol::Error> print_events(Account& account, const protocol::Request& subscription,
                                            bool (*ends)(const protocol::Message&)) {
    Session& session = account.session();
    std::optional<protocol::Error> refusal;
    bool has_ended = false;
    const auto print = [&](const protocol::Message& message) {
        if (const auto* error = get_if<protocol::Error>(&message)) {
            refusal = *error;
        } else if (!has_ended && !protocol::is<protocol::Ok>(message)) {
            account.console().print(render::json(protocol::encode(message)));
            has_ended = ends(message);
        }
    };
    const FollowGuard follow_guard(session);
    session.follow(print, subscription);
    session.send(subscription, print);
    account.loop().run_until([&] { return has_ended || refusal; });
    return refusal;
}

void throw_if_refused(const std::optional<protocol::Error>& refusal) {
    if (refusal) {
        throw Failure(protocol::printable(refusal->message));
    }
}

}  // namespace

void print_room_events(Account& account, const std::string& code_or_link) {
    account.become_anonymous();
    const Destination destination = resolve_destination(account, code_or_link);
    const std::string code = destination.room.str();
    if (!destination.is_tournament) {
        const auto refusal = print_events(account, protocol::request::Watch{{code}}, is_last);
        if (!refusal || !is_tournament_instead(account, code, *refusal)) {
            return throw_if_refused(refusal);
        }
    }
    throw_if_refused(print_events(account, protocol::request::Follow{{code}}, is_last));
}

void print_tv_events(Account& account) {
    account.become_anonymous();
    throw_if_refused(
        print_events(account, protocol::request::Tv{}, [](const protocol::Message& /*event*/) { return false; }));
}

}  // namespace marienbad::client
