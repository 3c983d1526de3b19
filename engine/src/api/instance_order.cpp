// An instance's layer, and its place in the Z order.
#include "api/checked_instance.hpp"

namespace strata {

using namespace detail;

namespace {

void tell_of_restacking(const CheckedInstance& self) {
    if (self.layout_state.restacked != nullptr)
        self.layout_state.restacked(Access::instance(self.layout_state, self.data().key));
}

void move_beside(const CheckedInstance& self, Slot other, ZSide side) {
    const LayerIndex before = self.data().layer;
    self.world.followers.move_beside(self.slot, other, side);
    tell_of_restacking(self);
    tell_of_new_layer(self, before);
}

}  // namespace

void detail::tell_of_new_layer(const CheckedInstance& self, LayerIndex before) {
    if (self.world.layers.is_removed(self.data().layer) && !self.data().dying) self.world.destroy(self.slot);
    if (!self.world.camera_rig.aligned(before, self.data().layer)) self.tell_of_jump();
}

Layer Instance::layer() const {
    const CheckedInstance self(*this);
    return Access::part<Layer>(self.layout_state, self.data().layer);
}

void Instance::move_to_layer(Layer layer) const {
    const CheckedInstance self(*this);
    const LayerIndex before = self.data().layer;
    const LayerIndex index = Access::index_in(self.layout_state, layer);
    if (index != before && self.world.followers.options(self.slot).z_order) {
        fail(ErrorCode::invalid_argument,
             "instance " + std::to_string(id()) +
                 " follows its parent's Z order, and so its layer; move the parent, or detach it first");
    }
    self.world.followers.move_to_end(self.slot, index, ZSide::above);
    tell_of_new_layer(self, before);
}

void Instance::move_to_top() const {
    const CheckedInstance self(*this);
    self.world.followers.move_to_end(self.slot, self.data().layer, ZSide::above);
    tell_of_restacking(self);
}

void Instance::move_to_bottom() const {
    const CheckedInstance self(*this);
    self.world.followers.move_to_end(self.slot, self.data().layer, ZSide::below);
    tell_of_restacking(self);
}

void Instance::move_above(Instance other) const {
    const CheckedInstance self(*this);
    move_beside(self, Access::index_in(self.layout_state, other), ZSide::above);
}

void Instance::move_below(Instance other) const {
    const CheckedInstance self(*this);
    move_beside(self, Access::index_in(self.layout_state, other), ZSide::below);
}

}  // namespace strata
