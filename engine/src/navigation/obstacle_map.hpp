// What a grid knows of its layout's solids. All of it follows from the solids and the costs as they are now,
// so it can be thrown away at any time.
#pragma once

#include "navigation/regions.hpp"

#include <strata/collision_watch.hpp>
#include <strata/layer.hpp>
#include <strata/layout.hpp>
#include <strata/navigation.hpp>

namespace strata::detail {

// What the game has set.
struct NavCosts {
    // The cells that a region overlaps by more than `inset` of a cell.
    CellBlock cells_under(const Rect& region, double inset) const;
    NodeMapping gauge(double width) const { return {def.area.min, def.cell_size, width}; }

    NavGridDef def;
    CostGrid costs;
    std::uint64_t move_count = 0;
};

// The grid for units of one span.
struct ClearanceLayer {
    std::shared_ptr<CostGrid> cost_grid;
    NavRegions regions;
};

class ObstacleMap {
public:
    // The ground must outlive it.
    ObstacleMap(Layout layout, const NavCosts& ground);

    // Reads the solids that have changed since the last call.
    void update();
    // Call when the ground's costs have changed.
    void reprice(const CellBlock& block);

    // Call when the ground has moved by so many cells. It reads only the solids of the cells that are new.
    void scroll(glm::ivec2 by);

    const CostGrid& cells() const { return cells_; }
    const ClearanceLayer& plane(int span);
    std::uint64_t fingerprint() const;
    NavCost cheapest() const;
    // The free node at which a unit joins the grid.
    std::optional<glm::ivec2> entry(Vec2 point, const NodeMapping& gauge);

private:
    void find_solids(const CellBlock& block);
    void widen(ClearanceLayer& plane, int span, const CellBlock& changed) const;

    Layout layout_;
    const NavCosts& ground_;
    Filter obstacles_;
    CollisionWatch watch_;

    std::vector<std::uint8_t> solid_;       // by node
    CostGrid cells_;                        // the ground's costs, blocked where there is a solid
    std::vector<std::uint32_t> cost_uses_;  // how many free cells have each cost
    std::uint64_t fingerprint_;
    std::array<std::optional<ClearanceLayer>, NavGrid::max_span> planes_;  // made on first use
};

}  // namespace strata::detail
