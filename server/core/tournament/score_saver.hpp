#pragma once

#include "server/core/ports/context.hpp"
#include "server/core/tournament/scoreboard.hpp"

namespace marienbad::core {

/// The scores that are worth saving: none for a small tournament, whose pairings are quick to read.
[[nodiscard]] std::optional<SavedScores> scores_to_save(const Tournament& tournament, const Scoreboard& scoreboard,
                                                        const Limits& limits);

/// Keeps a large tournament's SavedScores up to date. They are only a cache, so they need not be in the same commit as
/// the results that they follow from.
class ScoreSaver {
public:
    explicit ScoreSaver(Context& context) : context_(context) {}

    /// Notes what the store has already.
    void start_from(std::optional<SavedScores> saved) { saved_ = std::move(saved); }
    void save_if_changed(const Tournament& tournament, const Scoreboard& scoreboard);

private:
    Context& context_;
    std::optional<SavedScores> saved_;
    Tasks saving_;
};

}  // namespace marienbad::core
