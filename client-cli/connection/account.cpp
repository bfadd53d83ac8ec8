#include "client-cli/connection/account.hpp"

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "client-cli/connection/sign_in_codes.hpp"

namespace marienbad::client {
namespace {

std::string shell_quoted(const std::string& text) {
    return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

std::string checked_name(const std::string& name) {
    if (const auto fault = protocol::text_fault(name, protocol::name_text.longest)) {
        throw Failure(protocol::reworded(*fault, "A name"));
    }
    return std::string(protocol::trimmed(name));
}

}  // namespace

Account::Account(Loop& loop, Console& console, ServerAddress server, ConnectionOptions options,
                 std::optional<std::string> name)
    : loop_(loop),
      console_(console),
      server_(std::move(server)),
      options_(std::move(options)),
      name_given_(name.has_value()),
      name_(name ? checked_name(*name) : identities_.default_name().value_or("Guest")) {
    const auto on_line = [this](const std::string& line) {
        if (!session_) {
            return;
        }
        session_->mark_seen();
        if ((lowered(line) == "go" || lowered(line) == "/go") && !session_->inbox().next_room().empty()) {
            next_room_ = session_->inbox().next_room();
            throw SwitchScreen();
        }
    };
    console_.set_inbox_hooks({[this] { return session_ ? session_->reminder() : Reminder{}; }, on_line});
}

std::vector<ServerAddress> Account::candidates() const {
    ServerAddress plain{false, server_.host, server_.port, server_.prefix};
    const ServerAddress secure{true, server_.host, server_.port_given ? server_.port : https_port, server_.prefix};
    if (server_.scheme_given) {
        plain.tls = server_.tls;
        if (!plain.tls && !plain.is_loopback() && identities_.is_known_by_tls(plain)) {
            throw Fatal(
                fmt::format("{} is known by TLS, so your token is not sent to it in clear. Use https://, or delete {}.",
                            plain.authority(), identities_.tls_record(plain).string()));
        }
        return {plain};
    }
    if (plain.port == https_port || (identities_.is_known_by_tls(secure) && !identities_.token(plain, token_name()))) {
        return {secure};
    }
    if (server_.port_given) {
        return {identities_.is_known_by_tls(secure) ? secure : plain};
    }
    return plain.is_loopback() || identities_.token(plain, token_name()) ? std::vector{plain, secure}
                                                                         : std::vector{secure, plain};
}

std::pair<std::unique_ptr<Session>, protocol::Message> Account::connect_and_greet(
    const std::function<protocol::request::Hello(const ServerAddress&)>& hello) {
    std::string failures;
    for (const ServerAddress& candidate : candidates()) {
        try {
            if (secure_only_ && !candidate.tls && !candidate.is_loopback()) {
                throw Fatal(
                    fmt::format("The key is not sent in clear to {}. Use https://, or an SSH tunnel to localhost.",
                                candidate.authority()));
            }
            auto session = std::make_unique<Session>(loop_, console_, candidate, options_);
            protocol::Message answer = session->greet(hello(candidate));
            server_ = candidate;
            return {std::move(session), std::move(answer)};
        } catch (const Fatal& failure) {
            failures += (failures.empty() ? "" : "\n") + std::string(failure.what());
        }
    }
    throw Fatal(failures + (server_.scheme_given || !server_.port_given || is_visitor()
                                ? ""
                                : " If it serves TLS, put https:// in front."));
}

Session& Account::session() {
    if (session_) {
        return *session_;
    }
    if (anonymous_) {
        auto [session, answer] = connect_and_greet(
            [](const ServerAddress& /*server*/) { return protocol::request::Hello{.anonymous = true}; });
        std::ignore = Session::expect<protocol::Welcome>(answer);
        return *(session_ = std::move(session));
    }
    std::optional<std::string> token;
    auto [session, answer] = connect_and_greet([&](const ServerAddress& server) {
        token = identities_.token(server, token_name());
        return protocol::request::Hello{.name = name_, .token = token, .program = program_};
    });
    if (is_error(answer, protocol::ErrorCode::bad_token)) {
        console_.note("This server no longer knows your identity, so you are a new guest.");
        answer = session->greet({.name = name_, .program = program_});
    }
    const auto welcome = Session::expect<protocol::Welcome>(answer);
    if (welcome.token != token && welcome.player.name != name_) {
        console_.note(fmt::format("This server does not allow the name {}, so others see you as {}.", name_,
                                  protocol::printable(welcome.player.name)));
    }
    if (is_visitor()) {  // Their ssh user name only names a new player.
        name_ = protocol::printable(welcome.player.name);
    }
    if (!is_remembered() && console_.interactive()) {
        console_.note("Without an ssh key, you are a guest until you disconnect.");
    }
    keep_identity(welcome.token);
    session_ = std::move(session);
    return *session_;
}

void Account::keep_identity(const std::string& token) {
    try {
        if (server_.tls) {
            identities_.remember_tls(server_);
        }
        identities_.save(server_, token_name(), token);
        if (name_is_default_ && !is_visitor() && identities_.default_name() != name_) {
            identities_.remember_name(name_);
        }
    } catch (const Failure& failure) {
        console_.note(failure.what());
    }
}

std::string Account::link(const std::string& path) {
    const std::string& given = session().welcome().public_url;
    return (given.empty() ? server_.url() : protocol::printable(given)) + path;
}

Lines Account::invitation_lines(const std::string& path, const std::string& code) {
    Lines lines{"Link: " + link(path + code)};
    const protocol::Welcome& welcome = session().welcome();
    if (welcome.public_url.empty() && !welcome.lan_url.empty() && server_.is_loopback()) {
        lines.push_back("From another machine: " + protocol::printable(welcome.lan_url) + path + code);
    }
    std::ranges::move(ssh_invitation("join " + render::code(code)), std::back_inserter(lines));
    return lines;
}

Lines Account::ssh_invitation(const std::string& command) {
    const std::string& url = session().welcome().ssh_url;
    return url.empty() ? Lines{} : Lines{"Or: " + render::ssh_command(url) + ' ' + command};
}

std::string Account::command_line(const std::string& command) {
    const std::string flags = (server_ == ServerAddress{} ? "" : " --server " + server_.url()) +
                              (identities_.default_name() == name_ ? "" : " --name " + shell_quoted(name_));
    return session().program() + ' ' + command + (is_visitor() ? "" : flags);
}

std::string Account::place() {
    return (is_visitor() ? parse_server(link("")).value_or(server_) : session().server()).authority();
}

void Account::remember(const std::string& form, const std::string& choices) const {
    try {
        identities_.remember_choices(form, choices);
    } catch (const Failure&) {
        return;  // The folder cannot be written, and the failure to save the token has already said so.
    }
}

void Account::require_secure_connection() {
    secure_only_ = true;
    if (server_.is_loopback()) {
        ::setenv("no_proxy", "*", 1);
    }
}

void Account::ask_newcomers_name() {
    const auto is_known = [&](const ServerAddress& server) { return identities_.token(server, name_).has_value(); };
    std::string name = name_;
    for (bool asking = !name_given_ && std::ranges::none_of(candidates(), is_known); asking;) {
        try {
            name = console_.ask("What should other players call you?", name);
            name_ = console_.ended() ? throw Fatal("No name was given.") : checked_name(name);
            asking = false;
        } catch (const Failure& failure) {
            if (console_.ended()) {
                throw;
            }
            console_.warn(failure.what());
        }
    }
}

void Account::switch_server(const ServerAddress& server) {
    if (is_visitor()) {
        if (server.authority() != parse_server(link("")).value_or(server_).authority()) {
            console_.note("Through ssh you can reach only this server, so the link's code is looked up here.");
        }
    } else if (server != server_) {
        server_ = server;
        session_.reset();
    }
}

void Account::switch_name(const std::string& name) {
    name_ = checked_name(name);
    name_is_default_ = false;
    session_.reset();
}

void Account::become_program(const std::string& usual_name) {
    const bool fits = !protocol::text_fault(usual_name, protocol::name_text.longest);
    switch_name(name_given_ ? name_ : (fits ? usual_name : "Engine"));
    program_ = true;
}

void Account::become_anonymous() {
    anonymous_ = true;
    session_.reset();
}

void Account::warn_if_shared(const std::string& command) {
    std::ignore = session();  // Connecting decides the server's scheme and port, which the file's name depends on.
    try {
        if (const auto last = identities_.exchange_command(server_, token_name(), command); last && last != command) {
            console_.note(fmt::format(
                "Warning: this engine plays as \"{}\", which another command last played as: {}\n"
                "The two share one rating and one place in a tournament. Give each its own name with --name.",
                name_, protocol::printable(*last, 200)));
        }
    } catch (const Failure&) {
        return;  // The folder cannot be written, and the failure to save the token has already said so.
    }
}

void Account::offer_link_code() {
    const auto offer = session().ask(protocol::request::Link{});
    const std::string code = protocol::printable(offer.code);
    Lines lines = ssh_invitation("link " + code);
    lines.insert(lines.begin(), {fmt::format("Your code is {}. It works once, for {} minutes.",
                                             console_.style().bold(code), offer.expires_in_ms / 60'000),
                                 fmt::format("On the other device, run: marienbad link {} --server {}", code, link("")),
                                 "In a browser, open: " + link("/#link=" + code)});
    lines.emplace_back("Whoever has this code becomes you.");
    console_.show("Another device", lines);
}

void Account::offer_recovery_code() {
    const std::string token = protocol::printable(session().ask(protocol::request::NewToken{}).token);
    console_.show(
        "Recovery code",
        {"Your recovery code is " + console_.style().bold(std::regex_replace(token, std::regex("(.{6})(?!$)"), "$1-")),
         "Keep it safe: whoever has it becomes you, until you sign other devices out.",
         "To use it: marienbad link CODE, or enter it under You in a browser."});
}

std::pair<std::unique_ptr<Session>, protocol::Message> Account::sign_in(const std::string& code) {
    const auto greet = [this](const protocol::request::Hello& hello) {
        return connect_and_greet([&](const ServerAddress& /*server*/) { return hello; });
    };
    if (code.size() == link_code_length) {
        return greet({.link = code});
    }
    auto recovered = greet({.token = code});
    return holds_alternative<protocol::Welcome>(recovered.second)
               ? greet({.token = recovered.first->ask(protocol::request::NewToken{}).token})
               : std::move(recovered);
}

void Account::redeem_link_code(const std::string& pasted) {
    if (!is_remembered() && !console_.interactive()) {
        throw Failure("Without an ssh key you would be forgotten at once. Make one with ssh-keygen, and try again.");
    }
    const std::vector<std::string> codes = sign_in_codes(pasted);
    if (codes.empty()) {
        throw Failure(
            "That is not a whole code. A code from another device has 10 letters and digits, and a recovery code has "
            "36.");
    }
    std::unique_ptr<Session> session;
    protocol::Message answer;
    const auto is_wrong = [&](const std::string& code) {
        std::tie(session, answer) = sign_in(code);
        return is_error(answer, protocol::ErrorCode::bad_token);
    };
    if (std::ranges::all_of(codes, is_wrong) && codes.front().size() == recovery_code_length) {
        throw Failure("That recovery code is mistyped, or was signed out.");
    }
    const auto welcome = Session::expect<protocol::Welcome>(answer);
    name_ = checked_name(welcome.player.name);
    if (identities_.token(server_, name_) && !is_visitor()) {
        console_.note("The token that this device had for " + name_ +
                      " is set aside, in a .replaced file beside the new one.");
    }
    keep_identity(welcome.token);
    session_ = std::move(session);
    console_.print("This device is now " + name_ + ".");
}

void Account::rename(const std::string& name) {
    const std::string wanted = checked_name(name);
    const std::string token = session().welcome().token;
    if (identities_.token(server_, wanted).value_or(token) != token) {
        throw Failure("You have another identity called " + wanted + " on this server. Choose another name.");
    }
    session().ask(protocol::request::Rename{wanted});
    identities_.save(server_, wanted, token);
    if (const std::string former = std::exchange(name_, wanted); former != wanted && !is_visitor()) {
        identities_.forget(server_, former);
    }
    keep_identity(token);
    console_.print("You are now " + name_ + ".");
}

void Account::sign_out_others(bool confirmed) {
    const bool has_others = session().ask(protocol::request::Profile{}).other_tokens > 0;
    if (!confirmed && console_.interactive() &&
        !console_.confirm("Any passkey or recovery code that you have saved stops working too. Sign out all the same?",
                          false)) {
        throw Failure("Nothing was signed out.");
    }
    session().ask(protocol::request::SignOutOthers{});
    console_.print("Every other device is signed out.");
    if (has_others) {
        console_.note("Any recovery code has stopped working. For a new one, run: " + command_line("recovery-code"));
    }
}

void Account::delete_identity(bool confirmed) {
    if (!confirmed &&
        !(console_.interactive() &&
          console_.confirm("Delete " + name_ +
                               " for good, with its rating, lessons and recovery codes, and lose its unfinished games?",
                           false))) {
        throw Failure("Nothing was deleted. Confirm it, or pass --yes.");
    }
    session().ask(protocol::request::DeleteIdentity{});
    session_.reset();
    identities_.forget(server_, name_);
    console_.print("Your identity is deleted. Your games now show Anonymous.");
}

}  // namespace marienbad::client
