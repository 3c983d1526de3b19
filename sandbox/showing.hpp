#pragma once

#include "scene.hpp"

#include <memory>
#include <string>

namespace sandbox {

// A scene that has been opened: an exhibit under its Inspector, or a game. It waits while another is shown.
class Showing {
public:
    Showing() = default;
    Showing(const Showing&) = delete;
    Showing& operator=(const Showing&) = delete;
    virtual ~Showing() = default;

    virtual strata::Layout layout() const = 0;
    // Null for silence.
    virtual strata::Music music() const { return {}; }
    // See Game.
    virtual bool is_paused_by(strata::Layout /*overlay*/) const { return false; }
    // Draws over a frame, so that looking does not change the counters.
    virtual void draw(strata::Renderer& /*renderer*/) const {}
    // A line for the top of the screen; empty for none.
    virtual std::string caption() const { return {}; }
    // Whether the layer that matters is drawn through render cells now.
    virtual bool uses_render_cells() const = 0;
    // How it stands, with a frame's counters, on one line.
    virtual std::string status(const strata::Stats& stats) const = 0;
};

// Takes `autoplay`, `count`, `save` and `options` from the settings. Without `keeps_files`, `auto` means no
// file.
std::unique_ptr<Showing> show_game(const SceneDef& scene, const Settings& settings, GameContext context,
                                   bool keeps_files);

}  // namespace sandbox
