#include "server/app/previews.hpp"

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "server/app/card.hpp"
#include "server/app/responses.hpp"
#include "server/core/query/queries.hpp"
#include "server/model/views.hpp"
#include "server/store/games.hpp"
#include "server/store/rooms.hpp"
#include "server/store/tournaments.hpp"

namespace marienbad::app {
namespace {

using model::Room;
using model::RoomCode;
using Found = std::variant<Preview, protocol::Error>;

/// Says who is a person or a program wherever the name alone could be taken for one of the server's bots.
std::string name_in(const protocol::Players& players, int seat) {
    const protocol::Player& player = players.at(static_cast<std::size_t>(seat)).value();
    const bool is_unclear = !player.bot && protocol::folded(player.name).find("bot") != std::string::npos;
    return player.name + (player.program ? " (program)" : (is_unclear ? " (person)" : ""));
}

std::string headline_of(const Room& room) {
    const protocol::Players players = model::view::players(room);
    if (room.is_bots_table() && (room.format->is_standing() || room.status == protocol::Status::waiting)) {
        return fmt::format("Play the {} bot", name_of(players[1].value().bot.value()));
    }
    if (room.status == protocol::Status::waiting) {
        if (!players[0] && !players[1]) {
            return "Two seats are free";
        }
        return name_in(players, players[0] ? 0 : 1) + (room.invited ? " has made a challenge" : " invites you to play");
    }
    return room.result ? describe_result(players, model::view::result(*room.result))
                       : name_in(players, 0) + " v " + name_in(players, 1);
}

/// Gives a finished game its starting board, since an empty board would make no picture.
void set_board(Preview& preview, const Room& room) {
    preview.start = room.rules.start;
    preview.left = room.result ? room.rules.start : room.board;
}

Found preview_room(store::Database& database, RoomCode code) {
    const auto room = store::room_with_code(database, code);
    if (!room) {
        return model::refusal("no_such_room");
    }
    Preview preview{(room->title.empty() ? "" : room->title + ": ") + headline_of(*room),
                    describe_rules(model::view::rules(room->rules)), "/r/" + code.str()};
    if (const auto* table = get_if<model::Table>(&room->format); table != nullptr && table->record.games > 0) {
        preview.description += fmt::format(" The bot has won {} of {}.", table->record.wins, table->record.games);
    }
    set_board(preview, *room);
    return preview;
}

Found preview_game(store::Database& database, const Subject& subject) {
    const auto reply = core::look_up(database, protocol::request::Analysis{subject.code, subject.game}, {});
    const auto* game = get_if<protocol::Analysis>(&reply);
    if (game == nullptr) {
        return get<protocol::Error>(reply);
    }
    const std::size_t moves = game->moves.size();
    return Preview{describe_result(game->players, game->result),
                   fmt::format("A game of {} move{}. {}", moves, moves == 1 ? "" : "s", describe_rules(game->rules)),
                   fmt::format("/g/{}/{}", game->room, game->game), game::Board(game->rules.rows)};
}

Found preview_tournament(store::Database& database, RoomCode code) {
    const auto tournament = store::find<store::row::Tournament>(database, code);
    if (!tournament) {
        return model::refusal("no_such_tournament");
    }
    constexpr std::array stages{"It has not started.", "It is under way.", "It has finished."};
    const std::size_t entrants = store::count_entrants(database, code);
    const bool is_arena = tournament->system == protocol::System::arena;
    Preview preview{tournament->title,
                    fmt::format("A Marienbad tournament of {} {}{}, with {} entrant{}. {}", tournament->length,
                                is_arena ? "minute" : "round", tournament->length == 1 ? "" : "s", entrants,
                                entrants == 1 ? "" : "s", stages.at(static_cast<std::size_t>(tournament->status))),
                    "/t/" + code.str()};
    if (!tournament->rows.empty()) {
        preview.description += ' ' + describe_rules(model::view::rules(tournament->rules()));
        preview.start = preview.left = tournament->rules().start;
        return preview;
    }
    // Each pairing has its own board. Before the first, the card shows the usual one.
    const auto paired = store::latest_pairing_room(database, code);
    if (const auto room = paired ? store::room_with_code(database, *paired) : std::nullopt) {
        set_board(preview, *room);
    } else if (const auto last = store::first_of(store::games_under(database, code, store::newest, 1))) {
        set_board(preview, last->room);
    }
    return preview;
}

}  // namespace

Preview general_preview(Subject::Kind kind) {
    if (kind == Subject::Kind::daily) {
        return {"Marienbad: the board of the day", "A new board every day. You move first, and can always win."};
    }
    return kind == Subject::Kind::tv ? Preview{"Marienbad TV", "The best game that is being played now."} : Preview{};
}

Found read_preview(store::Database& database, const Subject& subject) {
    const RoomCode code = RoomCode::parse(subject.code).value();
    if (subject.kind == Subject::Kind::game) {
        return preview_game(database, subject);
    }
    return subject.kind == Subject::Kind::room ? preview_room(database, code) : preview_tournament(database, code);
}

std::string preview_tags(const Preview& preview, const std::string& site) {
    std::string tags;
    const auto add = [&](const char* attribute, const char* name, const std::string& content) {
        tags += fmt::format(R"(<meta {}="{}" content="{}" />)", attribute, name, escaped(content)) + '\n';
    };
    add("name", "description", preview.description);
    add("property", "og:site_name", "Marienbad");
    add("property", "og:title", preview.title);
    add("property", "og:description", preview.description);
    if (!preview.path.empty()) {
        add("property", "og:url", site + preview.path);
        add("property", "og:image", site + preview.path + "/card.png");
        add("property", "og:image:width", std::to_string(card_width));
        add("property", "og:image:height", std::to_string(card_height));
        add("property", "og:image:alt", fmt::format("Rows of {} sticks", fmt::join(preview.left.to_vector(), ", ")));
        add("name", "twitter:card", "summary_large_image");
    }
    if (preview.path.starts_with("/r/")) {
        tags += fmt::format(R"(<link rel="alternate" type="application/atom+xml" href="{}" />)",
                            escaped(site + preview.path + "/feed.atom"));
    }
    return tags;
}

std::string describe_result(const protocol::Players& players, const protocol::Result& result) {
    return result.winner ? name_in(players, *result.winner) + " beat " + name_in(players, 1 - *result.winner)
                         : name_in(players, 0) + " v " + name_in(players, 1) + ", aborted";
}

std::string describe_rules(const protocol::Rules& rules) {
    return fmt::format("Rows of {}{}. Whoever takes the last stick {}.", fmt::join(rules.rows, "-"),
                       rules.max_take ? fmt::format(", up to {} in one move", *rules.max_take) : "",
                       name_of(rules.last));
}

}  // namespace marienbad::app
