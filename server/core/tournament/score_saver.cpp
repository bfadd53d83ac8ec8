#include "server/core/tournament/score_saver.hpp"

#include "server/store/tournaments.hpp"

namespace marienbad::core {

std::optional<SavedScores> scores_to_save(const Tournament& tournament, const Scoreboard& scoreboard,
                                          const Limits& limits) {
    std::size_t opponents = 0;
    for (const Scoreboard::Row& row : scoreboard.rows()) {
        opponents += static_cast<std::size_t>(row.played);
    }
    if (scoreboard.rows().size() + opponents / 2 < limits.large_tournament) {
        return std::nullopt;
    }
    return SavedScores{tournament.status == TournamentStatus::finished,
                       scoreboard.size(),
                       {scoreboard.rows().begin(), scoreboard.rows().end()}};
}

void ScoreSaver::save_if_changed(const Tournament& tournament, const Scoreboard& scoreboard) {
    auto scores = scores_to_save(tournament, scoreboard, context_.settings.limits);
    if (scores && scores != saved_) {
        saved_ = std::move(scores);
        saving_.start(context_.journal.commit({store::deferred(store::save_scores, tournament.code, *saved_)}),
                      [this](std::optional<Done> stored) {
                          if (!stored) {
                              saved_.reset();
                          }
                      });
    }
}

}  // namespace marienbad::core
