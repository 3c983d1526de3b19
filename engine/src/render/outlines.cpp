#include "render/outlines.hpp"

#include "geometry/shape_data.hpp"

#include <numbers>

namespace strata::detail {
namespace {

// A chord over 1 / sqrt(r) radians strays an eighth of a pixel from a circle of r pixels.
int steps_in_a_quarter(double radius_in_pixels) {
    return static_cast<int>(
        std::clamp(std::ceil(std::numbers::pi / 2 * std::sqrt(radius_in_pixels)), 2.0, 2048.0));
}

struct Segment {
    Vec2 from, to;
    double length = detail::length(to - from);
    Vec2 along = (to - from) / length;

    // To the side that a clockwise turn leads to.
    Vec2 side() const { return {-along.y, along.x}; }
};

// The two corners at one end of a segment.
struct End {
    Vec2 left, right;
};

End square_end(Vec2 point, const Segment& segment, double half_width) {
    return {point - segment.side() * half_width, point + segment.side() * half_width};
}

struct Joint {
    End before, after;
};

// Where one segment ends and the next starts. Draws what is needed between them.
Joint join(CanvasBatcher& canvas_batcher, const Segment& a, const Segment& b, double half_width,
           Color color) {
    const Vec2 point = b.from;
    const double cosine = dot(a.along, b.along);
    const double sine = cross(a.along, b.along);
    const Vec2 miter = (a.side() + b.side()) * (half_width / (1 + cosine));
    const bool pointed = cosine >= -0.5;
    // The inner edges must meet in the nearer half of each segment. Otherwise the two overlap there.
    const bool edges_meet = half_width * std::abs(sine) < (1 + cosine) * std::min(a.length, b.length) / 2;
    if (pointed && edges_meet) return {{point - miter, point + miter}, {point - miter, point + miter}};

    Joint joint{square_end(point, a, half_width), square_end(point, b, half_width)};
    const double inward = sine > 0 ? 1 : -1;
    const auto inner = sine > 0 ? &End::right : &End::left;
    const auto outer = sine > 0 ? &End::left : &End::right;
    const Vec2 hub = edges_meet ? point + miter * inward : point;
    if (edges_meet) joint.before.*inner = joint.after.*inner = hub;
    const Vec2 tip = pointed ? point - miter * inward : joint.after.*outer;
    canvas_batcher.quad({hub, joint.before.*outer, tip, joint.after.*outer}, color);
    return joint;
}

}  // namespace

void draw_rect(CanvasBatcher& canvas_batcher, const Rect& rect, Color fill, Color outline, double width) {
    if (width == 0) {
        canvas_batcher.rect(rect, {1, 0}, fill);
        return;
    }
    const Rect outer = canvas_batcher.snapped(rect);
    // Snapping the width, and not each inner edge, keeps the four sides alike.
    const Vec2 thickness = canvas_batcher.snapped({{0, 0}, Vec2{width}}).size();
    const Rect inner = grown(outer, -thickness);
    if (inner.min.x >= inner.max.x || inner.min.y >= inner.max.y) {
        canvas_batcher.rect(rect, {1, 0}, outline);
        return;
    }
    const auto out = corners_of(outer);
    const auto in = corners_of(inner);
    canvas_batcher.quad(in, fill);
    for (std::size_t i = 0; i < 4; ++i)
        canvas_batcher.quad({out[i], out[(i + 1) % 4], in[(i + 1) % 4], in[i]}, outline);
}

void draw_ellipse(CanvasBatcher& canvas_batcher, Vec2 center, Vec2 radii, Color fill, Color outline,
                  double width) {
    const Rect box{center - radii, center + radii};
    if (radii.x == 0 || radii.y == 0 || !box.overlaps(canvas_batcher.visible())) return;
    if (width >= std::min(radii.x, radii.y)) {
        fill = outline;
        width = 0;
    }
    const Vec2 inner = radii - width;
    const int steps = steps_in_a_quarter(longer_side(radii * canvas_batcher.scale()));
    const Vec2 step = heading(90.0 / steps);
    Vec2 a{1, 0};
    for (int i = 1; i <= steps; ++i) {
        const Vec2 b = i == steps ? Vec2{0, 1} : turn(a, step);
        for (const double y : {-1.0, 1.0}) {
            const Vec2 left{-1, y};
            const Vec2 right{1, y};
            const auto in = [&](Vec2 unit) { return center + unit * inner; };
            const auto out = [&](Vec2 unit) { return center + unit * radii; };
            canvas_batcher.quad({in(a * left), in(a * right), in(b * right), in(b * left)}, fill);
            if (width == 0) continue;
            for (const Vec2 side : {left, right}) {
                canvas_batcher.quad({in(a * side), out(a * side), out(b * side), in(b * side)}, outline);
            }
        }
        a = b;
    }
}

void draw_convex(CanvasBatcher& canvas_batcher, std::span<const Vec2> points, Color color) {
    for (std::size_t i = 1; i + 1 < points.size(); i += 2) {
        canvas_batcher.quad({points[0], points[i], points[i + 1], points[std::min(i + 2, points.size() - 1)]},
                            color);
    }
}

void draw_polyline(CanvasBatcher& canvas_batcher, std::span<const Vec2> points, double width, Color color,
                   bool closed) {
    // A repeated point has no direction, so it is passed over.
    while (closed && points.size() > 1 && points.back() == points.front())
        points = points.first(points.size() - 1);
    const auto next_after = [&](auto at) {
        return std::find_if(at, points.end(), [&](Vec2 p) { return p != *at; });
    };
    auto at = next_after(points.begin());
    if (at == points.end() || width == 0) return;
    closed = closed && next_after(at) != points.end();

    const double half_width = width / 2;
    Segment segment{points.front(), *at};
    const Segment closing{points.back(), points.front()};
    const Joint first = closed ? join(canvas_batcher, closing, segment, half_width, color)
                               : Joint{{}, square_end(segment.from, segment, half_width)};
    End start = first.after;
    const auto finish = [&](const End& end) {
        canvas_batcher.quad({start.left, end.left, end.right, start.right}, color);
    };
    const auto continue_with = [&](const Segment& next) {
        const Joint joint = join(canvas_batcher, segment, next, half_width, color);
        finish(joint.before);
        start = joint.after;
        segment = next;
    };
    for (at = next_after(at); at != points.end(); at = next_after(at)) continue_with({segment.to, *at});
    if (closed) continue_with(closing);
    finish(closed ? first.before : square_end(segment.to, segment, half_width));
}

}  // namespace strata::detail
