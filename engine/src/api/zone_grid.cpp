#include "api/zone_grid.hpp"

#include "api/query.hpp"
#include "cells/grid_search.hpp"

namespace strata::detail {

ZoneGrid::ZoneGrid(Layout layout) : layout_state_(&Access::layout_state(layout)) {}

void ZoneGrid::set(Instance instance, const Rect& box) {
    const InstanceKey key = Access::key(instance);
    if (const Proxy old = proxies_.find(slot_of(key)); old != none) {
        if (cells_.grid().key(old) == key && cells_.grid().box(old) == box) return;
        remove(old);
    }
    proxies_.set(slot_of(key), cells_.insert(key, box, false));
}

void ZoneGrid::erase(Instance instance) {
    if (const Proxy proxy = proxies_.find(slot_of(Access::key(instance))); proxy != none) remove(proxy);
}

void ZoneGrid::take_all(std::vector<Zone>& out) {
    while (!empty()) hand_over(cells_.grid().size() - 1, true, out);
}

void ZoneGrid::search_in(const Rect& region, bool takes, std::vector<Zone>& out) {
    constexpr double touching = 1e-3;
    if (empty()) return;
    Scratch<Proxy> found;
    search(cells_.for_searches(), grown(region, Vec2(touching)),
           [&](Proxy proxy) { found.push_back(proxy); });
    std::ranges::sort(found, std::greater{});  // since the last takes over the index of one that goes
    for (const Proxy proxy : found) hand_over(proxy, takes, out);
}

void ZoneGrid::hand_over(Proxy proxy, bool takes, std::vector<Zone>& out) {
    const InstanceKey key = cells_.grid().key(proxy);
    const bool alive = layout_state_->world.alive(key);
    if (alive) out.push_back({Access::instance(*layout_state_, key), cells_.grid().box(proxy)});
    if (takes || !alive) remove(proxy);
}

void ZoneGrid::remove(Proxy proxy) {
    const Grid& grid = cells_.grid();
    proxies_.set(grid.slot(grid.size() - 1), proxy);
    proxies_.erase(grid.slot(proxy));
    cells_.remove(proxy);
}

}  // namespace strata::detail
