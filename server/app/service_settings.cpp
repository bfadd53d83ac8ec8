#include "server/app/service_settings.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <boost/algorithm/string/trim.hpp>
#include <unistd.h>

namespace marienbad::app {

// The paths are those of packaging/marienbad.service.
bool adopt_service_settings(const std::string& own_database) {
    std::error_code ignored;
    const bool has_run = std::filesystem::exists(std::filesystem::symlink_status("/var/lib/marienbad", ignored));
    if (!has_run || (::geteuid() != 0 && std::filesystem::exists(own_database, ignored))) {
        return false;
    }
    ::setenv("XDG_DATA_HOME", "/var/lib", 1);
    // No variable is overwritten, so the file that takes precedence is read first, and from its last line up.
    for (const char* path : {"/etc/default/marienbad", "/etc/marienbad/setup.env"}) {
        std::vector<std::string> lines;
        std::ifstream file(path);
        for (std::string line; std::getline(file, line);) {
            lines.insert(lines.begin(), boost::trim_copy(line));
        }
        for (const std::string& line : lines) {
            if (const auto equals = line.find('='); line.starts_with("MARIENBAD_") && equals != std::string::npos) {
                ::setenv(boost::trim_copy(line.substr(0, equals)).c_str(),
                         boost::trim_copy_if(line.substr(equals + 1), boost::is_any_of(" \t\"'")).c_str(), 0);
            }
        }
    }
    return true;
}

}  // namespace marienbad::app
