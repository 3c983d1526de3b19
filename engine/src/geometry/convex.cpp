#include "geometry/convex.hpp"

namespace strata::detail {
namespace {

// A line that keeps `a` out of `b`. The normal is not of unit length, and the depth is scaled alike: a square
// root here would turn exact touching into overlapping.
struct Face {
    Vec2 normal;
    double depth;
};

// Visits each edge of `owner` with how far the other's corners reach behind it, until `visit` returns false.
template <class Visit>
bool each_edge(const Piece& owner, const Piece& other, double sign, const Visit& visit) {
    for (std::size_t i = 0; i < owner.corners.size(); ++i) {
        const Vec2 from = owner.corners[i].at;
        const Vec2 to = owner.after(i);
        if (from == to) continue;
        const Vec2 normal = rescaled({to.y - from.y, from.x - to.x});
        // Both sides of an edge measure from the same end, so that they round alike.
        const Vec2 base = reads_before(from, to) ? from : to;
        double depth = -infinity;
        for (const Corner& corner : other.corners) depth = std::max(depth, dot(normal, base - corner.at));
        if (!visit(Face{normal * sign, depth})) return false;
    }
    return true;
}

// The faces of the Minkowski difference of the corners of two pieces.
template <class Visit> bool each_face(const Piece& a, const Piece& b, const Visit& visit) {
    return each_edge(b, a, 1, visit) && each_edge(a, b, -1, visit);
}

bool is_round(const Piece& a, const Piece& b) {
    return a.radius > 0 || b.radius > 0;
}

// With a circle, the only separating direction besides the edges runs from the nearest corner to the centre.
Penetration past_nearest_corner(const Piece& circle, const Piece& other, Vec2 preferred) {
    const Vec2 center = circle.corners.front().at;
    Vec2 nearest = other.corners.front().at;
    double distance = infinity;
    for (const Corner& corner : other.corners) {
        if (longer_side(center - corner.at) >= distance) continue;
        const double candidate = length(center - corner.at);
        if (candidate < distance) {
            distance = candidate;
            nearest = corner.at;
        }
    }
    const Vec2 normal = unit(distance > 0 ? center - nearest : preferred);
    double depth = -distance;
    for (const Corner& corner : other.corners) {
        if (corner.at != nearest) depth = std::max(depth, dot(normal, corner.at - center));
    }
    return {normal, depth + (circle.radius + other.radius)};
}

std::optional<OverlapInterval> polygon_passage(const Piece& moving, Vec2 motion, const Piece& obstacle) {
    OverlapInterval result{-infinity, infinity, {}};
    const double least_rate = parallel_tolerance * longer_side(motion);
    const bool meets = each_face(moving, obstacle, [&](const Face& face) {
        const double rate = dot(face.normal, motion);
        if (std::abs(rate) <= least_rate) return face.depth > 0;
        const double crossing = face.depth / rate;
        if (rate > 0) {
            result.exit = std::min(result.exit, crossing);
        } else if (crossing >= result.enter - parallel_tolerance) {
            const Vec2 normal = unit(face.normal);
            const bool tied = crossing <= result.enter + parallel_tolerance;
            if (!tied || dot(normal, motion) > dot(result.normal, motion)) result.normal = normal;
            result.enter = std::max(result.enter, crossing);
        }
        return result.enter < result.exit;
    });
    if (!meets || !std::isfinite(result.enter) || !opposes(result.normal, motion)) return std::nullopt;
    return result;
}

// The centre's path through the other piece grown by the radius: arcs at the corners, joined by shifted
// edges.
std::optional<OverlapInterval> circle_passage(const Piece& circle, Vec2 motion, const Piece& other) {
    const Vec2 center = circle.corners.front().at;
    const double radius = circle.radius + other.radius;
    const Vec2 forward = unit(motion);
    const Vec2 sideways{-forward.y, forward.x};

    OverlapInterval result{infinity, -infinity, {}};  // in distances, until the end
    const auto cross_at = [&](double distance, Vec2 normal) {
        if (!opposes(normal, forward)) {
            result.exit = std::max(result.exit, distance);
        } else if (distance < result.enter) {
            result.enter = distance;
            result.normal = normal;
        }
    };
    for (std::size_t i = 0; i < other.corners.size(); ++i) {
        const Vec2 from = other.corners[i].at - center;
        const double sine = dot(from, sideways) / radius;
        if (std::abs(sine) < 1 - parallel_tolerance) {
            const double cosine = std::sqrt((1 - sine) * (1 + sine));
            cross_at(dot(from, forward) - radius * cosine, opposite(forward * cosine + sideways * sine));
            cross_at(dot(from, forward) + radius * cosine, forward);
        }

        const Vec2 normal = normal_of(other.corners[i].at, other.after(i));
        const double rate = dot(normal, forward);
        if (std::abs(rate) <= parallel_tolerance) continue;
        const double start = dot(from + normal * radius, sideways);
        const double end = dot(other.after(i) - center + normal * radius, sideways);
        if (std::min(start, end) <= 0 && std::max(start, end) >= 0) {
            cross_at((dot(from, normal) + radius) / rate, normal);
        }
    }
    if (result.enter >= result.exit) return std::nullopt;
    const double speed = length(motion);
    return OverlapInterval{result.enter / speed, result.exit / speed, result.normal};
}

}  // namespace

double depth_behind(const Piece& piece, Vec2 point, Vec2 normal) {
    double depth = -infinity;
    for (const Corner& corner : piece.corners) depth = std::max(depth, dot(normal, point - corner.at));
    return depth + piece.radius;
}

bool overlaps(const Piece& a, const Piece& b) {
    if (is_round(a, b)) return way_out(a, b).depth > 0;
    bool has_face = false;  // two points have none
    const bool unseparated = each_face(a, b, [&](const Face& face) {
        has_face = true;
        return face.depth > 0;
    });
    return unseparated && has_face;
}

Penetration way_out(const Piece& a, const Piece& b, Vec2 preferred) {
    Penetration best{unit(preferred), infinity};
    if (a.radius > 0) {
        best = past_nearest_corner(a, b, preferred);
    } else if (b.radius > 0) {
        best = past_nearest_corner(b, a, -preferred);
        best.normal = opposite(best.normal);
    }
    each_face(a, b, [&](const Face& face) {
        const double scale = std::sqrt(dot(face.normal, face.normal));
        const double depth = face.depth / scale + (a.radius + b.radius);
        if (depth > best.depth) return true;
        const Vec2 normal = face.normal / scale + 0.0;
        if (depth < best.depth || dot(normal, preferred) > dot(best.normal, preferred))
            best = {normal, depth};
        return true;
    });
    if (!std::isfinite(best.depth)) return {unit(preferred), 0};
    return best;
}

std::optional<OverlapInterval> passage(const Piece& moving, Vec2 motion, const Piece& obstacle) {
    if (!is_round(moving, obstacle)) return polygon_passage(moving, motion, obstacle);
    if (moving.radius > 0) return circle_passage(moving, motion, obstacle);
    std::optional<OverlapInterval> reversed = circle_passage(obstacle, -motion, moving);
    if (reversed) reversed->normal = opposite(reversed->normal);
    return reversed;
}

}  // namespace strata::detail
