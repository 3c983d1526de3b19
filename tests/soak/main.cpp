// Plays each game for a long time, in rounds that are all alike, and checks that memory stays flat.
#include "soak/memory.hpp"
#include "soak/mishaps.hpp"
#include "soak/onlooker.hpp"

#include <CLI/CLI.hpp>
#include <SDL_hints.h>
#include <SDL_stdinc.h>
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace strata::soak {
namespace {

struct Options {
    std::vector<std::string> games;
    double minutes = 60;
    std::uint64_t seed = 0;
    std::string renderer = "opengl";
    Pace pace;
};

// A level to its end, one that is left and taken up again, and one that is lost while it is being recorded.
// What follows is a level that has just begun, whatever went before.
void play_round(Rig& rig, Onlooker& onlooker, const Title& title, std::uint64_t longest_level) {
    const std::uint64_t a_while = longest_level / 30 + 1;
    onlooker.watch(longest_level);
    if (title.endless) return;
    onlooker.start_over();
    onlooker.watch(a_while);
    onlooker.leave_and_return();
    {
        const Recorder recorder(rig.engine, {.hash_interval = 0});
        onlooker.watch(a_while);
        onlooker.lose();
    }
    if (title.saves) onlooker.wait(a_while);  // its pilot goes back to the checkpoint
    onlooker.start_over();
    onlooker.wait(10);
}

// One game from the title screen to its end and back, in which the player saves, loads and falls once.
void play_through(Rig& rig, Onlooker& onlooker, std::uint64_t longest_game) {
    onlooker.leave_title();
    onlooker.watch(std::min<std::uint64_t>(longest_game / 4, 7200));  // it is won in about 10,000 ticks
    onlooker.save_and_load();
    {
        const Recorder recorder(rig.engine, {.hash_interval = 0});
        onlooker.fall_and_go_on();
    }
    onlooker.watch(longest_game);
    onlooker.return_to_title();
}

void print_tally(const Rig& rig, const Tally& tally) {
    fmt::print("{} ticks, {} frames drawn, {} level changes, {} won, {} lost, {} saved and loaded\n",
               rig.engine.tick_count(), rig.frames(), tally.level_changes, tally.wins, tally.losses,
               tally.loads);
    fmt::print("{} injections", tally.injections);
    const std::size_t kinds = mishaps().size();
    for (std::size_t kind = 0; kind < kinds; ++kind) {
        fmt::print("{} {} {}", kind == 0 ? ":" : ",", (tally.injections + kinds - 1 - kind) / kinds,
                   mishaps()[kind].name);
    }
    fmt::print("\n");
}

void judge(const Title& title, const Trend& trend) {
    // An endless walk is measured in another place each time, and a wood takes more memory than a lake.
    const std::int64_t heap_margin = title.endless ? 4 * margin.heap : margin.heap;
    const Memory growth{trend.late.heap - trend.early.heap, trend.late.resident - trend.early.resident};
    fmt::print("heap {} KiB after the warm-up and {} at the end: {:+}, of {} allowed\n", trend.early.heap,
               trend.late.heap, growth.heap, heap_margin);
    fmt::print("resident {} KiB after the warm-up and {} at the end: {:+}, of {} allowed\n",
               trend.early.resident, trend.late.resident, growth.resident, margin.resident);
    require(growth.heap <= heap_margin, "the heap grew");
    require(growth.resident <= margin.resident, "the resident size grew");
}

void soak(const Title& title, const Options& options) {
    require(!std::isnan(options.minutes), "--minutes must be a number");
    Rig rig(options.seed, options.renderer);
    const double ticks_a_minute = 60 * rig.engine.config().tick_rate;
    const auto ticks = static_cast<std::uint64_t>(options.minutes * ticks_a_minute);
    Pace pace = options.pace;
    pace.mishap_every = std::min(pace.mishap_every, ticks / 50);  // a short run has every kind too
    Onlooker onlooker(rig, title, pace);
    draw_a_crowd(rig);

    fmt::print("{} on {}\n{:>8}{:>10}{:>15}{:>12}{:>11}{:>15}\n", title.name, rig.app.driver(), "round",
               "minutes", "level changes", "injections", "heap KiB", "resident KiB");
    std::vector<Memory> samples;
    try {
        while (rig.engine.tick_count() < ticks || samples.size() < Trend::fewest_samples) {
            title.has_slots ? play_through(rig, onlooker, ticks / 8)
                            : play_round(rig, onlooker, title, ticks / 8);
            crowd_out_unused_art(rig);
            if (!pace.calm) renew_textures(rig);
            const Memory now = samples.emplace_back(measure_memory());
            fmt::print("{:>8}{:>10.1f}{:>15}{:>12}{:>11}{:>15}\n", samples.size(),
                       static_cast<double>(rig.engine.tick_count()) / ticks_a_minute,
                       onlooker.tally().level_changes, onlooker.tally().injections, now.heap, now.resident);
            std::fflush(stdout);
        }
    } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("at tick {}: {}", rig.engine.tick_count(), error.what()));
    }
    print_tally(rig, onlooker.tally());
    require(pace.calm || onlooker.tally().injections >= mishaps().size(), "not every mishap was injected");
    if (title.endless) {
        const sandbox::GameReport report = onlooker.report();
        fmt::print("{} pixels walked, {} parts changed\n", report.at("walked"), report.at("changed"));
        require(report.at("walked") > static_cast<double>(ticks) / 2, "the walk came to a stop");
    } else {
        require(onlooker.tally().level_changes > 0, "the level never changed");
    }
    judge(title, Trend(samples));
}

