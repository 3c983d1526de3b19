#include "options.hpp"

#include "settings.hpp"

#include <CLI/CLI.hpp>

#include <array>
#include <charconv>
#include <filesystem>
#include <limits>
#include <stdexcept>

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

strata::Rect read_region(const std::string& text) {
    std::array<int, 4> numbers{};
    const char* next = text.data();
    const char* const end = next + text.size();
    for (int& number : numbers) {
        const auto [stop, error] = std::from_chars(next, end, number);
        const bool last = &number == &numbers.back();
        if (error != std::errc() || (last ? stop != end : *stop != ',')) {
            throw std::invalid_argument("--region must be four whole numbers, X,Y,W,H, but is \"" + text +
                                        "\"");
        }
        if (!last) next = stop + 1;
    }
    const auto [x, y, width, height] = numbers;
    if (width < 1 || height < 1) {
        throw std::invalid_argument("--region needs a width and a height of at least 1, but is \"" + text +
                                    "\"");
    }
    return {{x, y}, strata::Vec2(x, y) + strata::Vec2(width, height)};
}

strata::Color read_background(const std::string& text) {
    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    const char* const end = digits.data() + digits.size();
    std::uint32_t value = 0;
    if (digits.size() != 6 || std::from_chars(digits.data(), end, value, 16).ptr != end) {
        throw std::invalid_argument("--background must be six hexadecimal digits, RRGGBB, but is \"" + text +
                                    "\"");
    }
    const auto channel = [value](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return {channel(16), channel(8), channel(0)};
}

// The value arrives as text, for a function that names its own faults.
template <class Read>
CLI::Option* add_text(CLI::App& cli, const char* flag, const char* kind, const char* help, Read read) {
    return cli.add_option_function<std::string>(flag, read, help)->type_name(kind);
}

// CLI11 reads "-1" as an unsigned number and "010" as octal.
CLI::Option* add_number(CLI::App& cli, const char* flag, auto& value, std::uint64_t least, const char* help) {
    return add_text(cli, flag, "N", help, [=, &value](const std::string& text) {
        value = whole_number(text, flag, least, largest);
    });
}

CLI::Option* add_output(CLI::App& cli, const char* flag, const char* kind, std::string& path,
                        const char* help) {
    return cli.add_option(flag, path, help)->type_name(kind)->check(CLI::Validator(output_fault, ""));
}

void add_renderer(CLI::App& cli, Options& options) {
    cli.add_option("--renderer", options.renderer,
                   "An SDL renderer, such as opengl, direct3d or software (default: the best available)")
        ->type_name("NAME");
}

void add_window_flags(CLI::App& cli, Options& options) {
    cli.add_flag("--headless", options.headless, "Open no window; run one tick a frame, unthrottled");
    add_number(cli, "--frames", options.frames, 1, "Stop after N frames (headless default: 180)");
    add_output(cli, "--screenshot", "PNG", options.screenshot, "Save the last frame");
    add_renderer(cli, options);
}

void add_scene_flags(CLI::App& cli, Options& options) {
    cli.add_option("SCENE", options.scene, "The scene to run (default: " + options.scene + ")")
        ->type_name("");
    cli.add_flag("--list", options.list, "List the scenes and their settings");
    add_window_flags(cli, options);
    add_number(cli, "--skip", options.skip, 0, "Run N ticks before the first frame, drawing none");
    add_output(cli, "--stats", "JSON", options.stats, "Save the last frame's counters and the state hash");
    add_number(cli, "--seed", options.seed, 0, "Where random numbers start (default: 0)");
    cli.add_option("--set", options.assignments, "Change a setting that --list shows; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    CLI::Option* record = add_output(cli, "--record", "FILE", options.record, "Save the run as a replay");
    add_number(
        cli, "--hash-interval", options.hash_interval, 0,
        "Ticks between a recording's hashes; 0: first and last only (default: 60, more in a large scene)")
        ->needs(record);
    add_text(cli, "--replay", "FILE", "Play and check a replay, with its scene, settings and seed",
             [&options](const std::string& text) { options.replay = text; })
        ->excludes("SCENE", "--seed");
}

CLI::App& add_file_command(CLI::App& cli, Options& options, Command command, const char* name,
                           const char* help) {
    CLI::App& sub = *cli.add_subcommand(name, help);
    for (const char* flag :
         {"SCENE", "--list", "--skip", "--stats", "--seed", "--set", "--record", "--replay"})
        sub.excludes(cli.get_option(flag));
    sub.callback([&options, command] { options.command = command; });
    add_text(sub, "FILE", "",
             "A Tiled map or world, an LDtk project or a sprite sheet (JSON, .aseprite or .atlas)",
             [&options](const std::string& text) { options.file = text; })
        ->required();
    sub.add_option("--level", options.level,
                   "A level of a project or a world (default: view all, render the first)")
        ->type_name("NAME");
    return sub;
}

void add_render_flags(CLI::App& cli, Options& options) {
    add_output(cli, "--out", "PNG", options.out, "The picture to write")->required();
    add_text(cli, "--region", "X,Y,W,H", "In the editor's pixels (default: the whole level)",
             [&options](const std::string& text) { options.region = read_region(text); });
    add_text(cli, "--background", "RRGGBB", "The colour behind it (default: the file's own)",
             [&options](const std::string& text) { options.background = read_background(text); });
    add_text(cli, "--layer", "NAME", "Draw only this layer, even if it is hidden",
             [&options](const std::string& text) { options.layer = text; });
    add_renderer(cli, options);
}

}  // namespace

std::optional<int> parse_options(int argc, char** argv, Options& options) {
    CLI::App cli("Scenes that show what the Strata engine does.", "strata_sandbox");
    cli.failure_message([](const CLI::App*, const CLI::Error& error) {
        return std::string("strata_sandbox: ") + error.what() + "\nSee --help.\n";
    });
    add_scene_flags(cli, options);
    cli.require_subcommand(0, 1);
    add_window_flags(add_file_command(cli, options, Command::view, "view",
                                      "Pan and zoom over a file, and reload it when it changes"),
                     options);
    add_render_flags(add_file_command(cli, options, Command::render, "render", "Save a file as a PNG"),
                     options);

    try {
        cli.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return cli.exit(error) == 0 ? 0 : 1;
    }
    if (options.headless && !options.frames && !options.replay) options.frames = headless_frames;
    return std::nullopt;
}

}  // namespace sandbox
