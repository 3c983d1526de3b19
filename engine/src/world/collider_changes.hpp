#pragma once

#include "world/instance_table.hpp"

namespace strata::detail {

// A part of a compound shape that has changed, such as some tiles of a tilemap.
struct ShapeEdit {
    static constexpr std::size_t most = 4096;  // in a list, beyond which the whole shape counts as changed

    InstanceKey key;
    Rect part;
};

// The colliders whose overlaps may have changed since collision events were last sampled. It lists nothing
// unless it is wanted, and is complete only after World::refresh_if_heeded.
class ColliderChanges {
public:
    explicit ColliderChanges(InstanceTable& instances) : instances_(instances) {}

    bool is_wanted() const { return wanted_; }
    std::span<const Slot> slots() const { return slots_; }
    // In their layers' coordinates.
    std::span<const ShapeEdit> parts() const { return parts_; }

    void note(Slot slot) {
        if (wanted_ && !std::exchange(instances_.data(slot).listed.changed, true)) slots_.push_back(slot);
    }
    void note(const ShapeEdit& edit) {
        if (parts_.size() == ShapeEdit::most) {
            note(slot_of(edit.key));
        } else if (wanted_) {
            parts_.push_back(edit);
        }
    }
    void clear(bool wanted) {
        for (const Slot slot : slots_) instances_.data(slot).listed.changed = false;
        slots_.clear();
        parts_.clear();
        wanted_ = wanted;
    }

private:
    InstanceTable& instances_;
    bool wanted_ = false;
    std::vector<Slot> slots_;
    std::vector<ShapeEdit> parts_;
};

}  // namespace strata::detail
