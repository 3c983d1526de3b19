#pragma once

#include "showing.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace sandbox {

// The switches that every exhibit shares, as they stand at the start.
struct InspectorConfig {
    explicit InspectorConfig(const Settings& settings);

    bool cells;
    bool zoomed_out;
    bool view_outline;
    std::optional<strata::CellKind> grid;
};

// Shows what the engine does with a scene: it switches the cells, zooms out, and draws the grid and the view.
class Inspector final : public Showing {
public:
    Inspector(const Exhibit& exhibit, const InspectorConfig& config, strata::Input input);

    strata::Layout layout() const override { return layout_; }
    void draw(strata::Renderer& renderer) const override;
    std::string caption() const override {
        return exhibit_.caption != nullptr ? exhibit_.caption(layout_) : "";
    }
    bool uses_render_cells() const override { return exhibit_.layer.uses_render_cells(); }
    std::string status(const strata::Stats& stats) const override;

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
