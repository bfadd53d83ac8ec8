#include "client-cli/panels/question.hpp"

#include <algorithm>

#include "client-cli/screen/input.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

Panel::Frame QuestionPanel::draw(const View& view) {
    Canvas& canvas = view.canvas;
    const int width = canvas.popup_width(view.area, 66);
    const Lines question = wrapped_lines({canvas.style().bold(question_)}, width);
    const int asking_rows = count_of(question) + (is_yes_or_no_ ? 0 : 1);
    const int text_rows = view.log.height(width, std::max(view.area.rows - asking_rows - 3, 1));
    const int gap = text_rows > 0 ? 1 : 0;
    Pane pane = canvas.popup(view.area, {width, text_rows + gap + asking_rows}, "Marienbad");
    view.log.draw(canvas, {pane.outside, pane.inside.cut_top(text_rows)});
    pane.inside.cut_top(gap);
    canvas.put(pane.inside.cut_top(count_of(question)), question);
    if (is_yes_or_no_) {
        return {.keys = {"y yes", "n no", "Esc back"}};
    }
    canvas.put(pane.inside.cut_left(2), {">"});
    return {.keys = {"Enter answers", "Esc back"}, .cursor = answer_.draw(canvas, pane.inside)};
}

std::optional<std::string> QuestionPanel::press(const Key& key) {
    was_cancelled_ = key.kind == Key::Kind::escape;
    if (was_cancelled_ || key.kind == Key::Kind::enter) {
        return was_cancelled_ ? "" : std::string(protocol::trimmed(answer_.text()));
    }
    if (!is_yes_or_no_) {
        answer_.edit(key);
        return std::nullopt;
    }
    const std::string letter = key.kind == Key::Kind::character ? lowered(key.text) : "";
    return letter == "y" || letter == "n" ? std::optional{letter} : std::nullopt;
}

}  // namespace marienbad::client
