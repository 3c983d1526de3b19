#pragma once

#include "scene.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace sandbox {

// The switches that every scene shares, as they stand at the start.
struct InspectorConfig {
    explicit InspectorConfig(const Settings& settings);

    bool cells;
    bool zoomed_out;
    bool view_outline;
    std::optional<strata::CellKind> grid;
};

// Shows what the engine does with a scene: it switches the cells, zooms out, and draws the grid and the view.
class Inspector {
public:
    Inspector(const Exhibit& exhibit, const InspectorConfig& config, strata::Input input);
    Inspector(const Inspector&) = delete;
    Inspector& operator=(const Inspector&) = delete;

    strata::Layer layer() const { return exhibit_.layer; }

    // Draws over a frame, so that looking does not change the counters.
    void draw(strata::Renderer& renderer) const;

    // The switches and a frame's counters, on one line.
    std::string status(const strata::Stats& stats) const;

private:
    void read_keys(strata::Input input);
    void set_render_cells(bool enabled) const;
    void show_next_grid();
    double wanted_zoom() const { return config_.zoomed_out ? exhibit_.overview_zoom : 1; }

    Exhibit exhibit_;
    InspectorConfig config_;
    strata::Layout layout_;
    double previous_zoom_ = wanted_zoom();  // of the tick before, for drawing between the two
    std::vector<strata::Layer> automatic_layers_;
};

}  // namespace sandbox
