#include "server/ssh/visit.hpp"

#include <cstdlib>
#include <regex>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <spdlog/spdlog.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/text.hpp"
#include "protocol/values.hpp"
#include "server/ssh/relay.hpp"

namespace marienbad::ssh {
namespace {

constexpr std::size_t longest_command = 2000;

/// Has the kernel close the connection within a minute if the visitor's network vanishes. Until then their client
/// keeps them present in their game.
void set_socket_options(int socket) {
    const auto set = [socket](int level, int option, int value) {
        ::setsockopt(socket, level, option, &value, sizeof value);
    };
    set(IPPROTO_TCP, TCP_NODELAY, 1);
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 20);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
    set(IPPROTO_TCP, TCP_USER_TIMEOUT, 50'000);
}

/// No shell is involved: quotes group words, and nothing else is special. The client itself allows a visitor only
/// some commands and flags. A client that is too old for that does not know --ssh-visitor, and refuses to run.
std::vector<std::string> client_arguments(const Options& options, const Request& request,
                                          const std::string& ip_address) {
    std::vector<std::string> arguments{options.client, "--ssh-visitor=" + ip_address};
    static const std::regex word(R"re((--[a-z-]+=)?(?:"([^"]*)"|'([^']*)')|(\S+))re");
    for (std::sregex_iterator each(request.command.begin(), request.command.end(), word), end; each != end; ++each) {
        arguments.push_back(each->format("$1$2$3$4"));
    }
    return arguments;
}

std::vector<std::string> client_variables(const Options& options, const Request& request,
                                          const std::optional<std::filesystem::path>& folder) {
    const bool is_name = !protocol::text_fault(request.user, protocol::name_text.longest);
    std::vector<std::string> variables{"LC_ALL=C.UTF-8", "MARIENBAD_SERVER=" + options.server,
                                       "MARIENBAD_CA_FILE=" + options.ca_file,
                                       "MARIENBAD_NAME=" + (is_name ? request.user : "Guest")};
    if (folder) {
        variables.push_back("XDG_STATE_HOME=" + folder->string());
    }
    for (const auto& [name, value] : request.variables) {
        variables.push_back(fmt::format("{}={}", name, value));
    }
    return variables;
}

void tell(const Connection& connection, const Request& request, const std::string& sentence) {
    const std::string line = sentence + (request.window ? "\r\n" : "\n");
    ssh_channel_write_stderr(connection.channel(), line.data(), static_cast<std::uint32_t>(line.size()));
}

/// Returns the exit status for the visitor, or nothing if they have gone.
std::optional<int> run_client(const Options& options, const StateFolder& state, Connection& connection,
                              const Request& request, const std::string& ip_address) {
    if (request.command.size() > longest_command) {
        tell(connection, request, fmt::format("A command can be at most {} bytes long.", longest_command));
        return 2;
    }
    const auto folder = request.fingerprint.empty() ? std::nullopt : state.folder_for(request.fingerprint);
    if (!folder && !request.fingerprint.empty()) {
        tell(connection, request, "This gateway has no room to remember more keys, so you play as a guest.");
        spdlog::warn("a new key is not remembered, because --max-keys is reached");
    }
    ClientProcess client(client_arguments(options, request, ip_address), client_variables(options, request, folder),
                         request.window);
    Relay relay(connection, client, options.idle_timeout);
    if (!relay.run()) {
        return std::nullopt;
    }
    if (!relay.reason().empty()) {
        tell(connection, request, relay.reason());
    }
    return client.wait();
}

}  // namespace

void serve_visitor(const Options& options, const StateFolder& state, ssh_bind settings, int socket,
                   const std::string& ip_address) {
    set_socket_options(socket);
    // The alarm ends this process if libssh overstays its own timeout, as it can with a peer that sends slowly.
    ::alarm(static_cast<unsigned>(options.auth_timeout.count()) + 2);
    Connection connection(settings, socket);
    const auto request = connection.await_request(options.auth_timeout);
    if (!request) {
        return;
    }
    ::alarm(0);
    std::optional<int> status;
    try {
        status = run_client(options, state, connection, *request, ip_address);
    } catch (const std::system_error& failure) {
        spdlog::error("{}", failure.what());
        tell(connection, *request, "The gateway cannot start the game. Try again later.");
        status = EXIT_FAILURE;
    }
    if (status) {
        connection.finish(*status);
    }
}

}  // namespace marienbad::ssh
