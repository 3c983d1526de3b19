#include "world/subtree_boxes.hpp"

#include "world/drawn_bounds.hpp"
#include "world/world.hpp"

#include <strata/drawable.hpp>

namespace strata::detail {

Rect SubtreeBoxes::own(Slot slot) const {
    Rect box = world_.pose(slot).bounds();
    if (!world_.appearance(slot).has_drawable) return box;
    if (world_.data(slot).compound) box = merged(box, world_.shape_bounds(world_.data(slot)));
    return world_.drawable(slot).counts_for_sleep() ? merged(box, drawn_bounds(world_, slot)) : box;
}

Slot SubtreeBoxes::first_child(Slot slot) const {
    return world_.data(slot).related ? world_.hierarchy()[slot].first_child : none;
}

Rect SubtreeBoxes::with_children(Slot top) {
    if (first_child(top) == none) return own(top);
    const auto each_child = [this](Slot parent, const auto& fn) {
        for (Slot child = first_child(parent); child != none; child = world_.hierarchy()[child].next) {
            if (!world_.data(child).dying) fn(child);
        }
    };
    const auto list = [this](Slot slot) {
        if (first_child(slot) == none || indices_.find(slot) != none) return;
        indices_.set(slot, size32(known_));
        known_.push_back({slot, own(slot)});
    };
    // Parents are listed first, so from the back each finds its children's boxes complete.
    const std::size_t first_new = known_.size();
    list(top);
    for (std::size_t at = first_new; at != known_.size(); at += 1) each_child(known_[at].parent, list);
    for (std::size_t at = known_.size(); at-- > first_new;) {
        each_child(known_[at].parent, [&](Slot child) {
            const std::uint32_t index = indices_.find(child);
            known_[at].box = merged(known_[at].box, index == none ? own(child) : known_[index].box);
        });
    }
    return known_[indices_.find(top)].box;
}

void SubtreeBoxes::forget() {
    for (const Subtree& subtree : known_) indices_.erase(subtree.parent);
    known_.clear();
}

}  // namespace strata::detail
