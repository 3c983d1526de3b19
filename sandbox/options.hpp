// The command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sandbox {

struct Options {
    std::string scene = "parallax";
    bool list = false;
    bool headless = false;
    std::optional<std::uint64_t> frames;  // none: until the window is closed
    std::string screenshot;               // empty: not written
    std::string stats;                    // empty: not written
    std::uint64_t seed = 0;
    std::string renderer;                  // empty: the best that SDL has
    std::vector<std::string> assignments;  // each KEY=VALUE
};

// Fills in `options`. It returns an exit code if the program should end, having printed help or an error.
std::optional<int> parse_options(int argc, char** argv, Options& options);

}  // namespace sandbox
