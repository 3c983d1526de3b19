// The children through which a tilemap's typed shapes collide. See TileCollider::type.
#pragma once

#include <strata/compound_shape.hpp>
#include <strata/drawable.hpp>
#include <strata/function_ref.hpp>

#include <optional>

namespace strata::detail {

// Spawns an unseen child whose box is its parent's. `prepare` gives it its shape, before its hooks run.
void spawn_collider(Instance parent, ObjectType type, FunctionRef<void(Instance)> prepare);

// Collides by those shapes of its parent's tiles that have its instance's type. It holds no tiles itself.
class TypedShapes final : public Drawable, private CompoundShape {
public:
    // In a region of the map, or else anywhere.
    void tiles_changed(const std::optional<Rect>& region) const;

    void draw(Canvas& /*canvas*/) const override {}
    const CompoundShape* compound_shape() const override { return this; }
    void fields(Archive& /*archive*/) {}

private:
    const Tilemap* tilemap() const;
    Rect part_bounds() const override;
    void each_part(const Rect& region, PartVisitor fn) const override;
};

}  // namespace strata::detail
