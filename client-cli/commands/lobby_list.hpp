#pragma once

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client-cli/commands/commands.hpp"
#include "client-cli/panels/menu.hpp"
#include "client-cli/screen/listings.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

/// The part of the lobby's menu that changes: the user's games and, on a full screen, the tournaments and the public
/// rooms. The public rooms come from the lobby feed.
class LobbyList {
public:
    explicit LobbyList(Account& account)
        : account_(account), session_(account.session()), live_(account.console().has_screen()) {
        session_.follow_inbox();
        if (live_) {
            const auto take = [this](const protocol::Message& message) {
                if (const auto* list = get_if<protocol::request::Lobby::Reply>(&message)) {
                    public_ = list->rooms;
                    stale_ = true;
                }
            };
            session_.follow(take, protocol::request::Lobby{});
            take(session_.exchange(protocol::request::Lobby{}));
        }
    }

    void unsubscribe() {
        if (live_) {
            session_.send(protocol::request::Lobby{{false}}, nullptr);
        }
    }

    [[nodiscard]] bool is_stale() const {
        return live_ && session_.online() && (stale_ || updates_ != session_.inbox().updates());
    }

    [[nodiscard]] std::vector<Choice> choices() {
        stale_ = false;
        if (const auto latest = session_.inbox().updates();
            std::exchange(updates_, latest) != latest || own_due_ <= Loop::Clock::now()) {
            own_due_ = Loop::Clock::now() + std::chrono::seconds{30};
            own_.clear();
            add_games();
            if (live_) {
                add_tournaments();
            }
        }
        std::vector<Choice> all = own_;
        const Lines labels = render::columns(render::room_cells(public_));
        for (std::size_t index = 0; index < labels.size(); ++index) {
            const auto& room = public_[index];
            const auto enter = room.status == protocol::Status::waiting || room.table ? join : watch;
            if (std::ranges::count(own_, lowered(room.room), &Choice::word) == 0) {
                all.push_back({"", lowered(room.room), labels[index],
                               [&account = account_, enter, code = room.room] { enter(account, code); },
                               "Public rooms"});
            }
        }
        return all;
    }

private:
    /// The games get the keys a to l. Some later letters belong to the fixed choices.
    static constexpr std::size_t games_offered = 12;

    void add_games() {
        const auto offer = [&](const protocol::OwnRoom& room, const std::string& label) {
            if (own_.size() < games_offered) {
                own_.push_back({std::string(1, static_cast<char>('a' + own_.size())),
                                live_ ? lowered(room.room) : "resume", label,
                                [&account = account_, code = room.room] { resume(account, code); }, "Yours"});
            }
        };
        const auto games = session_.ask(protocol::request::Games{});
        for (const auto& room : games.challenges) {
            offer(room, "Answer " + render::challenge(room));
        }
        for (const auto& room : games.rooms) {
            const bool seated =
                std::ranges::count(render::people(room.players), session_.user_id(), &protocol::Person::id) > 0;
            if (!seated || room.status != protocol::Status::finished || room.days_per_move > 0) {
                offer(room, (seated ? "Resume " : "Your table ") + render::own_room(room));
            }
        }
    }

    void add_tournaments() {
        for (const auto& each : session_.ask(protocol::request::Tournaments{}).tournaments) {
            if (each.status != protocol::TournamentStatus::finished) {
                own_.push_back(
                    {"", lowered(each.tournament),
                     fmt::format("{}  {}: {}", render::code(each.tournament), protocol::printable(each.title),
                                 render::terms(each)),
                     [&account = account_, code = each.tournament] { attend_tournament(account, code, false); },
                     "Tournaments"});
            }
        }
    }

    Account& account_;
    Session& session_;
    FollowGuard follow_guard_{session_};
    bool live_;
    bool stale_ = false;
    std::size_t updates_ = 0;
    Loop::Clock::time_point own_due_;
    std::vector<Choice> own_;
    std::vector<protocol::RoomSummary> public_;
};

}  // namespace marienbad::client
