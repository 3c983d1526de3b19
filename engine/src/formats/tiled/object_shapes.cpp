#include "formats/tiled/object_shapes.hpp"

#include "geometry/shape_data.hpp"

#include <strata/engine.hpp>

namespace strata::detail::tiled {

const ObjectShapes::Shapes& ObjectShapes::of(const Object& object) {
    const ObjectType own_type = load_.engine().find_type(object.about.class_name);
    const auto [entry, is_new] = known_.try_emplace({object.tile, own_type});
    Shapes& shapes = entry->second;
    if (!is_new) return shapes;

    const TileDef& tile = object.tile->def;
    std::vector<Shape> own;
    for (std::size_t index = 0; index < tile.shapes.size() && tile.size != Vec2{}; ++index) {
        const TileCollider& part = tile.shapes[index];
        const Shape shape = mapped_shape(
            part.shape, [&](Vec2 point) { return (part.area.min + point * part.area.size()) / tile.size; });
        if (is_child_shape(part, own_type)) {
            shapes.typed.emplace_back(index, shape);
        } else {
            own.push_back(shape);
        }
    }
    if (!own.empty()) {
        shapes.own = Shape::compound(own);
    } else if (shapes.typed.empty()) {
        shapes.own = Shape();
    }
    return shapes;
}

std::optional<Shape> ObjectShapes::own(const Object& object) {
    return of(object).own;
}

void ObjectShapes::add_typed(Instance instance, const Object& object, LevelBuilder& builder) {
    for (const auto& [index, shape] : of(object).typed) {
        const TileShapeInfo& info = object.tile->info.shapes[index];
        load_.count_copy(info.properties);
        builder.add_part(instance, object.tile->def.shapes[index].type, shape,
                         {.name = info.name, .class_name = info.class_name, .properties = info.properties});
    }
}

}  // namespace strata::detail::tiled
