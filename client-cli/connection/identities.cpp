#include "client-cli/connection/identities.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <pwd.h>
#include <unistd.h>

#include "client-cli/failure.hpp"
#include "protocol/text.hpp"

namespace marienbad::client {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> first_line(const fs::path& file) {
    std::string line;
    std::ifstream stream(file);
    std::getline(stream, line);
    line = std::string(protocol::trimmed(line));
    return line.empty() ? std::nullopt : std::optional{line};
}

}  // namespace

Identities::Identities(bool is_visitor) : is_visitor_(is_visitor) {
    const char* state = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    if (is_visitor) {
        folder_ = state != nullptr ? state : "";
        return;
    }
    folder_ = (state != nullptr && *state == '/' ? fs::path(state)
                                                 : fs::path(home != nullptr ? home : ".") / ".local/state") /
              "marienbad";
}

std::optional<std::string> Identities::default_name() const {
    const passwd* account = ::getpwuid(::getuid());
    const auto name = first_line(in_folder("last-name")).value_or(account != nullptr ? account->pw_name : "");
    return protocol::text_fault(name, protocol::name_text.longest) ? std::nullopt : std::optional{name};
}

void Identities::remember_name(const std::string& name) const {
    write(in_folder("last-name"), name);
}

std::string Identities::choices(const std::string& form) const {
    return first_line(in_folder(form + ".form")).value_or("");
}

void Identities::remember_choices(const std::string& form, const std::string& line) const {
    if (line != choices(form)) {
        write(in_folder(form + ".form"), line);
    }
}

/// The file is named by a hash, because a player's name may hold any character and be too long for a file name.
fs::path Identities::file_of(const ServerAddress& server, const std::string& name) const {
    if (is_visitor_) {
        return in_folder("visitor.token");
    }
    const std::string key =
        fmt::format("{}:{}{}\n{}", server.is_loopback() ? "localhost" : server.host, server.port, server.prefix, name);
    std::array<unsigned char, 32> hash{};
    EVP_Digest(key.data(), key.size(), hash.data(), nullptr, EVP_sha256(), nullptr);
    return folder_ / fmt::format("{:02x}.token", fmt::join(hash.begin(), hash.begin() + 16, ""));
}

std::optional<std::string> Identities::token(const ServerAddress& server, const std::string& name) const {
    return first_line(file_of(server, name));
}

void Identities::save(const ServerAddress& server, const std::string& name, const std::string& token) const {
    const fs::path file = file_of(server, name);
    const auto old = first_line(file);
    if (old && old != token) {
        fs::path aside = file.string() + ".replaced";
        for (int count = 2; first_line(aside).value_or(*old) != old && count < 1000; ++count) {
            aside = fmt::format("{}.replaced-{}", file.string(), count);
        }
        write(aside, *old);
    }
    if (old != token) {
        write(file, token);
    }
}

bool Identities::is_known_by_tls(const ServerAddress& server) const {
    return !is_visitor_ && first_line(tls_record(server));
}

void Identities::remember_tls(const ServerAddress& server) const {
    if (!is_visitor_ && !is_known_by_tls(server)) {
        write(tls_record(server), server.url());
    }
}

fs::path Identities::tls_record(const ServerAddress& server) const {
    return file_of(server, "").replace_extension(".tls");
}

std::optional<std::string> Identities::exchange_command(const ServerAddress& server, const std::string& name,
                                                        const std::string& command) const {
    const fs::path file = file_of(server, name).replace_extension(".command");
    auto last = first_line(file);
    if (last != command) {
        write(file, command);
    }
    return last;
}

void Identities::forget(const ServerAddress& server, const std::string& name) const {
    std::error_code ignored;
    fs::remove(file_of(server, name), ignored);
}

void Identities::write(const fs::path& file, const std::string& line) const {
    if (!stores_anything()) {
        return;
    }
    std::error_code error;
    if (fs::create_directories(folder_, error)) {
        fs::permissions(folder_, fs::perms::owner_all, error);
    }
    std::string partial = file.string() + ".XXXXXX";
    const int descriptor = ::mkstemp(partial.data());  // mkstemp makes the file readable by its owner only.
    const std::string text = line + '\n';
    const bool written = descriptor >= 0 && ::write(descriptor, text.data(), text.size()) == std::ssize(text) &&
                         ::fsync(descriptor) == 0;
    if (descriptor >= 0) {
        ::close(descriptor);
    }
    if (!written || std::rename(partial.c_str(), file.c_str()) != 0) {
        const std::string cause = std::generic_category().message(errno);
        fs::remove(partial, error);
        throw Failure(fmt::format("Cannot save your identity in {} ({}), so you will be a new guest next time.",
                                  is_visitor_ ? "the gateway" : folder_.string(), cause));
    }
}

}  // namespace marienbad::client
