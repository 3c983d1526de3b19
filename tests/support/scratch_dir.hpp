// An empty folder that is removed with all it holds.
#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace strata::test {

class ScratchDir {
public:
    ScratchDir() { std::filesystem::create_directory(path_); }
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;
    ~ScratchDir() { std::filesystem::remove_all(path_); }

    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("strata-test-" + std::to_string(std::random_device{}()));
};

}  // namespace strata::test
