#include "api/query.hpp"
#include "base/scope_guard.hpp"
#include "base/scratch.hpp"

#include <strata/collision_watch.hpp>

namespace strata {

using namespace detail;

namespace {

// A region of a layer that is gone is given on another, with the world's coordinates if there is such a one.
DirtyRegions::Entry on_present_layer(const World& world, const DirtyRegions::Entry& entry) {
    if (entry.layer != world_space && !world.layers.is_free(entry.layer)) return entry;
    const std::span<const LayerIndex> order = world.layer_order();
    if (order.empty()) return {none, {}};
    const CameraRig& rig = world.camera_rig;
    const auto plain =
        std::ranges::find_if(order, [&](LayerIndex one) { return rig.aligned(one, world_space); });
    const LayerIndex other = plain != order.end() ? *plain : order.front();
    const auto across = [&](Vec2 corner) {
        return rig.to_world(other).point_back(rig.to_world(entry.layer).point(corner));
    };
    return {other, mapped_bounds(entry.region, across)};
}

}  // namespace

CollisionWatch::CollisionWatch(Layout layout, const Filter& filter)
    : layout_(layout), log_(std::make_shared<DirtyRegions>()) {
    const Query query(layout, filter);
    groups_.assign(cover(query.selector).begin(), cover(query.selector).end());
    for (const GroupId group : groups_) query.world.watch(group, log_);
    camera_revision_ = query.world.camera_rig.revision();
}

void CollisionWatch::each_change(FunctionRef<void(Layer, Rect)> fn) {
    LayoutState& layout_state = Access::layout_state(layout_);
    World& world = layout_state.world;
    for (const GroupId group : groups_) {
        for (const std::unique_ptr<Colliders>& colliders : world.colliders(group)) {
            if (colliders->switched_off ||
                !world.camera_rig.transformed_since(colliders->layer, camera_revision_))
                continue;
            if (const std::optional<Rect> whole = world.broad_phase.extent(*colliders))
                log_->add(colliders->layer, *whole);
        }
    }
    camera_revision_ = world.camera_rig.revision();

    // Taken out first, since `fn` may change more. What it has not heard when it throws goes back.
    const EngineState::Busy busy(layout_state.engine_state);
    Scratch<DirtyRegions::Entry> due;
    due.swap(log_->entries);
    const ScopeGuard put_back([&] {
        for (const DirtyRegions::Entry& entry : due) log_->add(entry.layer, entry.region);
    });
    for (; !due.empty(); due.pop_back()) {
        const auto [layer, region] = on_present_layer(world, due.back());
        if (layer != none) fn(Access::part<Layer>(layout_state, layer), region);
    }
}

}  // namespace strata
