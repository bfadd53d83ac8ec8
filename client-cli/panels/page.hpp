#pragma once

#include <functional>
#include <map>
#include <utility>

#include "client-cli/screen/panel.hpp"

namespace marienbad::client {

/// A panel that shows the frame that `make` returns. `keys` gives the command that each key stands for.
class PagePanel final : public Panel {
public:
    PagePanel(std::function<Frame()> make, Lines words, std::map<Key::Kind, std::string> keys = {})
        : make_(std::move(make)), words_(std::move(words)), keys_(std::move(keys)) {}

    [[nodiscard]] Frame draw(Space space, const std::string& /*typed*/) override {
        Frame frame = make_();
        frame.lines.resize(std::min(frame.lines.size() + 1, static_cast<std::size_t>(space.rows)));
        return frame;
    }
    [[nodiscard]] std::optional<std::string> press(Key key) override {
        return keys_.contains(key.kind) ? std::optional{keys_.at(key.kind)} : std::nullopt;
    }
    [[nodiscard]] Lines words() const override { return words_; }

private:
    std::function<Frame()> make_;
    Lines words_;
    std::map<Key::Kind, std::string> keys_;
};

}  // namespace marienbad::client
