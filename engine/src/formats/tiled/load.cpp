// From a Tiled map to what is placed.
#include "base/check.hpp"
#include "formats/levels/level_reading.hpp"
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
    const bool has_picture = static_cast<bool>(object.tile->picture);
    if (has_picture)
        placement.pivot = 0.5 + (placement.pivot - 0.5) * box / placement.size - set.offset / tile.size;
    placement.flip = object.flip;
    // Turns the picture about its middle, and moves that.
    const auto turn = [&](double angle, double shift) {
        const Vec2 center = (0.5 - placement.pivot) * placement.size + shift;
        placement.pivot = 0.5 - rotated(center, -angle) / placement.size;
        placement.angle += angle;
    };
    if (has_picture && map.grid.orientation == TileOrientation::hexagonal) {
        if (object.transpose || object.turned)
            turn((object.transpose ? 60 : 0) + (object.turned ? 120 : 0), 0);
    } else if (has_picture && object.transpose) {
        // A flip and a quarter turn, which keep the box's bottom-left corner.
        turn(90, (std::abs(box.y) - std::abs(box.x)) / 2);
        placement.flip = {object.flip.y, !object.flip.x};
    }
    placement.picture = tile.frames.empty() ? object.tile->picture : object.tile->frames.front();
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

// Tiled fades each tile and object by itself, and not the layer as one picture.
struct Paint {
    void operator()(Instance instance) const {
        instance.set_opacity(opacity);
        instance.set_tint(tint);
        instance.set_blend(blend);
    }

    double opacity;
    Color tint;
    Blend blend;
};

// What is left of an object once it has its placement.
struct ObjectSpawner {
    Instance operator()(LevelBuilder& builder, const ObjectData& data) const {
        if (use.tile == nullptr)
            return builder.add_object(data.placement, data.about, [this](Instance made) { dress(made); });
        auto& shapes = builder.state<ObjectShapes>();
        ObjectPlacement placement = data.placement;
        placement.shape = shapes.of(*use.tile, data.about.class_name).own;
        LevelObject about = data.about;
        about.shapes = use.tile->info.shapes;  // only now that the whole map is known to be within its limits
        const Instance placed =
            builder.add_object(placement, std::move(about), [this](Instance made) { dress(made); });
        // After the hooks, which may have given it a picture of their own.
        if (!placed.alive()) return placed;
        builder.state<TileClips>().animate(placed, use);
        shapes.add_typed(placed, *use.tile, data.about.class_name);
        return placed;
    }

    void dress(Instance instance) const {
        instance.set_visible(visible);
        paint(instance);
        if (!text) return;
        // A type's own Text is filled in, since its hooks have yet to meet it.
        if (Text* own = instance.find<Text>()) {
            own->set_style(text->second);
            own->set_text(text->first);
        } else {
            instance.add(Text(text->first, text->second));
        }
        instance.set_tint({});  // a layer tints only pictures
    }

    TileUse use;
    Paint paint;
    bool visible;
    std::shared_ptr<const std::pair<std::string, TextStyle>> text{};
};

ObjectData object_data(const Map& map, const MapLayer& layer, Object object, LevelLoad& load) {
    ObjectPlacement placement{
        {.position = layer.offset + map.project(object.position), .angle = object.angle}};
    ObjectSpawner spawner{object, {layer.opacity * object.opacity, layer.tint, layer.blend}, object.visible};
    if (object.about.kind == LevelObjectKind::text)
        spawner.text = std::make_shared<std::pair<std::string, TextStyle>>(object.text, object.style);
    if (object.tile != nullptr) {
        place_tile(map, object, placement);
    } else if (spawner.text) {
        constexpr std::size_t bytes_in_glyph = 64;
        load.count_copy(object.text.size() * bytes_in_glyph);
        placement.size = glm::abs(object.size);
        placement.shape.reset();
    } else {
        place_shape(map, object, load, placement);
    }
    for (Vec2& point : object.about.points)
        point = placement.position + rotated(map.project(point) - map.project({}), object.angle);
    return {std::move(placement), std::move(object.about), std::move(spawner)};
}

