#include "geometry/placed_shape.hpp"

#include "geometry/shape_data.hpp"

#include <strata/compound_shape.hpp>

namespace strata::detail {

Figure Figure::circle(Vec2 center, double radius) {
    Figure figure(grown({center, center}, {radius, radius}));
    if (radius > 0) {
        figure.pose_.position = center;
        figure.radius_ = radius;
        figure.form_ = Form::circle;
    }
    return figure;
}

Figure Figure::compound(const CompoundShape& parts, const Pose& frame) {
    Figure figure(frame.bounds(parts.part_bounds()));
    figure.pose_ = frame;
    figure.parts_ = &parts;
    figure.form_ = Form::compound;
    return figure;
}

Figure Figure::moved(Vec2 offset) const {
    Figure figure = *this;
    figure.bounds_ = shifted(bounds_, offset);
    figure.pose_.position += offset;
    return figure;
}

void Figure::fit(const ShapeData& data) {
    data_ = &data;
    const Vec2 size = magnitudes(pose_.extent);
    const double smaller_side = std::min(size.x, size.y);
    if (data.kind == Shape::Kind::circle) {
        const Vec2 center = pose_.at({0.5, 0.5});
        radius_ = smaller_side * 0.5;
        bounds_ = grown({center, center}, {radius_, radius_});
        if (radius_ > 0) form_ = Form::circle;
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
