#pragma once

#include "geometry/pose.hpp"

#include <strata/shape.hpp>

#include <vector>

namespace strata {
class CompoundShape;
}

namespace strata::detail {

// A shape placed in a space. It allocates nothing and borrows the Shape's data, which must outlive it.
// With no width or no size it is a segment or a point.
class PlacedShape {
public:
    PlacedShape(const Shape& shape, const Pose& pose) : pose_(pose) {
        if (shape.data_) {
            fit(*shape.data_);
        } else {
            bounds_ = pose.bounds();
            if (!quarter_turned()) form_ = Form::turned_box;
        }
    }
    static PlacedShape box(const Rect& rect) { return PlacedShape(rect); }
    static PlacedShape circle(Vec2 center, double radius);
    // A segment that, unlike a box of no width, stops even what has no width itself.
    static PlacedShape line(Vec2 from, Vec2 to);

    // The box around a shape, in fractions of its instance's size.
    static Rect unit_bounds(const Shape& shape);

    // `frame.at` takes the compound's pixels.
    static PlacedShape compound(const CompoundShape& parts, const Pose& frame);

    // Compounds as one, so that the seams between them have no more effect than those inside each. It borrows
    // the list, which is not empty.
    static PlacedShape joined(const std::vector<PlacedShape>& compounds);

    PlacedShape moved(Vec2 offset) const;

    // Tight, unless compound. For the whole box, the same bits as Pose::bounds.
    const Rect& bounds() const { return bounds_; }
    // Whether `bounds` is the exact shape, as it is for quarter-turned boxes too.
    bool is_upright_box() const { return form_ == Form::upright_box; }

    bool is_line() const { return form_ == Form::falling_line || form_ == Form::rising_line; }
    // Whether it is tested part by part: a CompoundShape, or a Shape that is a compound or a polyline.
    bool is_compound() const { return form_ == Form::compound; }

private:
    friend class LocalShape;
    friend class Parts;

    // A line is one of the two diagonals of `bounds_`.
    enum class Form { upright_box, turned_box, circle, polygon, falling_line, rising_line, compound };

    explicit PlacedShape(const Rect& rect) : bounds_(rect) {}

    void fit(const ShapeData& data);
    bool quarter_turned() const { return pose_.axis.x == 0 || pose_.axis.y == 0; }

    Rect bounds_;
    Pose pose_;
    const ShapeData* data_ = nullptr;
    const CompoundShape* parts_ = nullptr;
    const std::vector<PlacedShape>* joined_ = nullptr;  // each moved by `pose_.position`
    double radius_ = 0;
    Form form_ = Form::upright_box;
};

}  // namespace strata::detail
