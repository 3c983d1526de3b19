#include "geometry/local_shape.hpp"

#include "geometry/shape_data.hpp"

namespace strata::detail {
namespace {

// Whole numbers, so that subtracting them leaves representable coordinates exact.
Vec2 origin_between(const Rect& a, const Rect& b) {
    const Vec2 nearest = lower(upper(a.min, b.min), b.max);
    return {std::floor(nearest.x), std::floor(nearest.y)};
}

}  // namespace

ShapePair::ShapePair(const PlacedShape& first, const PlacedShape& second)
    : origin(origin_between(first.bounds(), second.bounds())), a(first, origin), b(second, origin) {}

bool LocalShape::is_concave() const {
    return piece_count(false) > 1;
}

bool LocalShape::is_thin() const {
    if (is_line()) return true;
    if (placed_.form_ == PlacedShape::Form::circle || placed_.form_ == PlacedShape::Form::polygon)
        return false;
    Vec2 size = placed_.is_upright_box() ? placed_.bounds_.size() : placed_.pose_.extent;
    if (placed_.data_ != nullptr) size *= placed_.data_->bounds.size();
    return size.x == 0 || size.y == 0;
}

std::size_t LocalShape::piece_count(bool with_patches) const {
    if (placed_.form_ != PlacedShape::Form::polygon) return 1;
    const Decomposition& inside = placed_.data_->inside;
    return inside.pieces.size() + (with_patches ? inside.patches.size() : 0);
}

Piece LocalShape::piece(std::size_t index, PieceBuffer& buffer) const {
    if (placed_.form_ == PlacedShape::Form::circle) {
        const Vec2 center = place({0.5, 0.5});
        const double radius = placed_.radius_;
        buffer[0] = {center, false};
        return {{buffer.data(), 1}, radius, grown({center, center}, {radius, radius})};
    }
    if (is_line()) {
        const std::array<Vec2, 4> corners = corners_of(bounds());
        const std::size_t first = placed_.form_ == PlacedShape::Form::falling_line ? 0 : 1;
        buffer[0] = {corners[first], false};
        buffer[1] = {corners[first + 2], false};
        return {{buffer.data(), 2}, 0, bounds()};
    }
    const std::size_t count =
        placed_.form_ == PlacedShape::Form::polygon ? place_polygon(index, buffer) : place_box(buffer);
    Piece piece{{buffer.data(), count}, 0, {buffer[0].at, buffer[0].at}};
    for (const Corner& corner : piece.corners) piece.bounds = merged(piece.bounds, {corner.at, corner.at});
    return piece;
}

std::size_t LocalShape::corner_count() const {
    return placed_.data_->outline.size();
}

Vec2 LocalShape::corner(std::size_t index) const {
    const std::size_t count = corner_count();
    return place(placed_.data_->outline[is_mirrored() ? count - 1 - index % count : index % count]);
}

Vec2 LocalShape::place(Vec2 fraction) const {
    const Pose& pose = placed_.pose_;
    return (pose.position - origin_) + turn((fraction - pose.origin) * pose.extent, pose.axis);
}

std::size_t LocalShape::place_box(PieceBuffer& buffer) const {
    std::array<Vec2, 4> corners = corners_of(bounds());
    if (!placed_.is_upright_box()) {
        corners = corners_of(placed_.data_ != nullptr ? placed_.data_->bounds : unit_square);
        for (Vec2& corner : corners) corner = place(corner);
        if (is_mirrored()) std::swap(corners[1], corners[3]);
    }
    std::size_t count = 0;
    for (const Vec2 corner : corners) {
        if (count == 0 || (corner != buffer[count - 1].at && corner != buffer[0].at)) {
            buffer[count++] = {corner, false};
        }
    }
    return count;
}

std::size_t LocalShape::place_polygon(std::size_t index, PieceBuffer& buffer) const {
    const Decomposition& inside = placed_.data_->inside;
    const std::size_t piece_count = inside.pieces.size();
    const std::vector<Corner>& corners =
        index < piece_count ? inside.pieces[index] : inside.patches[index - piece_count];
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (is_mirrored()) {
            buffer[count - 1 - i] = {place(corners[i].at), corners[i == 0 ? count - 1 : i - 1].seam};
        } else {
            buffer[i] = {place(corners[i].at), corners[i].seam};
        }
    }
    return count;
}

}  // namespace strata::detail
