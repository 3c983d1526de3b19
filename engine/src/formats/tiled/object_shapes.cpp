#include "formats/tiled/object_shapes.hpp"

#include "geometry/shape_data.hpp"

#include <strata/engine.hpp>

namespace strata::detail::tiled {

const ObjectShapes::Shapes& ObjectShapes::of(const TileKind& kind, const std::string& class_name) {
    const ObjectType own_type = builder_.engine().find_type(class_name);
    const auto [entry, is_new] = known_.try_emplace({&kind, own_type});
    Shapes& shapes = entry->second;
    if (!is_new) return shapes;

    const TileDef& tile = kind.def;
    const std::vector<ObjectType>& types = builder_.types_of(kind).shapes;
    std::vector<Shape> own;
    for (std::size_t index = 0; index < tile.shapes.size() && tile.size != Vec2{}; ++index) {
        const TileCollider& part = tile.shapes[index];
        const Shape shape = mapped_shape(
            part.shape, [&](Vec2 point) { return (part.area.min + point * part.area.size()) / tile.size; });
        if (types[index] && types[index] != own_type) {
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

void ObjectShapes::add_typed(Instance instance, const TileKind& kind, const std::string& class_name) {
    for (const auto& [index, shape] : of(kind, class_name).typed) {
        const TileShapeInfo& info = kind.info.shapes[index];
        builder_.data().tally.count_copy(info.properties);
        builder_.add_part(instance, builder_.types_of(kind).shapes[index], shape,
                          {.name = info.name, .class_name = info.class_name, .properties = info.properties});
    }
}

}  // namespace strata::detail::tiled
