#include <algorithm>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/menu.hpp"
#include "client-cli/commands/room_screen.hpp"

namespace marienbad::client {
namespace {

using LessonList = std::vector<protocol::Lesson>;

/// Lists the lessons. Returns the number of the one to take, or whatever else the user has typed.
std::string pick_lesson(Console& console, const LessonList& lessons) {
    const auto next = std::ranges::find(lessons, false, &protocol::Lesson::done);
    const std::string suggested = std::to_string(next == lessons.end() ? 1 : next - lessons.begin() + 1);
    std::vector<Lines> cells;
    for (const auto& lesson : lessons) {
        cells.push_back({std::to_string(cells.size() + 1), protocol::printable(lesson.title, 60),
                         lesson.done ? "passed" : (lesson.optional ? "optional" : "")});
    }
    console.open_screen();
    console.print("These lessons give the strategy away, one step at a time.");
    if (!console.has_screen()) {
        console.print(render::columns(cells));
        return console.interactive() ? console.ask("Which lesson?", suggested) : suggested;
    }
    std::string picked;
    Menu menu{.title = "Lessons", .first = suggested};
    for (const Lines& row : cells) {
        const std::string label = row[1] + (row[2].empty() ? "" : console.style().dim(" (" + row[2] + ')'));
        menu.choices.push_back({row[0], row[0], label, [&] { picked = row[0]; }});
    }
    choose(console, menu);
    return picked;
}

/// Returns whether the user passed the lesson.
bool take_lesson(Account& account, const protocol::Lesson& lesson) {
    Console& console = account.console();
    console.print_if_plain({"", console.style().bold(protocol::printable(lesson.title))});
    console.print_if_plain(render::wrapped(lesson.text));
    RoomScreen screen(account);
    if (const auto error = screen.enter(protocol::request::Learn{lesson.id})) {
        throw Failure(protocol::printable(error->message));
    }
    const auto show_answer = [&] {
        console.show("The answer",
                     console.has_screen() ? Lines{protocol::printable(lesson.answer)} : render::wrapped(lesson.answer));
    };
    if (!lesson.answer.empty()) {  // An older server has the answer in the lesson's text.
        screen.add_command({"answer", "show the lesson's answer", show_answer});
        screen.after_each_game([&] {
            if (!screen.won() && console.interactive()) {
                show_answer();
            }
        });
    }
    if (console.has_screen()) {
        console.open_screen();
        screen.set_question(console.style().bold(protocol::printable(lesson.title)) + ". " +
                            protocol::printable(lesson.text));
        screen.add_to_help(
            {console.style().bold(protocol::printable(lesson.title)), protocol::printable(lesson.text), ""});
    }
    console.note("If you are stuck, type answer.");
    screen.run(RoomScreen::Mode::until_won);
    if (screen.won()) {
        console.print("Lesson passed.");
    }
    if (!lesson.answer.empty() && (screen.won() || !console.interactive())) {
        const std::string answer = "The answer: " + protocol::printable(lesson.answer);
        for (const std::string& line : console.has_screen() ? Lines{answer} : render::wrapped(answer)) {
            console.note(line);
        }
    }
    return screen.won();
}

}  // namespace

void learn(Account& account, const std::string& lesson) {
    Console& console = account.console();
    const LessonList lessons = account.session().ask(protocol::request::Lessons{}).lessons;
    const std::string choice = lesson.empty() ? pick_lesson(console, lessons) : lesson;
    if (choice.empty() || choice == "q" || choice == "quit") {
        return;
    }
    const int number = parse_count(choice).value_or(0);
    auto current = number >= 1 && number <= std::ssize(lessons)
                       ? lessons.begin() + number - 1
                       : std::ranges::find(lessons, choice, &protocol::Lesson::id);
    if (current == lessons.end()) {
        throw Failure(fmt::format("There is no such lesson. They are numbered 1 to {}.", lessons.size()));
    }
    while (take_lesson(account, *current) && ++current != lessons.end() && console.interactive()) {
        if (!console.confirm(fmt::format("Next{}: {}. Go on?", current->optional ? ", and optional" : "",
                                         protocol::printable(current->title)),
                             !current->optional)) {
            break;
        }
    }
}

}  // namespace marienbad::client
