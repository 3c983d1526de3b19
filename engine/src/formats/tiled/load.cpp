// From a Tiled map to a layout.
#include "base/check.hpp"
#include "formats/levels/level_formats.hpp"
#include "formats/tiled/map.hpp"
#include "formats/tiled/object_shapes.hpp"
#include "formats/tiled/outline.hpp"
#include "formats/tiled/tile_clips.hpp"

#include <strata/engine.hpp>
#include <strata/tiled_background.hpp>

#include <glm/common.hpp>

#include <algorithm>

namespace strata::detail {

namespace tiled {
namespace {

void place_tile(const Map& map, const Object& object, ObjectPlacement& placement) {
    const MapTileset& set = *object.tileset;
    const TileDef& tile = object.tile->def;
    const Vec2 box(object.size.x != 0 ? object.size.x : tile.size.x,
                   object.size.y != 0 ? object.size.y : tile.size.y);
    placement.size = set.fitted(*object.tile, glm::abs(box));
    placement.pivot =
        set.alignment.value_or(Vec2(map.grid.orientation == TileOrientation::isometric ? 0.5 : 0, 1));
    if (tile.image)
        placement.pivot = 0.5 + (placement.pivot - 0.5) * box / placement.size - set.offset / tile.size;
    placement.flip = object.flip;
    // Turns the picture about its middle, and moves that.
    const auto turn = [&](double angle, double shift) {
        const Vec2 center = (0.5 - placement.pivot) * placement.size + shift;
        placement.pivot = 0.5 - rotated(center, -angle) / placement.size;
        placement.angle += angle;
    };
    if (tile.image && map.grid.orientation == TileOrientation::hexagonal) {
        if (object.transpose || object.turned)
            turn((object.transpose ? 60 : 0) + (object.turned ? 120 : 0), 0);
    } else if (tile.image && object.transpose) {
        // A flip and a quarter turn, which keep the box's bottom-left corner.
        turn(90, (std::abs(box.y) - std::abs(box.x)) / 2);
        placement.flip = {object.flip.y, !object.flip.x};
    }
    placement.image = tile.frames.empty() ? tile.image : tile.frames.front().image;
}

void place_shape(const Map& map, const Object& object, LevelLoad& load, ObjectPlacement& placement) {
    std::vector<Vec2> points = outline(object);
    for (Vec2& point : points) point = map.project(point) - map.project({});
    const Rect box = box_around(points);
    placement.size = box.size();
    for (int axis = 0; axis < 2; ++axis) {
        if (placement.size[axis] > 0) placement.pivot[axis] = -box.min[axis] / placement.size[axis];
    }
    const bool is_line = object.about.kind == LevelObjectKind::polyline;
    const bool round = object.about.kind == LevelObjectKind::ellipse && object.size.x == object.size.y &&
                       map.grid.orientation != TileOrientation::isometric;
    if (const auto made = collider_of(std::move(points), is_line, load)) {
        placement.shape = round ? Shape::circle() : made->shape;
    } else {
        placement.shape.reset();
    }
}

Instance add_object(const Map& map, Vec2 offset, const Object& object, LevelLoad& load, LevelBuilder& builder,
                    ObjectShapes& shapes, FunctionRef<void(Instance)> dress) {
    ObjectPlacement placement{{.position = offset + map.project(object.position), .angle = object.angle}};
    LevelObject about = object.about;
    for (Vec2& point : about.points) {
        point = placement.position + rotated(map.project(point) - map.project({}), object.angle);
    }
    if (object.tile != nullptr) {
        place_tile(map, object, placement);
        placement.shape = shapes.own(object);
        about.shapes =
            object.tile->info.shapes;  // only now that the whole map is known to be within its limits
    } else if (about.kind == LevelObjectKind::text) {
        constexpr std::size_t bytes_in_glyph = 64;
        load.count_copy(object.text.size() * bytes_in_glyph);
        placement.size = glm::abs(object.size);
        placement.shape.reset();
    } else {
        place_shape(map, object, load, placement);
    }
    return builder.add_object(placement, std::move(about), dress);
}

void add_layer(const Map& map, MapLayer& layer, LevelLoad& load, LevelBuilder& builder, TileClips& clips,
               ObjectShapes& shapes) {
    builder.add_layer(layer.def, map.parallax_origin, layer.class_name, std::move(layer.properties));
    // Tiled fades each tile and object by itself, and not the layer as one picture.
    const auto paint = [&](Instance instance, double opacity = 1) {
        instance.set_opacity(layer.opacity * opacity);
        instance.set_tint(layer.tint);
        instance.set_blend(layer.blend);
    };
    if (layer.tilemap) {
        const bool solid = builder.is_solid_layer(layer.def.name);
        paint(
            builder.add_tilemap(layer.offset + map.grid_origin, std::move(*layer.tilemap), map.tiles, solid));
    }
    if (layer.image) {
        const Instance picture = builder.add_scenery(layer.offset, layer.image.size(), layer.image);
        if (layer.repeat.x || layer.repeat.y) {
            picture.add(TiledBackground({.endless_x = layer.repeat.x, .endless_y = layer.repeat.y}));
        }
        paint(picture);
    }
    for (const Object& object : layer.objects) {
        const auto dress = [&](Instance instance) {
            instance.set_visible(object.visible);
            paint(instance, object.opacity);
            if (object.about.kind == LevelObjectKind::text) {
                // A type's own Text is filled in, since its hooks have yet to meet it.
                if (Text* own = instance.find<Text>()) {
                    own->set_style(object.style);
                    own->set_text(object.text);
                } else {
                    instance.add(Text(object.text, object.style));
                }
                instance.set_tint({});  // a layer tints only pictures
            }
        };
        const Instance placed = add_object(map, layer.offset, object, load, builder, shapes, dress);
        // After the hooks, which may have given it a picture of their own.
        if (object.tile == nullptr || !placed.alive()) continue;
        clips.animate(placed, object);
        shapes.add_typed(placed, object, builder);
    }
}

}  // namespace
}  // namespace tiled

void load_tiled_assets(LevelLoad& load) {
    const tiled::Map map = tiled::read_map(load, tiled::MapFile(load.path()).root());
    tiled::TileClips clips;
    const auto has_image = [](const TileFrame& frame) { return static_cast<bool>(frame.image); };
    for (const tiled::MapLayer& layer : map.layers) {
        for (const tiled::Object& object : layer.objects) {
            if (object.tile == nullptr) continue;
            const std::vector<TileFrame>& frames = object.tile->def.frames;
            if (!frames.empty() && std::ranges::all_of(frames, has_image)) clips.of(load.engine(), object);
        }
    }
}

Level load_tiled(LevelLoad& load) {
    tiled::Map map = tiled::read_map(load, tiled::MapFile(load.path()).root());
    LevelBuilder builder(load, {}, map.def, map.bounds, std::move(map.properties));
    tiled::TileClips clips;
    tiled::ObjectShapes shapes(load);
    for (tiled::MapLayer& layer : map.layers) {
        try {
            tiled::add_layer(map, layer, load, builder, clips, shapes);
        } catch (const Error& error) {
            if (is_limit_of(load.path(), error)) throw;
            fail(error.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : error.code(),
                 path_text(load.path()) + ": layer " + in_quotes(layer.def.name) + ": " + cause_of(error));
        }
    }
    return builder.finish();
}

}  // namespace strata::detail
