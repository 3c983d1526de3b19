#pragma once

#include "hud.hpp"
#include "options.hpp"
#include "showing.hpp"

#include <map>

namespace sandbox {

// Throws std::invalid_argument for an assignment that the scene does not take.
Settings read_settings(const SceneDef& scene, const std::vector<std::string>& assignments);

// The window, the menu, and the scenes that have been opened. They share one engine.
class Shell {
public:
    Shell(const Settings& settings, const strata::EngineConfig& config, const Options& options);

    // Opens the first scene, which may read files, so a recording or a replay starts before it.
    void start(const SceneDef& first, const Settings& settings, bool keeps_files);
    const strata::Replayer& replay(strata::Recording recording);
    const Showing& showing() const { return *opened_.at(scene_).showing; }

    strata::Engine engine;
    strata::App app;
    strata::Stats stats;  // of one tick and one draw

private:
    // The overlays and the theme are the engine's, so a scene's own wait here while it is away. Its layouts
    // are unsaved meanwhile, since another scene may save and load the whole game.
    struct Opened {
        std::unique_ptr<Showing> showing;
        std::vector<strata::Layout> overlays, saved_layouts;
        strata::Theme theme;
    };

    GameContext game_context();
    void show(const SceneDef& scene, const Settings& settings);
    void put_away();
    void open_menu();
    void read_keys();
    void end_tick();
    void update_hud();
    void draw();

    strata::Audio audio_;
    // The topmost overlay, so that the shell's keys come before any menu's.
    strata::Layout overlay_;
    std::optional<Hud> hud_;
    strata::Instance menu_;           // null while it is closed
    const SceneDef* next_ = nullptr;  // chosen in this tick
    bool wants_menu_ = false;
    std::map<const SceneDef*, Opened> opened_;
    const SceneDef* scene_ = nullptr;
    std::optional<std::uint64_t> counted_tick_;
    std::string hud_setting_;
    bool headless_;
    bool keeps_files_ = false;
    bool replaying_ = false;
};

}  // namespace sandbox
