#include "client-cli/panels/form.hpp"

#include <algorithm>

#include "client-cli/screen/input.hpp"
#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

std::string Form::operator[](std::string_view label) const {
    const auto field = std::ranges::find(fields, label, &Field::label);
    return field != fields.end() && field->applies(*this) ? std::string(protocol::trimmed(field->value)) : "";
}

void Form::set(std::string_view label, const std::string& value) {
    const auto field = std::ranges::find(fields, label, &Field::label);
    if (field != fields.end() && (field->options.empty() || std::ranges::count(field->options, value) > 0)) {
        field->value = value;
    }
}

FormPanel::FormPanel(Form& form) : form_(form) {
    focus(shown().front());
}

std::vector<Field*> FormPanel::shown() const {
    std::vector<Field*> fields;
    for (Field& field : form_.fields) {
        if (field.applies(form_)) {
            fields.push_back(&field);
        }
    }
    return fields;
}

void FormPanel::focus(Field* field) {
    focused_ = field;
    editor_ = TypedLine(field->value, true);
}

Panel::Frame FormPanel::draw(const View& view) {
    constexpr int label_width = 15;
    Canvas& canvas = view.canvas;
    const Style& style = canvas.style();
    const int width = canvas.popup_width(view.area, 62);
    const Lines help = wrapped_lines(
        {is_refused_ ? style.accent("That cannot be used. " + focused_->help) : style.dim(focused_->help)}, width);
    // The size allows for every field, so that the form does not jump when some come or go.
    Pane pane = canvas.popup(view.area, {width, count_of(form_.fields) + 3}, form_.title);
    canvas.put(pane.inside.cut_bottom(std::max(count_of(help), 2)), help);
    pane.inside.cut_bottom(1);
    fields_area_ = pane.inside;

    const auto fields = shown();
    const auto at = static_cast<int>(std::ranges::find(fields, focused_) - fields.begin());
    top_ = scrolled_to(top_, at, at, fields_area_.rows, count_of(fields));
    canvas.mark_hidden(pane, top_, count_of(fields) - top_ - fields_area_.rows);
    Frame frame{
        .keys = {"Enter opens", focused_->options.empty() ? "type here" : (style.unicode ? "←→ change" : "<> change"),
                 "Up, Down move", "Esc back"},
        .title = form_.title + " - Marienbad",
        .takes_clicks = true};
    for (int index = top_; index < count_of(fields) && pane.inside.rows > 0; ++index) {
        const Field& field = *fields[static_cast<std::size_t>(index)];
        Area row = pane.inside.cut_top(1);
        canvas.put(row.cut_left(label_width), {index == at ? "> " + style.bold(field.label) : "  " + field.label});
        if (index != at) {
            canvas.put(row, {field.value});
        } else if (field.options.empty()) {
            frame.cursor = editor_.draw(canvas, row);
        } else {
            canvas.put(row, {style.inverse("< " + field.value + " >")});
        }
    }
    return frame;
}

void FormPanel::step(int by) {
    const auto fields = shown();
    const auto at = std::ranges::find(fields, focused_) - fields.begin();
    focus(fields[static_cast<std::size_t>((at + by + std::ssize(fields)) % std::ssize(fields))]);
}

/// Left, Right and Space go round the options, and a letter picks the next one that starts with it.
void FormPanel::change_option(const Key& key) {
    const Lines& options = focused_->options;
    const bool goes_round = key.kind == Key::Kind::left || key.kind == Key::Kind::right || key.is_character(" ");
    auto at = static_cast<std::size_t>(std::ranges::find(options, focused_->value) - options.begin());
    for (std::size_t tried = 0; tried < options.size(); ++tried) {
        at = (at + (key.kind == Key::Kind::left ? options.size() - 1 : 1)) % options.size();
        if (goes_round || (key.kind == Key::Kind::character && options[at].starts_with(lowered(key.text)))) {
            focused_->value = options[at];
            return;
        }
    }
}

std::optional<std::string> FormPanel::submit() {
    for (Field* field : shown()) {
        if (!field->accepts(form_[field->label])) {
            focus(field);
            is_refused_ = true;
            return std::nullopt;
        }
    }
    return "submit";
}

std::optional<std::string> FormPanel::press(const Key& key) {
    using Kind = Key::Kind;
    is_refused_ = false;
    if (key.kind == Kind::enter || key.kind == Kind::escape) {
        return key.kind == Kind::enter ? submit() : "cancel";
    }
    if (key.kind == Kind::up || key.kind == Kind::back_tab) {
        step(-1);
    } else if (key.kind == Kind::down || key.kind == Kind::tab) {
        step(1);
    } else if (key.kind == Kind::click) {
        const auto fields = shown();
        const auto index = static_cast<std::size_t>(top_ + key.row - fields_area_.row);
        if (fields_area_.contains({key.column, key.row}) && index < fields.size()) {
            focus(fields[index]);
            change_option({Kind::right});
        }
    } else if (focused_->options.empty()) {
        editor_.edit(key);
        focused_->value = editor_.text();
    } else {
        change_option(key);
    }
    return std::nullopt;
}

}  // namespace marienbad::client
