// Opening, finding and exporting tournaments.

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/commands/set_up.hpp"
#include "client-cli/screen/tournament_text.hpp"
#include "protocol/csv.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

Lines cells_of(const protocol::TournamentSummary& each) {
    return {render::code(each.tournament), protocol::printable(each.title, protocol::title_text.longest),
            render::terms(each), std::string(name_of(each.status)), fmt::format("{} entered", each.total)};
}

}  // namespace

Lines tournament_invitation(Account& account, const std::string& code) {
    Lines lines = account.invitation_lines("/t/", code);
    lines.insert(lines.begin(), "Tournament code: " + account.console().style().bold(render::code(code)));
    return lines;
}

void open_tournament(Account& account, const protocol::request::EditTournament& given) {
    protocol::request::OpenTournament options{
        .title = given.title.value_or(""),
        .system = given.rounds ? protocol::System::swiss : given.system.value_or(protocol::System::arena),
        .minutes = given.minutes,
        .rounds = given.rounds,
        .clock = given.clock,
        .is_public = given.is_public.value_or(false),
        .rated = given.rated.value_or(false),
        .programs = given.programs.value_or(false),
        .starts_in_ms = given.starts_in_ms,
        .no_clock = given.no_clock.value_or(false),
        .rules = given.rules,
        .board_size = given.board_size,
        .chat = given.chat == false ? given.chat : std::nullopt};
    auto& length = options.system == protocol::System::swiss ? options.rounds : options.minutes;
    length = length.value_or(options.system == protocol::System::swiss ? 5 : 20);
    options.title = options.title.empty() ? account.name() + "'s tournament" : options.title;
    options.break_ms = given.break_ms.value_or(options.break_ms);
    Console& console = account.console();
    const std::string code = protocol::printable(account.session().ask(options).tournament);
    console.print(tournament_invitation(account, code));
    if (console.interactive()) {
        console.print_if_plain({console.style().dim(
            "People open the link, which also has a QR code for the wall, or run: marienbad join LINK")});
        attend_tournament(account, code, false);
    }
}

void print_standings(Account& account, const std::string& code, Export format) {
    protocol::Standings all = account.session().ask(protocol::request::Standings{{code}});
    for (int pages = 1; all.next && pages < 1000; ++pages) {
        const auto page = account.session().ask(protocol::request::Standings{{code}, all.next});
        all.players.insert(all.players.end(), page.players.begin(), page.players.end());
        all.next = page.next;
    }
    Console& console = account.console();
    if (format == Export::json) {
        return console.print_json(all);
    }
    if (format == Export::csv) {
        for (protocol::Placing& each : all.players) {
            each.name = protocol::printable(each.name);
            each.id = protocol::printable(each.id);
        }
        const std::string csv = protocol::to_csv(all);
        return console.print(csv.substr(0, csv.size() - 1));
    }
    console.print(protocol::printable(all.title) + ": " + render::terms(all) + ", " + render::stage(all));
    console.print(render::standings(all, account.session().user_id(),
                                    {.most_rows = all.players.size(), .for_pipe = !console.interactive()}));
    if (const std::string wait = render::round_wait(all); !wait.empty()) {
        console.note(wait);
    }
}

void list_tournaments(Account& account, bool as_json) {
    const auto all = account.session().ask(protocol::request::Tournaments{}).tournaments;
    if (as_json) {
        return account.console().print_json(all);
    }
    std::vector<Lines> cells;
    std::ranges::transform(all, std::back_inserter(cells), cells_of);
    account.console().print(all.empty() ? Lines{"There is no public tournament, and you have none."}
                                        : render::columns(cells));
}

void pick_tournament(Account& account) {
    constexpr std::size_t offered = 12;
    std::vector<Choice> choices{
        {"n", "new", "Open a tournament",
         [&] { (account.console().has_screen() ? by_form::open_tournament : by_questions::open_tournament)(account); }},
        {"c", "code", "Enter one by its code or link", [&] { join(account, account.console().ask("Code or link:")); }}};
    const auto all = account.session().ask(protocol::request::Tournaments{}).tournaments;
    for (const auto& each : std::span(all).first(std::min(all.size(), offered))) {
        const Lines cells = cells_of(each);
        choices.push_back({std::to_string(choices.size() - 1), lowered(cells[0]),
                           fmt::format("{}: {}, {}", cells[1], cells[3], cells[4]),
                           [&account, code = each.tournament] { attend_tournament(account, code, false); }});
    }
    choose(account.console(), {"Tournaments", choices});
}

}  // namespace marienbad::client
