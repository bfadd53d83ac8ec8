#pragma once

#include <functional>
#include <utility>

#include "client-cli/screen/panel.hpp"
#include "client-cli/screen/typed_line.hpp"

namespace marienbad::client {

struct Form;

/// A row of a form: a choice among `options`, or text if there are none.
struct Field {
    std::string label;
    std::string value;
    Lines options;
    std::string help;  ///< Shown while the cursor is on the field, and as the error if `accepts` refuses its text.
    std::function<bool(const Form&)> applies = [](const Form& /*form*/) { return true; };
    std::function<bool(const std::string&)> accepts = [](const std::string& /*text*/) { return true; };
};

struct Form {
    std::string title;
    std::vector<Field> fields;

    /// The trimmed value of the field with this label. Empty if there is no such field, or it does not apply.
    [[nodiscard]] std::string operator[](std::string_view label) const;
    /// Does nothing if there is no such field, or `value` is not one of its options.
    void set(std::string_view label, const std::string& value);
};

/// A form that pops up on the full screen. Enter enters the line "submit" from any field, and Esc enters "cancel".
class FormPanel final : public Panel {
public:
    explicit FormPanel(Form& form);

    [[nodiscard]] Traits traits() const override { return {.is_popup = true}; }
    [[nodiscard]] Frame draw(const View& view) override;
    [[nodiscard]] bool claims(const Key& /*key*/) const override { return true; }
    [[nodiscard]] std::optional<std::string> press(const Key& key) override;

private:
    /// The fields that apply.
    [[nodiscard]] std::vector<Field*> shown() const;
    void focus(Field* field);
    void step(int by);
    void change_option(const Key& key);
    [[nodiscard]] std::optional<std::string> submit();

    Form& form_;
    Field* focused_ = nullptr;
    TypedLine editor_;  ///< For the focused field, if it holds text.
    bool is_refused_ = false;
    int top_ = 0;
    Area fields_area_;
};

}  // namespace marienbad::client
