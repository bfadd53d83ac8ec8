#include "client-cli/connection/session.hpp"

#include <algorithm>
#include <utility>

#include "protocol/json_writer.hpp"

namespace marienbad::client {
namespace {

namespace request = protocol::request;
using std::chrono::milliseconds;

constexpr milliseconds first_back_off{200};
constexpr milliseconds longest_back_off{5000};
constexpr int max_attempts = 160;  ///< About ten minutes.
constexpr milliseconds retry_pause{500};
constexpr int max_retries = 60;

/// How far the client may run ahead of the server's rate limit. This is half of the burst that the server allows, so
/// that requests which lag bunches together still stay within the limit.
constexpr std::chrono::seconds burst{2};
constexpr int signed_out_close_code = 4001;

bool should_retry(const protocol::Request& asked, const protocol::Message& answer) {
    const protocol::Traits traits = protocol::traits_of(asked);
    const bool may_repeat = traits.repeatable && traits.rate == protocol::Allowance::ordinary;
    return is_error(answer, protocol::ErrorCode::unavailable) ||
           (may_repeat && is_error(answer, protocol::ErrorCode::rate_limited));
}

}  // namespace

protocol::Message Session::greet(const request::Hello& hello) {
    if (!channel_) {
        connect();
    }
    protocol::Message answer = exchange(hello);
    if (const auto* welcome = get_if<protocol::Welcome>(&answer)) {
        welcome_ = *welcome;
        greeted_ = true;
    }
    return answer;
}

std::string Session::program() const {
    return options_.visitor_ip ? render::ssh_command(welcome_.ssh_url.empty() ? "HOST" : welcome_.ssh_url)
                               : "marienbad";
}

Reminder Session::reminder() const {
    return online() || !console_.is_on_screen() ? inbox_.reminder() : Reminder{outage_};
}

void Session::connect() {
    const auto on_open = [this] {
        open_ = true;
        if (!user_id().empty()) {
            resume();
        }
        transmit();
    };
    channel_ = std::make_unique<Channel>(
        loop_, server_, options_,
        Channel::Callbacks{on_open, [this](std::string_view frame) { receive(frame); },
                           [this](const std::string& why, int code) { on_disconnect(why, code); }});
}

void Session::resume() {
    const auto on_welcome = [this](const protocol::Message& answer) {
        if (is_error(answer, protocol::ErrorCode::not_allowed)) {
            throw Fatal(error_text(answer).value());
        }
        if (!holds_alternative<protocol::Welcome>(answer)) {
            throw Fatal(is_error(answer, protocol::ErrorCode::bad_token)
                            ? "The server no longer knows you: this device was signed out, the identity was "
                              "deleted, or the server's data was replaced."
                            : "The server is back, but cannot serve. Try again later.");
        }
        greeted_ = true;
        failed_attempts_ = 0;
        console_.note_briefly("Connected again.");
        if (forwards_all_ && on_event_) {
            on_event_(answer);
        }
        if (follows_inbox_) {
            queue_.push_front({request::Inbox{}, nullptr, true});
        }
        if (resumption_) {
            queue_.push_front({*resumption_, on_event_, true});
        }
    };
    const auto hello =
        welcome_.token.empty() ? request::Hello{.anonymous = true} : request::Hello{.token = welcome_.token};
    queue_.push_front({hello, on_welcome, true});
}

void Session::send(protocol::Request request, Handler on_answer) {
    queue_.push_back({std::move(request), std::move(on_answer)});
    transmit();
}

protocol::Message Session::exchange(protocol::Request request) {
    const auto answer = std::make_shared<std::optional<protocol::Message>>();
    send(std::move(request), [answer](const protocol::Message& given) { *answer = given; });
    loop_.run_until([&] { return answer->has_value(); });
    return answer->value_or(protocol::Ok{});
}

void Session::follow(Handler on_event, std::optional<protocol::Request> resumption) {
    on_event_ = std::move(on_event);
    resumption_ = std::move(resumption);
    if (!on_event_) {
        // The screen that was following events is being destroyed, so the answer handlers that refer to it must not
        // run.
        for (Outgoing& outgoing : queue_) {
            if (!holds_alternative<request::Hello>(outgoing.request)) {
                outgoing.on_answer = nullptr;
            }
        }
    }
}

void Session::transmit() {
    if (open_ && awaited_.json.empty() && !queue_.empty()) {
        awaited_ = {std::to_string(++last_id_)};
        const auto now = Loop::Clock::now();
        const int rate = welcome_.requests_per_second;
        paced_until_ = std::max(paced_until_, now) +
                       (rate > 0 ? Loop::Clock::duration{std::chrono::seconds{1}} / rate : Loop::Clock::duration{});
        const auto send = [this] { channel_->send(protocol::encode(queue_.front().request, awaited_)); };
        if (paced_until_ > now + burst) {
            later(paced_until_ - now - burst, send);
        } else {
            send();
        }
    }
}

void Session::receive(std::string_view frame) {
    const auto received = protocol::decode_message(frame);
    if (!received) {
        return;
    }
    if (const auto* notice = get_if<protocol::Notice>(&received->message); notice != nullptr && !forwards_all_) {
        return take_notice(*notice);
    }
    if (const auto* inbox = get_if<protocol::Inbox>(&received->message); inbox != nullptr && follows_inbox_) {
        take_inbox(*inbox);
    }
    identity_deleted_ = identity_deleted_ || holds_alternative<protocol::IdentityDeleted>(received->message);
    if (received->id.json.empty() || received->id != awaited_) {
        if (const Handler handler = on_event_) {
            handler(received->message);
        }
        return;
    }
    Outgoing& front = queue_.front();
    if (should_retry(front.request, received->message) && front.retries++ < max_retries) {
        if (front.retries == 1) {
            console_.note_briefly("The server is busy. Trying again...");
        }
        return later(retry_pause, [this] {
            awaited_ = {};
            transmit();
        });
    }
    answer_front(received->message);
    awaited_ = {};
    transmit();
}

void Session::answer_front(const protocol::Message& answer) {
    const Handler handler = std::move(queue_.front().on_answer);
    queue_.pop_front();
    if (handler) {
        handler(answer);
    }
}

void Session::follow_inbox() {
    if (console_.interactive() && !std::exchange(follows_inbox_, true)) {
        send(request::Inbox{}, nullptr);
    }
}

void Session::mark_seen() {
    for (request::Seen& each : inbox_.take_seen()) {
        send(std::move(each), nullptr);
    }
}

void Session::take_inbox(const protocol::Inbox& inbox) {
    // A game from the queue or a tournament is in the inbox just before the user is taken into it.
    constexpr milliseconds time_to_enter{250};
    inbox_.take(inbox);
    later(time_to_enter, [this] { inbox_.announce(); });
}

void Session::take_notice(const protocol::Notice& notice) {
    using protocol::NoticeKind;
    const auto room = protocol::RoomCode::parse(notice.room);
    const std::string from = notice.from ? render::person(*notice.from, {}) : "";
    const std::string against = notice.from ? " against " + from : "";
    const auto call = [&](const std::string& news) {
        if (room && !follows_inbox_ && std::exchange(noticed_room_, room->str()) != room->str()) {
            console_.note(news + ": " + program() + " join " + room->display());
        }
    };
    switch (notice.kind) {
        case NoticeKind::started:
            return call("Your game" + against + " has begun");
        case NoticeKind::your_turn:
            return call("It is your move" + against);
        case NoticeKind::challenge:
            return call(from + " challenges you");
        case NoticeKind::declined:
            return inbox_.has_own_challenge(notice.room) ? void() : console_.note(from + " has declined.");
        case NoticeKind::withdrawn:
            if (noticed_room_ == notice.room) {
                noticed_room_.clear();
                console_.note("The challenge from " + from + " no longer stands.");
            }
            break;
        case NoticeKind::announcement:
            if (std::exchange(announcement_, notice.text) != notice.text && !notice.text.empty()) {
                console_.note(console_.style().accent("From the operator: " + protocol::printable(notice.text)));
            }
            break;
        case NoticeKind::sanction:
            // The server repeats the sanctions in force on each connection, so only a changed one is shown.
            if (!notice.sanction) {
                sanctions_told_.clear();
            } else if (const std::string json = protocol::to_json(*notice.sanction);
                       std::exchange(sanctions_told_[notice.sanction->kind], json) == json) {
                break;
            }
            return console_.note(console_.style().accent(protocol::printable(notice.text)));
    }
}

void Session::on_disconnect(const std::string& why, int code) {
    if (code == signed_out_close_code && identity_deleted_) {
        throw Fatal("This identity has been deleted on another device. Next time you will be a new guest.");
    }
    if (code == signed_out_close_code) {
        throw Fatal(
            "This device was signed out from another one. To be that player again, get a code there with: marienbad "
            "link");
    }
    if (user_id().empty() || ++failed_attempts_ > max_attempts) {
        throw Fatal(why);
    }
    if (std::exchange(greeted_, false)) {
        outage_ = why + " Reconnecting...";
        if (!console_.is_on_screen()) {
            console_.note(outage_);
        }
    }
    open_ = false;
    generation_ = std::make_shared<bool>();
    if (!std::exchange(awaited_, {}).json.empty() && !protocol::traits_of(queue_.front().request).repeatable) {
        answer_front(protocol::Error{protocol::ErrorCode::unavailable,
                                     "The connection was lost before the answer came. Check, and ask again."});
    }
    std::erase_if(queue_, [](const Outgoing& outgoing) { return outgoing.is_reconnection_step; });
    // The jitter keeps the clients of a restarted server from all coming back in one instant.
    const milliseconds ceiling = std::min(longest_back_off, first_back_off * (1 << std::min(failed_attempts_ - 1, 5)));
    later(milliseconds{std::uniform_int_distribution<milliseconds::rep>(ceiling.count() / 2, ceiling.count())(jitter_)},
          [this] { connect(); });
}

void Session::later(Loop::Clock::duration delay, std::function<void()> action) {
    loop_.after(delay, [generation = std::weak_ptr(generation_), action = std::move(action)] {
        if (!generation.expired()) {
            action();
        }
    });
}

}  // namespace marienbad::client
