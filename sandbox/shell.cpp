#include "shell.hpp"

#include "art.hpp"
#include "hud.hpp"
#include "inspector.hpp"

#include <SDL_events.h>
#include <spdlog/fmt/fmt.h>

#include <utility>

using namespace strata;

namespace sandbox {

Settings read_settings(const SceneDef& scene, const std::vector<std::string>& assignments) {
    std::vector<SettingDef> known = scene.settings;
    known.insert(known.end(), common_settings().begin(), common_settings().end());
    if (scene.build != nullptr)
        known.insert(known.end(), exhibit_settings().begin(), exhibit_settings().end());
    return {known, assignments};
}

Shell::Shell(const Settings& settings, const EngineConfig& config, const Options& options)
    : engine(config), app(engine, {.driver = options.renderer, .headless = options.headless}),
      audio_(engine, {.silent = options.headless}), hud_(settings.choice("hud", {"auto", "on", "off"})),
      headless_(options.headless) {
    const Input input = engine.input();
    input.define_vector("steer", VectorDef::standard());
    input.define_action("menu", {Key::tab, PadButton::back});
    const std::string_view arrow =
        settings.has("steer") ? settings.choice("steer", {"none", "left", "right", "up", "down"}) : "none";
    if (arrow != "none") input.press(parse_control(fmt::format("key:{}", arrow)).value());

    const std::string_view debug = settings.choice("debug", {"off", "on", "shapes"});
    app.debug_overlay().set_visible(debug != "off");
    app.debug_overlay().set_parts({.shapes = debug == "shapes"});
}

void Shell::start(const SceneDef& first, const Settings& settings, bool keeps_files) {
    keeps_files_ = keeps_files;
    show(first, settings);
    if (settings.is_on("menu")) open_menu();
    // Between ticks and not between frames, which in a replay fall elsewhere.
    engine.on_tick_end([this] { read_keys(); });
    app.on_draw([this](SDL_Renderer*) { draw(); });
}

bool Shell::frame() {
    ui_.feed_size();
    return app.frame();
}

// Ticks see only the recorded keys, so the viewer's own come from SDL.
const Replayer& Shell::replay(Recording recording) {
    replaying_ = true;
    app.on_event([this](const SDL_Event& event) {
        if (event.type != SDL_KEYDOWN || event.key.repeat != 0) return;
        if (event.key.keysym.scancode == SDL_SCANCODE_ESCAPE) app.quit();
        if (event.key.keysym.scancode == SDL_SCANCODE_F) app.set_fullscreen(!app.fullscreen());
    });
    return app.replay(std::move(recording));
}

void Shell::show(const SceneDef& scene, const Settings& settings) {
    if (!opened_.contains(&scene) && scene.build != nullptr) {
        const InspectorConfig switches(settings);
        opened_[&scene] =
            std::make_unique<Inspector>(scene.build({engine, settings}), switches, engine.input());
    } else if (!opened_.contains(&scene)) {
        const GameContext context{
            .engine = engine, .audio = audio_, .assets = assets_folder(), .quit = [this] { app.quit(); }};
        opened_[&scene] = show_game(scene, settings, context, keeps_files_);
    }
    scene_ = &scene;
    engine.go_to(showing().layout());
    app.set_title(fmt::format("Strata: {} (Tab lists the scenes)", scene.name));
    if (const Music music = showing().music()) {
        audio_.play_music(music, {.fade = 0.5});
    } else {
        audio_.stop_music(0.5);
    }
}

void Shell::open_menu() {
    menu_.open(*scene_);
    if (scene_->start != nullptr) engine.input().release_all();  // its pilot may be in the middle of a drag
    if (!waiting_) waiting_ = engine.add_layout({.name = "scene menu", .saved = false});
    engine.go_to(waiting_);
}

void Shell::read_keys() {
    const Input input = engine.input();
    if (input.pressed(Key::f) && !replaying_) app.set_fullscreen(!app.fullscreen());
    if (menu_.is_open()) {
        const SceneDef* chosen = menu_.read(input, ui_);
        const SceneDef& next = chosen != nullptr ? *chosen : *scene_;
        if (!menu_.is_open()) show(next, read_settings(next, {}));
    } else if (input.pressed("menu")) {
        open_menu();
    } else if (input.pressed(Key::escape) && scene_->build != nullptr) {
        app.quit();  // a game pauses instead
    }
}

void Shell::draw() {
    if (menu_.is_open()) app.renderer().draw(showing().layout());
    // A frame with no tick adds its drawing to the counters of the frame before.
    if (std::exchange(counted_tick_, engine.tick_count()) != engine.tick_count())
        stats = showing().layout().stats();
    showing().draw(app.renderer());
    app.renderer().draw_on_target([this](Canvas& canvas) {
        if (menu_.is_open()) return menu_.draw(canvas, ui_);
        const bool is_exhibit = scene_->build != nullptr;
        if (is_exhibit && hud_ != "off") draw_key_help(canvas, ui_, *scene_);
        if (hud_ != "off") draw_caption(canvas, ui_, showing());
        if ((hud_ == "on" || (hud_ == "auto" && is_exhibit && !headless_)) && !app.debug_overlay().visible())
            draw_counters(canvas, ui_, *scene_, showing(), stats);
    });
}

}  // namespace sandbox
