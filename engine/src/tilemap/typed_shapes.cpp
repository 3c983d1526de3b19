#include "tilemap/typed_shapes.hpp"

#include "api/prepared_spawn.hpp"
#include "tilemap/tilemap_state.hpp"

#include <strata/layer.hpp>
#include <strata/layout.hpp>

namespace strata {

using namespace detail;

namespace {

void tell_children(Instance map, const std::optional<Rect>& region) {
    map.each_child([&](Instance child) {
        if (const auto* shapes = child.find<TypedShapes>()) shapes->tiles_changed(region);
    });
}

void list_shape_types(const TileKind& kind, std::vector<ObjectType>& types) {
    const auto list = [&](ObjectType type) {
        if (type && std::ranges::count(types, type) == 0) types.push_back(type);
    };
    if (kind.definition().cell_collides || kind.definition().shapes.empty())
        list(kind.definition().cell_type);
    for (const TileCollider& shape : kind.definition().shapes) list(shape.type);
}

void spawn_missing_children(Instance map, std::span<const ObjectType> types) {
    for (const ObjectType type : types) {
        bool exists = false;
        map.each_child(
            [&](Instance child) { exists = exists || (child.type() == type && child.has<TypedShapes>()); });
        if (!exists) spawn_collider(map, type, [](Instance child) { child.add(TypedShapes()); });
    }
}

}  // namespace

void detail::spawn_collider(Instance parent, ObjectType type, FunctionRef<void(Instance)> prepare) {
    const auto attach = [&](Instance child) {
        child.set_visible(false);
        child.snap_size(parent.size());
        child.set_origin({});
        child.set_parent(parent);
        child.set_anchor(Vec2{});
        child.set_local_position({});
        child.set_local_angle(0);
        child.set_local_scale({1, 1});
        child.set_local_flip(false, false);
        prepare(child);
    };
    spawn_prepared(parent.layer(), type, parent.position(), component_type<TypedShapes>(), attach,
                   [](Instance) {});
}

void TypedShapes::tiles_changed(const std::optional<Rect>& region) const {
    if (region) {
        shape_changed(*region);
    } else {
        shape_changed();
    }
}

const Tilemap* TypedShapes::tilemap() const {
    const Instance parent = instance() ? instance().parent() : Instance();
    return parent ? parent.find<Tilemap>() : nullptr;
}

Rect TypedShapes::part_bounds() const {
    const Tilemap* map = tilemap();
    return map != nullptr ? map->part_bounds() : Rect{};
}

void TypedShapes::each_part(const Rect& region, PartVisitor fn) const {
    if (const Tilemap* map = tilemap()) map->each_part_of(instance().type(), region, fn);
}

void Tilemap::install(Layout layout) {
    layout.on_added<Tilemap>([layout](Instance, Tilemap& map) {
        if (!layout.restoring()) map.update_children();
    });
    layout.on_removed<Tilemap>([](Instance instance, Tilemap&) { tell_children(instance, {}); });
}

// After some cells were set.
void Tilemap::update_children(std::span<const Tile> added) {
    const std::optional<Rect> reshaped = std::exchange(state_->reshaped, std::nullopt);
    if (!state_->kinds->has_typed_shapes || !instance()) return;
    if (reshaped) tell_children(instance(), reshaped);
    Scratch<ObjectType> types;
    for (const Tile tile : added) {
        if (collides(tile)) list_shape_types(state_->kind(tile.id), types);
    }
    spawn_missing_children(instance(), types);
}

// After any of them may have changed.
void Tilemap::update_children() {
    if (!instance()) return;
    state_->reshaped.reset();
    tell_children(instance(), {});
    if (!state_->kinds->has_typed_shapes) return;
    Scratch<ObjectType> types;
    state_->chunks.each(TileChunks::colliding, every_cell, [&](glm::ivec2, PackedTile tile) {
        list_shape_types(state_->kind(unpack(tile).id), types);
        return Visit::next;
    });
    spawn_missing_children(instance(), types);
}

}  // namespace strata
