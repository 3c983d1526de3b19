#include "play.hpp"

#include "hud.hpp"
#include "inspector.hpp"
#include "menu.hpp"
#include "run_notes.hpp"
#include "stats_file.hpp"

#include <strata/formats/saves.hpp>

#include <SDL_events.h>
#include <spdlog/fmt/fmt.h>

#include <chrono>
#include <map>
#include <stdexcept>
#include <utility>

using namespace strata;

namespace sandbox {
namespace {

using Clock = std::chrono::steady_clock;

Settings read_settings(const SceneDef& scene, const std::vector<std::string>& assignments) {
    std::vector<SettingDef> known = scene.settings;
    known.insert(known.end(), common_settings().begin(), common_settings().end());
    return {known, assignments};
}

// The window, and the scenes that have been opened in it. Each is a layout, which waits while another runs.
class Sandbox {
public:
    Sandbox(const SceneDef& first, const Settings& settings, const EngineConfig& config,
            const Options& options)
        : engine(config), app(engine, {.driver = options.renderer, .headless = options.headless}) {
        const Input input = engine.input();
        input.define_vector("steer", VectorDef::standard());
        input.define_action("menu", {Key::tab, PadButton::start});
        const std::string_view arrow = settings.choice("steer", {"none", "left", "right", "up", "down"});
        if (arrow != "none") input.press(parse_control(fmt::format("key:{}", arrow)).value());

        const std::string_view hud = settings.choice("hud", {"auto", "on", "off"});
        key_help_ = hud != "off";
        counters_ = hud == "on" || (hud == "auto" && !options.headless);
        const std::string_view debug = settings.choice("debug", {"off", "on", "shapes"});
        app.debug_overlay().set_visible(debug != "off");
        app.debug_overlay().set_parts({.shapes = debug == "shapes"});
        if (settings.is_on("menu")) menu_.open(first);

        show(first, settings);
        engine.add_system([this](Layout layout, double) { read_keys(layout); }, Phase::early);
        app.on_draw([this](SDL_Renderer*) { draw(); });
    }

    bool frame() {
        ui_.feed_size();
        return app.frame();
    }

    // Ticks see only the recorded keys, so the viewer's own come from SDL.
    const Replayer& replay(Recording recording) {
        replaying_ = true;
        app.on_event([this](const SDL_Event& event) {
            if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return;
            if (event.key.keysym.scancode == SDL_SCANCODE_ESCAPE) app.quit();
            if (event.key.keysym.scancode == SDL_SCANCODE_F) app.set_fullscreen(!app.fullscreen());
        });
        return app.replay(std::move(recording));
    }

    const Inspector& inspector() const { return opened_.at(scene_); }

    Engine engine;
    App app;
    Stats stats;  // of one tick and one draw

private:
    void show(const SceneDef& scene, const Settings& settings) {
        if (!opened_.contains(&scene)) {
            const InspectorConfig switches(settings);
            opened_.try_emplace(&scene, scene.build({engine, settings}), switches, engine.input());
        }
        scene_ = &scene;
        engine.go_to(inspector().layer().layout());
        app.set_title(fmt::format("Strata: {}", scene.name));
    }

    void read_keys(Layout layout) {
        const Input input = engine.input();
        if (input.pressed(Key::f) && !replaying_) app.set_fullscreen(!app.fullscreen());
        if (menu_.is_open()) {
            // At the tick's end and not the frame's, which in a replay falls elsewhere.
            if (const SceneDef* next = menu_.read(input, ui_))
                engine.defer([this, next] { show(*next, read_settings(*next, {})); });
        } else if (input.pressed("menu")) {
            menu_.open(*scene_);
        } else if (input.pressed(Key::escape)) {
            app.quit();
        }
        layout.set_time_scale(menu_.is_open() ? 0 : 1);
    }

    void draw() {
        // A frame with no tick adds its drawing to the counters of the frame before.
        if (std::exchange(counted_tick_, engine.tick_count()) != engine.tick_count())
            stats = engine.current().stats();
        inspector().draw(app.renderer());
        app.renderer().draw_on_target([this](Canvas& canvas) {
            if (menu_.is_open()) return menu_.draw(canvas, ui_);
            if (key_help_) draw_key_help(canvas, ui_, engine, *scene_);
            if (counters_ && !app.debug_overlay().visible())
                draw_counters(canvas, ui_, *scene_, inspector().layer(), stats);
        });
    }

    Ui ui_{engine, app};
    Menu menu_;
    std::map<const SceneDef*, Inspector> opened_;
    const SceneDef* scene_ = nullptr;
    std::optional<std::uint64_t> counted_tick_;
    bool replaying_ = false;
    bool key_help_ = true;
    bool counters_ = true;
};

void report(const Replayer& replayer) {
    if (const std::optional<Divergence> divergence = replayer.divergence())
        throw std::runtime_error(to_string(*divergence));
    fmt::print("Replayed {} of {} ticks; {}\n", replayer.ticks(), replayer.recording().ticks,
               replayer.can_check() ? "no hash differed"
                                    : "another release made the hashes, so none was checked");
}

}  // namespace

void play(const Options& options) {
    std::optional<Recording> recording;
    RunNotes run{options.scene, options.assignments};
    if (options.replay) {
        recording = load_recording(*options.replay);
        run = RunNotes::read(recording->notes, *options.replay);
        run.assignments.insert(run.assignments.end(), options.assignments.begin(), options.assignments.end());
    }
    const SceneDef& scene = find_scene(run.scene);
    Sandbox sandbox(scene, read_settings(scene, run.assignments),
                    recording ? recording->config : EngineConfig{.seed = options.seed}, options);
    const Replayer* replayer = recording ? &sandbox.replay(std::move(*recording)) : nullptr;
    const Recorder* recorder =
        options.record.empty() ? nullptr : &sandbox.app.record({options.hash_interval, run.notes()});

    const auto save_replay = [&] {
        if (recorder == nullptr) return;
        save_recording(recorder->recording(), options.record);
        fmt::print("Saved a replay of {} ticks to {}\n", recorder->ticks(), options.record);
    };

    const Clock::time_point start = Clock::now();
    std::uint64_t frames = 0;
    try {
        for (bool open = true; open && frames != options.frames; ++frames) open = sandbox.frame();
    } catch (const std::exception&) {
        save_replay();  // the way to a failure is what a bug report needs
        throw;
    }
    const std::chrono::duration<double> elapsed = Clock::now() - start;

    fmt::print("{} frames in {:.2f} s on {}\n", frames, elapsed.count(), sandbox.app.driver());
    if (!options.headless) {
        const FrameRates rates = sandbox.engine.frame_rates();
        fmt::print("{:.1f} fps, 1% low {:.1f}, 0.1% low {:.1f}\n", rates.average, rates.low_1_percent,
                   rates.low_0_1_percent);
    }
    fmt::print("{}\n", sandbox.inspector().status(sandbox.stats));

    save_replay();
    if (!options.stats.empty()) {
        save_stats(sandbox.stats, state_hash(sandbox.engine.current()), options.stats);
        fmt::print("Saved the counters to {}\n", options.stats);
    }
    if (!options.screenshot.empty()) {
        sandbox.app.save_screenshot(options.screenshot);
        fmt::print("Saved the screenshot to {}\n", options.screenshot);
    }
    if (replayer != nullptr) report(*replayer);
}

}  // namespace sandbox
