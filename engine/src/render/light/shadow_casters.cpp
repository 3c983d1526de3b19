#include "render/light/shadow_casters.hpp"

#include "geometry/affine_map.hpp"
#include "geometry/compound.hpp"
#include "render/pixel_snap.hpp"
#include "render/view_batcher.hpp"
#include "world/world.hpp"

namespace strata::detail {
namespace {

bool has_parts(const Shape& shape) {
    return shape.kind() == Shape::Kind::compound || shape.kind() == Shape::Kind::polyline;
}

}  // namespace

void ShadowCasters::gather(World& world, const ViewSpec& view, const Shot& shot, LayerIndex layer,
                           const Rect& region) {
    world_ = &world;
    const double share = shot.share;
    casters_.clear();
    boxes_.clear();
    outlines_.clear();
    const CameraRig& rig = world.camera_rig;
    const auto seen = [&](LayerIndex which) {
        return rig.drawn_projection(which, view.camera, view.target, share);
    };
    for (LayerIndex other = 0; other < world.layers.index_count(); ++other) {
        if (!world.occluders().has_any_on(other)) continue;
        const Similarity map =
            rig.aligned(other, layer) ? Similarity{} : Similarity::between(seen(other), seen(layer));
        const Rect own_region = map.cover_back(region);
        if (!std::isfinite(own_region.size().x + own_region.size().y)) continue;
        Scratch<Slot> slots;
        world.draw_index.list_shapes(other, own_region, ShapeUse::occluding, slots);
        // A shadow starts where its occluder is drawn.
        std::optional<PixelSnap> snap;
        if (world.layer(other).pixel_snap)
            snap.emplace(world, other, view, share, layer_to_shot(world, other, view, shot));
        for (const Slot slot : slots) {
            const InstanceData& data = world.data(slot);
            Caster caster{.slot = slot,
                          .is_compound = data.compound || has_parts(world.transform(slot).shape)};
            if (caster.is_compound) {
                const PixelFrame frame = world.drawn_frame(slot, share);
                Pose pose = snap ? snap->snapped(slot, frame.pose) : frame.pose;
                pose.extent = frame.pose.extent;  // a scale here, and no size to be rounded
                caster.pose = map.pose(pose);
                caster.size = frame.size;
                caster.own_pose = pose;
                boxes_.push_back(caster.pose.bounds(own_shape(caster).bounds()));
            } else {
                const Pose pose = world.drawn_pose(slot, share);
                caster.pose = map.pose(snap ? snap->snapped(slot, pose) : pose);
                boxes_.push_back(world.placed(data, caster.pose).bounds());
            }
            Digest digest;
            digest.add(data.key);
            // A compound's blocks tell where it has changed.
            if (!caster.is_compound) digest.add(world.occluders().edits(slot).revision());
            add_to_digest(digest,
                          {caster.pose.position, caster.pose.axis, caster.pose.extent, caster.pose.origin});
            caster.digest = digest.value();
            casters_.push_back(caster);
        }
    }
}

// Of a compound, in its own pixels.
PlacedShape ShadowCasters::own_shape(const Caster& caster) const {
    const InstanceData& data = world_->data(caster.slot);
    return world_->placed(data, {.extent = data.compound ? Vec2{1, 1} : caster.size});
}

void ShadowCasters::list_adjoining(const Caster& caster, std::vector<Adjoining>& out) const {
    const InstanceData& own = world_->data(caster.slot);
    if (!own.compound) return;
    for (const std::uint32_t at : picked_compounds_) {
        const Caster& other = casters_[at];
        const InstanceData& data = world_->data(other.slot);
        if (other.slot == caster.slot || !data.compound || data.layer != own.layer ||
            other.own_pose.axis != caster.own_pose.axis || other.own_pose.extent != caster.own_pose.extent ||
            !lie_side_by_side(world_->placed(own, caster.own_pose).bounds(),
                              world_->placed(data, other.own_pose).bounds()))
            continue;
        const Vec2 offset = caster.own_pose.fraction_at(other.own_pose.at({0, 0}));
        out.push_back({other.slot, offset, world_->placed(data, {.position = offset, .extent = {1, 1}})});
    }
    std::ranges::sort(out, {}, &Adjoining::slot);
}

const ShadowCasters::Block& ShadowCasters::block_at(const Rect& square, const Caster& caster,
                                                    std::span<const Adjoining> adjoining) {
    const Rect around = grown(square, {1, 1});
    Scratch<Adjoining> members;
    members.push_back({caster.slot, {}, own_shape(caster)});
    for (const Adjoining& other : adjoining) {
        if (touch(other.shape.bounds(), around)) members.push_back(other);
    }
    Digest name;
    name.add(world_->serial());
    add_to_digest(name, {square.min, square.max, caster.size});
    for (const Adjoining& member : members) {
        name.add(world_->data(member.slot).key);
        add_to_digest(name, {member.offset});
    }

    Block& block = blocks_[name.value()];
    bool holds = block.name == name.value();
    Digest version = name;
    block.revisions.resize(members.size());
    for (std::size_t at = 0; at < members.size(); ++at) {
        const ShapeEdits& edits = world_->occluders().edits(members[at].slot);
        const std::uint64_t before = std::exchange(block.revisions[at], edits.revision());
        holds = holds && !edits.touched_since(before, shifted(around, -members[at].offset));
        version.add(edits.revision());
    }
    if (holds) return block;

    block.name = 0;  // the parts are the game's code, which may throw
    block.edges.clear();
    Scratch<PlacedShape> solid;
    for (const Adjoining& member : members) solid.push_back(member.shape);
    add_outer_edges(solid.front(), PlacedShape::joined(solid), square, block.edges);
    block.name = name.value();
    block.digest = version.value();
    return block;
}

// Blocks are as large as it takes for a few to cover the reach, so a light costs what lies near it in any
// map.
void ShadowCasters::each_block(const Caster& caster, FunctionRef<void(const Block&)> fn) {
    constexpr double least_side = 128, most_across = 4;
    const PlacedShape shape = own_shape(caster);
    const Rect wanted = mapped_bounds(reach_, [&](Vec2 corner) { return caster.pose.fraction_at(corner); });
    const Rect all = grown(shape.bounds(), {1, 1});
    const Rect part{upper(wanted.min, all.min), lower(wanted.max, all.max)};
    if (!(part.min.x <= part.max.x && part.min.y <= part.max.y) ||
        !std::isfinite(part.size().x + part.size().y))
        return;
    const double side = power_of_two_from(std::max(least_side, longer_side(part.size()) / most_across));

    Scratch<Adjoining> adjoining;
    list_adjoining(caster, adjoining);
    const Vec2 first{std::floor(part.min.x / side), std::floor(part.min.y / side)};
    const glm::ivec2 last{part.max / side - first};
    for (int index = 0; index < (last.x + 1) * (last.y + 1); ++index) {
        const Vec2 corner = (first + Vec2{glm::ivec2{index % (last.x + 1), index / (last.x + 1)}}) * side;
        fn(block_at({corner, corner + side}, caster, adjoining));
    }
}

std::uint64_t ShadowCasters::pick(Slot light, const Rect& reach) {
    reach_ = reach;
    picked_.clear();
    picked_compounds_.clear();
    std::uint64_t sum = 0;  // they are found in no order
    for (std::uint32_t at = 0; at < boxes_.size(); ++at) {
        if (!native::boxes_overlap(boxes_[at], reach) || world_->is_within(light, casters_[at].slot))
            continue;
        picked_.push_back(at);
        sum += casters_[at].digest;
        if (casters_[at].is_compound) picked_compounds_.push_back(at);
    }
    for (const std::uint32_t at : picked_compounds_)
        each_block(casters_[at], [&](const Block& block) { sum += block.digest; });
    return sum;
}

void ShadowCasters::list_edges(const Pose& light, std::vector<ShadowEdge>& edges) {
    const auto to_light = [&](Vec2 way) { return turn_back(way, light.axis) / light.extent; };
    const auto add = [&](std::span<const ShadowEdge> own, const AffineMap& map) {
        const bool mirrors = cross(map.across, map.down) < 0;
        for (const ShadowEdge& edge : own) {
            const Vec2 from = map.point(mirrors ? edge.to : edge.from),
                       to = map.point(mirrors ? edge.from : edge.to);
            if (touch(Rect::between(from, to), {{-1, -1}, {1, 1}})) edges.push_back({from, to});
        }
    };
    for (const std::uint32_t at : picked_) {
        Caster& caster = casters_[at];
        const Pose& pose = caster.pose;
        AffineMap map{to_light({1, 0}), to_light({0, 1}), to_light(pose.position - light.position)};
        if (caster.is_compound) {
            map = map.after({turn({pose.extent.x, 0}, pose.axis), turn({0, pose.extent.y}, pose.axis),
                             turn(-pose.origin * pose.extent, pose.axis)});
            each_block(caster, [&](const Block& block) { add(block.edges, map); });
            continue;
        }
        if (caster.first_edge == none) {
            caster.first_edge = size32(outlines_);
            add_outline(world_->placed(world_->data(caster.slot), pose), pose.position, outlines_);
            caster.edge_count = size32(outlines_) - caster.first_edge;
        }
        add(std::span{outlines_}.subspan(caster.first_edge, caster.edge_count), map);
    }
}

}  // namespace strata::detail
