#include "world/collider_index.hpp"

namespace strata::detail {

void ColliderIndex::configure(const CollisionCellsDef& def) {
    def_ = def;
    each_grid([&](Colliders& grid) {
        grid.moving = CollisionCells(def);
        grid.still = StillCells(world_, still_tags_, def);
        grid.backlog.reset();
        grid.pairs = {};
    });
    links_ = {};
    linked_in_page_.clear();
    more_links_ = {};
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
        grid.pairs = {};  // they would not hear of what became still meanwhile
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

void ColliderIndex::note_reach(Colliders& grid, const Rect& box, Vec2 position) {
    const Vec2 outside = upper(box.min - position, position - box.max);
    grid.reach = std::max(grid.reach, std::max(outside.x, outside.y));
}

void ColliderIndex::plan_move(Moves& moves, std::size_t at, const InstanceData& data, const Rect& box) {
    const Link& first = links_[slot_of(data.key)];
    moves.set(at, first, box, data.plain_box);
    for (const Link* link = &first; link != nullptr; link = next(*link))
        note_reach(*link->grid, box, data.position);
}

// Each round takes one link of each move. Neighbours in the list are mostly in one grid, and go together.
std::size_t ColliderIndex::move(Moves& moves, std::size_t count, const Rect* part) {
    std::size_t changes = 0;
    while (count > 0) {
        std::uint32_t all_next = none;
        for (std::size_t first = 0, end = 0; first < count; first = end) {
            Colliders& grid = *moves.links[first].grid;
            for (; end < count && moves.links[end].grid == &grid; ++end) all_next &= moves.links[end].next;
            const std::span<const BoxMove> run = std::span(moves.boxes).subspan(first, end - first);
            for (std::size_t at = 0; grid.watched && at < run.size(); ++at) {
                if (part == nullptr) log(grid, grid.moving.grid().box(run[at].proxy));
                log(grid, part != nullptr ? *part : run[at].box);
            }
            changes += grid.moving.move(run);
        }
        if (all_next == none) break;
        for (std::size_t at = 0, all = std::exchange(count, 0); at < all; ++at) {
            if (moves.links[at].next == none) continue;
            const Link link = more_links_[moves.links[at].next];
            if (count != at) moves.boxes[count] = moves.boxes[at];
            moves.boxes[count].proxy = link.proxy;
            moves.links[count++] = link;
        }
    }
    return changes;
}

bool ColliderIndex::holds(const Colliders& grid, Slot slot) const {
    if (grid.still.holds(slot)) return true;
    if (!is_linked(slot)) return false;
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
    note_reach(grid, box, data.position);
    if (goes_apart(data)) return grid.still.insert(slot);
    links_.make_page(slot);
    const std::size_t page = slot / links_in_page;
    if (page >= linked_in_page_.size()) linked_in_page_.resize(page + 1);
    if (!is_linked(slot)) ++linked_in_page_[page];
    const std::uint32_t rest = is_linked(slot) ? more_links_.add(links_[slot]) : none;
    links_[slot] = {&grid, grid.moving.insert(data.key, box, data.plain_box), rest};
}

void ColliderIndex::set_apart(const InstanceData& data) {
    const Slot slot = slot_of(data.key);
    if (!is_linked(slot) || !goes_apart(data)) return;
    for (const Link* link = &links_[slot]; link != nullptr; link = next(*link))
        link->grid->still.insert(slot);
    unlink(slot);
    // Only here, or each bullet could make a page and drop it.
    if (linked_in_page_[slot / links_in_page] == 0) links_.drop_page(slot);
}

void ColliderIndex::remove(Slot slot) {
    ++removals_;
    if (!is_linked(slot)) return;
    for (const Link* link = &links_[slot]; link != nullptr; link = next(*link)) {
        if (link->grid->watched) log(*link->grid, link->grid->moving.grid().box(link->proxy));
    }
    unlink(slot);
}

void ColliderIndex::unlink(Slot slot) {
    for (const Link* link = &links_[slot]; link != nullptr; link = next(*link)) {
        const Grid& grid = link->grid->moving.grid();
        // The grid's last proxy is about to take over this one's index.
        Link* heir = &links_[grid.slot(grid.size() - 1)];
        while (heir->grid != link->grid) heir = next(*heir);
        heir->proxy = link->proxy;
        link->grid->moving.remove(link->proxy);
        if (link->next != none) more_links_.release(link->next);
    }
    links_[slot] = {};
    --linked_in_page_[slot / links_in_page];
}

Colliders* ColliderIndex::find_grid(GroupId group, LayerIndex layer) const {
    for (const std::unique_ptr<Colliders>& grid : grids(group)) {
        if (grid->layer == layer) return grid.get();
    }
    return nullptr;
}

Colliders& ColliderIndex::grid_for(GroupId group, LayerIndex layer) {
    if (Colliders* const grid = find_grid(group, layer)) return *grid;
    Group& entry = groups_[index_of(group)];
    return *entry.grids.emplace_back(
        std::make_unique<Colliders>(Colliders{.group = group,
                                              .layer = layer,
                                              .watched = !entry.logs.empty(),
                                              .moving = CollisionCells(def_),
                                              .still = StillCells(world_, still_tags_, def_)}));
}

}  // namespace strata::detail
