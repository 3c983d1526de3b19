// The command line.
#pragma once

#include <strata/color.hpp>
#include <strata/math.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sandbox {

enum class Command { play, view, render };

struct Options {
    Command command = Command::play;
    std::string scene = "platformer";
    bool list = false;
    bool headless = false;
    std::optional<std::uint64_t> frames;  // none: until the window is closed
    std::uint64_t skip = 0;               // ticks
    std::string screenshot;               // empty: not written
    std::string stats;                    // empty: not written
    std::uint64_t seed = 0;
    std::string renderer;                  // empty: the best
    std::vector<std::string> assignments;  // each KEY=VALUE
    std::string record;                    // empty: not written
    std::optional<std::filesystem::path> replay;
    std::optional<std::uint64_t> hash_interval;

    // For view and render:
    std::filesystem::path file;
    std::string level;  // empty: the first
    // For render:
    std::string out;
    std::optional<strata::Rect> region;       // none: all of it
    std::optional<strata::Color> background;  // none: the file's own
    std::optional<std::string> layer;         // none: those that are visible
};

// Fills in `options`. It returns an exit code if the program should end, having printed help or an error.
std::optional<int> parse_options(int argc, char** argv, Options& options);

}  // namespace sandbox
