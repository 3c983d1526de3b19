#include "api/query.hpp"
#include "api/zone_grid.hpp"
#include "base/check.hpp"

#include <strata/collision_watch.hpp>
#include <strata/wake_zones.hpp>

#include <map>

namespace strata {

using namespace detail;

struct WakeZones::Data {
    Data(Layout home, const Filter& filter, Extent what) : layout(home), watched(filter), extent(what) {
        const Query query(home, filter);
        groups.assign(cover(query.selector).begin(), cover(query.selector).end());
    }

    World& world() const { return Access::layout_state(layout).world; }
    Layer layer_at(LayerIndex index) const {
        return Access::part<Layer>(Access::layout_state(layout), index);
    }

    // From one layer's coordinates, or the world's, to another's.
    Rect mapped(const Rect& box, LayerIndex from, LayerIndex to) const {
        const CameraRig& rig = world().camera_rig;
        if (rig.aligned(from, to)) return box;
        const Similarity& out = rig.to_world(from);
        return rig.to_world(to).cover_back(
            mapped_bounds(box, [&](Vec2 corner) { return out.point(corner); }));
    }

    Rect with_positions(const Rect& box, const Colliders& grid) const {
        return extent == Extent::shape ? box : grown(box, Vec2(grid.reach));
    }

    // Calls fn(group, grid).
    template <class Fn> void each_grid(const Fn& fn) const {
        for (const GroupId group : groups) {
            for (const std::unique_ptr<Colliders>& grid : world().colliders(group)) {
                if (!world().layers.is_free(grid->layer)) fn(group, *grid);
            }
        }
    }

    // Nothing tells where such a one was before the camera moved, so its leaving would go unnoticed.
    bool holds_sliding_collider(const Rect& zone, LayerIndex own) const {
        bool found = false;
        each_grid([&](GroupId group, const Colliders& grid) {
            if (found || world().camera_rig.aligned(own, grid.layer)) return;
            const Rect there = with_positions(mapped(zone, own, grid.layer), grid);
            layout.query_rect(mapped(there, grid.layer, world_space),
                              Access::group_filter(group).on(layer_at(grid.layer)),
                              [&](Instance) { found = true; });
        });
        return found;
    }

    void take_in(const Rect& region, LayerIndex layer) {
        for (LayerIndex own = 0; own < zones.size(); ++own) {
            if (!zones[own].empty()) zones[own].take_in(mapped(region, layer, own), taken);
        }
    }

    void take_changed(LayerIndex layer, const Rect& region) {
        Rect reached = region;
        if (extent != Extent::shape) {
            each_grid([&](GroupId, const Colliders& grid) {
                if (grid.layer == layer) reached = merged(reached, with_positions(region, grid));
            });
        }
        take_in(reached, layer);
        // The layer may have had the zones' coordinates until now.
        if (!world().camera_rig.transformed_since(layer, camera_revision)) return;
        for (ZoneGrid& grid : zones) grid.take_in(reached, taken);
    }

    // For the colliders that have slid over a layer's zones. It goes through whichever are fewer.
    void take_slid_over(LayerIndex own) {
        const CameraRig& rig = world().camera_rig;
        if (rig.transformed_since(own, camera_revision)) return zones[own].take_all(taken);
        each_grid([&](GroupId group, const Colliders& grid) {
            if (zones[own].empty() || !rig.shifted_since(own, grid.layer, camera_revision)) return;
            if (zones[own].size() < grid.size()) return zones[own].take_all(taken);
            layout.each(Access::group_filter(group).on(layer_at(grid.layer)), [&](Instance collider) {
                const Rect box = with_positions(collider.shape_bounds(), grid);
                zones[own].take_in(mapped(box, grid.layer, own), taken);
            });
        });
    }

    void take_camera_bound() {
        for (const auto& [slot, key] : camera_bound) {
            if (!world().alive(key)) continue;
            const Instance instance = Access::instance(world().owner(), key);
            for (ZoneGrid& grid : zones) grid.erase(instance);
            taken.push_back({instance, {}});
        }
        camera_bound.clear();
    }

    std::span<const Instance> wake_taken() {
        woken.clear();
        for (const ZoneGrid::Zone& zone : taken) woken.emplace_back(zone.instance).wake_components();
        taken.clear();
        if (std::ranges::all_of(zones, &ZoneGrid::empty)) watch.reset();
        return woken;
    }

    Layout layout;
    Filter watched;
    Extent extent;
    std::vector<GroupId> groups;
    std::optional<CollisionWatch> watch;  // only while there is a zone
    std::uint64_t camera_revision = 0;
    std::vector<ZoneGrid> zones;  // by layer
    std::map<Slot, InstanceKey> camera_bound;
    std::vector<ZoneGrid::Zone> taken;
    std::vector<Instance> woken;
};

WakeZones::WakeZones(Layout layout, const Filter& watched, Extent extent) {
    const ApiCall call;
    data_ = std::make_unique<Data>(layout, watched, known(extent, Extent::shape_and_position, "the extent"));
}

WakeZones::WakeZones(WakeZones&&) noexcept = default;
WakeZones& WakeZones::operator=(WakeZones&&) noexcept = default;
WakeZones::~WakeZones() = default;

void WakeZones::set(Instance instance, Rect zone) {
    const ApiCall call;
    LayoutState& layout_state = Access::layout_state(data_->layout);
    const LayerIndex layer = layout_state.world.data(Access::index_in(layout_state, instance)).layer;
    if (data_->holds_sliding_collider(well_formed(zone, "the zone"), layer)) wake_with_camera(instance);
    if (!data_->watch) {
        data_->watch.emplace(data_->layout, data_->watched);
        data_->camera_revision = layout_state.world.camera_rig.revision();
    }
    while (data_->zones.size() <= layer) data_->zones.emplace_back(data_->layout);
    for (LayerIndex other = 0; other < data_->zones.size(); ++other) {
        if (other != layer) data_->zones[other].erase(instance);
    }
    data_->zones[layer].set(instance, zone);
}

void WakeZones::wake_with_camera(Instance instance) {
    const ApiCall call;
    data_->camera_bound[Access::index_in(Access::layout_state(data_->layout), instance)] =
        Access::key(instance);
}

std::span<const Instance> WakeZones::wake_disturbed() {
    if (empty()) return {};
    const ApiCall call;
    data_->watch->each_change(
        [this](Layer layer, Rect region) { data_->take_changed(Access::index(layer), region); });
    if (const std::uint64_t now = data_->world().camera_rig.revision(); now != data_->camera_revision) {
        for (LayerIndex layer = 0; layer < data_->zones.size(); ++layer) data_->take_slid_over(layer);
        data_->take_camera_bound();
        data_->camera_revision = now;
    }
    return data_->wake_taken();
}

std::span<const Instance> WakeZones::wake_in(Rect region) {
    const ApiCall call;
    data_->take_in(well_formed(region, "the region"), world_space);
    return data_->wake_taken();
}

bool WakeZones::empty() const {
    return !data_->watch;
}

}  // namespace strata
