#include "api/query.hpp"
#include "base/check.hpp"
#include "cells/grid_search.hpp"

#include <strata/collision_watch.hpp>
#include <strata/wake_zones.hpp>

namespace strata {

using namespace detail;

struct WakeZones::Data {
    Data(Layout home, const Filter& filter) : layout(home), watched(filter) {}

    void drop(LayoutState& layout_state, Proxy proxy) {
        const InstanceKey key = zones.grid().key(proxy);
        proxies[zones.grid().slot(zones.grid().size() - 1)] = proxy;
        proxies[slot_of(key)] = none;
        zones.remove(proxy);
        if (!layout_state.world.alive(key)) return;
        layout_state.world.wake_components(slot_of(key));
        woken.push_back(Access::instance(layout_state, key));
    }
    void drop_all(LayoutState& layout_state) {
        while (zones.grid().size() > 0) drop(layout_state, zones.grid().size() - 1);
    }
    void drop_in(LayoutState& layout_state, const Rect& region) {
        constexpr double touching = 1e-3;
        Scratch<Proxy> found;
        zones.fit_cell_size();
        search(zones.grid(), grown(region, Vec2(touching)), [&](Proxy proxy) { found.push_back(proxy); });
        std::ranges::sort(found, std::greater{});
        for (const Proxy proxy : found) drop(layout_state, proxy);
    }

    // Whether a layer has lost or gained the world's coordinates.
    bool layers_changed(const World& world) {
        if (std::exchange(camera_revision, world.camera_rig.revision()) == world.camera_rig.revision())
            return false;
        bool changed = false;
        for (const LayerIndex layer : world.layer_order()) {
            const bool is_world = world.camera_rig.aligned(world_space, layer);
            if (layer >= world_layers.size()) world_layers.resize(layer + 1, true);
            changed = changed || is_world != world_layers[layer];
            world_layers[layer] = is_world;
        }
        return changed;
    }

    // How far the position of one that is watched may lie outside its box.
    double reach(World& world) const {
        double farthest = 0;
        for (const GroupId group : cover(Access::selector(world.owner(), watched))) {
            for (const std::unique_ptr<Colliders>& grid : world.colliders(group))
                farthest = std::max(farthest, grid->reach);
        }
        return farthest;
    }

    Layout layout;
    Filter watched;
    std::optional<CollisionWatch> watch;  // from the first zone on
    CollisionCells zones{{}};
    std::vector<Proxy> proxies;  // by slot
    std::vector<bool> world_layers;
    std::uint64_t camera_revision = 0;
    std::vector<Instance> woken;
};

WakeZones::WakeZones(Layout layout, const Filter& watched) : data_(std::make_unique<Data>(layout, watched)) {
    const Query checked(layout, watched);
}

WakeZones::WakeZones(WakeZones&&) noexcept = default;
WakeZones& WakeZones::operator=(WakeZones&&) noexcept = default;
WakeZones::~WakeZones() = default;

bool WakeZones::set(Instance instance, Rect zone) {
    LayoutState& layout_state = Access::layout_state(data_->layout);
    const Slot slot = Access::index_in(layout_state, instance);
    well_formed(zone, "the zone");
    World& world = layout_state.world;
    if (!world.camera_rig.aligned(world_space, world.data(slot).layer)) return false;
    if (!data_->watch) {
        data_->watch.emplace(data_->layout, data_->watched);
        data_->layers_changed(world);
    }

    if (slot >= data_->proxies.size()) resize_with_room(data_->proxies, world.instances().slot_count(), none);
    if (const Proxy old = data_->proxies[slot]; old != none) {
        const Grid& grid = data_->zones.grid();
        data_->proxies[grid.slot(grid.size() - 1)] = old;
        data_->zones.remove(old);
    }
    data_->proxies[slot] = data_->zones.insert(Access::key(instance), zone, false);
    data_->zones.fit_cell_size();
    return true;
}

std::span<const Instance> WakeZones::wake_disturbed() {
    data_->woken.clear();
    if (!data_->watch) return {};
    LayoutState& layout_state = Access::layout_state(data_->layout);
    World& world = layout_state.world;
    if (data_->layers_changed(world)) data_->drop_all(layout_state);
    std::optional<double> reach;
    data_->watch->each_change([&](Layer layer, Rect region) {
        if (empty()) return;
        // Where a collider on another layer was in the world is no longer known.
        if (!world.camera_rig.aligned(world_space, Access::index(layer)))
            return data_->drop_all(layout_state);
        if (!reach) reach = data_->reach(world);
        data_->drop_in(layout_state, grown(region, Vec2(*reach)));
    });
    return data_->woken;
}

std::span<const Instance> WakeZones::wake_in(Rect region) {
    data_->woken.clear();
    if (!empty()) data_->drop_in(Access::layout_state(data_->layout), well_formed(region, "the region"));
    return data_->woken;
}

bool WakeZones::empty() const {
    return data_->zones.grid().size() == 0;
}

}  // namespace strata
