#include "render/sprite_run.hpp"

#include "base/prefetch.hpp"
#include "render/pixel_snap.hpp"
#include "world/world.hpp"

namespace strata::detail {
namespace {

struct SpriteRun {
    World& world;
    std::span<const Slot> slots;
    std::span<const Slot> later;  // whose memory is fetched while these are worked on
    double share;
    PixelSnap* snap;
    Batcher& batcher;

    // Each step has a loop of its own, which is short enough for the processor to work on several sprites at
    // once.
    void find_poses(std::span<PoseLanes, most_axes> poses) const {
        const InstanceTable& instances = world.instances();
        const MotionLog& motions = world.motions();
        const double now = share;
        std::array<double, most_axes> angles;
        std::array<Double2*, most_axes> axes;
        std::size_t unknown = 0;
        PoseLanes* pose = poses.data();
        for (const Slot slot : slots) {
            if (!motions.begin_pose<true>(instances, slot, now, *pose, angles[unknown]))
                axes[unknown++] = &pose->axis;
            ++pose;
        }
        axes_at(std::span(angles).first(unknown), axes.data());
        if (snap == nullptr) return;
        for (std::size_t at = 0; at < slots.size(); ++at) {
            if (world.appearance(slots[at]).image != none)
                poses[at] = PoseLanes::of(snap->snapped(slots[at], Pose(poses[at])));
        }
    }

    // Most sprites are one quad that is drawn over the last, and are written straight into the list.
    // `map(mapper, slot)` is called once for each, in order.
    template <class Map> void add(Map map) const {
        const SpriteMapper mapper = batcher.mapper();
        const InstanceTable& instances = world.instances();
        Atlas& atlas = batcher.atlas();
        Quad* first = batcher.reserve(slots.size(), BlendOp::over);
        Quad* next = first;
        std::size_t drawn = 0;
        auto soon = later.begin();
        for (const Slot slot : slots) {
            if (soon != later.end()) prefetch(instances.data(*soon++));
            const auto sprite = map(mapper, slot);
            const Appearance& look = instances.appearance(slot, instances.data(slot));
            if (!mapper.is_in_view(sprite)) continue;
            const bool is_plain = look.is_plain();
            const AtlasTile* tile = atlas.only_tile(is_plain ? look.image : world.image(slot));
            if (tile != nullptr && sprite.has_usual_size()) [[likely]] {
                if (is_plain) [[likely]] {
                    mapper.write(*next++, sprite, *tile, look.tint);
                    continue;
                }
                const VertexColors colors(paint_of(look));
                if (colors.shows && !colors.flashes && colors.blend_op == BlendOp::over) {
                    mapper.write(*next++, sprite, *tile, colors.own);
                    continue;
                }
            }
            if (look.image == none) continue;
            batcher.commit(next);
            drawn += static_cast<std::size_t>(next - first) + add_unusual(slot);
            first = next = batcher.reserve(slots.size(), BlendOp::over);
        }
        batcher.commit(next);
        world.stats.instances_drawn += drawn + static_cast<std::size_t>(next - first);
    }

    [[gnu::noinline]] bool add_unusual(Slot slot) const {
        const Pose pose = world.drawn_pose(slot, share);
        return batcher.add(world.image(slot), snap != nullptr ? snap->snapped(slot, pose) : pose,
                           paint_of(world.appearance(slot)));
    }
};

}  // namespace

Paint paint_of(const Appearance& appearance) {
    return {appearance.tint, appearance.flash, appearance.opacity, appearance.blend};
}

std::size_t add_sprite_run(World& world, std::span<const Slot> slots, double share, PixelSnap* snap,
                           Batcher& batcher) {
    const std::size_t most = std::min(slots.size(), most_axes);
    std::size_t count = 0;
    bool turned = batcher.mapper().turns();
    for (; count < most; ++count) {
        const InstanceData& data = world.data(slots[count]);
        if (world.instances().appearance(slots[count], data).has_drawable) break;
        turned |= data.turned;
    }

    const SpriteRun run{world, slots.first(count), slots.subspan(count), share, snap, batcher};
    if (!turned && snap == nullptr) {
        run.add([&world, share](const SpriteMapper& mapper, Slot slot) {
            PoseLanes pose;
            double angle = 0;
            world.motions().begin_pose<false>(world.instances(), slot, share, pose, angle);
            return mapper.map_upright(pose);
        });
        return count;
    }
    std::array<PoseLanes, most_axes> poses;
    run.find_poses(poses);
    run.add([pose = poses.data()](const SpriteMapper& mapper, Slot) mutable { return mapper.map(*pose++); });
    return count;
}

}  // namespace strata::detail
