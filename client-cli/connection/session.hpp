#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <random>

#include "client-cli/connection/channel.hpp"
#include "client-cli/failure.hpp"
#include "client-cli/screen/console.hpp"
#include "client-cli/screen/inbox_view.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {

[[nodiscard]] inline bool is_error(const protocol::Message& answer, protocol::ErrorCode code) {
    return holds_alternative<protocol::Error>(answer) && get<protocol::Error>(answer).code == code;
}

/// The server's explanation, made safe to print, if `answer` is an error.
[[nodiscard]] inline std::optional<std::string> error_text(const protocol::Message& answer) {
    const auto* error = get_if<protocol::Error>(&answer);
    return error != nullptr ? std::optional{protocol::printable(error->message)} : std::nullopt;
}

/// The exchange of requests and events with one server, across lost connections. When a connection is lost, the session
/// tells the user, reconnects with back-off, returns to the room, and resends an unanswered request if it is safe to
/// repeat.
class Session {
public:
    using Handler = std::function<void(const protocol::Message&)>;

    Session(Loop& loop, Console& console, ServerAddress server, ConnectionOptions options)
        : loop_(loop), console_(console), server_(std::move(server)), options_(std::move(options)) {}

    /// Sends `hello`, connecting first if necessary, and returns `welcome` or the error. Throws Fatal if the server
    /// cannot be reached.
    protocol::Message greet(const protocol::request::Hello& hello);

    /// `on_answer` gets the reply or an error. Requests go one at a time, in order.
    void send(protocol::Request request, Handler on_answer);
    /// Sends a request, and waits for the reply or an error.
    protocol::Message exchange(protocol::Request request);

    /// Sends a request, and waits for the reply. If the server refuses, throws Failure with the server's message.
    template <class Request>
    typename Request::Reply ask(Request request) {
        return expect<typename Request::Reply>(exchange(std::move(request)));
    }

    /// Asks for every page of a list, and returns the `items` of all of them.
    template <class Request, class Items>
    Items ask_all(Request request, Items Request::Reply::*items) {
        constexpr int most_pages = 10'000;  // So that a faulty server cannot keep the client asking for ever.
        Items all;
        for (int page = 0; page < most_pages && (page == 0 || request.after); ++page) {
            const auto reply = ask(request);
            all.insert(all.end(), (reply.*items).begin(), (reply.*items).end());
            request.after = reply.next;
        }
        return all;
    }

    template <class Reply>
    static Reply expect(protocol::Message answer) {
        if (auto* reply = get_if<Reply>(&answer)) {
            return std::move(*reply);
        }
        throw Failure(error_text(answer).value_or("The server gave an answer that makes no sense."));
    }

    /// Sets the handler for events. `resumption` is sent first after each reconnection, and its answer goes to the same
    /// handler.
    void follow(Handler on_event, std::optional<protocol::Request> resumption);
    /// Also passes notices, and the `welcome` of each reconnection, to the event handler. An engine needs them, because
    /// it answers challenges itself and has several rooms to return to.
    void forward_all_events() { forwards_all_ = true; }

    /// At a terminal, shows the user's inbox from now on. In a pipe, notices go to standard error instead.
    void follow_inbox();
    /// Tells the server that the user has seen the news that has been printed.
    void mark_seen();
    /// What every prompt should remind the user of. On the full screen, a lost connection comes before the inbox.
    [[nodiscard]] Reminder reminder() const;
    [[nodiscard]] InboxView& inbox() { return inbox_; }

    [[nodiscard]] bool idle() const { return queue_.empty(); }
    [[nodiscard]] bool online() const { return greeted_; }
    [[nodiscard]] const protocol::Welcome& welcome() const { return welcome_; }
    [[nodiscard]] const std::string& user_id() const { return welcome_.player.id; }
    [[nodiscard]] const ServerAddress& server() const { return server_; }
    /// What the user types to run this client, for advice that quotes a command line.
    [[nodiscard]] std::string program() const;

private:
    struct Outgoing {
        protocol::Request request;
        Handler on_answer;
        /// Dropped if the connection is lost again, since the next reconnection queues its own.
        bool is_reconnection_step = false;
        int retries = 0;
    };

    void connect();
    void resume();
    void transmit();
    void receive(std::string_view frame);
    void answer_front(const protocol::Message& answer);
    void take_inbox(const protocol::Inbox& inbox);
    void take_notice(const protocol::Notice& notice);
    void on_disconnect(const std::string& why, int code);
    /// Runs `action` after `delay`, unless the connection is lost or the session is destroyed first.
    void later(Loop::Clock::duration delay, std::function<void()> action);

    Loop& loop_;
    Console& console_;
    ServerAddress server_;
    ConnectionOptions options_;
    std::unique_ptr<Channel> channel_;
    protocol::Welcome welcome_;
    InboxView inbox_{console_};
    bool follows_inbox_ = false;
    std::string noticed_room_;  ///< The room that the last notice in a pipe was about.
    std::map<protocol::SanctionKind, std::string> sanctions_told_;
    bool identity_deleted_ = false;
    std::string announcement_;  ///< The server repeats it on each connection, but the user should see it only once.
    Handler on_event_;
    std::optional<protocol::Request> resumption_;
    std::deque<Outgoing> queue_;
    /// The id of the request at the front of the queue. Empty until that request is sent.
    protocol::RequestId awaited_;
    std::uint64_t last_id_ = 0;
    bool open_ = false;
    bool forwards_all_ = false;
    /// When the requests so far would all have been sent, had they gone out at exactly the server's rate limit.
    Loop::Clock::time_point paced_until_;
    bool greeted_ = false;
    std::string outage_;  ///< Why the connection was last lost.
    int failed_attempts_ = 0;
    std::minstd_rand jitter_{std::random_device{}()};
    /// Timers hold weak pointers to this, so replacing it cancels them all.
    std::shared_ptr<bool> generation_ = std::make_shared<bool>();
};

/// Stops following a session's events when it is destroyed. An object whose handlers capture `this` holds one.
class FollowGuard {
public:
    explicit FollowGuard(Session& session) : session_(session) {}
    ~FollowGuard() { session_.follow(nullptr, std::nullopt); }
    FollowGuard(const FollowGuard&) = delete;
    FollowGuard& operator=(const FollowGuard&) = delete;

private:
    Session& session_;
};

}  // namespace marienbad::client
