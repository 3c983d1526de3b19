// Runs the real strata_sandbox program.
#pragma once

#include <strata/color.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace strata::test {

struct SandboxRun {
    bool succeeded = false;
    std::string output;
    std::string errors;

    // Only from run_scene:
    std::map<std::string, std::uint64_t> stats{};
    int width = 0;
    std::vector<Color> pixels{};
};

// A path in the folder that these tests write to.
std::string scratch_path(const std::string& name);

// The arguments are given as a shell takes them.
SandboxRun run_sandbox(const std::string& arguments);

// Runs a scene headless, requires success, and reads back its stats and screenshot.
SandboxRun run_scene(const std::string& arguments);

}  // namespace strata::test
