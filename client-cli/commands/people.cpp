// Commands about other players, and the list of the user's open games.

#include <algorithm>
#include <regex>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/commands/set_up.hpp"
#include "client-cli/screen/inbox_text.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

std::vector<protocol::Person> known_players(Session& session) {
    std::vector<protocol::Person> known = session.ask(protocol::request::Profile{}).blocked;
    for (const auto& game : session.ask(protocol::request::History{}).games) {
        std::ranges::copy(render::people(game.players), std::back_inserter(known));
    }
    for (const auto& each : session.ask(protocol::request::Leaderboard{}).players) {
        known.push_back({each.id, each.name});
    }
    for (const auto& each : fetch_programs(session)) {
        known.push_back({each.id, each.name, true});
    }
    std::ranges::sort(known, {}, &protocol::Person::id);
    known.erase(std::ranges::unique(known, {}, &protocol::Person::id).begin(), known.end());
    std::erase_if(known, [&](const auto& each) { return each.id == session.user_id() || each.id == "anonymous"; });
    return known;
}

}  // namespace

std::string find_player(Account& account, const std::string& text) {
    const std::string plain = protocol::typewritten(text.substr(0, 1000));
    std::smatch found;
    if (std::regex_search(plain, found,
                          std::regex(R"(([\w\[][^\s"'<(]*)/p/(p[0-9a-z]{12})(?![0-9a-z]))", std::regex::icase))) {
        if (const auto server = parse_server(lowered(found.str(1)))) {
            account.switch_server(*server);
        }
        return found[2];
    }
    const auto known = known_players(account.session());
    const auto meant = render::people_called(protocol::trimmed(text), known);
    if (meant.size() == 1) {
        return meant.front().id;
    }
    if (std::regex_search(plain, found, std::regex(R"(\bp[0-9a-z]{12}\b)", std::regex::icase))) {
        return found.str();
    }
    std::string choices;
    for (const auto& each : meant) {
        choices += (choices.empty() ? "" : ", or ") + render::person(each, known);
    }
    throw Failure(meant.empty()
                      ? "You have played nobody of that name lately, and nobody listed has it. Ask them for their link."
                      : "Several have that name. Type " + choices + ".");
}

void show_player(Account& account, const std::string& whom, bool as_json) {
    Console& console = account.console();
    const std::string id = whom.empty() ? account.session().user_id() : find_player(account, whom);
    const auto card = account.session().ask(protocol::request::Player{id});
    if (as_json) {
        return console.print_json(card);
    }
    const bool is_self = card.player.id == account.session().user_id();
    console.print(render::card(card, is_self));
    console.print("Link: " + account.player_link(card.player.id));
    if (console.interactive() && !is_self) {
        const auto toggle_block = [&] { set_blocked(account, id, !card.blocked); };
        const auto report = [&] { report_player(account, {id, console.ask("What did they do?")}); };
        choose(console, {"Player",
                         {{"1", "challenge", "Challenge them", [&] { arrange_challenge(account, id); }},
                          {"2", "block", card.blocked ? "Unblock them" : "Block them", toggle_block},
                          {"3", "report", "Report them to the operator", report}}});
    }
}

void arrange_challenge(Account& account, const std::string& id) {
    (account.console().has_screen() ? by_form::challenge : by_questions::challenge)(account, id);
}

void pick_player(Account& account) {
    account.console().print("Others can challenge you at " + account.player_link(account.session().user_id()));
    if (!fetch_programs(account.session()).empty()) {
        list_programs(account, false);
    }
    if (const std::string whom = account.console().ask("Whom? A name or a link:"); !whom.empty()) {
        show_player(account, whom, false);
    }
}

void manage_identity(Account& account) {
    Console& console = account.console();
    choose(console,
           {"Your name and devices",
            {{"1", "rename", "Change your name", [&] { account.rename(console.ask("Name:", account.name())); }},
             {"2", "link", "Get a code for another device", [&] { account.offer_link_code(); }},
             {"3", "code", "Enter a code from another device", [&] { account.redeem_link_code(console.ask("Code:")); }},
             {"4", "sign-out", "Sign other devices out", [&] { account.sign_out_others(false); }},
             {"5", "delete", "Delete your identity", [&] { account.delete_identity(false); }},
             {"6", "recovery", "Get a recovery code", [&] { account.offer_recovery_code(); }}}});
}

void set_blocked(Account& account, const std::string& whom, bool blocked) {
    const std::string id = find_player(account, whom);
    account.session().ask(protocol::request::Block{id, blocked});
    account.console().print(blocked ? "They are blocked: no chat, challenge or quick game from them."
                                    : "They are unblocked.");
}

void report_player(Account& account, protocol::request::Report report) {
    if (report.room) {
        report.room = resolve_destination(account, *report.room).room.str();
    }
    report.player = find_player(account, report.player);
    account.console().print(render::report_receipt(account.session().ask(report), report.room));
}

void list_games(Account& account, bool as_json) {
    const auto games = account.session().ask(protocol::request::Games{});
    if (as_json) {
        return account.console().print_json(games);
    }
    Lines lines;
    std::ranges::transform(games.challenges, std::back_inserter(lines), render::challenge);
    std::ranges::transform(games.rooms, std::back_inserter(lines), render::own_room);
    account.console().print(lines.empty() ? Lines{"You have no open game."} : lines);
}

void list_inbox(Account& account, bool as_json) {
    using protocol::InboxKind;
    auto inbox = account.session().ask(protocol::request::Inbox{});
    if (as_json) {
        return account.console().print_json(inbox);
    }
    std::ranges::copy_if(inbox.others, std::back_inserter(inbox.items),
                         [](const auto& item) { return item.kind == InboxKind::chat; });
    Lines lines;
    for (const protocol::InboxItem& item : inbox.items) {
        lines.push_back(fmt::format("{}  {} {}", render::code(item.room.empty() ? item.tournament : item.room),
                                    render::inbox_item(item),
                                    render::countdown(item, std::chrono::milliseconds{item.in_ms.value_or(0)})));
    }
    account.console().print(lines.empty() ? Lines{"Nothing needs you."} : lines);
    for (const protocol::InboxItem& item : inbox.items) {
        if (item.kind >= InboxKind::result && item.kind <= InboxKind::lapsed) {
            account.session().ask(InboxView::seen(item));
        }
    }
}

}  // namespace marienbad::client
