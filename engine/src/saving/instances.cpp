// Instances without their components. What equals the type's default is left out, so it follows the type.
#include "saving/hash_cache.hpp"
#include "world/group_members.hpp"

namespace strata::detail {

namespace {

// A child's axis is a product of its ancestors', and so may differ from that of its angle in the last bit.
void serialize_turn(Archive& archive, double& angle, Vec2& axis) {
    archive("angle", angle, 0);
    archive("axis", axis, angle == 0 ? Vec2{1, 0} : heading(finite(angle, "an angle")));
    if (archive.loading() && !(std::abs(dot(axis, axis) - 1) < 1e-6))
        archive.refuse("an axis is not of unit length");
}

void serialize_transform(Serializer& serializer, Slot slot, const TypeInfo& type) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    const bool as_its_type = !world.data(slot).owns_transform && !world.data(slot).turned &&
                             world.transform(slot).flip == glm::bvec2(false);
    if (!archive.loading() && as_its_type) return;
    double angle = world.rotation(slot).angle();
    Vec2 axis = world.rotation(slot).axis();
    serialize_turn(archive, angle, axis);
    Transform transform = world.transform(slot);
    archive("scale", transform.scale, {1, 1});
    archive("flip", transform.flip, {false, false});
    archive("origin", transform.origin, type.origin);
    if (archive.loading() || transform.shape != type.shape) archive("shape", transform.shape);
    if (!archive.loading()) return;
    finite(transform.scale, "a scale");
    finite(transform.origin, "an origin");
    if (!identical(angle, 0.0) || !identical(axis, Vec2{1, 0})) world.restore_rotation(slot, {angle, axis});
    const Transform& usual = world.transform(slot);
    const bool is_usual = identical(transform.scale, usual.scale) &&
                          identical(transform.origin, usual.origin) && transform.flip == usual.flip &&
                          transform.shape == usual.shape;
    if (!is_usual) world.restore_transform(slot, transform);
}

void serialize_appearance(Serializer& serializer, Slot slot, const TypeInfo& type) {
    Archive& archive = serializer.archive;
    Appearance appearance = serializer.world().appearance(slot);
    appearance.visible = serializer.world().followers.own_visible(slot);
    appearance.opacity = serializer.world().followers.own_opacity(slot);
    // A timed image follows from its animator, and would change the hash of an instance that nothing touches.
    const bool follows = appearance.timed && archive.hashing();
    Image image = Access::image(serializer.engine(), follows ? none : serializer.world().image(slot));
    // A hash must not tell an image from an equal one that was loaded a second time, and is not the type's.
    if (archive.hashing()) {
        archive("image", image);
    } else {
        archive("image", image, Access::image(serializer.engine(), type.image));
    }
    const Appearance usual;
    archive("visible", appearance.visible, usual.visible);
    archive("opacity", appearance.opacity, usual.opacity);
    archive("tint", appearance.tint, usual.tint);
    archive("flash", appearance.flash, usual.flash);
    archive("blend", appearance.blend, usual.blend);
    if (!archive.loading()) return;
    const Instance instance = Access::instance(*serializer.layout_state, serializer.world().data(slot).key);
    instance.set_image(image);
    instance.set_visible(appearance.visible);
    instance.set_opacity(appearance.opacity);
    instance.set_tint(appearance.tint);
    instance.set_flash(appearance.flash);
    instance.set_blend(appearance.blend);
}

void serialize_body(Serializer& serializer, Slot slot) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    const TypeInfo& info = world.types().type(world.data(slot).type);
    Vec2 size = world.data(slot).size;
    bool collides = world.data(slot).collides;
    archive("size", size, info.size);
    archive("collides", collides, info.collides);
    if (archive.loading()) {
        world.set_size(slot, not_negative(size, "a size"));
        world.set_collides(slot, collides);
    }
    serialize_transform(serializer, slot, info);
    serialize_appearance(serializer, slot, info);
}

// Serial numbers rise with ids. One takes no room if it is the least that it can be, as all are in older
// saves.
void serialize_serial(Archive& archive, std::string_view name, std::uint64_t& serial, std::uint64_t least) {
    archive(name, serial, least);
    if (archive.loading() && (serial < least || serial > std::uint64_t{1} << 62))
        archive.refuse("a serial number is out of order or out of range");
}

