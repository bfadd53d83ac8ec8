#include "server/core/room/consequences.hpp"

#include "server/game/match.hpp"

namespace marienbad::core {

bool reseated(const Room& before, const Room& after) {
    return before.person_id(Seat::first) != after.person_id(Seat::first) ||
           before.person_id(Seat::second) != after.person_id(Seat::second);
}

Records records_for(const Room& before, const std::shared_ptr<const Room>& after, WallTime now) {
    Records records;
    records.emplace_back(
        record::RoomChanged{after, reseated(before, *after), after->moves.size() > before.moves.size()});
    if (before.status != Status::playing || !after->result) {
        return records;
    }
    records.emplace_back(record::GameFinished{after, now});
    const auto first = after->person_id(Seat::first);
    const auto second = after->person_id(Seat::second);
    if (after->rated && after->game == game::games_in_match && first && second) {
        const int lead = after->score[Seat::first] - after->score[Seat::second];
        records.emplace_back(record::MatchRated{{{*first, *second}}, lead == 0 ? 0.5 : static_cast<double>(lead > 0)});
    }
    if (!after->lesson.empty() && first && after->result->winner == Seat::first) {
        records.emplace_back(record::LessonPassed{*first, after->lesson});
    }
    return records;
}

}  // namespace marienbad::core
