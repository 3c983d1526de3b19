// Keeping each layer's render index in step with its instances.
#include "base/prefetch.hpp"
#include "base/slot_order.hpp"
#include "cells/grid_search.hpp"
#include "geometry/shape_data.hpp"
#include "world/world.hpp"

#include <strata/compound_shape.hpp>
#include <strata/drawable.hpp>

namespace strata::detail {
namespace {

// Endless is made merely enormous, which can still be turned and scaled. NaN becomes an empty box.
Rect tamed(const Rect& bounds) {
    const Vec2 far(1e100);
    const Vec2 min = lower(far, upper(-far, bounds.min));
    return {min, lower(far, upper(min, bounds.max))};
}

Rect bounds_of(const Drawable& drawable, Vec2 size) {
    return tamed(drawable.bounds(size));
}

bool stays_in_box(const Shape& shape) {
    return shape.is_whole_box() || merged(unit_square, PlacedShape::unit_bounds(shape)) == unit_square;
}

inline void file_in(RenderIndex& index, Proxy& proxy, Slot slot, const Rect& box, Depth depth) {
    if (proxy == none) {
        proxy = index.insert(slot, box, depth);
    } else {
        index.update(proxy, box, depth);
    }
}

void take_out(RenderIndex& index, std::vector<Proxy>& proxies, Slot slot) {
    const Proxy proxy = proxies[slot];
    proxies[index.grid().slot(index.grid().size() - 1)] = proxy;
    proxies[slot] = none;
    index.remove(proxy);
}

}  // namespace

Rect World::drawn_bounds(Slot slot) const {
    if (!appearance(slot).has_drawable) return pose(slot).bounds();
    const Rect part = bounds_of(drawable(slot), data(slot).size);
    return drawable(slot).in_layer_space() ? part : drawn_frame(slot, 1).pose.bounds(part);
}

double World::sort_y(Slot slot) const {
    const bool by_bottom = layer(data(slot).layer).y_sort_point == YSortPoint::bottom;
    return by_bottom ? pose(slot).bounds().max.y : data(slot).position.y;
}

Rect World::swept_drawable(Slot slot) const {
    if (drawable(slot).in_layer_space()) return drawn_bounds(slot);
    return motions_.swept_bounds(instances_, slot,
                                 [&](Vec2 size) { return bounds_of(drawable(slot), size); });
}

const SortedPieces* World::sorted_pieces(Slot slot) const {
    return appearance(slot).has_drawable && layer(data(slot).layer).y_sort ? drawable(slot).sorted_pieces()
                                                                           : nullptr;
}

void World::set_visible(Slot slot, bool visible) {
    if (std::exchange(edit_appearance(slot).visible, visible) == visible) return;
    stop_drawing(slot);
    redraw(slot);
}

std::span<const Slot> World::visible(LayerIndex layer, CameraIndex camera, const Rect& region) {
    refresh_drawing();
    layers_[layer]->unseen.pass_frame();
    layers_[layer]->drawn.find_visible(camera, region, visible_, stats);
    return visible_;
}

inline void World::file_drawing(Slot slot, InstanceData& data) {
    if (data.dying) return;  // as a free slot still reads
    const Appearance& look = appearance(slot);
    if (look.visible) {
        LayerData& layer_data = *layers_[data.layer];
        const Rect box = look.has_drawable ? swept_drawable(slot) : motions_.swept_bounds(instances_, slot);
        Depth depth{0, z_order_.key(slot)};
        if (layer_data.info.y_sort) depth.y = sorted_pieces(slot) != nullptr ? box.min.y : sort_y(slot);
        file_in(layer_data.drawn, render_proxies_[slot], slot, box, depth);
        const bool covers_shape =
            !look.has_drawable && (data.plain_box || stays_in_box(transform(slot).shape));
        if (!covers_shape || is_unseen(slot)) file_unseen(slot, &box);
    } else {
        file_unseen(slot, nullptr);
    }
    if (motions_.is_moving(slot, data)) enlist(swept_, data.listed.swept, slot);
}

// `drawn` is its box among what is drawn, if it has one.
void World::file_unseen(Slot slot, const Rect* drawn) {
    const InstanceData& own = data(slot);
    if (!own.collides) return drop_unseen(slot);
    const auto reach = [&](Vec2 size) {
        if (own.compound) return tamed(drawable(slot).compound_shape()->part_bounds());
        const Rect part = PlacedShape::unit_bounds(transform(slot).shape);
        return Rect{part.min * size, part.max * size};
    };
    const Rect box = !own.compound && stays_in_box(transform(slot).shape)
                         ? motions_.swept_bounds(instances_, slot)
                         : motions_.swept_bounds(instances_, slot, reach);
    if (drawn != nullptr && merged(*drawn, box) == *drawn) return drop_unseen(slot);
    if (slot >= unseen_proxies_.size()) resize_with_room(unseen_proxies_, std::size_t{slot} + 1, none);
    file_in(layers_[own.layer]->unseen, unseen_proxies_[slot], slot, box, {});
}

void World::refresh_drawing() {
    settle();
    sort_if_dense(dirty_drawing_, instances_.slot_count());
    for (std::size_t at = 0; at < dirty_drawing_.size(); ++at) {
        if (at + 2 * prefetch_lead < dirty_drawing_.size()) {
            prefetch(data(dirty_drawing_[at + 2 * prefetch_lead]));
            prefetch(instances_.appearance(dirty_drawing_[at + 2 * prefetch_lead]));
            const Slot soon = dirty_drawing_[at + prefetch_lead];
            motions_.prefetch_entry(data(soon));
            if (render_proxies_[soon] != none)
                layers_[data(soon).layer]->drawn.prefetch_entry(render_proxies_[soon]);
        }
        const Slot slot = dirty_drawing_[at];
        InstanceData& data = instances_.data(slot);
        if (std::exchange(data.listed.dirty_drawing, false)) file_drawing(slot, data);
    }
    most_listed_ = std::max(most_listed_, dirty_drawing_.size());
    dirty_drawing_.clear();
    newly_drawn_ = 0;
}

// Children are left unsettled, since settling lists them again.
void World::draw_ahead() {
    newly_drawn_ = 0;
    Scratch<Slot> due;
    due.assign(dirty_drawing_.begin(), dirty_drawing_.end());
    dirty_drawing_.clear();
    for (const Slot slot : due) {
        InstanceData& data = instances_.data(slot);
        if (!std::exchange(data.listed.dirty_drawing, false)) continue;
        try {
            file_drawing(slot, data);
        } catch (...) {
            // A game's drawable need not know its bounds before a frame, which asks again.
            redraw(slot);
        }
    }
}

void World::list_shapes(LayerIndex layer, const Rect& region, std::vector<Slot>& out) {
    refresh_drawing();
    const Grid& drawn = layers_[layer]->drawn.grid();
    search(drawn, region, [&](Proxy proxy) {
        const Slot slot = drawn.slot(proxy);
        if (data(slot).collides && !is_unseen(slot)) out.push_back(slot);
    });
    const Grid& unseen = layers_[layer]->unseen.grid();
    search(unseen, region, [&](Proxy proxy) { out.push_back(unseen.slot(proxy)); });
}

void World::stop_drawing(Slot slot) {
    if (render_proxies_[slot] != none) take_out(layers_[data(slot).layer]->drawn, render_proxies_, slot);
    drop_unseen(slot);
}

void World::drop_unseen(Slot slot) {
    if (is_unseen(slot)) take_out(layers_[data(slot).layer]->unseen, unseen_proxies_, slot);
}

}  // namespace strata::detail
