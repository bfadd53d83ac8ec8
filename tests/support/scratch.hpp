#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace marienbad::test {

/// A temporary folder that is deleted with this object.
class Scratch {
public:
    Scratch() : path_((std::filesystem::temp_directory_path() / "marienbad-XXXXXX").string()) {
        if (::mkdtemp(path_.data()) == nullptr) {
            throw std::runtime_error("cannot make a temporary folder");
        }
    }

    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::filesystem::path operator/(const char* name) const { return std::filesystem::path(path_) / name; }

private:
    std::string path_;
};

}  // namespace marienbad::test
