#include "play.hpp"

#include "inspector.hpp"
#include "stats_file.hpp"

#include <spdlog/fmt/fmt.h>

#include <chrono>
#include <cstdio>

using namespace strata;

namespace sandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto title_interval = std::chrono::milliseconds(250);

Settings read_settings(const SceneDef& scene, const Options& options) {
    std::vector<SettingDef> known = scene.settings;
    known.insert(known.end(), common_settings().begin(), common_settings().end());
    return {known, options.assignments};
}

struct Run {
    std::uint64_t frames = 0;
    Stats stats;  // of one tick and one draw
};

Run run_frames(App& app, const Engine& engine, const Inspector& inspector, const Options& options) {
    Run run;
    Clock::time_point next_title = Clock::now();
    for (bool open = true; open && run.frames != options.frames; ++run.frames) {
        const std::uint64_t ticks = engine.tick_count();
        open = app.frame();
        // A frame with no tick adds its drawing to the counters of the frame before.
        if (run.frames == 0 || engine.tick_count() != ticks) run.stats = engine.current().stats();
        if (options.headless || Clock::now() < next_title) continue;
        next_title = Clock::now() + title_interval;
        app.set_title(fmt::format("{:.0f} fps | {} | keys: arrows C R Z G V", engine.frame_rates().average,
                                  inspector.status(run.stats)));
    }
    return run;
}

}  // namespace

void play(const SceneDef& scene, const Options& options) {
    const Settings settings = read_settings(scene, options);
    const InspectorConfig switches(settings);
    const std::string_view arrow = settings.choice("steer", {"none", "left", "right", "up", "down"});

    Engine engine({.seed = options.seed});
    const Input input = engine.input();
    input.define_vector("steer", VectorDef::standard());
    if (arrow != "none") input.press(parse_control(fmt::format("key:{}", arrow)).value());
    Inspector inspector(scene.build({engine, settings}), switches, input);

    App app(engine, {.driver = options.renderer, .headless = options.headless});
    app.on_draw([&](SDL_Renderer*) { inspector.draw(app, engine.config().viewport); });
    const auto window_keys = [&](Layout, double) {
        if (input.pressed(Key::f)) app.set_fullscreen(!app.fullscreen());
        if (input.pressed(Key::escape)) app.quit();
    };
    engine.add_system(window_keys, Phase::early);

    fmt::print("{}: {}.\n", scene.name, scene.summary);
    if (!options.headless) {
        fmt::print("Arrows or WASD {}; {}, F fullscreen, Esc quit.\n", scene.steering, Inspector::key_help);
    }
    std::fflush(stdout);

    const Clock::time_point start = Clock::now();
    const Run run = run_frames(app, engine, inspector, options);
    const std::chrono::duration<double> elapsed = Clock::now() - start;
    fmt::print("{} frames in {:.2f} s on {}\n", run.frames, elapsed.count(), app.driver());
    if (!options.headless) {
        const FrameRates rates = engine.frame_rates();
        fmt::print("{:.1f} fps, 1% low {:.1f}, 0.1% low {:.1f}\n", rates.average, rates.low_1_percent,
                   rates.low_0_1_percent);
    }
    fmt::print("{}\n", inspector.status(run.stats));

    if (!options.stats.empty()) {
        save_stats(run.stats, options.stats);
        fmt::print("Saved the counters to {}\n", options.stats);
    }
    if (!options.screenshot.empty()) {
        app.save_screenshot(options.screenshot);
        fmt::print("Saved the screenshot to {}\n", options.screenshot);
    }
}

}  // namespace sandbox
