#pragma once

#include "menu.hpp"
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
    // False once it has been asked to quit.
    bool frame();
    const strata::Replayer& replay(strata::Recording recording);
    const Showing& showing() const { return *opened_.at(scene_); }

    strata::Engine engine;
    strata::App app;
    strata::Stats stats;  // of one tick and one draw

private:
    void show(const SceneDef& scene, const Settings& settings);
    void open_menu();
    void read_keys();
    void draw();

    strata::Audio audio_;
    Ui ui_{engine, app};
    Menu menu_;
    strata::Layout waiting_;  // empty, and current while the menu is open, so that no scene hears its keys
    std::map<const SceneDef*, std::unique_ptr<Showing>> opened_;
    const SceneDef* scene_ = nullptr;
    std::optional<std::uint64_t> counted_tick_;
    std::string hud_;
    bool headless_;
    bool keeps_files_ = false;
    bool replaying_ = false;
};

}  // namespace sandbox