SceneryData picture_data(const Map& map, const MapLayer& layer, const ReadOptions& options) {
    SceneryData scenery{layer.offset, layer.picture.size(), layer.picture};
    glm::bvec2 endless = layer.repeat;
    Vec2 offset{};
    for (int axis = 0; axis < 2; ++axis) {
        if (!endless[axis] || !options.shares_layout) continue;
        if (options.parallax && layer.def.parallax[axis] != 1) {
            // It lines up with the world's origin, so that a sky goes on from part to part without a jump.
            if (options.is_part) offset[axis] = -options.offset[axis] * layer.def.parallax[axis];
            continue;
        }
        // It would cover the neighbours too.
        endless[axis] = false;
        offset[axis] = layer.offset[axis] - map.bounds.min[axis];
        scenery.position[axis] = map.bounds.min[axis];
        scenery.size[axis] = map.bounds.size()[axis];
    }
    TiledBackgroundDef tiling{.offset = offset, .endless_x = endless.x, .endless_y = endless.y};
    if (options.shares_layout && (endless.x || endless.y))
        tiling.territory = Rect{map.bounds.min + options.offset, map.bounds.max + options.offset};
    scenery.dress = [repeats = layer.repeat.x || layer.repeat.y, tiling,
                     paint = Paint{layer.opacity, layer.tint, layer.blend}](Instance picture) {
        if (repeats) picture.add(TiledBackground(tiling));
        paint(picture);
    };
    return scenery;
}

LayerData layer_data(const Map& map, MapLayer& layer, LevelLoad& load) {
    LayerData data{layer.def, map.parallax_origin, layer.class_name, std::move(layer.properties),
                   layer.cells.has_value()};
    if (layer.cells) {
        data.tilemaps.push_back({layer.offset + map.grid_origin, map.tiles, map.grid, map.order,
                                 std::move(*layer.cells), load.is_solid_layer(layer.def.name),
                                 Paint{layer.opacity, layer.tint, layer.blend}});
    }
    if (layer.picture) data.scenery.push_back(picture_data(map, layer, load.options()));
    data.objects.reserve(layer.objects.size());
    for (Object& object : std::exchange(layer.objects, {}))
        data.objects.push_back(object_data(map, layer, std::move(object), load));
    return data;
}

// The tiles that objects show, with how many of each class do.
struct ShownTile {
    TileUse use{};
    std::map<std::string, std::size_t> classes{};
};

std::vector<ShownTile> shown_tiles(const Map& map) {
    std::vector<ShownTile> shown;
    std::map<const TileKind*, std::size_t> places;
    for (const MapLayer& layer : map.layers) {
        for (const Object& object : layer.objects) {
            if (object.tile == nullptr) continue;
            const auto [place, is_new] = places.try_emplace(object.tile, shown.size());
            if (is_new) shown.push_back({object});
            ++shown[place->second].classes[object.about.class_name];
        }
    }
    return shown;
}

void count_children(LevelBuilder& builder, std::span<const ShownTile> shown) {
    for (const auto& [use, classes] : shown) {
        for (const auto& [name, count] : classes) {
            const ObjectType own_type = builder.engine().find_type(name);
            const auto is_child = [&](ObjectType type) { return type && type != own_type; };
            const auto children = std::ranges::count_if(builder.types_of(*use.tile).shapes, is_child);
            builder.data().tally.count_objects(count * static_cast<std::size_t>(children));
        }
    }
}

void make_clips(LevelBuilder& builder, std::span<const ShownTile> shown) {
    for (const ShownTile& each : shown) {
        const std::vector<PictureRef>& frames = each.use.tile->frames;
        if (!frames.empty() && std::ranges::all_of(frames, &PictureRef::operator bool))
            builder.state<TileClips>().of(each.use);
    }
}

}  // namespace
}  // namespace tiled

LevelData read_tiled(LevelLoad& load) {
    tiled::Map map = tiled::read_map(load, tiled::MapFile(load.path()).root());
    const auto shown = std::make_shared<std::vector<tiled::ShownTile>>(tiled::shown_tiles(map));
    LevelData level{.def = map.def,
                    .has_background = map.has_background,
                    .bounds = map.bounds,
                    .properties = std::move(map.properties),
                    .blames_layers = true,
                    .check = [shown](LevelBuilder& builder) { tiled::count_children(builder, *shown); },
                    .make_clips = [shown](LevelBuilder& builder) { tiled::make_clips(builder, *shown); }};
    for (tiled::MapLayer& layer : map.layers) {
        try {
            level.layers.push_back(tiled::layer_data(map, layer, load));
        } catch (const Error& error) {
            load.blame(error, "layer " + in_quotes(layer.def.name) + ": ");
        }
    }
    return level;
}

}  // namespace strata::detail
