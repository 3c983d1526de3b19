#pragma once

#include "cells/cell_sizer.hpp"
#include "world/instance_table.hpp"

#include <strata/detail/place_set.hpp>

namespace strata::detail {

class World;

// Collision cells for instances that stand still. It keeps no boxes, and the entries' proxies are
// slots: the insets settle most tests, and the instance has its exact box for the rest. An instance must
// therefore leave before it changes.
class StillCells : public CellLevels {
public:
    // An instance that has come or gone, with its box at the time.
    struct Change {
        Rect box;
        Slot slot;
    };

    // By slot, for all of a layout's StillCells: an instance's id, and then whether its box is its shape.
    // That is all that a search needs of most that it finds, in a sixteenth of the instance's room. It is
    // `none` for an id that is too large.
    using Tags = PagedArray<std::uint32_t>;

    StillCells(const World& world, Tags& tags, const CollisionCellsDef& def);

    Proxy size() const { return size_; }
    std::optional<Vec2> cell_size() const { return sizer_.size(); }
    bool holds(Slot slot) const { return slots_.contains(slot); }
    // Calls fn(slot) for each, in order.
    template <class Fn> void each(const Fn& fn) const {
        for (std::size_t slot = slots_.next(0); slot != PlaceSet::end; slot = slots_.next(slot + 1))
            fn(static_cast<Slot>(slot));
    }

    Rect box(Slot slot) const {
        const InstanceData& data = instances_->data(slot);
        return data.plain_box ? instances_->plain_bounds(data) : shape_bounds(data);
    }
    InstanceKey key(Slot slot) const {
        const std::uint32_t tag = (*tags_)[slot];
        return tag != none ? make_key(tag >> 1, slot) : instances_->data(slot).key;
    }
    bool is_shape(Slot slot) const {
        const std::uint32_t tag = (*tags_)[slot];
        return tag != none ? (tag & 1) != 0 : instances_->data(slot).plain_box;
    }
    static Insets insets(CellEntry entry) { return entry.insets(); }
    void prefetch_record(Slot slot) const { prefetch((*tags_)[slot]); }
    void prefetch_box(Slot slot) const { prefetch(instances_->data(slot)); }

    void insert(Slot slot);
    void remove(Slot slot);
    // Call before searching.
    void fit_cell_size() {
        if (sizer_.is_due(size_)) refit();
    }

    // A moment from which to ask for changes. No moment is 0.
    std::uint64_t mark();
    // Nothing if they are too many to have been kept.
    std::optional<std::span<const Change>> changes_since(std::uint64_t mark) const;

private:
    Rect shape_bounds(const InstanceData& data) const;
    void note_change(Slot slot, const Rect& box);
    void refit();

    const World* world_;
    const InstanceTable* instances_;
    Tags* tags_;
    CellSizer sizer_;
    PlaceSet slots_;
    Proxy size_ = 0;
    std::vector<Change> changes_;
    std::uint64_t first_change_ = 0;  // the moment before the first of those, or 0 if nobody has asked
};

}  // namespace strata::detail
