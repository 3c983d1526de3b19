#include "geometry/placed_shape.hpp"

#include "geometry/shape_data.hpp"

#include <strata/compound_shape.hpp>

namespace strata::detail {

Rect PlacedShape::unit_bounds(const Shape& shape) {
    return shape.data_ ? shape.data_->bounds : unit_square;
}

PlacedShape PlacedShape::circle(Vec2 center, double radius) {
    PlacedShape placed(grown({center, center}, {radius, radius}));
    if (radius > 0) {
        placed.pose_.position = center;
        placed.radius_ = radius;
        placed.form_ = Form::circle;
    }
    return placed;
}

PlacedShape PlacedShape::line(Vec2 from, Vec2 to) {
    PlacedShape placed(Rect::between(from, to));
    if (from != to)
        placed.form_ = (from.x < to.x) == (from.y < to.y) ? Form::falling_line : Form::rising_line;
    return placed;
}

PlacedShape PlacedShape::compound(const CompoundShape& parts, const Pose& frame) {
    PlacedShape placed(frame.bounds(parts.part_bounds()));
    placed.pose_ = frame;
    placed.parts_ = &parts;
    placed.form_ = Form::compound;
    return placed;
}

PlacedShape PlacedShape::joined(const std::vector<PlacedShape>& compounds) {
    PlacedShape placed(compounds.front().bounds());
    for (const PlacedShape& each : compounds) placed.bounds_ = merged(placed.bounds_, each.bounds());
    placed.joined_ = &compounds;
    placed.form_ = Form::compound;
    return placed;
}

PlacedShape PlacedShape::moved(Vec2 offset) const {
    PlacedShape placed = *this;
    placed.bounds_ = shifted(bounds_, offset);
    placed.pose_.position += offset;
    return placed;
}

void PlacedShape::fit(const ShapeData& data) {
    data_ = &data;
    const Vec2 size = magnitudes(pose_.extent);
    const double smaller_side = std::min(size.x, size.y);
    if (data.kind == Shape::Kind::circle) {
        const Vec2 center = pose_.at({0.5, 0.5});
        radius_ = smaller_side * 0.5;
        bounds_ = grown({center, center}, {radius_, radius_});
        if (radius_ > 0) form_ = Form::circle;
    } else if (data.kind == Shape::Kind::polyline || data.kind == Shape::Kind::compound) {
        bounds_ = pose_.bounds(data.bounds);
        form_ = Form::compound;
    } else if (data.kind == Shape::Kind::box || smaller_side == 0) {
        // A flattened polygon is the same segment as the flattened box around it.
        bounds_ = pose_.bounds(data.bounds);
        if (!quarter_turned()) form_ = Form::turned_box;
    } else {
        bounds_.min = bounds_.max = pose_.at(data.outline.front());
        for (const Vec2 point : data.outline) {
            const Vec2 placed = pose_.at(point);
            bounds_ = merged(bounds_, {placed, placed});
        }
        form_ = Form::polygon;
    }
}

}  // namespace strata::detail
