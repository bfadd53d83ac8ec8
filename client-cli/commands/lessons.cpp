#include <algorithm>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/commands/room_screen.hpp"

namespace marienbad::client {
namespace {

using LessonList = std::vector<protocol::Lesson>;

void print_lessons(Console& console, const LessonList& lessons) {
    std::vector<Lines> cells;
    for (const auto& lesson : lessons) {
        cells.push_back({std::to_string(cells.size() + 1), protocol::printable(lesson.title, 60),
                         lesson.done ? "passed" : (lesson.optional ? "optional" : "")});
    }
    console.print("These lessons give the strategy away, a rung at a time.");
    console.print(render::columns(cells));
}

/// Returns whether the user passed the lesson.
bool take_lesson(Account& account, const protocol::Lesson& lesson) {
    Console& console = account.console();
    console.clear();
    console.print({"", console.style().bold(protocol::printable(lesson.title))});
    console.print(render::wrapped(lesson.text));
    RoomScreen screen(account);
    if (const auto error = screen.enter(protocol::request::Learn{lesson.id})) {
        throw Failure(protocol::printable(error->message));
    }
    screen.run(RoomScreen::Mode::until_won);
    if (screen.won()) {
        console.print("Lesson passed.");
    }
    return screen.won();
}

}  // namespace

void learn(Account& account, const std::string& lesson) {
    Console& console = account.console();
    const LessonList lessons = account.session().ask(protocol::request::Lessons{}).lessons;
    std::string choice = lesson;
    if (choice.empty()) {
        print_lessons(console, lessons);
        const auto next = std::ranges::find(lessons, false, &protocol::Lesson::done);
        choice = std::to_string(next == lessons.end() ? 1 : next - lessons.begin() + 1);
        choice = console.interactive() ? console.ask("Which lesson?", choice) : choice;
    }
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
