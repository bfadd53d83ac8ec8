// Fuzzes the client's decoding and display of messages. Nothing that a server sends may control the terminal.

#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/render.hpp"
#include "client-cli/screen/table_text.hpp"
#include "client-cli/screen/why_text.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"
#include "tests/fuzz/target.hpp"

using namespace marienbad;
namespace render = client::render;

namespace {

client::Lines draw(const protocol::State& state) {
    client::Lines lines =
        render::pyramid(state.rules.rows, state.rows, state.last_move, {.unicode = true, .tall = true});
    lines.push_back(render::result(state.players, state.result.value_or(protocol::Result{})));
    lines.push_back(render::move(state.players, state.last_move.value_or(protocol::PlayedMove{})));
    return lines;
}

client::Lines draw(const protocol::Analysis& game) {
    client::Lines lines = render::analysed_moves(game, {});
    for (const protocol::Mistake& each : render::mistakes_in(game)) {
        std::ranges::move(render::mistake(game.rules, each, {}, "marienbad"), std::back_inserter(lines));
    }
    return lines;
}
client::Lines draw(const protocol::TableActivity& table) {
    return render::table_activity(table);
}
client::Lines draw(const protocol::Rooms& page) {
    return render::columns(render::room_cells(page.rooms));
}
client::Lines draw(const protocol::Advice& advice) {
    return {render::advice(advice)};
}
client::Lines draw(const protocol::Chat& chat) {
    return render::wrapped(render::person(chat.from.name) + chat.text);
}
client::Lines draw(const auto& other) {
    return {render::json(protocol::encode(protocol::Message{other}))};
}

}  // namespace

void fuzz(std::string_view input) {
    if (const auto received = protocol::decode_message(input)) {
        for (const std::string& line : visit([](const auto& message) { return draw(message); }, received->message)) {
            abort_unless(protocol::printable(line, line.size()) == line);
        }
    }
}
