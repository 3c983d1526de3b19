// Instances without their components. What equals the type's default is left out, so it follows the type.
#include "saving/serializer.hpp"

namespace strata::detail {

namespace {

bool same_shape(const Shape& a, const Shape& b) {
    return a.kind() == b.kind() && std::ranges::equal(a.points(), b.points());
}

// A child's axis is a product of its ancestors', and so may differ from that of its angle in the last bit.
void transfer_turn(Archive& archive, double& angle, Vec2& axis) {
    archive("angle", angle, 0);
    archive("axis", axis, angle == 0 ? Vec2{1, 0} : heading(finite(angle, "an angle")));
    if (archive.loading() && !(std::abs(dot(axis, axis) - 1) < 1e-6))
        archive.refuse("an axis is not of unit length");
}

void transfer_form(Transfer& transfer, Slot slot, const TypeInfo& type) {
    Archive& archive = transfer.archive;
    World& world = transfer.world();
    const bool as_its_type = !world.body(slot).owns_form && world.form(slot).flip == glm::bvec2(false);
    if (!archive.loading() && as_its_type) return;
    Form form = world.form(slot);
    transfer_turn(archive, form.angle, form.axis);
    archive("scale", form.scale, {1, 1});
    archive("flip", form.flip, {false, false});
    archive("origin", form.origin, type.origin);
    if (archive.loading() || !same_shape(form.shape, type.shape)) archive("shape", form.shape);
    if (!archive.loading()) return;
    finite(form.scale, "a scale");
    finite(form.origin, "an origin");
    const Form& usual = world.form(slot);
    const auto pose_of = [](const Form& of) {
        return std::tie(of.angle, of.axis, of.scale, of.flip, of.origin);
    };
    if (pose_of(form) != pose_of(usual) || !same_shape(form.shape, usual.shape))
        world.restore_form(slot, form);
}

void transfer_look(Transfer& transfer, Slot slot, const TypeInfo& type) {
    Archive& archive = transfer.archive;
    Look look = transfer.world().look(slot);
    Image image = Access::image(transfer.engine(), look.image);
    // A hash must not tell an image from an equal one that was loaded a second time, and is not the type's.
    if (archive.hashing()) {
        archive("image", image);
    } else {
        archive("image", image, Access::image(transfer.engine(), type.image));
    }
    const Look usual;
    archive("visible", look.visible, usual.visible);
    archive("opacity", look.opacity, usual.opacity);
    archive("tint", look.tint, usual.tint);
    archive("flash", look.flash, usual.flash);
    archive("blend", look.blend, usual.blend);
    if (!archive.loading()) return;
    const Instance instance = Access::instance(*transfer.stage, transfer.world().body(slot).key);
    instance.set_image(image);
    instance.set_visible(look.visible);
    instance.set_opacity(look.opacity);
    instance.set_tint(look.tint);
    instance.set_flash(look.flash);
    instance.set_blend(look.blend);
}

void transfer_instance(Transfer& transfer, std::size_t number) {
    Archive& archive = transfer.archive;
    World& world = transfer.world();
    ObjectType type;
    Layer layer;
    Vec2 position{};
    if (!archive.loading()) {
        const Body& body = world.body(slot_of(transfer.keys[number]));
        type = Access::make<ObjectType>(transfer.engine(), body.type);
        layer = Access::part<Layer>(*transfer.stage, body.layer);
        position = body.position;
    }
    archive("type", type);
    archive("layer", layer);
    archive("position", position);
    if (archive.loading()) {
        transfer.keys.push_back(world.spawn(Access::index_in(transfer.engine(), type),
                                            Access::index_in(*transfer.stage, layer),
                                            finite(position, "a position"), {}));
    }

    const Slot slot = slot_of(transfer.keys[number]);
    const TypeInfo& info = world.catalog().type(world.body(slot).type);
    Vec2 size = world.body(slot).size;
    bool collides = world.body(slot).collides;
    archive("size", size, info.size);
    archive("collides", collides, info.collides);
    if (archive.loading()) {
        world.set_size(slot, not_negative(size, "a size"));
        world.set_collides(slot, collides);
    }
    transfer_form(transfer, slot, info);
    transfer_look(transfer, slot, info);
}

// Each layer's instances from back to front, as steps from one number to the next. Loading spawns them in id
// order, so a layer that is in that order has an empty list.
void transfer_z_order(Transfer& transfer) {
    Archive& archive = transfer.archive;
    World& world = transfer.world();
    std::vector<std::int32_t> steps;
    archive.records("z_order", world.layer_order().size(), [&](std::size_t index) {
        if (index >= world.layer_order().size()) archive.refuse("there is no such layer");
        const auto layer = static_cast<LayerIndex>(index);
        std::int64_t number = 0;
        steps.clear();
        for (Slot slot = world.z_order().bottom(layer); slot != none && !archive.loading();
             slot = world.z_order().above(slot)) {
            const std::int64_t before = std::exchange(number, transfer.numbers[slot]);
            steps.push_back(static_cast<std::int32_t>(number - before));
        }
        if (std::ranges::all_of(steps, [](std::int32_t step) { return step >= 0; })) steps.clear();
        archive("steps", steps);
        if (!archive.loading()) return;
        for (const std::int32_t step : steps) {
            const Slot slot = transfer.slot_of_number(number += step);
            if (world.body(slot).layer != layer) archive.refuse("an instance is on another layer");
            world.restack(slot, layer, world.z_order().top(layer));
        }
    });
}

// Parents come first, so a child has no children yet when it is attached, and no cycle can form.
std::vector<Slot> children_in_order(Transfer& transfer) {
    std::vector<Slot> children;
    const World& world = transfer.world();
    for (const InstanceKey key : transfer.keys) {
        if (!world.body(slot_of(key)).related || world.parent_of(slot_of(key)) != none) continue;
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

void transfer_hierarchy(Transfer& transfer) {
    Archive& archive = transfer.archive;
    World& world = transfer.world();
    const std::vector<Slot> children = children_in_order(transfer);
    archive.records("children", children.size(), [&](std::size_t index) {
        Slot child = archive.loading() ? none : children[index];
        Slot parent = archive.loading() ? none : world.parent_of(child);
        LocalPose local = archive.loading() ? LocalPose() : world.hierarchy()[child].local;
        transfer.member("child", child);
        transfer.member("parent", parent);
        archive("position", local.position);
        transfer_turn(archive, local.angle, local.axis);
        archive("scale", local.scale, {1, 1});
        archive("flip", local.flip, {false, false});
        archive("anchor", local.anchor, std::nullopt);
        if (!archive.loading()) return;
        if (child == parent || world.body(child).related)
            archive.refuse("a child comes twice, or before its parent");
        for (const Vec2 value : {local.position, local.scale, Vec2(local.angle)}) {
            if (!(longer_side(finite(value, "a local pose")) <= local_pose_limit))
                archive.refuse("a local pose is too large");
        }
        finite(local.anchor.value_or(Vec2{}), "an anchor");
        world.restore_parent(child, parent, local);
    });
}

// A stale handle's number, and how many of the instances are older than it.
using StalePlace = std::pair<std::int64_t, std::size_t>;

// Stale handles get their ids in among the instances', so that a sorted container of both keeps its order.
void load_instances(Transfer& transfer) {
    std::vector<StalePlace> stale;
    transfer.archive("stale", stale);
    auto next = stale.begin();
    const auto name_stale_before = [&](std::size_t number) {
        for (; next != stale.end() && next->second <= number; ++next)
            transfer.stale_keys[next->first] = transfer.world().stale_key();
    };
    transfer.archive.records("instances", 0, [&](std::size_t number) {
        name_stale_before(number);
        transfer_instance(transfer, number);
    });
    name_stale_before(transfer.keys.size());
}

void save_instances(Transfer& transfer) {
    World& world = transfer.world();
    world.settle();
    world.list_members(every_type, transfer.keys);
    std::erase_if(transfer.keys, [&](InstanceKey key) { return !world.alive(key); });
    // The destroyed are saved too, since their events are still to come.
    transfer.keys.insert(transfer.keys.end(), world.dying().begin(), world.dying().end());
    if (!world.dying().empty()) std::ranges::sort(transfer.keys);
    transfer.numbers.resize(world.instances().slot_count());
    for (std::uint32_t number = 0; number < transfer.keys.size(); ++number)
        transfer.numbers[slot_of(transfer.keys[number])] = number;
    transfer.archive.records("instances", transfer.keys.size(),
                             [&](std::size_t number) { transfer_instance(transfer, number); });
}

}  // namespace

void transfer_instances(Transfer& transfer) {
    if (transfer.archive.loading()) {
        load_instances(transfer);
    } else {
        save_instances(transfer);
    }
    transfer_z_order(transfer);
    transfer_hierarchy(transfer);
}

void save_stale_places(Transfer& transfer) {
    std::vector<StalePlace> stale;
    for (const auto& [key, number] : std::map(transfer.stale_numbers.begin(), transfer.stale_numbers.end()))
        stale.emplace_back(number, std::ranges::lower_bound(transfer.keys, key) - transfer.keys.begin());
    transfer.archive("stale", stale, {});
}

void transfer_dying(Transfer& transfer) {
    World& world = transfer.world();
    transfer.archive.records("destroyed", world.dying().size(), [&](std::size_t index) {
        Slot slot = transfer.archive.loading() ? none : slot_of(world.dying()[index]);
        transfer.member("instance", slot);
        if (transfer.archive.loading() && !world.body(slot).dying) world.destroy(slot);
    });
    if (transfer.archive.loading()) world.mark_dying_restored();
}

}  // namespace strata::detail
