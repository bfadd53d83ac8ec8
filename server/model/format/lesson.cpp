#include "server/model/format/lesson.hpp"

#include <algorithm>
#include <vector>

#include "server/game/solver.hpp"
#include "server/model/deadlines.hpp"
#include "server/model/require.hpp"

namespace marienbad::model {

namespace {

/// `rows` are the nim values that are not zero, in ascending order.
std::string_view lesson_id_for(const std::vector<unsigned>& rows, game::LastItem last) {
    using Rows = std::vector<unsigned>;
    if (rows.empty()) {
        return "binary";
    }
    if (last == game::LastItem::loses && rows.back() == 1) {
        return "one-one";
    }
    if (rows.size() == 2) {
        return rows.front() == 2 ? "two-two" : "equal-rows";
    }
    if (std::ranges::all_of(rows, [&](unsigned size) { return std::ranges::count(rows, size) % 2 == 0; })) {
        return "two-pairs";
    }
    if (rows == Rows{1, 2, 3}) {
        return "one-two-three";
    }
    if (rows == Rows{1, 4, 5}) {
        return "one-four-five";
    }
    return rows == Rows{1, 3, 5, 7} ? "marienbad" : "binary";
}

}  // namespace

Room Lesson::open(const Player& learner, const LessonPlan& plan, game::Random& random) {
    Room room = Room::with({.start = plan.board});
    room.format.emplace<Lesson>().id = plan.id;
    room.host = learner.id;
    room.first = plan.starter;
    room.sit(Seat::first, learner, random);
    room.sit(Seat::second, game::BotLevel::perfect, random);
    return room;
}

Settlement Lesson::settle(const Room& room) const {
    return {.lesson_passed = room.result->winner == Seat::first ? std::optional{id} : std::nullopt};
}

bool Lesson::fits(const Room& room) const {
    return !id.empty() && room.person(Seat::first) != nullptr && room.bot(Seat::second) != nullptr;
}

std::span<const LessonPlan> lesson_plans() {
    static const std::vector<LessonPlan> plans{
        {"two-two",
         "The first step",
         "Whoever takes the last stick loses. Only one move wins here. Which position can you leave, so that you have "
         "an answer to whatever the bot does next?",
         "You win by leaving your opponent a position with no good move. The smallest worth knowing is two rows of "
         "two: whatever they take, you can leave them a single stick. Leave 2-2.",
         {2, 5}},
        {"equal-rows",
         "Longer rows",
         "The rows are longer now. Can you use what worked in the first lesson?",
         "Leave 4-4. Any two equal rows come down to 2-2, so even the rows, and then copy each move in the other row. "
         "Stop copying when a row falls to one or none, and think.",
         {4, 7}},
        {"one-one",
         "The first trap",
         "Your usual move may not work here. Before you play it, follow the game to its end: who takes the last stick?",
         "Evening the rows fails here. Leave 1-1, and they take one and you take the last. When only single sticks "
         "will remain, leave an odd number of them. So take the whole long row.",
         {1, 4}},
        {"two-pairs",
         "Four rows",
         "Now there are four rows. Which move lets you answer everything that the bot does?",
         "Leave 1-1-4-4. Two pairs of equal rows work like one pair. Answer each move in the row's twin, "
         "until only one row has more than one stick.",
         {1, 1, 4, 7}},
        {"four-ones",
         "The second trap",
         "This looks like the last lesson. Does the same idea work? Follow the game to its end before you move.",
         "1-1-1-1 looks like two pairs, but it is an even number of single sticks, and whoever leaves it loses. "
         "Take the whole long row, and leave 1-1-1.",
         {1, 1, 1, 5}},
        {"one-two-three",
         "Three rows",
         "Here every obvious move loses. Look for a small position from which the bot cannot reach any of the ones "
         "that you know.",
         "Leave 1-2-3. Whatever they take from it, you can answer with 2-2 or with 1-1-1.",
         {1, 3, 7}},
        {"one-four-five",
         "Three longer rows",
         "Find a move after which the bot cannot reach any of the positions that you have learnt to leave.",
         "Leave 1-4-5. Whatever they take from it, you can answer with 1-2-3, with two equal rows or with 1-1-1.",
         {1, 5, 7}},
        {"marienbad",
         "The whole pyramid",
         "This is the game from the film, and the bot moves first. Can you win it with what you have learnt?",
         "Whoever starts from 1-3-5-7 loses. After the bot's move, leave a position that you know if you can: two "
         "pairs, 1-2-3 or 1-4-5. If you cannot, leave 2-4-6, 2-5-7, 3-4-7, 3-5-6, 1-2-4-7, 1-2-5-6 or 1-3-4-6.",
         {1, 3, 5, 7},
         game::Seat::second},
        {"binary",
         "The general method",
         "This board is too large to work out move by move. The positions that you have learnt to leave have something "
         "in common. What is it?",
         "Split each row into different powers of two: 13 is 8 + 4 + 1. Leave an even number of 8s, of 4s, of 2s and "
         "of 1s across the board. Every position that you have learnt to leave is like that. The one exception is the "
         "trap: when only single "
         "sticks will remain, leave an odd number.",
         {3, 6, 9, 11, 13},
         game::Seat::first,
         true},
    };
    return plans;
}

const LessonPlan* find_lesson_plan(std::string_view id) {
    const auto found = std::ranges::find(lesson_plans(), id, &LessonPlan::id);
    return found == lesson_plans().end() ? nullptr : &*found;
}

const LessonPlan& lesson_for_leaving(const game::Rules& rules, const game::Board& board) {
    require(!game::mover_wins(rules, board), "only a winning move is explained");
    std::vector<unsigned> values;
    for (const unsigned size : board.rows()) {
        if (const unsigned value = game::nim_value(rules, size); value > 0) {
            values.push_back(value);
        }
    }
    std::ranges::sort(values);
    return *find_lesson_plan(lesson_id_for(values, rules.last));
}

}  // namespace marienbad::model
