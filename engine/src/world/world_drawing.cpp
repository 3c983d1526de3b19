// Changes to what an instance shows, of which the draw index has to hear.
#include "world/world.hpp"

namespace strata::detail {

const Effect& World::effect(Slot slot) const {
    return *static_cast<const Effect*>(components.find(slot, *effect_type_));
}

void World::set_role(Slot slot, const ComponentType& type, bool has_it) {
    if (type.drawing_role == DrawingRole::occluder) set_occludes(slot, has_it);
    if (type.drawing_role != DrawingRole::effect) return;
    effect_type_ = &type;
    edit_appearance(slot).has_effect = has_it;
    redraw(slot);
}

void World::set_occludes(Slot slot, bool occludes) {
    InstanceData& data = instances_.data(slot);
    if (data.occludes == occludes) return;
    data.occludes = occludes;
    if (occludes) {
        occluders_.enter(data.layer);
    } else {
        occluders_.leave(data.layer);
        // Its shape may change unnoticed until it is one again.
        occluders_.edit(slot).add_whole();
    }
    redraw(slot);
}

void World::redraw_stack(Slot slot) {
    if (!layer(data(slot).layer).y_sort || followers.leader(slot) != slot) return redraw(slot);
    followers.each_in_stack(slot, [this](Slot member) { redraw(member); });
}

void World::set_visible(Slot slot, bool visible) {
    if (appearance(slot).visible == visible) return;
    draw_index.take_out(slot);
    edit_appearance(slot).visible = visible;
}

}  // namespace strata::detail
