#include <algorithm>
#include <map>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/set_up.hpp"
#include "client-cli/panels/form.hpp"

namespace marienbad::client {
namespace {

constexpr const char* a_friend = "a person";
constexpr const char* the_bot = "the bot";
constexpr const char* any_visitor = "visitors play my bot";

bool means_none(const std::string& text) {
    return text.empty() || text == "0" || lowered(text) == "none" || lowered(text) == "no" || lowered(text) == "any";
}

bool is_count_or_none(const std::string& text) {
    return means_none(text) || parse_count(text);
}

bool is_clock_or_none(const std::string& text) {
    return means_none(text) || parse_clock(text);
}

std::optional<int> count_in(const std::string& text) {
    return means_none(text) ? std::nullopt : parse_count(text);
}

Field text_field(const char* label, std::string value, const char* help, bool (*accepts)(const std::string&)) {
    return {.label = label, .value = std::move(value), .help = help, .accepts = accepts};
}

Field only_if(Field field, std::function<bool(const Form&)> applies) {
    field.applies = std::move(applies);
    return field;
}

Field title_field(std::string value) {
    return text_field("Title", std::move(value), "Shown in the room and in lists.",
                      [](const std::string&) { return true; });
}

/// The fields that a challenge shares with any other room.
std::vector<Field> game_fields() {
    const auto is_board = [](const std::string& text) { return lowered(text) == "random" || parse_rows(text); };
    const auto may_take_days = [](const Form& form) {
        return means_none(form["Clock"]) && form["Opponent"] != any_visitor;
    };
    return {
        text_field("Clock", "none", "Such as 3m+2: three minutes each, and 2 seconds more a move. Or none.",
                   is_clock_or_none),
        only_if(text_field("Days a move", "none", "1 to 14 days for each move, or none to play now.", is_count_or_none),
                may_take_days),
        text_field("First to", "none", "The number of wins that takes a series, or none.", is_count_or_none),
        {"Who starts", "random", {"random", "me", "opponent"}, "After the first game, the start alternates."},
        text_field("Rows", "1,3,5,7", "Up to 12 rows of up to 99, such as 1,3,5,7. Or random.", is_board),
        {"Last stick", "loses", {"loses", "wins"}, "What happens to whoever takes the last stick."},
        text_field("Most sticks", "any", "The most sticks that one move may take, or any.", is_count_or_none)};
}

/// If the rows are random, the result has the usual ones.
protocol::Rules rules_in(const Form& form) {
    return {parse_rows(form["Rows"]).value_or(protocol::Rules{}.rows),
            protocol::from_name<protocol::LastItem>(form["Last stick"]).value(), count_in(form["Most sticks"])};
}

Form room_form() {
    const auto has_bot = [](const Form& form) { return form["Opponent"] != a_friend; };
    Form form{"New room",
              {{"Opponent",
                a_friend,
                {a_friend, the_bot, any_visitor},
                "A person gets a link from you. A table where visitors play your bot lasts without you."},
               {"Bot level",
                "medium",
                {"easy", "medium", "hard", "perfect"},
                "Easy plays at random, medium knows the endings, hard seldom slips, and perfect never does.",
                has_bot},
               {"Public", "no", {"no", "yes"}, "Anyone can find a public room in the lobby, to play or to watch."},
               title_field("")}};
    std::ranges::move(game_fields(), std::back_inserter(form.fields));
    return form;
}

Form tournament_form(const std::string& organiser) {
    const auto is_count = [](const std::string& text) { return parse_count(text).has_value(); };
    const auto is_board = [](const std::string& text) {
        return protocol::from_name<protocol::BoardSize>(lowered(text)) || parse_rows(text);
    };
    const auto is_system = [](const char* name) { return [name](const Form& form) { return form["System"] == name; }; };
    return {
        "New tournament",
        {title_field(organiser + "'s tournament"),
         {"System", "arena", {"arena", "swiss"}, "An arena pairs people as soon as they are free. A Swiss has rounds."},
         only_if(text_field("Minutes", "20", "How many minutes the arena lasts.", is_count), is_system("arena")),
         only_if(text_field("Rounds", "5", "The number of rounds.", is_count), is_system("swiss")),
         text_field("Clock", "1m+2", "Such as 3m+2: three minutes each, and 2 seconds more a move. Or none.",
                    is_clock_or_none),
         text_field("Rows", "medium",
                    "One board for all, such as 1,3,5,7. Or small, medium or large for random boards.", is_board),
         {"Last stick", "loses", {"loses", "wins"}, "What happens to whoever takes the last stick."},
         text_field("Most sticks", "any", "The most sticks that one move may take, or any.", is_count_or_none),
         {"Chat", "yes", {"yes", "no"}, "Whether people can chat in its games."},
         {"Public", "no", {"no", "yes"}, "Anyone can find a public tournament in the lobby."},
         {"Rated", "no", {"no", "yes"}, "Whether its matches count for ratings."},
         {"Programs", "no", {"no", "yes"}, "Whether programs may enter."}}};
}

Form form_showing(const protocol::Standings& tournament) {
    Form form = tournament_form("");
    form.title = "Change the tournament";
    const protocol::Rules rules = tournament.rules.value_or(protocol::Rules{});
    const auto& [initial_ms, increment_ms] = tournament.clock;
    form.set("Title", protocol::printable(tournament.title));
    form.set("System", std::string(name_of(tournament.system)));
    form.set(tournament.rounds > 0 ? "Rounds" : "Minutes",
             std::to_string(std::max(tournament.rounds, tournament.minutes)));
    form.set("Clock", tournament.no_clock ? "none" : fmt::format("{}+{}", initial_ms / 1000, increment_ms / 1000));
    form.set("Rows", tournament.board_size ? std::string(name_of(*tournament.board_size))
                                           : fmt::format("{}", fmt::join(rules.rows, ",")));
    form.set("Last stick", std::string(name_of(rules.last)));
    form.set("Most sticks", rules.max_take ? std::to_string(*rules.max_take) : "any");
    for (const auto& [label, on] : {std::pair{"Chat", tournament.chat},
                                    {"Public", tournament.is_public},
                                    {"Rated", tournament.rated},
                                    {"Programs", tournament.programs}}) {
        form.set(label, on ? "yes" : "no");
    }
    if (tournament.status != protocol::TournamentStatus::waiting) {
        std::erase_if(form.fields, [](const Field& field) { return field.label != "Title" && field.label != "Chat"; });
    }
    return form;
}

protocol::request::EditTournament options_in_form(const Form& form, const std::string& code) {
    const bool chat = form["Chat"] == "yes";
    if (form["System"].empty()) {
        return {{code}, {}, form["Title"], {}, {}, chat};
    }
    const protocol::request::TournamentTerms terms{
        .system = protocol::from_name<protocol::System>(form["System"]),
        .minutes = parse_count(form["Minutes"]),
        .rounds = parse_count(form["Rounds"]),
        .clock = means_none(form["Clock"]) ? std::nullopt : parse_clock(form["Clock"]),
        .no_clock = means_none(form["Clock"]),
        .rules = rules_in(form),
        .board_size = protocol::from_name<protocol::BoardSize>(lowered(form["Rows"])),
        .rated = form["Rated"] == "yes",
        .programs = form["Programs"] == "yes"};
    return {{code}, terms, form["Title"], form["Public"] == "yes", {}, chat};
}

protocol::request::Create room_options(const Form& form) {
    protocol::request::Create options;
    options.standing = form["Opponent"] == any_visitor;
    options.play = !options.standing;
    options.bot = protocol::from_name<protocol::BotLevel>(form["Bot level"]);
    options.is_public = form["Public"] == "yes";
    options.title = form["Title"].empty() ? std::nullopt : std::optional{form["Title"]};
    options.clock = means_none(form["Clock"]) ? std::nullopt : parse_clock(form["Clock"]);
    options.days_per_move = count_in(form["Days a move"]);
    options.first_to = count_in(form["First to"]);
    options.first = parse_first(form["Who starts"]).value();
    options.random_board = lowered(form["Rows"]) == "random";
    options.rules = rules_in(form);
    return options;
}

/// A form's choices are saved as one line, in which labels and values alternate with tabs between them.
Form with_last_choices(const Account& account, Form form) {
    Lines words;
    boost::split(words, account.recall(form.title), boost::is_any_of("\t"));
    for (std::size_t at = 0; at < words.size(); at += 2) {
        form.set(words[at], at + 1 < words.size() ? protocol::printable(words[at + 1]) : "");
    }
    return form;
}

void remember_choices(const Account& account, const Form& form) {
    Lines words;
    for (const Field& field : form.fields) {
        words.insert(words.end(), {field.label, field.value});
    }
    account.remember(form.title, boost::join(words, "\t"));
}

bool fill_in(Console& console, Form& form) {
    FormPanel panel(form);
    const Console::PanelScope panel_scope(console, panel);
    return console.read_line([] { return ""; }) == "submit";
}

/// The server's errors name the fields of a request. This puts the form's labels in their place.
std::string with_labels(std::string error) {
    const std::map<std::string, std::string> labels{{"title", "Title"},
                                                    {"rules.rows", "Rows"},
                                                    {"rules.max_take", "Most sticks"},
                                                    {"days_per_move", "Days a move"},
                                                    {"first_to", "First to"},
                                                    {"minutes", "Minutes"},
                                                    {"rounds", "Rounds"},
                                                    {"clock.initial_ms", "The clock's time, in milliseconds,"},
                                                    {"clock.increment_ms", "The clock's increment, in milliseconds,"}};
    for (const auto& [name, label] : labels) {
        boost::replace_first(error, "The field \"" + name + '"', label);
    }
    return error;
}

/// If the server refuses what the form asks for, the form comes back with the reason.
void run_form(Account& account, Form form, const std::function<void(const Form&)>& submit) {
    while (fill_in(account.console(), form)) {
        remember_choices(account, form);
        try {
            return submit(form);
        } catch (const Fatal&) {
            throw;
        } catch (const Failure& failure) {
            account.console().warn(with_labels(failure.what()));
        }
    }
}

void run_room_form(Account& account, const Form& form) {
    run_form(account, form, [&](const Form& filled) { host(account, room_options(filled)); });
}

}  // namespace

protocol::BotLevel usual_bot_level(const Account& account) {
    Form form = with_last_choices(account, room_form());
    form.set("Opponent", the_bot);
    return room_options(form).bot.value();
}

void by_form::open_room(Account& account) {
    run_room_form(account, with_last_choices(account, room_form()));
}

void by_form::open_table(Account& account) {
    Form form = room_form();
    form.title = "New table";
    form.set("Opponent", any_visitor);
    form.set("Public", "yes");
    form.set("Title", account.name() + "'s table");
    run_room_form(account, with_last_choices(account, form));
}

void by_form::challenge(Account& account, const std::string& id) {
    run_form(account, with_last_choices(account, {"Challenge", game_fields()}), [&](const Form& filled) {
        auto options = room_options(filled);
        options.opponent = id;
        host(account, options);
    });
}

void by_form::open_tournament(Account& account) {
    run_form(account, with_last_choices(account, tournament_form(account.name())),
             [&](const Form& form) { client::open_tournament(account, options_in_form(form, "")); });
}

void by_form::edit_tournament(Account& account, const protocol::Standings& tournament) {
    run_form(account, form_showing(tournament),
             [&](const Form& form) { account.session().ask(options_in_form(form, tournament.tournament)); });
}

}  // namespace marienbad::client
