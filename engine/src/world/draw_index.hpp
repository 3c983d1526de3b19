#pragma once

#include "base/paged_array.hpp"
#include "cells/loose_list.hpp"
#include "cells/render_list.hpp"
#include "world/sprite_copies.hpp"

namespace strata::detail {

class World;

enum class ShapeUse : std::uint8_t { colliding, occluding, picking };

// Finds what is in view, and keeps what is still apart from what changes.
//
// A still instance is *filed* in its layer's render cells, and costs a frame nothing unless it is near the
// view. One that has changed lately is *loose*: it is in a list that each frame goes through, and no box is
// kept for it, so a move costs one store. It is filed again once it has been left alone for some frames.
class DrawIndex {
public:
    DrawIndex(World& world, InstanceTable& instances, Vec2 cell_size)
        : world_(world), instances_(instances), cell_size_(cell_size) {}

    static bool is_loose(const InstanceData& data) { return data.listed.drawing >= DrawState::calm; }
    Vec2 cell_size() const { return cell_size_; }

    // For a new layer, or an empty one whose index is used again.
    void reset_layer(LayerIndex layer);
    // These two come after a change of the layer's `render_cells`, and of how it sorts.
    void follow_mode(LayerIndex layer);
    void forget_depths(LayerIndex layer) { layers_[layer].lists.clear(); }

    // Its box or its `sort_y` may have changed.
    void note_change(Slot slot, InstanceData& data) {
        if (!try_note_change(data)) enlist(slot, data);
    }
    static bool try_note_change(InstanceData& data) {
        if (data.listed.drawing == DrawState::calm) data.listed.drawing = DrawState::restless;
        return data.listed.drawing != DrawState::filed;
    }
    // Comes with a change of its Appearance.
    void note_new_look(Slot slot) {
        if (instances_.data(slot).copied) outdate_copy(slot);
    }
    // Comes with a change of its Z key, and before it changes layer, is shown or hidden, or dies.
    void take_out(Slot slot);
    // For each spawn, and each drawable that is added.
    void count_newcomer() { ++newcomers_; }
    // Files what has been made once there is much of it, so that no frame has a whole level to catch up on.
    void keep_up() {
        if (newcomers_ >= 1024 && newcomers_ * 2 >= pending_.size()) file_ahead();
    }

    // Fills an empty list, back to front, with at least those visible instances that come within a region of
    // their layer between the last two ticks. The loose ones among them may be anywhere.
    // An empty list of `copies` gets an index for each, unless many of them have no copy.
    void find(LayerIndex layer, CameraIndex camera, const Rect& region, std::vector<Slot>& out,
              std::vector<SpriteCopies::Index>* copies = nullptr);
    const SpriteCopies& copies() const { return copies_; }
    // Appends, in no order, those whose shapes have a use and come within a region of their layer. Only
    // picking leaves out the hidden. It opens no collision cells.
    void list_shapes(LayerIndex layer, const Rect& region, ShapeUse use, std::vector<Slot>& out);

    const RenderGrid& grid(LayerIndex layer) const { return layers_[layer].shown.grid; }
    // Brings the cells up to date.
    void refresh();

private:
    struct Part {
        RenderGrid grid;
        LooseList loose{};
    };
    struct CameraList : RenderList {
        unsigned frames_to_copying = 0;
        std::uint64_t lacked_at_copying = 0;  // its `additions` and its layer's `outdated_copies`, added up
        bool is_copied = false;
    };
    struct LayerParts {
        Part shown;
        // The hidden instances. Its cells also have the shapes that stick out of what visible ones show.
        Part unseen;
        std::vector<CameraList> lists{};  // by camera, so that a minimap does not evict the main view's
        std::uint64_t tick = 0;           // of the latest frame
        std::size_t frames_in_tick = 0;
        // Until this tick, filing is left to frames. If searches counted too, a short halt would pass for
        // rest.
        std::uint64_t drawn_until = 0;
        std::uint64_t outdated_copies = 0;
    };

    void enlist(Slot slot, InstanceData& data);
    LooseList& loose_list(Slot slot);
    bool has_cells(Slot slot) const;
    bool is_moving(Slot slot) const;
    Rect box(Slot slot) const;
    void take_pending();
    void file_ahead();
    bool file(Slot slot);
    bool unfile(Slot slot);
    void loosen(Slot slot);
    void file_calm(LayerIndex layer);
    Depth depth(Slot slot) const;
    std::span<const RenderList::Entry> list_filed(LayerIndex layer, CameraIndex camera, const Rect& region);
    void outdate_copy(Slot slot);
    bool copy_sprites(RenderList& list);
    bool prepare_copies(LayerParts& parts, CameraList& list);

    World& world_;
    InstanceTable& instances_;
    Vec2 cell_size_;
    std::vector<LayerParts> layers_;
    PagedArray<Filing> shown_filings_, unseen_filings_;  // by slot
    SpriteCopies copies_;
    std::vector<Slot> pending_;
    std::size_t newcomers_ = 0;  // since that list was empty
    bool building_ = false;      // a level has been made since the last frame
};

}  // namespace strata::detail
