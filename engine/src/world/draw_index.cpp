#include "world/draw_index.hpp"

#include "base/bucket_sort.hpp"
#include "base/slot_order.hpp"
#include "world/drawn_bounds.hpp"
#include "world/world.hpp"

namespace strata::detail {
namespace {

// Filing an instance and taking it out again costs about as much as looking at it in thirty frames. One is
// filed when the clock hand has come by twice with no change between, which takes one to two rounds.
constexpr std::size_t frames_a_round = 16;

bool is_filed(const PagedArray<Filing>& filings, Slot slot) {
    return filings.has_page(slot) && filings[slot];
}

Placement file_in(RenderGrid& grid, PagedArray<Filing>& filings, Slot slot, const Rect& box) {
    const Placement placement = grid.insert(slot, box);
    filings.make_page(slot);
    filings[slot] = Filing(placement);
    return placement;
}

Placement unfile_from(RenderGrid& grid, PagedArray<Filing>& filings, Slot slot) {
    const Placement placement = std::exchange(filings[slot], {}).placement();
    grid.remove(slot, placement);
    return placement;
}

using FiledList = std::span<const DepthEntry* const>;

// In Z order, whether a box is in view is a coin toss, so this writes each and keeps some.
void keep_in_region(std::span<const RenderList::Entry> near, const Rect& region,
                    std::vector<const DepthEntry*>& out) {
    resize_with_room(out, near.size());
    const Rect wanted = region;
    std::size_t count = 0;
    for (const RenderList::Entry& entry : near) {
        out[count] = &entry;
        count += native::boxes_overlap(entry.box, wanted);
    }
    out.resize(count);
}

// Calls put(place, slot, copy) for those of two lists that each run from back to front.
template <class Loose, class DepthOf, class Put>
void interleave(FiledList filed, std::span<const Loose> loose, const DepthOf& depth_of, const Put& put) {
    std::size_t place = 0;
    auto still = filed.begin();
    auto moving = loose.begin();
    for (; still != filed.end() && moving != loose.end(); ++place) {
        if ((*still)->depth < depth_of(*moving)) {
            put(place, (*still)->slot, (*still)->copy);
            ++still;
        } else {
            put(place, moving++->slot, none);
        }
    }
    for (; still != filed.end(); ++still) put(place++, (*still)->slot, (*still)->copy);
    for (; moving != loose.end(); ++moving) put(place++, moving->slot, none);
}

// Fills an empty list with their slots, and another, if it is given, with their copies.
template <class Loose, class DepthOf>
void interleave(FiledList filed, std::span<const Loose> loose, const DepthOf& depth_of,
                std::vector<Slot>& slots, std::vector<SpriteCopies::Index>* copies) {
    resize_with_room(slots, filed.size() + loose.size());
    if (copies == nullptr)
        return interleave(filed, loose, depth_of, [&](std::size_t at, Slot slot, auto) { slots[at] = slot; });
    resize_with_room(*copies, slots.size());
    interleave(filed, loose, depth_of, [&](std::size_t at, Slot slot, SpriteCopies::Index copy) {
        slots[at] = slot;
        (*copies)[at] = copy;
    });
}

}  // namespace

void DrawIndex::reset_layer(LayerIndex layer) {
    const LayerParts empty{{RenderGrid(cell_size_)}, {RenderGrid(cell_size_)}};
    if (layer == layers_.size()) layers_.push_back(empty);
    layers_[layer] = empty;
}

// `automatic` files what is loose over the next frames, and `on` in the very next.
void DrawIndex::follow_mode(LayerIndex layer) {
    const RenderCells mode = world_.layer(layer).render_cells;
    if (mode == RenderCells::off) {
        const ZOrder& order = world_.z_order();
        for (Slot slot = order.bottom(layer); slot != none; slot = order.above(slot)) take_out(slot);
        layers_[layer].lists.clear();
    } else if (mode == RenderCells::on) {
        for (const LooseList::Entry& entry : layers_[layer].shown.loose.entries()) take_out(entry.slot);
    }
}

void DrawIndex::enlist(Slot slot, InstanceData& data) {
    if (data.copied) outdate_copy(slot);
    data.listed.drawing = DrawState::pending;
    pending_.push_back(slot);
}

LooseList& DrawIndex::loose_list(Slot slot) {
    LayerParts& parts = layers_[instances_.data(slot).layer];
    return (instances_.appearance(slot).visible ? parts.shown : parts.unseen).loose;
}

void DrawIndex::take_out(Slot slot) {
    InstanceData& data = instances_.data(slot);
    if (is_loose(data)) {
        loose_list(slot).remove(slot);
    } else {
        unfile(slot);
    }
    if (data.listed.drawing != DrawState::pending) enlist(slot, data);
}

bool DrawIndex::has_cells(Slot slot) const {
    return world_.layer(instances_.data(slot).layer).render_cells != RenderCells::off ||
           !instances_.appearance(slot).visible;
}

bool DrawIndex::is_moving(Slot slot) const {
    return world_.motions().is_moving(slot, instances_.data(slot));
}

// It holds the instance at every moment of a frame. It can only shrink while the instance is filed.
Rect DrawIndex::box(Slot slot) const {
    const bool reaches_further =
        is_moving(slot) || instances_.appearance(slot, instances_.data(slot)).has_effect;
    return reaches_further ? swept_bounds(world_, slot) : drawn_bounds(world_, slot);
}

void DrawIndex::refresh() {
    world_.settle();
    take_pending();
    building_ = false;
}

// Children are left unsettled, since settling lists them again. A busy game's usual spawns are no level.
void DrawIndex::file_ahead() {
    std::size_t loose = 0;
    for (const LayerParts& parts : layers_) loose += parts.shown.loose.size();
    if (!building_ && newcomers_ < loose) return;
    building_ = true;
    take_pending();
}

// What is placed between ticks is most likely scenery. What is spawned in one, or changes, is not.
void DrawIndex::take_pending() {
    newcomers_ = 0;
    sort_if_dense(pending_, instances_.slot_count());
    // By index, since a drawable's `bounds` is the game's code.
    for (std::size_t at = 0; at < pending_.size(); ++at) {
        if (at + prefetch_lead < pending_.size()) prefetch(instances_.data(pending_[at + prefetch_lead]));
        const Slot slot = pending_[at];
        InstanceData& data = instances_.data(slot);
        if (data.listed.drawing != DrawState::pending) continue;
        data.listed.drawing = DrawState::filed;
        if (data.dying) continue;  // as a free slot still reads
        const bool has_changed = unfile(slot) || world_.motions().has_entry(slot, data);
        const bool waits =
            has_changed && !building_ && world_.layer(data.layer).render_cells != RenderCells::on;
        if (waits || is_moving(slot) || !has_cells(slot) || !file(slot)) loosen(slot);
    }
    pending_.clear();
    if (pending_.capacity() > few_enough_to_cache) pending_.shrink_to_fit();
}

// False if a drawable does not know its bounds yet. The frame that it is loose in asks again.
bool DrawIndex::file(Slot slot) {
    const InstanceData& data = instances_.data(slot);
    std::optional<Rect> shown, shape;
    try {
        if (instances_.appearance(slot).visible) shown = box(slot);
        if (shown ? !shows_whole_shape(world_, slot) : data.collides || data.occludes)
            shape = swept_shape_bounds(world_, slot);
    } catch (...) {
        return false;
    }
    LayerParts& parts = layers_[data.layer];
    if (shape) file_in(parts.unseen.grid, unseen_filings_, slot, *shape);
    if (shown) {
        const Placement placement = file_in(parts.shown.grid, shown_filings_, slot, *shown);
        for (RenderList& list : parts.lists) list.note_arrival(slot, placement);
    }
    return true;
}

// Returns whether it was in any cell.
bool DrawIndex::unfile(Slot slot) {
    const bool shown = is_filed(shown_filings_, slot), unseen = is_filed(unseen_filings_, slot);
    LayerParts& parts = layers_[instances_.data(slot).layer];
    if (unseen) unfile_from(parts.unseen.grid, unseen_filings_, slot);
    if (shown) {
        const Placement placement = unfile_from(parts.shown.grid, shown_filings_, slot);
        for (RenderList& list : parts.lists) list.note_departure(slot, placement);
    }
    return shown || unseen;
}

void DrawIndex::loosen(Slot slot) {
    instances_.data(slot).listed.drawing = DrawState::restless;
    loose_list(slot).add(slot, world_.z_order().key(slot));
}

// Each frame looks at a share of them, so a large layer that comes to rest makes no long frame.
void DrawIndex::file_calm(LayerIndex layer) {
    const RenderCells mode = world_.layer(layer).render_cells;
    // While no tick comes, as in a pause, what was on its way in the last one stands still too.
    LayerParts& parts = layers_[layer];
    if (std::exchange(parts.tick, world_.motions().tick()) != world_.motions().tick())
        parts.frames_in_tick = 0;
    const bool is_frozen = ++parts.frames_in_tick > 2 * frames_a_round;
    const auto go_on = [&](LooseList& list) {
        const std::span<const LooseList::Entry> share =
            list.next_share(mode == RenderCells::on ? 1 : frames_a_round);
        Scratch<Slot> calm;
        for (const LooseList::Entry& entry : share) {
            DrawState& state = instances_.data(entry.slot).listed.drawing;
            if (std::exchange(state, DrawState::calm) == DrawState::calm &&
                (is_frozen || !is_moving(entry.slot)))
                calm.push_back(entry.slot);
        }
        for (const Slot slot : calm) {
            if (!is_loose(instances_.data(slot)) || !file(slot)) continue;
            list.remove(slot);
            instances_.data(slot).listed.drawing = DrawState::filed;
        }
    };
    if (mode != RenderCells::off) go_on(parts.shown.loose);
    go_on(parts.unseen.loose);
}

Depth DrawIndex::depth(Slot slot) const {
    Depth depth{0, world_.z_order().key(slot)};
    if (world_.layer(instances_.data(slot).layer).y_sort)
        depth.y =
            sorted_pieces(world_, slot) != nullptr ? swept_bounds(world_, slot).min.y : sort_y(world_, slot);
    return depth;
}

std::span<const RenderList::Entry> DrawIndex::list_filed(LayerIndex layer, CameraIndex camera,
                                                         const Rect& region) {
    LayerParts& parts = layers_[layer];
    if (parts.shown.grid.cell_count() == 0) return {};
    if (camera >= parts.lists.size()) parts.lists.resize(camera + 1);
    const auto fetch = [this](Slot slot) {
        prefetch(instances_.data(slot));
        world_.z_order().prefetch_key(slot);
    };
    const auto depth_of = [this](Slot slot) { return depth(slot); };
    const auto box_of = [this](Slot slot) { return box(slot); };
    return parts.lists[camera].update(parts.shown.grid, {fetch, depth_of, box_of}, region, world_.stats);
}

void DrawIndex::outdate_copy(Slot slot) {
    InstanceData& data = instances_.data(slot);
    copies_.outdate(slot, data);
    ++layers_[data.layer].outdated_copies;
}

// False if there is no room for them.
bool DrawIndex::copy_sprites(RenderList& list) {
    std::size_t listed = 0;
    for (const LayerParts& parts : layers_) {
        for (const RenderList& each : parts.lists) listed += each.size();
    }
    if (!copies_.make_room(listed)) return false;
    for (DepthEntry& entry : list.entries()) {
        if (copies_.holds(entry.copy, entry.slot)) continue;
        InstanceData& data = instances_.data(entry.slot);
        // A pause files those that are on their way, and a drawable's `bounds` may have changed any.
        if (data.listed.drawing == DrawState::filed && !is_moving(entry.slot))
            entry.copy = copies_.copy(instances_, entry.slot, data);
    }
    return true;
}

// Returns whether a frame gains by them. A copy costs more than one frame gains, so they are made only now
// and then: a sprite may change its look in every frame, or be in view for only a few.
bool DrawIndex::prepare_copies(LayerParts& parts, CameraList& list) {
    const auto are_few = [&](std::uint64_t uncopied) {
        return (uncopied + parts.shown.loose.size()) * 3 < list.size();
    };
    if (!are_few(0)) return false;
    const std::uint64_t lacked = list.additions() + parts.outdated_copies;
    if (list.frames_to_copying == 0) {
        list.frames_to_copying = frames_a_round;
        list.lacked_at_copying = lacked;
        list.is_copied = copy_sprites(list);
    } else if (list.is_copied && !are_few(lacked - list.lacked_at_copying)) {
        list.is_copied = false;
        const bool was_wasted = list.frames_to_copying == frames_a_round - 1;
        if (was_wasted) list.frames_to_copying = 8 * frames_a_round;
    }
    --list.frames_to_copying;
    return list.is_copied;
}

void DrawIndex::find(LayerIndex layer, CameraIndex camera, const Rect& region, std::vector<Slot>& out,
                     std::vector<SpriteCopies::Index>* copies) {
    refresh();
    file_calm(layer);
    layers_[layer].drawn_until = world_.motions().tick() + 2;
    // Whoever draws the loose ones tests them anyway, so that is done here only to spare sorting those out of
    // view.
    const bool y_sort = world_.layer(layer).y_sort;
    Scratch<DepthEntry> sorted;
    if (y_sort) {
        for (const LooseList::Entry& entry : layers_[layer].shown.loose.entries()) {
            if (native::boxes_overlap(swept_bounds(world_, entry.slot), region))
                sorted.push_back({depth(entry.slot), entry.slot});
        }
        bucket_sort(sorted, [](const DepthEntry& entry) { return entry.depth.y; });
    }
    const std::span<const RenderList::Entry> near = list_filed(layer, camera, region);

    // No drawable's `bounds` runs from here on.
    LayerParts& parts = layers_[layer];
    const std::span<const LooseList::Entry> loose = parts.shown.loose.entries();
    world_.stats.instances_considered += near.size() + loose.size();
    if (copies != nullptr && (near.empty() || !prepare_copies(parts, parts.lists[camera]))) copies = nullptr;
    Scratch<const DepthEntry*> filed;
    keep_in_region(near, region, filed);
    if (y_sort) {
        interleave<DepthEntry>(
            filed, sorted, [](const DepthEntry& entry) { return entry.depth; }, out, copies);
    } else {
        interleave(
            filed, loose, [](const LooseList::Entry& entry) { return Depth{0, entry.z}; }, out, copies);
    }
}

void DrawIndex::list_shapes(LayerIndex layer, const Rect& region, ShapeUse use, std::vector<Slot>& out) {
    refresh();
    LayerParts& parts = layers_[layer];
    if (world_.motions().tick() >= parts.drawn_until) file_calm(layer);
    Scratch<Slot> near;
    parts.shown.grid.list_near(region, near);
    for (const Slot slot : near) prefetch(instances_.data(slot));
    std::erase_if(near, [this](Slot slot) { return is_filed(unseen_filings_, slot); });
    parts.unseen.grid.list_near(region, near);
    for (Part* part : {&parts.shown, &parts.unseen}) {
        for (const LooseList::Entry& entry : part->loose.entries()) near.push_back(entry.slot);
    }
    for (const Slot slot : near) {
        const InstanceData& data = instances_.data(slot);
        const bool has_use = use == ShapeUse::picking     ? instances_.appearance(slot, data).visible
                             : use == ShapeUse::colliding ? data.collides
                                                          : data.occludes;
        if (has_use && swept_shape_bounds(world_, slot).overlaps(region)) out.push_back(slot);
    }
}

}  // namespace strata::detail
