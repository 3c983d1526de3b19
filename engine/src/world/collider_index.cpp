#include "world/collider_index.hpp"

namespace strata::detail {

void ColliderIndex::configure(const CollisionCellsDef& def) {
    def_ = def;
    each_grid([&](Colliders& grid) { grid.cells.configure(def); });
}

void ColliderIndex::open(GroupId group) {
    if (group >= groups_.size()) groups_.resize(group + 1);
    groups_[group].open = true;
}

void ColliderIndex::insert(Slot slot, GroupId group, LayerIndex layer, const Rect& box, Vec2 position) {
    if (slot >= links_.size()) links_.resize(slot + 1);
    Colliders& grid = grid_for(group, layer);
    note_reach(grid, box, position);
    const std::uint32_t rest = contains(slot) ? more_links_.add(links_[slot]) : none;
    links_[slot] = {&grid, grid.cells.insert(slot, box), rest};
}

void ColliderIndex::remove(Slot slot) {
    if (!contains(slot)) return;
    for (const Link* link = &links_[slot]; link != nullptr; link = next(*link)) {
        const Grid& grid = link->grid->cells.grid();
        // The grid's last proxy is about to take over this one's index.
        Link* heir = &links_[grid.slot(grid.size() - 1)];
        while (heir->grid != link->grid) heir = next(*heir);
        heir->proxy = link->proxy;
        link->grid->cells.remove(link->proxy);
        if (link->next != none) more_links_.release(link->next);
    }
    links_[slot] = {};
}

Colliders& ColliderIndex::grid_for(GroupId group, LayerIndex layer) {
    std::vector<std::unique_ptr<Colliders>>& grids = groups_[group].grids;
    for (const std::unique_ptr<Colliders>& grid : grids) {
        if (grid->layer == layer) return *grid;
    }
    return *grids.emplace_back(std::make_unique<Colliders>(Colliders{layer, CollisionCells(def_)}));
}

}  // namespace strata::detail