// `slot` is none when loading. `last_serial` is that of the instance before, and then of this one.
void serialize_with_serial(Serializer& serializer, Slot slot, std::uint64_t& last_serial) {
    World& world = serializer.world();
    std::uint64_t serial = serializer.archive.loading() ? 0 : world.instances().serial(slot);
    serialize_serial(serializer.archive, "serial", serial, last_serial + 1);
    last_serial = serial;
    if (serializer.archive.loading()) world.set_last_serial(serial - 1);
    serialize_instance(serializer, slot, [](Layer saved) { return saved; });
}

// Each layer's instances from back to front, as steps from one number to the next. Loading spawns them in id
// order, so a layer that is in that order has an empty list.
void serialize_z_order(Serializer& serializer) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    std::vector<std::int32_t> steps;
    const std::vector<LayerIndex> layers = world.layers.by_age();
    archive.records("z_order", layers.size(), [&](std::size_t index) {
        if (index >= layers.size()) archive.refuse("there is no such layer");
        const LayerIndex layer = layers[index];
        std::int64_t number = 0;
        steps.clear();
        for (Slot slot = world.z_order().bottom(layer); slot != none && !archive.loading();
             slot = world.z_order().above(slot)) {
            const std::int64_t before = std::exchange(number, serializer.here().numbers[slot]);
            steps.push_back(static_cast<std::int32_t>(number - before));
        }
        if (std::ranges::all_of(steps, [](std::int32_t step) { return step >= 0; })) steps.clear();
        archive("steps", steps);
        if (!archive.loading()) return;
        for (const std::int32_t step : steps) {
            const Slot slot = serializer.slot_of_number(number += step);
            if (world.data(slot).layer != layer) archive.refuse("an instance is on another layer");
            world.restack(slot, layer, world.z_order().top(layer));
        }
    });
}

// Parents come first, so a child has no children yet when it is attached, and no cycle can form.
std::vector<Slot> children_in_order(Serializer& serializer) {
    std::vector<Slot> children;
    const World& world = serializer.world();
    for (const InstanceKey key : serializer.here().keys) {
        if (!world.data(slot_of(key)).related || world.parent_of(slot_of(key)) != none) continue;
        std::size_t next = children.size();
        for (Slot parent = slot_of(key); parent != none;
             parent = next < children.size() ? children[next++] : none) {
            for (Slot child = world.hierarchy()[parent].first_child; child != none;
                 child = world.hierarchy()[child].next)
                children.push_back(child);
        }
    }
    return children;
}

void serialize_local_pose(Archive& archive, LocalPose& local) {
    archive("position", local.position);
    serialize_turn(archive, local.angle, local.axis);
    archive("scale", local.scale, {1, 1});
    archive("flip", local.flip, {false, false});
    archive("upright", local.upright, false);
    archive("anchor", local.anchor, std::nullopt);
}

void serialize_parent_options(Archive& archive, ParentOptions& options) {
    archive("follows_z_order", options.z_order, false);
    archive("follows_visibility", options.visibility, false);
    archive("follows_opacity", options.opacity, false);
}

// Z order and the order of siblings are hashed as each instance's neighbour, which few changes affect.
void hash_instance(Serializer& serializer, Slot slot) {
    const World& world = serializer.world();
    const auto add = [&](Slot other) {
        serializer.digest->add(other == none ? 0 : world.instances().serial(other));
    };
    std::uint64_t last_serial = 0;
    serialize_with_serial(serializer, slot, last_serial);
    add(world.z_order().below(slot));
    const Slot parent = world.parent_of(slot);
    if (parent == none) return;
    add(parent);
    add(world.hierarchy()[parent].first_child == slot ? none : world.hierarchy()[slot].previous);
    LocalPose local = world.hierarchy()[slot].local;
    serialize_local_pose(serializer.archive, local);
    ParentOptions options = world.followers.options(slot);
    serialize_parent_options(serializer.archive, options);
}

void save_instances(Serializer& serializer, std::uint64_t& last_serial) {
    World& world = serializer.world();
    world.settle();
    list_members(world, every_type, serializer.here().keys);
    std::erase_if(serializer.here().keys, [&](InstanceKey key) { return !world.alive(key); });
    // The destroyed are saved too, since their events are still to come.
    serializer.here().keys.insert(serializer.here().keys.end(), world.dying().begin(), world.dying().end());
    if (!world.dying().empty()) std::ranges::sort(serializer.here().keys);
    serializer.here().numbers.resize(world.instances().slot_count());
    for (std::uint32_t number = 0; number < serializer.here().keys.size(); ++number)
        serializer.here().numbers[slot_of(serializer.here().keys[number])] = number;
    serializer.archive.records("instances", serializer.here().keys.size(), [&](std::size_t number) {
        serialize_with_serial(serializer, slot_of(serializer.here().keys[number]), last_serial);
    });
}

}  // namespace