void describe(CLI::App& command_line, Options& options) {
    for (const Title& title : titles()) options.games.emplace_back(title.name);
    command_line.option_defaults()->always_capture_default();
    command_line.add_option("games", options.games, "The games to play")->check(CLI::IsMember(options.games));
    command_line.add_option("--minutes", options.minutes, "Game time for each; the last round is finished")
        ->check(CLI::Range(0.1, 100'000.0));
    command_line
        .add_option("--draw-every", options.pace.draw_every, "Ticks between the frames that are drawn")
        ->check(CLI::Range(1, 1'000'000));
    command_line.add_option("--renderer", options.renderer, "An SDL render driver, such as software");
    command_line.add_option("--seed", options.seed, "The engine's seed");
    command_line.add_flag("--calm", options.pace.calm,
                          "No mishaps, whose resets would hide an atlas that grows");
    command_line.add_option("--leak", options.pace.leak, "Bytes to leak in each tick, to see the check fail")
        ->check(CLI::Range(0, 4096));
    command_line.footer(fmt::format(
        "Memory is measured at the start of a level, once a round. A game fails if the least of the last\n"
        "quarter of its rounds is above the least of the second quarter by over {} KiB of heap or {} KiB\n"
        "of resident size. It also fails if the picture does not come back after a device reset, a target\n"
        "reset, a resize or an empty window, or if an unplugged gamepad leaves anything pressed.",
        margin.heap, margin.resident));
}

}  // namespace
}  // namespace strata::soak

int main(int argc, char** argv) {
    using namespace strata::soak;
    Options options;
    CLI::App command_line(
        "Plays the games for a long time, amid mishaps, and checks that memory stays flat.");
    describe(command_line, options);
    CLI11_PARSE(command_line, argc, argv);
    // With no reset before a sample, the heap under Mesa's OpenGL swings by tens of megabytes.
    if (options.pace.calm && command_line.count("--renderer") == 0) options.renderer = "software";

    SDL_SetHint(SDL_HINT_AUDIODRIVER, "dummy");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");  // a hidden window never has the focus
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // With threads, Mesa's software renderer keeps freed textures for a time that depends on the scheduler.
    SDL_setenv("LP_NUM_THREADS", "0", 0);
    int status = 0;
    for (const Title& title : titles()) {
        if (std::ranges::find(options.games, title.name) == options.games.end()) continue;
        try {
            soak(title, options);
            fmt::print("{} passed\n\n", title.name);
        } catch (const std::exception& error) {
            fmt::print("{} FAILED: {}\n\n", title.name, error.what());
            status = 1;
        }
    }
    return status;
}
