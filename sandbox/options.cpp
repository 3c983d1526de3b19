#include "options.hpp"

#include "settings.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <filesystem>
#include <limits>

namespace sandbox {
namespace {

constexpr std::uint64_t headless_frames = 180;
constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

// Outputs are written when the run ends, so a mistyped folder is best refused before it starts.
std::string output_fault(const std::string& name) {
    const std::filesystem::path path(name);
    if (name.empty()) return "the file name is empty";
    if (std::filesystem::is_directory(path)) return "cannot write \"" + name + "\": it is a folder";
    if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path())) {
        return "cannot write \"" + name + "\": there is no folder \"" + path.parent_path().string() + "\"";
    }
    return "";
}

}  // namespace

std::optional<int> parse_options(int argc, char** argv, Options& options) {
    CLI::App cli("Scenes that show what the Strata engine does.", "strata_sandbox");
    cli.failure_message([](const CLI::App*, const CLI::Error& error) {
        return std::string("strata_sandbox: ") + error.what() + "\nSee --help.\n";
    });
    // CLI11 reads "-1" as an unsigned number and "010" as octal, so numbers arrive as text.
    const auto add_number = [&cli](const char* flag, auto& value, std::uint64_t least, const char* help) {
        const auto read = [=, &value](const std::string& text) {
            value = whole_number(text, flag, least, largest);
        };
        cli.add_option_function<std::string>(flag, read, help)->type_name("N");
    };
    const CLI::Validator writable(output_fault, "");

    cli.add_option("SCENE", options.scene, "The scene to run (default: " + options.scene + ")")
        ->type_name("");
    cli.add_flag("--list", options.list, "List the scenes and their settings");
    cli.add_flag("--headless", options.headless, "Open no window; run one tick a frame, unthrottled");
    add_number("--frames", options.frames, 1, "Stop after N frames (headless default: 180)");
    cli.add_option("--screenshot", options.screenshot, "Save the last frame")
        ->type_name("PNG")
        ->check(writable);
    cli.add_option("--stats", options.stats, "Save the last frame's counters")
        ->type_name("JSON")
        ->check(writable);
    add_number("--seed", options.seed, 0, "Where random numbers start (default: 0)");
    cli.add_option("--renderer", options.renderer, "The SDL renderer (default: the best available)")
        ->type_name("opengl|software")
        ->check(CLI::IsMember({"opengl", "software"}).description(""));
    cli.add_option("--set", options.assignments, "Change a setting that --list shows; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);

    try {
        cli.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 1;
    }
    if (options.headless && !options.frames) options.frames = headless_frames;
    return std::nullopt;
}

}  // namespace sandbox
