#include "api/checked_instance.hpp"
#include "api/pose_hooks.hpp"
#include "base/check.hpp"

namespace strata {

using namespace detail;

namespace {

// Null for an instance with no parent, whose local pose is its pose in the layer.
const LocalPose* local_pose(const Instance& instance) {
    const CheckedInstance self(instance);
    return self.world.parent_of(self.slot) == none ? nullptr : &self.world.hierarchy()[self.slot].local;
}

LocalPose* edit_local_pose(const Instance& instance) {
    const CheckedInstance self(instance);
    return self.world.parent_of(self.slot) == none ? nullptr : &self.world.edit_local(self.slot);
}

// An instance's local pose, and what its parent makes of that.
struct LocalFrame {
    explicit LocalFrame(const Instance& instance)
        : position(instance.local_position()), scale(instance.local_scale()),
          angle(instance.local_angle(), 0) {
        const CheckedInstance self(instance);
        const Slot slot = self.world.parent_of(self.slot);
        if (slot == none) return;
        self.world.settle(slot);
        parent = self.world.transform(slot);
        parent_axis = self.world.rotation(slot).axis();
    }

    Vec2 position, scale, angle;
    Transform parent;
    Vec2 parent_axis{1, 0};
};

// Where a parent is squashed to nothing, only a shift is left.
AffineMap map_through(AffineMap map, Vec2 from, Vec2 to) {
    if (!map.invertible()) map = {};
    map.shift = to - map.vector(from);
    return map;
}

Rebase rebase_between(const LocalFrame& from, const LocalFrame& to) {
    const auto carried = [&](Vec2 local) {
        return turn_back(turn(local * from.parent.stretch, from.parent_axis), to.parent_axis) /
               to.parent.stretch;
    };
    const Vec2 factor = from.parent.scale / to.parent.scale;
    const AffineMap scale{{factor.x, 0}, {0, factor.y}};
    return {.position = map_through({carried({1, 0}), carried({0, 1})}, from.position, to.position),
            .scale = scale.invertible() ? scale : map_through({}, from.scale, to.scale),
            .angle = map_through({.across = {from.parent.turning_sense() * to.parent.turning_sense(), 0}},
                                 from.angle, to.angle)};
}

}  // namespace

Slot detail::checked_parent(Instance child, Instance parent) {
    const CheckedInstance self(child);
    const Slot slot = parent == Instance() ? none : Access::index_in(self.layout_state, parent);
    if (slot != none && self.world.is_within(slot, self.slot)) {
        fail(ErrorCode::invalid_argument, "instance " + std::to_string(parent.id()) +
                                              " cannot be the parent of instance " +
                                              std::to_string(child.id()) + ": that would make a cycle");
    }
    return slot;
}

Instance Instance::parent() const {
    const CheckedInstance self(*this);
    const Slot parent = self.world.parent_of(self.slot);
    return parent == none ? Instance() : Access::instance(self.layout_state, self.world.data(parent).key);
}

void Instance::set_parent(Instance parent, ParentOptions options) const {
    const ApiCall call;
    const CheckedInstance self(*this);
    const Slot slot = checked_parent(*this, parent);
    const LayerIndex layer = self.data().layer;
    const Instance former = this->parent();
    if (slot == self.world.parent_of(self.slot)) {
        self.world.followers.follow(self.slot, slot, options);
    } else {
        const LocalFrame before(*this);
        self.world.set_parent(self.slot, slot, options);
        if (self.layout_state.reparented != nullptr)
            self.layout_state.reparented(*this, rebase_between(before, LocalFrame(*this)));
    }
    tell_of_new_layer(self, layer);
    if (self.layout_state.rearranged != nullptr) self.layout_state.rearranged(*this, former);
}

ParentOptions Instance::parent_options() const {
    const CheckedInstance self(*this);
    return self.world.followers.options(self.slot);
}

std::vector<Instance> Instance::children() const {
    const ApiCall call;
    std::vector<Instance> all;
    each_child([&](Instance child) { all.push_back(child); });
    return all;
}

void Instance::visit_children(FunctionRef<Visit(Instance)> fn) const {
    const CheckedInstance self(*this);
    if (!self.data().related) return;
    const EngineState::Busy busy(self.layout_state.engine_state);
    const Hierarchy& tree = self.world.hierarchy();
    Scratch<InstanceKey> keys;
    for (Slot child = tree[self.slot].first_child; child != none; child = tree[child].next) {
        keys.push_back(self.world.data(child).key);
    }
    for (const InstanceKey key : keys) {
        if (self.world.alive(key) && fn(Access::instance(self.layout_state, key)) == Visit::stop) return;
    }
}

const Vec2& Instance::stored_local_position() const {
    const ApiCall call;
    const LocalPose* local = local_pose(*this);
    return local != nullptr ? local->position : stored_position();
}

void Instance::set_local_position(Vec2 position) const {
    const ApiCall call;
    fit_for_local_pose(position, "the local position");
    if (LocalPose* local = edit_local_pose(*this)) {
        local->position = position;
    } else {
        set_position(position);
    }
}

double Instance::local_angle() const {
    const ApiCall call;
    const LocalPose* local = local_pose(*this);
    return local != nullptr ? local->angle : angle();
}

void Instance::set_local_angle(double degrees) const {
    const ApiCall call;
    fit_for_local_pose(degrees, "the local angle");
    if (LocalPose* local = edit_local_pose(*this)) {
        local->angle = degrees;
        local->axis = heading(degrees);
    } else {
        set_angle(degrees);
    }
}

Vec2 Instance::local_scale() const {
    const ApiCall call;
    const LocalPose* local = local_pose(*this);
    return local != nullptr ? local->scale : scale();
}

void Instance::set_local_scale(Vec2 scale) const {
    const ApiCall call;
    fit_for_local_pose(scale, "the local scale");
    if (LocalPose* local = edit_local_pose(*this)) {
        local->scale = scale;
    } else {
        set_scale(scale);
    }
}

glm::bvec2 Instance::local_flip() const {
    const ApiCall call;
    const LocalPose* local = local_pose(*this);
    return local != nullptr ? local->flip : flip();
}

void Instance::set_local_flip(bool x, bool y) const {
    const ApiCall call;
    if (LocalPose* local = edit_local_pose(*this)) {
        local->flip = {x, y};
    } else {
        set_flip(x, y);
    }
}

std::optional<Vec2> Instance::anchor() const {
    const ApiCall call;
    const LocalPose* local = local_pose(*this);
    return local != nullptr ? local->anchor : std::nullopt;
}

void Instance::set_anchor(std::optional<Vec2> anchor) const {
    const ApiCall call;
    if (anchor) finite(*anchor, "the anchor");
    const CheckedInstance self(*this);
    if (self.world.parent_of(self.slot) == none)
        fail(ErrorCode::invalid_argument, "instance " + std::to_string(id()) + " has no parent to anchor to");
    self.world.set_anchor(self.slot, anchor);
}

Vec2 Instance::to_layer(Vec2 pixel) const {
    const CheckedInstance self(*this);
    return self.settled().world.drawn_frame(self.slot, 1).pose.at(finite(pixel, "the point"));
}

Vec2 Instance::from_layer(Vec2 point) const {
    const CheckedInstance self(*this);
    const Pose frame = self.settled().world.drawn_frame(self.slot, 1).pose;
    if (frame.extent.x == 0 || frame.extent.y == 0)
        reject("the scale", "other than zero to convert a point", frame.extent);
    return frame.fraction_at(finite(point, "the point"));
}

Vec2 Instance::point_at(Vec2 fraction) const {
    const CheckedInstance self(*this);
    return self.settled().world.pose(self.slot).at(finite(fraction, "the point"));
}

Vec2 Instance::drawn_point_at(Vec2 fraction) const {
    const CheckedInstance self(*this);
    const double share = self.layout_state.engine_state.blend_share(self.layout_state);
    return self.settled().world.drawn_pose(self.slot, share).at(finite(fraction, "the point"));
}

}  // namespace strata
