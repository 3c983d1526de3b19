#include "render/sprite_run.hpp"

#include "base/prefetch.hpp"
#include "render/pixel_snap.hpp"
#include "world/world.hpp"

namespace strata::detail {
namespace {

// Of those up to the first that is no sprite, and returns how many they are. Each step has a loop of its own,
// which is short enough for the processor to work on several sprites at once.
std::size_t find_poses(World& world, std::span<const Slot> slots, double share, PixelSnap* snap,
                       std::span<PoseLanes, most_axes> poses) {
    const InstanceTable& instances = world.instances();
    const MotionLog& motions = world.motions();
    std::array<double, most_axes> angles;
    std::array<Double2*, most_axes> axes;
    std::size_t unknown = 0;
    PoseLanes* pose = poses.data();
    for (const Slot slot : slots) {
        if (!instances.appearance(slot, instances.data(slot)).is_sprite()) break;
        if (!motions.begin_pose<true>(instances, slot, share, *pose, angles[unknown]))
            axes[unknown++] = &pose->axis;
        ++pose;
    }
    if (unknown > 0) axes_at(std::span(angles).first(unknown), axes.data());
    const auto count = static_cast<std::size_t>(pose - poses.data());
    for (std::size_t at = 0; snap != nullptr && at < count; ++at) {
        if (world.appearance(slots[at]).image != none)
            poses[at] = PoseLanes::of(snap->snapped(slots[at], Pose(poses[at])));
    }
    return count;
}

// A sprite shows `image`, multiplied by `tint` and no more, over what is behind.
bool shows_plainly(const Appearance& look) {
    return look.blend == Blend::normal && look.visible && !look.timed && look.tint.a == 255 &&
           look.flash.a == 0 && look.opacity >= 1;
}

struct SpriteRun {
    World& world;
    std::span<const Slot> slots;
    std::span<const Slot> later;  // whose memory is fetched while these are worked on
    double share;
    PixelSnap* snap;
    Batcher& batcher;

    // Most sprites are one quad that is drawn over the last, and are written straight into the list.
    // `map(mapper, slot)` and `look_of(slot)` are called once for each, in that order.
    template <class Map, class LookOf> void add(Map map, LookOf look_of) const {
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
            const Appearance& look = look_of(slot);
            if (!mapper.is_in_view(sprite)) continue;
            const bool is_plain = shows_plainly(look);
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
            drawn += static_cast<std::size_t>(next - first) + add_sprite(world, slot, share, snap, batcher);
            first = next = batcher.reserve(slots.size(), BlendOp::over);
        }
        batcher.commit(next);
        world.stats.instances_drawn += drawn + static_cast<std::size_t>(next - first);
    }

    template <class Map> void add(Map map) const {
        add(map, [&instances = world.instances()](Slot slot) -> const Appearance& {
            return instances.appearance(slot, instances.data(slot));
        });
    }
};

// Reads only the instances that have no copy.
[[gnu::noinline]] std::size_t add_copied_run(World& world, std::span<const Slot> slots,
                                             std::span<const SpriteCopies::Index> indices, double share,
                                             Batcher& batcher) {
    const InstanceTable& instances = world.instances();
    const SpriteCopies& copies = world.draw_index.copies();
    std::array<const SpriteCopy*, most_axes> sprites;
    Scratch<SpriteCopy> others;
    make_room(others, most_axes);
    std::array<double, most_axes> angles;
    std::array<Double2*, most_axes> axes;
    std::size_t count = 0, unknown = 0;
    bool turned = batcher.mapper().turns();
    for (; count < slots.size(); ++count) {
        const Slot slot = slots[count];
        if (copies.holds(indices[count], slot)) {
            sprites[count] = &copies[indices[count]];
        } else {
            SpriteCopy& other = others.emplace_back();
            other.look = instances.appearance(slot, instances.data(slot));
            other.turned = instances.data(slot).turned;
            if (!world.motions().begin_pose<true>(instances, slot, share, other.pose, angles[unknown]))
                axes[unknown++] = &other.pose.axis;
            sprites[count] = &other;
        }
        if (!sprites[count]->look.is_sprite()) break;
        turned |= sprites[count]->turned;
    }
    if (unknown > 0) axes_at(std::span(angles).first(unknown), axes.data());

    const SpriteRun run{world, slots.first(count), {}, share, nullptr, batcher};
    const SpriteCopy* const* next = sprites.data();
    const auto look_of = [&next](Slot) -> const Appearance& { return (*next++)->look; };
    if (turned) {
        run.add([&next](const SpriteMapper& mapper, Slot) { return mapper.map((*next)->pose); }, look_of);
    } else {
        run.add([&next](const SpriteMapper& mapper, Slot) { return mapper.map_upright((*next)->pose); },
                look_of);
    }
    return count;
}

}  // namespace

Paint paint_of(const Appearance& appearance) {
    return {appearance.tint, appearance.flash, appearance.opacity, appearance.blend};
}

[[gnu::noinline]] bool add_sprite(World& world, Slot slot, double share, PixelSnap* snap, Batcher& batcher) {
    if (world.appearance(slot).image == none) return false;
    const Pose pose = world.drawn_pose(slot, share);
    return batcher.add(world.image(slot), snap != nullptr ? snap->snapped(slot, pose) : pose,
                       paint_of(world.appearance(slot)));
}

std::size_t add_sprite_run(World& world, std::span<const Slot> slots, std::span<const std::uint32_t> copies,
                           double share, PixelSnap* snap, Batcher& batcher) {
    const std::size_t most = std::min(slots.size(), most_axes);
    if (!copies.empty()) return add_copied_run(world, slots.first(most), copies, share, batcher);
    const InstanceTable& instances = world.instances();
    std::size_t count = 0;
    bool is_upright = snap == nullptr && !batcher.mapper().turns();
    for (; is_upright && count < most; ++count) {
        const InstanceData& data = instances.data(slots[count]);
        if (!instances.appearance(slots[count], data).is_sprite()) break;
        is_upright = !data.turned;
    }

    if (is_upright) {
        const SpriteRun run{world, slots.first(count), slots.subspan(count), share, snap, batcher};
        run.add([&world, share](const SpriteMapper& mapper, Slot slot) {
            PoseLanes pose;
            double angle = 0;
            world.motions().begin_pose<false>(world.instances(), slot, share, pose, angle);
            return mapper.map_upright(pose);
        });
        return count;
    }
    std::array<PoseLanes, most_axes> poses;
    count = find_poses(world, slots.first(most), share, snap, poses);
    const SpriteRun run{world, slots.first(count), slots.subspan(count), share, snap, batcher};
    run.add([pose = poses.data()](const SpriteMapper& mapper, Slot) mutable { return mapper.map(*pose++); });
    return count;
}

}  // namespace strata::detail
