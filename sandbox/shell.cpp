#include "shell.hpp"

#include "art.hpp"
#include "games/kit/style.hpp"
#include "inspector.hpp"
#include "menu.hpp"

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
      audio_(engine, {.silent = options.headless}),
      hud_setting_(settings.choice("hud", {"auto", "on", "off"})), headless_(options.headless) {
    const Input input = engine.input();
    input.define_vector("steer", VectorDef::standard());
    input.define_action("menu", {Key::tab, PadButton::back});
    input.define_vector("ui_size");  // recordings from release 1.0 drive it
    const std::string_view arrow =
        settings.has("steer") ? settings.choice("steer", {"none", "left", "right", "up", "down"}) : "none";
    if (arrow != "none") input.press(parse_control(fmt::format("key:{}", arrow)).value());

    const std::string_view debug = settings.choice("debug", {"off", "on", "shapes"});
    app.debug_overlay().set_keys_enabled(true);  // in a package too
    app.debug_overlay().set_visible(debug != "off");
    app.debug_overlay().set_parts({.shapes = debug == "shapes"});
}

void Shell::start(const SceneDef& first, const Settings& settings, bool keeps_files) {
    keeps_files_ = keeps_files;
    show(first, settings);
    // After the scene's layout, whose seed depends on how many came before it.
    overlay_ = engine.add_layout({.name = "shell", .saved = false});
    hud_.emplace(overlay_);
    engine.add_overlay(overlay_);
    if (settings.is_on("menu")) open_menu();
    update_hud();
    overlay_.on_tick([this](double) { read_keys(); }, Phase::early, before_widgets);
    // Between ticks and not between frames, which in a replay fall elsewhere.
    engine.on_tick_end([this] { end_tick(); });
    app.on_draw([this](SDL_Renderer*) { draw(); });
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

GameContext Shell::game_context() {
    return {.engine = engine,
            .audio = audio_,
            .assets = assets_folder(),
            .quit = [this] { app.quit(); },
            .app = &app};
}

void Shell::show(const SceneDef& scene, const Settings& settings) {
    Opened& opened = opened_[&scene];
    if (opened.showing) {
        set_theme(engine, opened.theme);
        for (const Layout layout : std::exchange(opened.saved_layouts, {})) layout.set_saved(true);
        for (const Layout overlay : opened.overlays)
            engine.add_overlay(overlay, {.pauses = opened.showing->is_paused_by(overlay)});
    } else if (scene.build != nullptr) {
        const InspectorConfig switches(settings);
        set_theme(engine, hud_theme());
        opened.showing =
            std::make_unique<Inspector>(scene.build({engine, settings}), switches, engine.input());
    } else {
        opened.showing = show_game(scene, settings, game_context(), keeps_files_);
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

void Shell::put_away() {
    for (const Layout layout : engine.layouts()) {
        if (!layout.saved()) continue;
        opened_.at(scene_).saved_layouts.push_back(layout);
        layout.set_saved(false);
    }
}

void Shell::open_menu() {
    Opened& opened = opened_.at(scene_);
    opened.theme = current_theme(engine);
    opened.overlays.clear();
    for (const Layout overlay : engine.overlays()) {
        if (overlay != overlay_) opened.overlays.push_back(overlay);
    }
    for (const Layout overlay : opened.overlays) engine.remove_overlay(overlay);
    if (scene_->start != nullptr) engine.input().release_all();  // its pilot may be in the middle of a drag

    load_style(game_context());
    menu_ = add_scene_menu(overlay_, *scene_, [this](const SceneDef& chosen) { next_ = &chosen; });
    engine.add_overlay(overlay_, {.pauses = true});
}

void Shell::read_keys() {
    const Input input = engine.input();
    if (input.pressed(Key::f) && !input.text_entry() && !replaying_) app.set_fullscreen(!app.fullscreen());
    if (input.pressed("menu")) {
        input.consume("menu");
        if (menu_) next_ = scene_;
        wants_menu_ = !menu_;
    } else if (input.pressed(Key::escape) && !menu_ && scene_->build != nullptr) {
        app.quit();  // a game pauses instead
    }
}

void Shell::end_tick() {
    if (const SceneDef* next = std::exchange(next_, nullptr)) {
        std::exchange(menu_, {}).destroy();
        put_away();
        show(*next, read_settings(*next, {}));
        engine.add_overlay(overlay_);
    }
    if (std::exchange(wants_menu_, false)) open_menu();
    if (engine.overlays().back() != overlay_) engine.add_overlay(overlay_);
    update_hud();
}

void Shell::update_hud() {
    const bool is_exhibit = scene_->build != nullptr, shows = !menu_ && hud_setting_ != "off";
    const bool wants_counters = hud_setting_ == "on" || (is_exhibit && !headless_);
    hud_->show({.keys = shows && is_exhibit,
                .counters = shows && wants_counters && !app.debug_overlay().visible(),
                .caption = shows},
               *scene_, showing(), stats);
}

void Shell::draw() {
    // A frame with no tick adds its drawing to the counters of the frame before.
    if (std::exchange(counted_tick_, engine.tick_count()) != engine.tick_count())
        stats = showing().layout().stats();
    if (!menu_) showing().draw(app.renderer());
}

}  // namespace sandbox
