#include "server/app/operator_key.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <boost/url/encode.hpp>
#include <boost/url/grammar/alnum_chars.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/text.hpp"
#include "server/app/operator_files.hpp"
#include "server/app/secrets.hpp"

namespace marienbad::app {
namespace {

/// When root makes the file, it is given to the folder's owner, because that is the user whom the server runs as.
void make_key_file(const std::string& path) {
    const auto folder = std::filesystem::absolute(path).parent_path();
    std::error_code ignored;  // If the folder cannot be made, opening the file reports why.
    std::filesystem::create_directories(folder, ignored);
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0 && errno == EEXIST) {
        return;
    }
    SystemSecrets secrets;
    const std::string line = fmt::format("{:016x}{:016x}\n", secrets.bits(), secrets.bits());
    struct stat owner {};
    const bool is_made = file >= 0 && ::stat(folder.c_str(), &owner) == 0 &&
                         (::geteuid() != 0 || ::fchown(file, owner.st_uid, owner.st_gid) == 0) &&
                         ::write(file, line.data(), line.size()) == std::ssize(line) && ::fsync(file) == 0;
    const int error = errno;
    if (file >= 0) {
        ::close(file);
    }
    if (!is_made) {
        if (file >= 0) {
            ::unlink(path.c_str());
        }
        throw std::runtime_error(fmt::format("Cannot make the key file {}: {}.{}", path,
                                             std::generic_category().message(error),
                                             error == EACCES ? " Run this as the server's user, or with sudo." : ""));
    }
}

}  // namespace

std::string read_operator_key(const std::string& path) {
    constexpr std::size_t shortest = 16;
    std::string key(protocol::key_in(read_text_file(path, "--operator-key-file")));
    if (protocol::length_of(key) < shortest || protocol::text_fault(key, 1000)) {
        throw std::runtime_error(
            fmt::format("The key in {} is too short, or is not one line. It needs {} characters. Delete the file, and "
                        "`marienbad-server operator-link` makes a new one.",
                        path, shortest));
    }
    return key;
}

std::optional<core::Digest> find_operator_key(const Options& options) {
    struct stat file {};
    if (::lstat(options.key_file.c_str(), &file) != 0) {
        return std::nullopt;
    }
    if (!S_ISREG(file.st_mode) || (file.st_uid != ::geteuid() && file.st_uid != 0)) {
        throw std::runtime_error(options.key_file +
                                 " is not used as the operator's key, because it is not a plain file that belongs to "
                                 "the server's user. To use it anyway, name it with --operator-key-file.");
    }
    return core::Digest{sha256(read_operator_key(options.key_file))};
}

std::string operator_link(const Options& options) {
    make_key_file(options.key_file);
    const std::string site =
        options.core.public_url.empty()
            ? fmt::format("{}://localhost:{}{}", options.net.tls_certificate.empty() ? "http" : "https",
                          options.net.port, options.path_prefix)
            : options.core.public_url;
    // Even a full stop is escaped, so that it is not taken for the end of a sentence.
    return site +
           "/admin#key=" + boost::urls::encode(read_operator_key(options.key_file), boost::urls::grammar::alnum_chars);
}

}  // namespace marienbad::app
