#include "play.hpp"

#include "hud.hpp"
#include "inspector.hpp"
#include "menu.hpp"
#include "stats_file.hpp"

#include <spdlog/fmt/fmt.h>

#include <chrono>
#include <map>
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
    Sandbox(const SceneDef& first, const Settings& settings, const Options& options)
        : engine({.seed = options.seed}),
          app(engine, {.driver = options.renderer, .headless = options.headless}) {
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
        if (const SceneDef* next = std::exchange(chosen_, nullptr)) show(*next, read_settings(*next, {}));
        return app.frame();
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
        if (input.pressed(Key::f)) app.set_fullscreen(!app.fullscreen());
        if (menu_.is_open()) {
            chosen_ = menu_.read(input, ui_);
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
    const SceneDef* chosen_ = nullptr;
    std::optional<std::uint64_t> counted_tick_;
    bool key_help_ = true;
    bool counters_ = true;
};

}  // namespace

void play(const SceneDef& scene, const Options& options) {
    Sandbox sandbox(scene, read_settings(scene, options.assignments), options);

    const Clock::time_point start = Clock::now();
    std::uint64_t frames = 0;
    for (bool open = true; open && frames != options.frames; ++frames) open = sandbox.frame();
    const std::chrono::duration<double> elapsed = Clock::now() - start;

    fmt::print("{} frames in {:.2f} s on {}\n", frames, elapsed.count(), sandbox.app.driver());
    if (!options.headless) {
        const FrameRates rates = sandbox.engine.frame_rates();
        fmt::print("{:.1f} fps, 1% low {:.1f}, 0.1% low {:.1f}\n", rates.average, rates.low_1_percent,
                   rates.low_0_1_percent);
    }
    fmt::print("{}\n", sandbox.inspector().status(sandbox.stats));

    if (!options.stats.empty()) {
        save_stats(sandbox.stats, options.stats);
        fmt::print("Saved the counters to {}\n", options.stats);
    }
    if (!options.screenshot.empty()) {
        sandbox.app.save_screenshot(options.screenshot);
        fmt::print("Saved the screenshot to {}\n", options.screenshot);
    }
}

}  // namespace sandbox
