#pragma once

#include <utility>

#include "client-cli/screen/panel.hpp"
#include "client-cli/screen/typed_line.hpp"

namespace marienbad::client {

/// One question that pops up on the full screen, below whatever has just been printed.
class QuestionPanel final : public Panel {
public:
    /// A yes-or-no question is answered by one key.
    QuestionPanel(std::string question, const std::string& suggestion, bool is_yes_or_no)
        : question_(std::move(question)), answer_(suggestion, true), is_yes_or_no_(is_yes_or_no) {}

    [[nodiscard]] bool was_cancelled() const { return was_cancelled_; }

    [[nodiscard]] Traits traits() const override { return {.is_popup = true, .draws_log = true}; }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] bool claims(const Key& key) const override {
        return key.kind != Key::Kind::page_up && key.kind != Key::Kind::page_down;
    }
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;

private:
    std::string question_;
    TypedLine answer_;
    bool is_yes_or_no_;
    bool was_cancelled_ = false;
};

}  // namespace marienbad::client
