#include "client-cli/screen/screen.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "client-cli/screen/layout.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

/// As many of the first `keys` as fit, and the last. Two dots stand for any that are left out.
std::string key_line(Lines keys, int columns) {
    const auto joined = [&] { return fmt::format(" {}", fmt::join(keys, columns < 60 ? "  " : "   ")); };
    if (keys.size() > 2 && render::visible_width(joined()) > columns) {
        keys[keys.size() - 2] = "..";
        while (keys.size() > 2 && render::visible_width(joined()) > columns) {
            keys.erase(keys.end() - 3);
        }
    }
    return joined();
}

}  // namespace

void Screen::open() {
    if (!terminal_) {
        terminal_.emplace(loop_, [this] { print_plainly_(parting_lines()); });
    }
}

Panel* Screen::show(Panel& panel) {
    open();
    parting_.clear();
    return std::exchange(panel_, &panel);
}

void Screen::hide() {
    parting_ = panel_->traits().is_popup ? Lines{} : parting_lines();
    panel_ = nullptr;
    log_ = {};
    unprinted_ = 0;
    overlay_.reset();
    warning_.clear();
    question_.clear();
    typed_ = {};
    loop_.set_ticking(true);
}

void Screen::log(const Lines& lines) {
    constexpr int most_printed_on_exit = 20;
    log_.add(lines);
    const auto added = std::ranges::count_if(lines, [](const std::string& line) { return !line.empty(); });
    unprinted_ = std::min(unprinted_ + (is_open() ? static_cast<int>(added) : 0), most_printed_on_exit);
}

Lines Screen::parting_lines() const {
    Lines lines = parting_;
    std::ranges::move(slice(logged(), count_of(logged()) - unprinted_, unprinted_), std::back_inserter(lines));
    std::ranges::move(panel_ != nullptr ? panel_->summary() : Lines{}, std::back_inserter(lines));
    return lines;
}

void Screen::retype(const std::string& text) {
    if (typed_.text().empty()) {
        typed_ = TypedLine(text);
    }
}

std::optional<std::string> Screen::press(const Key& key) {
    using Kind = Key::Kind;
    warning_.clear();
    completions_.clear();
    if (key.is_control('G') && can_go_) {
        return "go";
    }
    if (overlay_ && press_in_overlay(key)) {
        return std::nullopt;
    }
    if (is_for_panel(key)) {
        return panel_->press(key);
    }
    if (key.kind == Kind::page_up || key.kind == Kind::page_down) {
        log_.scroll(key.kind == Kind::page_up);
        return std::nullopt;
    }
    return edit(key);
}

bool Screen::press_in_overlay(const Key& key) {
    // Away from a table, q would also leave the screen that is underneath.
    const bool only_closes = key.kind == Key::Kind::escape || key.kind == Key::Kind::enter ||
                             (key.is_character("q") && !panel_->traits().has_input_line);
    const bool passes = !overlay_->scroll(key) && !only_closes && (key.is_text() || key.kind == Key::Kind::control);
    if (only_closes || passes) {
        overlay_.reset();
    }
    return !passes;
}

bool Screen::is_for_panel(const Key& key) const {
    using enum Key::Kind;
    const auto navigation = {up, down, left, right, home, end, enter, escape};
    const bool is_wanted = std::ranges::count(navigation, key.kind) > 0 || panel_->claims(key);
    return question_.empty() && (key.kind == click || (typed_.text().empty() && is_wanted));
}

std::optional<std::string> Screen::edit(const Key& key) {
    using Kind = Key::Kind;
    const auto take_text = [this] {
        log_.scroll_to_end();
        return std::string(protocol::trimmed(std::exchange(typed_, {}).text()));
    };
    if (key.kind == Kind::enter) {
        return take_text();
    }
    if (!question_.empty() && key.kind == Kind::escape) {
        typed_ = {};
        return "no";
    }
    const bool can_chat = question_.empty() && std::ranges::count(panel_->words(), "say") > 0;
    if (key.is_control('T') && can_chat && !typed_.text().empty()) {
        return "/say " + take_text();
    }
    if (key.kind == Kind::help && question_.empty()) {
        return "/help";
    }
    if (key.kind == Kind::tab) {
        completions_ = typed_.complete(question_.empty() ? panel_->words() : Lines{});
    } else {
        typed_.edit(key);
    }
    return std::nullopt;
}

