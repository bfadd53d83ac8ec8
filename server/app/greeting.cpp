#include "server/app/greeting.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <tuple>

#include <fmt/format.h>
#include <qrcodegen/qrcodegen.hpp>
#include <unistd.h>

#include "protocol/values.hpp"

namespace marienbad::app {
namespace {

/// Each character shows two modules, one above the other, so that they are about square. The colours are set to black
/// on white, because many cameras cannot read the inverted code that a dark theme would give.
void print_qr_code(const std::string& link) {
    constexpr int margin = 2;
    constexpr std::array blocks{" ", "▀", "▄", "█"};
    const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::LOW);
    for (int y = -margin; y < code.getSize() + margin; y += 2) {
        std::string line;
        for (int x = -margin; x < code.getSize() + margin; ++x) {
            line += blocks.at((code.getModule(x, y) ? 1U : 0U) + (code.getModule(x, y + 1) ? 2U : 0U));
        }
        fmt::print("{:22}\x1b[30;107m{}\x1b[0m\n", "", line);
    }
}

bool can_show_qr_code() {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDOUT_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

/// The client is beside the server. Its path is shown only if typing its name would not find it.
std::string client_command() {
    std::error_code ignored;
    const auto client = std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename("marienbad");
    const char* path = std::getenv("PATH");
    if (fmt::format(":{}:", path != nullptr ? path : "").find(':' + client.parent_path().string() + ':') !=
        std::string::npos) {
        return "marienbad";
    }
    const std::string relative = std::filesystem::proximate(client, ignored).string();
    return relative.starts_with("..") ? client.string() : (relative == "marienbad" ? "./" : "") + relative;
}

}  // namespace

void print_greeting(const Options& options, const net::Server& server) {
    const std::string url = server.url();
    const std::string& public_url = options.core.public_url;
    const bool is_default = url == fmt::format("http://localhost:{}", protocol::default_port);
    fmt::print("listening on {}\n", url);
    fmt::print("  Play in a browser:  {}\n", public_url.empty() ? url : public_url);
    bool needs_qr_code = can_show_qr_code();
    if (!public_url.empty() && std::exchange(needs_qr_code, false)) {
        print_qr_code(public_url);
    }
    fmt::print("  Play in a terminal: {}{}\n", client_command(), is_default ? "" : " --server " + url);
    for (const std::string& neighbour : server.neighbour_urls()) {
        fmt::print("  Friends can use:    {}\n", neighbour);
        if (std::exchange(needs_qr_code, false)) {
            print_qr_code(neighbour);
        }
    }
    std::ignore = std::fflush(stdout);
}

}  // namespace marienbad::app
