#include "navigation/obstacle_map.hpp"

#include "base/digest.hpp"
#include "base/scratch.hpp"
#include "geometry/vector.hpp"
#include "navigation/travellers.hpp"

#include <strata/solid.hpp>

namespace strata::detail {
namespace {

Filter mapped_solids(Layout layout) {
    return Filter::with<Solid>().where([&travellers = layout.state<Travellers>()](Instance solid) {
        return solid.layer().has_world_coordinates() && !travellers.include(solid);
    });
}

// The fingerprint is a sum of these, so the order of edits plays no part. The mixing is SplitMix64's.
// Saved games hold fingerprints, so it must not change.
std::uint64_t cell_digest(std::uint64_t node, NavCost cost) {
    return mixed_bits((node << 16 | cost) * 0x9E37'79B9'7F4A'7C15);
}

}  // namespace

void remap_traveller(Instance instance) {
    if (instance.has<Solid>() && instance.collides()) {  // a collider that comes again is news to every watch
        instance.set_collides(false);
        instance.set_collides(true);
    }
    instance.each_child(remap_traveller);
}

CellBlock NavCosts::cells_under(const Rect& region, double inset) const {
    const CellBlock block{floor_to_cell((region.min - def.area.min) / def.cell_size + inset),
                          floor_to_cell((region.max - def.area.min) / def.cell_size - inset) + 1};
    return block.within(costs.all());
}

ObstacleMap::ObstacleMap(Layout layout, const NavCosts& ground)
    : layout_(layout), ground_(ground), obstacles_(mapped_solids(layout)),
      watch_(layout, Filter::with<Solid>()), solid_(ground.costs.costs.size()),
      cells_(ground.costs.size, plain_cost),
      cost_uses_(static_cast<std::size_t>(NavGrid::max_cost * plain_cost) + 1),
      fingerprint_(cell_digest(solid_.size(), 0)) {
    cost_uses_[plain_cost] = static_cast<std::uint32_t>(cells_.size.x * cells_.size.y);
    find_solids(cells_.all());
    reprice(cells_.all());
}

void ObstacleMap::update() {
    // Whatever the layer: it may be one that has just ceased to count.
    watch_.each_change([this](Layer, Rect region) {
        const CellBlock block =
            ground_.cells_under({region.min, region.max + 3 * cell_tolerance * ground_.def.cell_size}, 0);
        if (block.empty()) return;
        block.each([&](glm::ivec2 cell) { solid_[cells_.node(cell)] = 0; });
        find_solids(block);
        reprice(block);
    });
}

void ObstacleMap::scroll(glm::ivec2 by) {
    cells_.scroll(solid_, by, std::uint8_t{0});
    const CellBlock all = cells_.all(), kept = CellBlock{-by, all.max - by}.within(all);
    if (kept.empty()) {
        find_solids(all);
    } else {
        for (const CellBlock& strip : {CellBlock{all.min, {all.max.x, kept.min.y}},
                                       {{0, kept.max.y}, all.max},
                                       {{0, kept.min.y}, {kept.min.x, kept.max.y}},
                                       {{kept.max.x, kept.min.y}, {all.max.x, kept.max.y}}}) {
            if (!strip.empty()) find_solids(strip);
        }
    }
    reprice(all);
}

// Open ground looks the same after a move, yet no flow field of before knows its new cells. No cell costs 1.
std::uint64_t ObstacleMap::fingerprint() const {
    return fingerprint_ + cell_digest(ground_.move_count, 1) - cell_digest(0, 1);
}

// Halves a block until it is empty or one cell, so open ground costs next to nothing.
void ObstacleMap::find_solids(const CellBlock& block) {
    const glm::ivec2 size = block.max - block.min;
    const bool single = size == glm::ivec2(1);
    const NavGridDef& def = ground_.def;
    const auto is_occupied = [&](Vec2 from, Vec2 to) {
        bool occupied = false;
        layout_.query_rect({def.area.min + from * def.cell_size, def.area.min + to * def.cell_size},
                           obstacles_, [&](Instance) {
                               occupied = true;
                               return Visit::stop;
                           });
        return occupied;
    };
    // A block is tested a little more widely than its cells, so that rounding cannot hide what they overlap.
    if (!is_occupied(Vec2(block.min) - 2 * cell_tolerance, Vec2(block.max) - cell_tolerance / 2)) return;
    if (single) {
        const Vec2 from = Vec2(block.min) + cell_tolerance, to = Vec2(block.max) - cell_tolerance;
        // A line along the border of two cells overlaps neither, so it takes the later one.
        const auto is_fenced = [&](Vec2 axis) {
            const Vec2 end = upper(from, to - axis);
            const Vec2 step = axis * (2 * cell_tolerance);
            return !is_occupied(from - step * 2.0, end - step) && is_occupied(from - step, end);
        };
        if (is_occupied(from, to) || is_fenced({1, 0}) || is_fenced({0, 1}))
            solid_[cells_.node(block.min)] = 1;
        return;
    }
    const int axis = size.x > size.y ? 0 : 1;
    CellBlock first = block;
    CellBlock second = block;
    first.max[axis] = second.min[axis] = block.min[axis] + size[axis] / 2;
    find_solids(first);
    find_solids(second);
}

void ObstacleMap::reprice(const CellBlock& block) {
    bool changed = false;
    block.each([&](glm::ivec2 cell) {
        const NavNode node = cells_.node(cell);
        const NavCost cost = solid_[node] != 0 ? blocked_cost : ground_.costs.costs[node];
        const NavCost old = cells_.set(cell, cost);
        if (old == cost) return;
        changed = true;
        fingerprint_ += cell_digest(node, cost) - cell_digest(node, old);
        if (old != blocked_cost) --cost_uses_[old];
        if (cost != blocked_cost) ++cost_uses_[cost];
    });
    if (!changed) return;
    int span = 0;
    for (std::optional<ClearanceLayer>& plane : planes_) {
        ++span;
        if (plane) widen(*plane, span, block);
    }
}

// Gives each node whose square meets the changed cells the highest cost in that square.
void ObstacleMap::widen(ClearanceLayer& plane, int span, const CellBlock& changed) const {
    if (plane.cost_grid.use_count() > 1) plane.cost_grid = std::make_shared<CostGrid>(*plane.cost_grid);
    CostGrid& cost_grid = *plane.cost_grid;
    const CellBlock fitting{{0, 0}, cost_grid.size - (span - 1)};
    const CellBlock nodes = CellBlock{changed.min - (span - 1), changed.max}.within(fitting);
    if (nodes.empty()) return;

    Scratch<NavCost> columns;  // the highest cost in each, over the rows of one square
    for (int y = nodes.min.y; y < nodes.max.y; ++y) {
        columns.assign(static_cast<std::size_t>(nodes.max.x - nodes.min.x + span - 1), 0);
        for (int row = y; row < y + span; ++row) {
            const NavCost* cost = &cells_.costs[cells_.node({nodes.min.x, row})];
            for (NavCost& highest : columns) highest = std::max(highest, *cost++);
        }
        for (int x = nodes.min.x; x < nodes.max.x; ++x) {
            const NavCost* const first = columns.data() + (x - nodes.min.x);
            const NavCost cost = *std::max_element(first, first + span);
            const NavCost old = cost_grid.set({x, y}, cost);
            if ((old == blocked_cost) != (cost == blocked_cost)) plane.regions.mark_dirty({x, y});
        }
    }
}

const ClearanceLayer& ObstacleMap::plane(int span) {
    std::optional<ClearanceLayer>& plane = planes_[static_cast<std::size_t>(span - 1)];
    if (!plane) {
        plane = {std::make_shared<CostGrid>(cells_.size, blocked_cost), NavRegions(cells_)};
        widen(*plane, span, cells_.all());
    }
    plane->regions.refresh(*plane->cost_grid);
    return *plane;
}

NavCost ObstacleMap::cheapest() const {
    const auto used = std::ranges::find_if(cost_uses_, [](std::uint32_t uses) { return uses > 0; });
    return static_cast<NavCost>(used - cost_uses_.begin());
}

std::optional<glm::ivec2> ObstacleMap::entry(Vec2 point, const NodeMapping& gauge) {
    const CostGrid& cost_grid = *plane(gauge.span).cost_grid;
    const glm::ivec2 own = gauge.goal(point).ideal;
    if (cost_grid.at(own) != blocked_cost) return own;

    const int range = gauge.span / 2 + 2;
    Scratch<std::pair<double, NavNode>> nearby;
    CellBlock{own - range, own + (range + 1)}.each([&](glm::ivec2 cell) {
        const Vec2 way = gauge.to_world(cell) - point;
        if (cost_grid.at(cell) != blocked_cost) nearby.emplace_back(dot(way, way), cost_grid.node(cell));
    });
    std::sort(nearby.begin(), nearby.end());
    // A blocked cell may hold a thin wall, and the nearest free one may lie behind it.
    for (const auto& [distance, node] : nearby) {
        if (!layout_.raycast(point, gauge.to_world(cost_grid.cell(node)), obstacles_))
            return cost_grid.cell(node);
    }
    return std::nullopt;
}

}  // namespace strata::detail