void serialize_instance(Serializer& serializer, Slot slot, FunctionRef<Layer(Layer)> place) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    ObjectType type;
    Layer layer;
    Vec2 position{};
    if (!archive.loading()) {
        const InstanceData& data = world.data(slot);
        type = Access::make<ObjectType>(serializer.engine(), data.type);
        layer = Access::part<Layer>(*serializer.layout_state, data.layer);
        position = data.position;
    }
    archive("type", type);
    archive("layer", layer);
    archive("position", position);
    if (archive.loading()) {
        layer = place(layer);
        if (Access::owner(layer) != serializer.layout_state) archive.refuse("an instance has no layer");
        serializer.here().keys.push_back(world.spawn(Access::index_in(serializer.engine(), type),
                                                     Access::index(layer), finite(position, "a position"),
                                                     {}));
        slot = slot_of(serializer.here().keys.back());
    }
    serialize_body(serializer, slot);
}

void serialize_hierarchy(Serializer& serializer) {
    Archive& archive = serializer.archive;
    World& world = serializer.world();
    const std::vector<Slot> children = children_in_order(serializer);
    std::vector<std::pair<Slot, ParentOptions>> stacked;
    archive.records("children", children.size(), [&](std::size_t index) {
        Slot child = archive.loading() ? none : children[index];
        Slot parent = archive.loading() ? none : world.parent_of(child);
        LocalPose local = archive.loading() ? LocalPose() : world.hierarchy()[child].local;
        serializer.member("child", child);
        serializer.member("parent", parent);
        serialize_local_pose(archive, local);
        ParentOptions options = world.followers.options(child);
        serialize_parent_options(archive, options);
        if (!archive.loading()) return;
        if (child == parent || world.data(child).related)
            archive.refuse("a child comes twice, or before its parent");
        for (const Vec2 value : {local.position, local.scale, Vec2(local.angle)}) {
            if (!(longer_side(finite(value, "a local pose")) <= local_pose_limit))
                archive.refuse("a local pose is too large");
        }
        finite(local.anchor.value_or(Vec2{}), "an anchor");
        world.restore_parent(child, parent, local);
        if (options.z_order) stacked.emplace_back(child, options);
        world.followers.follow(child, parent, {false, options.visibility, options.opacity});
    });
    // From back to front, each is already where following puts it.
    std::ranges::sort(stacked, {}, [&](const auto& child) { return world.z_order().key(child.first); });
    for (const auto& [child, options] : stacked)
        world.followers.follow(child, world.parent_of(child), options);
}

void serialize_instances(Serializer& serializer, FunctionRef<void(std::size_t)> before_spawn) {
    if (serializer.archive.hashing()) {
        HashCache::open(serializer).hash_instances(serializer, [&](Slot slot) {
            hash_instance(serializer, slot);
        });
        return;
    }
    std::uint64_t last_serial = 0;
    if (serializer.archive.loading()) {
        serializer.archive.records("instances", 0, [&](std::size_t number) {
            before_spawn(number);
            serialize_with_serial(serializer, none, last_serial);
        });
    } else {
        save_instances(serializer, last_serial);
    }
    std::uint64_t spawned = serializer.world().instances().last_serial();
    serialize_serial(serializer.archive, "last_serial", spawned, last_serial);
    if (serializer.archive.loading()) serializer.world().set_last_serial(spawned);
    serialize_z_order(serializer);
    serialize_hierarchy(serializer);
}

void serialize_dying(Serializer& serializer) {
    World& world = serializer.world();
    serializer.archive.records("destroyed", world.dying().size(), [&](std::size_t index) {
        Slot slot = serializer.archive.loading() ? none : slot_of(world.dying()[index]);
        serializer.member("instance", slot);
        bool departs = !serializer.archive.loading() && world.data(slot).departs;
        serializer.archive("departs", departs, false);
        if (serializer.archive.loading() && !world.data(slot).dying)
            departs ? world.depart(slot) : world.destroy(slot);
    });
    if (!serializer.archive.loading()) return;
    world.mark_dying_restored();
    for (const LayerIndex layer : world.layers.lingering()) {
        if (world.census().count(layer, every_type) > 0)
            serializer.archive.refuse("a removed layer has an instance that is not destroyed");
    }
}

}  // namespace strata::detail
