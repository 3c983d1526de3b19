#include "animation/instance_records.hpp"

#include "animation/animation_system.hpp"
#include "api/find_state.hpp"

namespace strata::detail {

void deliver_due_callbacks(Layout layout) {
    deliver_timer_callbacks(layout);
    deliver_tween_callbacks(layout);
    if (auto* const clips = find_state<AnimationSystem>(layout)) clips->on_complete.deliver();
}

void pass_callbacks(Archive& archive, std::span<const Instance> owners) {
    const ParcelSide side = archive.loading() ? ParcelSide::unpacking : ParcelSide::packing;
    pass_timer_callbacks(archive, side);
    pass_tween_callbacks(archive, side);
    for (const Instance owner : owners) {
        if (!owner.alive() || !owner.has<Animator>()) continue;
        AnimationSystem& clips = AnimationSystem::of(archive.layout());
        clips.on_complete.pass_through(side, owner, clips.run_of(owner.get<Animator>()), 0);
    }
}

}  // namespace strata::detail
