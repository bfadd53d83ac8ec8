#include "client-cli/commands/odds.hpp"

#include <utility>

#include "client-cli/screen/why_text.hpp"

namespace marienbad::client {

void Odds::toggle(std::function<void(const std::string&)> on_refusal) {
    is_on_ = !is_on_;
    reported_ = {};
    if (!is_on_) {
        model_.mark_mistakes({});
        return console_.print("Who stands to win is hidden.");
    }
    session_.send(protocol::request::Evaluate{{model_.state().value().room}},
                  [this, on_refusal = std::move(on_refusal)](const protocol::Message& answer) {
                      if (const auto error = error_text(answer)) {
                          is_on_ = false;
                          on_refusal(*error);
                      } else if (const auto* evaluation = get_if<protocol::Evaluation>(&answer)) {
                          show(*evaluation);
                      }
                  });
}

void Odds::refresh() {
    if (!is_on_ || !model_.state() || model_.seat()) {
        return;
    }
    session_.send(protocol::request::Evaluate{{model_.state()->room}}, [this](const protocol::Message& answer) {
        if (const auto* evaluation = get_if<protocol::Evaluation>(&answer)) {
            show(*evaluation);
        }
    });
}

void Odds::show(const protocol::Evaluation& evaluation) {
    const auto& state = model_.state();
    if (!is_on_ || !state || state->room != evaluation.room || state->version != evaluation.version ||
        model_.plies_back() >= evaluation.favoured.size()) {
        return;
    }
    const std::size_t played = evaluation.favoured.size() - 1 - model_.plies_back();
    if (const std::tuple now{state->room, state->game, state->undone, played}; std::exchange(reported_, now) == now) {
        return;
    }
    std::set<int> plies;
    for (const protocol::Mistake& each : evaluation.mistakes) {
        const bool is_stepped_to = model_.plies_back() > 0 && std::cmp_equal(each.ply, played - 1);
        if (is_stepped_to || !model_.mistakes().contains(each.ply)) {
            console_.print(render::mistake(state->rules, each, console_.style(), session_.program()));
        }
        plies.insert(each.ply);
    }
    model_.mark_mistakes(std::move(plies));
    console_.print(render::player(model_.players(), evaluation.favoured[played]) + " stands to win.");
}

}  // namespace marienbad::client