Panel::Frame Screen::draw_panel(Canvas& canvas, Area area) {
    const Panel::Traits traits = panel_->traits();
    if (!traits.draws_log && !logged().empty()) {
        const int height = log_.height(area.columns - canvas.border().columns, canvas.is_compact() ? 3 : 5);
        log_.draw(canvas, canvas.pane(area.cut_bottom(height + canvas.border().rows), "Messages"));
    }
    if (traits.is_popup) {
        std::vector<Canvas::Piece> behind;
        std::ranges::copy_if(backdrop_, std::back_inserter(behind),
                             [&](const auto& each) { return area.contains(each.at); });
        canvas.put_backdrop(behind);
    }
    Panel::Frame frame = panel_->draw({canvas, area, log_, question_.empty() ? typed_.text() : ""});
    if (!traits.is_popup) {
        backdrop_ = canvas.pieces();
    }
    return frame;
}

Lines Screen::keys(Lines panel_keys) const {
    if (completions_.size() > 1) {
        return completions_;
    }
    if (overlay_) {
        return {"Up, Down scroll", "PgUp, PgDn turn the page", "Esc closes"};
    }
    if (!question_.empty()) {
        return {"Enter answers", "Esc cancels"};
    }
    if (!typed_.text().empty() && !panel_->traits().has_input_line) {
        return {"Enter goes", "Tab completes", "Esc clears"};
    }
    if (can_go_ && panel_->claims({Key::Kind::character, "g"})) {  // In a form, typing go would only fill in a field.
        panel_keys.insert(panel_keys.begin(), "Ctrl-G go");
    }
    return panel_keys;
}

void Screen::draw(const std::string& prompt, const Reminder& reminder) {
    const Size size = Terminal::size();
    Canvas canvas(size, style_);
    Area area{0, 0, size.columns, size.rows};
    const Area key_row = area.cut_bottom(1);
    const bool has_input_line = panel_->traits().has_input_line;
    std::optional<Point> cursor;
    if (has_input_line || !question_.empty() || !typed_.text().empty()) {
        Area input_row = area.cut_bottom(1);
        const std::string shown = question_.empty() ? prompt : "> ";
        canvas.put(input_row.cut_left(render::visible_width(shown)), {shown});
        cursor = typed_.draw(canvas, input_row);
    }
    Lines notices{style_.accent(reminder.line), style_.accent(warning_), style_.bold(question_)};
    std::erase(notices, "");
    notices = wrapped_lines(notices, size.columns);
    // A table keeps one row free for a warning, so that the board does not move when one appears.
    const int kept_free = has_input_line && !canvas.is_compact() ? 1 : 0;
    canvas.put(area.cut_bottom(std::clamp(count_of(notices), kept_free, std::max(size.rows / 2, 1))), notices);

    Panel::Frame frame = draw_panel(canvas, area);
    Lines turns = reminder.turns;
    turns.push_back(frame.turn);
    if (overlay_ && overlay_->must_give_way(turns)) {
        overlay_.reset();
    }
    if (overlay_) {
        area.cut_top(has_input_line ? 2 : 0);  // The players and their clocks stay in view.
        overlay_->draw(canvas, area);
        frame.takes_clicks = false;
    }
    can_go_ = reminder.can_go;
    canvas.put(key_row, {style_.dim(key_line(keys(frame.keys), size.columns))});
    frame.cursor = cursor ? cursor : frame.cursor;
    terminal_.value().show(canvas, frame);
    loop_.set_ticking(frame.ticks || !reminder.countdown.empty());
}

}  // namespace marienbad::client
