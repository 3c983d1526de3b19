#pragma once

#include "cells/box_test.hpp"
#include "cells/cell_levels.hpp"

namespace strata::detail {

struct BoxMove {
    Rect box;
    Proxy proxy;
    bool is_shape;
};

// Boxes in a dense array, each filed in the sparse cells that it touches. Without a cell size it files
// nothing, and every search tests every box.
class Grid : public CellLevels {
public:
    explicit Grid(std::optional<Vec2> cell_size) { refile(cell_size); }

    Proxy size() const { return size32(boxes_); }
    std::span<const Rect> boxes() const { return boxes_; }
    const Rect& box(Proxy proxy) const { return boxes_[proxy]; }
    InstanceKey key(Proxy proxy) const { return records_[proxy].key; }
    Slot slot(Proxy proxy) const { return slot_of(key(proxy)); }
    Placement placement(Proxy proxy) const {
        const std::uint8_t level = records_[proxy].level;
        return has_cells() ? Placement{tiling(level).range(boxes_[proxy]), level} : Placement{};
    }
    // Whether the box is the instance's exact shape, so that finding it settles a query.
    bool is_shape(Proxy proxy) const { return records_[proxy].is_shape; }
    void set_is_shape(Proxy proxy, bool is_shape) { records_[proxy].is_shape = is_shape; }

    // Where an entry's box is in its cell, even if it is loose.
    Insets insets(CellEntry entry) const {
        return records_[entry.proxy()].sides.going(entry.insets().past());
    }

    void prefetch_record(Proxy proxy) const { prefetch(records_[proxy]); }
    void prefetch_box(Proxy proxy) const { prefetch(boxes_[proxy]); }
    void prefetch_entry(Proxy proxy) const {
        prefetch(boxes_[proxy]);
        prefetch(records_[proxy]);
        if (proxy < loose_ranges_.size()) prefetch(loose_ranges_[proxy]);
    }

    // A bare slot will do for the key.
    Proxy insert(InstanceKey key, const Rect& box);
    // The last proxy takes over the index of the removed one.
    void remove(Proxy proxy);
    // Returns whether it changed cells.
    bool move(Proxy proxy, const Rect& box) {
        if (has_cells()) {
            Record& record = records_[proxy];
            if (!record.loose || record.level > 0) return move_unusual(proxy, box);
            const CellCoverage cover = tiling(0).cover(box);
            if (cover.range != loose_ranges_[proxy]) return move_unusual(proxy, box);
            record.sides = cover.sides;
        }
        boxes_[proxy] = box;
        return false;
    }

    // Returns how many did.
    std::size_t move(std::span<const BoxMove> moves) {
        std::size_t changes = 0;
        Record* const records = records_.data();
        Rect* const boxes = boxes_.data();
        const bool prefetches = has_cells() && size() > few_enough_to_cache;
        for (std::size_t at = 0; prefetches && at < moves.size(); ++at) prefetch_entry(moves[at].proxy);
        if (has_cells()) {
            for (const BoxMove& each : moves) {
                records[each.proxy].is_shape = each.is_shape;
                changes += move(each.proxy, each.box);
            }
        } else {
            for (const BoxMove& each : moves) {
                boxes[each.proxy] = each.box;
                records[each.proxy].is_shape = each.is_shape;
            }
        }
        return changes;
    }

    // Of a grid that has no cells.
    void set_box(Proxy proxy, const Rect& box) { boxes_[proxy] = box; }

    // Files every box anew. Proxies keep their indices.
    void refile(std::optional<Vec2> cell_size);
    // Gives back memory if most of the boxes have gone. The size is that of the cells, if it has any.
    void shrink(std::optional<Vec2> cell_size);

private:
    // All that a search needs of most boxes that it finds.
    struct Record {
        InstanceKey key = 0;
        Insets sides{};
        std::uint8_t level = 0;
        bool is_shape = false;
        bool loose = false;  // it has moved: see CellEntry
    };

    CellEntry entry(Proxy proxy, const CellRange& range, CellCoord at) const;
    Placement place(Proxy proxy);
    void keep_range(Proxy proxy, const CellRange& range);
    void file(Proxy proxy);
    bool move_unusual(Proxy proxy, const Rect& box);

    // By proxy, and apart because a search seldom reads a box and a scan never a record.
    std::vector<Rect> boxes_;
    std::vector<Record> records_;
    std::vector<CellRange> loose_ranges_;  // the cells of loose boxes, so a grid of still ones has none
};

}  // namespace strata::detail
