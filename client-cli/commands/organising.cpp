// What a tournament's organiser can do about one entrant.

#include <algorithm>

#include "client-cli/commands/commands.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

namespace {

/// Places change by themselves, so a number may no longer mean the person whom the organiser saw there.
bool is_meant(Console& console, const std::string& whom, const protocol::Placing& entrant) {
    return !parse_count(whom) || !console.interactive() ||
           console.confirm("That is " + render::person(entrant, {}) + ". Go on?", false);
}

}  // namespace

protocol::Placing find_entrant(Session& session, const std::string& code, const std::string& whom) {
    if (whom.empty()) {
        throw Failure("Say whom you mean, by their name or by their place in the standings.");
    }
    const auto entrants = session.ask_all(protocol::request::Standings{{code}}, &protocol::Standings::players);
    const auto named = render::people_called(whom, {entrants.begin(), entrants.end()});
    if (named.size() > 1) {
        throw Failure("Several entrants have that name. Add the # and the tag after it.");
    }
    const auto found = std::ranges::find_if(entrants, [&](const protocol::Placing& each) {
        return named.empty() ? lowered(each.id) == lowered(whom) || each.rank == parse_count(whom)
                             : each.id == named.front().id;
    });
    if (found == entrants.end()) {
        throw Failure("Nobody of that name has entered.");
    }
    return *found;
}

void remove_entrant(Account& account, const std::string& code, const std::string& whom) {
    const protocol::Placing entrant = find_entrant(account.session(), code, whom);
    if (!is_meant(account.console(), whom, entrant)) {
        return;
    }
    account.session().ask(protocol::request::RemoveEntrant{{code}, entrant.id});
    account.console().print("Removed.");
}

void rename_entrant(Account& account, const std::string& code, const std::string& whom, const std::string& name) {
    if (const auto fault = name.empty() ? std::nullopt : protocol::text_fault(name, protocol::name_text.longest)) {
        throw Failure(protocol::reworded(*fault, "A name"));
    }
    const protocol::Placing entrant = find_entrant(account.session(), code, whom);
    account.session().ask(
        protocol::request::RenameEntrant{{code}, entrant.id, name.empty() ? std::nullopt : std::optional{name}});
    account.console().print(render::person(entrant, {}) +
                            (name.empty() ? " has their own name again."
                                          : " is now " + protocol::printable(name) + " in this tournament."));
}

void end_pairing(Account& account, const std::string& code, const std::string& whom, bool forfeits) {
    const protocol::Placing entrant = find_entrant(account.session(), code, whom);
    if (entrant.room.empty()) {
        throw Failure(render::person(entrant, {}) + " is not playing just now.");
    }
    if (!is_meant(account.console(), whom, entrant)) {
        return;
    }
    account.session().ask(
        protocol::request::EndPairing{{code}, entrant.room, forfeits ? std::optional{entrant.id} : std::nullopt});
    account.console().print(render::person(entrant, {}) +
                            (forfeits ? " forfeits the unfinished games." : "'s match is ended."));
}

}  // namespace marienbad::client
