#include "world/collider_index.hpp"

namespace strata::detail {

void ColliderIndex::configure(const CollisionCellsDef& def) {
    def_ = def;
    each_grid([&](Colliders& grid) { grid.cells.configure(def); });
}

void ColliderIndex::open(GroupId group) {
    if (index_of(group) >= groups_.size()) groups_.resize(index_of(group) + 1);
    groups_[index_of(group)].open = true;
    open_groups_.push_back(group);
    if (is_component_group(group)) open_component_groups_.push_back(group);
}

void ColliderIndex::watch(GroupId group, std::weak_ptr<DirtyRegions> log) {
    groups_[index_of(group)].logs.push_back(std::move(log));
    for (const std::unique_ptr<Colliders>& grid : grids(group)) grid->watched = !grid->switched_off;
}

void ColliderIndex::switch_layer(LayerIndex layer, bool collides) {
    ++removals_;
    if (layer >= switched_at_.size()) switched_at_.resize(layer + 1);
    switched_at_[layer] = ++switches_;
    each_grid([&](Colliders& grid) {
        if (grid.layer != layer) return;
        grid.switched_off = !collides;
        grid.watched = collides && !groups_[index_of(grid.group)].logs.empty();
        grid.backlog.reset();
    });
}

void ColliderIndex::log(Colliders& grid, const Rect& region) {
    std::vector<std::weak_ptr<DirtyRegions>>& logs = groups_[index_of(grid.group)].logs;
    std::erase_if(logs, [](const std::weak_ptr<DirtyRegions>& log) { return log.expired(); });
    for (const std::weak_ptr<DirtyRegions>& log : logs) log.lock()->add(grid.layer, region);
    grid.watched = !logs.empty();
}

void ColliderIndex::log_move(const Link& link, const Rect& box, const Rect* part) {
    if (part == nullptr) log(*link.grid, link.grid->cells.grid().box(link.proxy));
    log(*link.grid, part != nullptr ? *part : box);
}

bool ColliderIndex::holds(const Colliders& grid, Slot slot) const {
    if (!contains(slot)) return false;
    const Link* link = &links_[slot];
    while (link->grid != &grid && link->next != none) link = &more_links_[link->next];
    return link->grid == &grid;
}

void ColliderIndex::insert(const InstanceData& data, GroupId group, const Rect& box) {
    Colliders& grid = grid_for(group, data.layer);
    if (grid.watched) log(grid, box);
    backfill(grid, data, box);
}

void ColliderIndex::backfill(Colliders& grid, const InstanceData& data, const Rect& box) {
    const Slot slot = slot_of(data.key);
    links_.make_page(slot);
    note_reach(grid, box, data.position);
    const std::uint32_t rest = contains(slot) ? more_links_.add(links_[slot]) : none;
    links_[slot] = {&grid, grid.cells.insert(data.key, box, data.plain_box), rest};
}

void ColliderIndex::remove(Slot slot) {
    ++removals_;
    if (!contains(slot)) return;
    for (const Link* link = &links_[slot]; link != nullptr; link = next(*link)) {
        const Grid& grid = link->grid->cells.grid();
        if (link->grid->watched) log(*link->grid, grid.box(link->proxy));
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
    Group& entry = groups_[index_of(group)];
    for (const std::unique_ptr<Colliders>& grid : entry.grids) {
        if (grid->layer == layer) return *grid;
    }
    return *entry.grids.emplace_back(
        std::make_unique<Colliders>(Colliders{group, layer, CollisionCells(def_), !entry.logs.empty()}));
}

}  // namespace strata::detail
