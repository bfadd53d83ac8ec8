// Commands that show what is public: the rooms, the featured game (`tv`), and the programs that are online.

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/panels/room.hpp"
#include "client-cli/screen/listings.hpp"
#include "client-cli/screen/plain_printer.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

/// The screen of `marienbad tv`. The server chooses the game to show, and moves the viewer from room to room.
class Tv {
public:
    explicit Tv(Account& account) : account_(account), session_(account.session()) {
        session_.follow(
            [this](const protocol::Message& message) { visit([&](const auto& event) { show(event); }, message); },
            protocol::request::Tv{});
        session_.ask(protocol::request::Tv{});
    }

    /// Runs until the user types `quit`, `q`, `bot` or `stay`, and returns that word. In a pipe it never returns.
    std::string run() {
        Console& console = account_.console();
        account_.loop().run_until([&] { return console.interactive(); });
        const Console::PanelScope panel_scope(console, panel_);
        for (;;) {
            const auto line = console.read_line([&] { return printer_ ? printer_->prompt() : "> "; });
            std::string word = console.ended() ? "quit" : split_command(line.value_or("")).first;
            if (word == "quit" || word == "q" || word == "bot" || (word == "stay" && model_)) {
                return word;
            }
            if (model_ && (word == "back" || word == "next" || word == "live")) {
                printer_->step(word);
            } else {
                console.print(
                    "Type back, next or live; stay, to chat or play in this room; bot, to play the bot; or quit.");
            }
        }
    }
    void unsubscribe() {
        session_.exchange(protocol::request::Tv{{false}});
        if (model_ && !model_->seat()) {
            session_.exchange(protocol::request::Leave{{room_}});
        }
    }
    [[nodiscard]] const std::string& room() const { return room_; }

private:
    void show(const protocol::Featured& featured) {
        Console& console = account_.console();
        if (!featured.game) {
            console.print(console.interactive()
                              ? "No public game is live. Wait for one, or type bot to play the bot."
                              : "No public game is live. To play the bot: marienbad host --bot medium");
        }
    }
    void show(const protocol::Joined& joined) {
        if (!model_ || room_ != joined.room) {
            room_ = joined.room;
            printer_.emplace(account_.console(), model_.emplace(session_.user_id()));
            panel_.set_room(&*model_);
            account_.console().print({"", "Now showing " + render::code(room_) + "."});
        }
        printer_->show(joined);
    }
    void show(const auto& event) {
        if constexpr (requires { printer_->show(event); }) {
            if (model_ && event.room == room_) {
                printer_->show(event);
            }
        }
    }

    Account& account_;
    Session& session_;
    FollowGuard follow_guard_{session_};
    std::string room_;
    std::optional<RoomModel> model_;
    std::optional<PlainPrinter> printer_;
    RoomPanel panel_{nullptr, account_.console().style(), {"stay", "bot", "quit"}, "stay   bot   quit"};
};

}  // namespace

std::vector<protocol::RoomSummary> fetch_lobby(Account& account) {
    auto rooms = account.session().ask(protocol::request::Lobby{}).rooms;
    account.session().exchange(protocol::request::Lobby{{false}});
    return rooms;
}

void list_rooms(Account& account, std::optional<protocol::Status> status, bool all, bool as_json) {
    const bool only_open = account.console().interactive() && !status && !all && !as_json;
    const auto rooms =
        only_open ? fetch_lobby(account)
                  : account.session().ask_all(protocol::request::List{.status = status}, &protocol::Rooms::rooms);
    if (as_json) {
        account.console().print_json(rooms);
    } else if (rooms.empty()) {
        account.console().print("No public rooms are open. Host one: marienbad host --public");
    } else {
        account.console().print(render::columns(render::room_cells(rooms)));
    }
}

std::vector<protocol::RatedPlayer> fetch_programs(Session& session) {
    return session.ask_all(protocol::request::Programs{}, &protocol::request::Programs::Reply::players);
}

void list_programs(Account& account, bool as_json) {
    const auto programs = fetch_programs(account.session());
    if (as_json) {
        return account.console().print_json(programs);
    }
    std::vector<Lines> cells;
    cells.reserve(programs.size());
    for (const auto& each : programs) {
        cells.push_back({render::person({each.id, each.name, true}, {}), fmt::format("{:.0f}", each.rating),
                         protocol::printable(each.id)});
    }
    account.console().print(cells.empty() ? Lines{"No program is online."} : render::columns(cells));
}

void watch_tv(Account& account) {
    std::string word;
    std::string room;
    {
        Tv tv(account);
        try {
            word = tv.run();
        } catch (const SwitchScreen&) {
            tv.unsubscribe();
            throw;
        }
        room = tv.room();
        tv.unsubscribe();
    }
    if (word == "bot") {
        host(account, {.bot = protocol::BotLevel::medium});
    } else if (word == "stay") {
        resume(account, room);
    }
}

}  // namespace marienbad::client
