#include "play.hpp"

#include "run_notes.hpp"
#include "shell.hpp"
#include "stats_file.hpp"

#include <strata/formats/saves.hpp>

#include <spdlog/fmt/fmt.h>

#include <chrono>
#include <stdexcept>
#include <utility>

using namespace strata;

namespace sandbox {
namespace {

using Clock = std::chrono::steady_clock;

// A hash visits every instance, and for 100,000 takes as long as a frame. So larger layouts get fewer.
std::uint64_t hash_interval_for(Layout layout) {
    return RecordOptions().hash_interval * (1 + layout.count(Filter::all()) / 10'000);
}

void report(const Replayer& replayer) {
    if (const std::optional<Divergence> divergence = replayer.divergence())
        throw std::runtime_error(to_string(*divergence));
    fmt::print("Replayed {} of {} ticks; {}\n", replayer.tick_count(), replayer.recording().tick_count,
               replayer.can_check() ? "no hash differed"
                                    : "another release made the hashes, so none was checked");
}

}  // namespace

void play(const Options& options) {
    std::optional<Recording> recording;
    RunNotes run{options.scene, options.assignments, !options.headless};
    if (options.replay) {
        recording = load_recording(*options.replay);
        run = RunNotes::read(recording->notes, *options.replay);
        run.assignments.insert(run.assignments.end(), options.assignments.begin(), options.assignments.end());
    }
    const SceneDef& scene = find_scene(run.scene);
    const Settings settings = read_settings(scene, run.assignments);
    Shell shell(settings, recording ? recording->config : EngineConfig{.seed = options.seed}, options);
    const Replayer* replayer = recording ? &shell.replay(std::move(*recording)) : nullptr;
    // The interval depends on the scene. The recorder that has it takes over what this one sees the scene
    // read.
    if (!options.record.empty()) shell.app.record();
    shell.start(scene, settings, run.keeps_files);
    const std::uint64_t hash_interval =
        options.hash_interval.value_or(hash_interval_for(shell.showing().layout()));
    const Recorder* recorder =
        options.record.empty() ? nullptr : &shell.app.record({hash_interval, run.notes()});

    const auto save_replay = [&] {
        if (recorder == nullptr) return;
        // No replay file is written while one plays. A frame after `quit` only stops it.
        shell.app.quit();
        shell.app.frame();
        save_recording(recorder->recording(), options.record);
        fmt::print("Saved a replay of {} ticks to {}\n", recorder->tick_count(), options.record);
    };

    Clock::time_point start;
    std::uint64_t frames = 0;
    try {
        for (std::uint64_t left = options.skip; left > 0 && (replayer == nullptr || !replayer->finished());
             --left)
            shell.engine.tick();
        start = Clock::now();
        for (bool open = true; open && frames != options.frames; ++frames) open = shell.app.frame();
    } catch (const std::exception&) {
        save_replay();  // the way to a failure is what a bug report needs
        throw;
    }
    const std::chrono::duration<double> elapsed = Clock::now() - start;

    fmt::print("{} frames in {:.2f} s on {}{}\n", frames, elapsed.count(), shell.app.driver(),
               shell.app.renderer().has_shaders() ? " with shaders" : "");
    if (!options.headless) {
        const FrameRates rates = shell.engine.frame_rates();
        fmt::print("{:.1f} fps, 1% low {:.1f}, 0.1% low {:.1f}\n", rates.average, rates.low_1_percent,
                   rates.low_0_1_percent);
    }
    fmt::print("{}\n", shell.showing().status(shell.stats));

    save_replay();
    if (!options.stats.empty()) {
        save_stats(shell.stats, state_hash(shell.showing().layout().engine()), options.stats);
        fmt::print("Saved the counters to {}\n", options.stats);
    }
    if (!options.screenshot.empty()) {
        shell.app.save_screenshot(options.screenshot);
        fmt::print("Saved the screenshot to {}\n", options.screenshot);
    }
    if (replayer != nullptr) report(*replayer);
}

}  // namespace sandbox
