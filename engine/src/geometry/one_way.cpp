#include "geometry/one_way.hpp"

#include "base/scratch.hpp"
#include "geometry/compound.hpp"
#include "geometry/local_shape.hpp"
#include "geometry/overlap.hpp"

namespace strata::detail {
namespace {

// A shape that is less deep than this in a surface rests on it.
constexpr double resting_depth = 0.02;

// A stretch of surface. All run the same way round, so one's `to` is the next one's `from`.
struct TopEdge {
    Vec2 from, to;
    double rise;  // of its normal: 1 if it is level
    bool reached = false;

    bool crosses(const PlacedShape& shape) const { return overlaps(shape, PlacedShape::line(from, to)); }
};

void list_top_edges(const PlacedShape& part, Vec2 up, std::vector<TopEdge>& edges) {
    const LocalShape shape(part, {0, 0});
    PieceBuffer buffer;
    for (std::size_t index = 0; index < shape.piece_count(false); ++index) {
        const Piece piece = shape.piece(index, buffer);
        for (std::size_t i = 0; i < piece.corners.size(); ++i) {
            const Vec2 from = piece.corners[i].at, to = piece.after(i);
            if (piece.corners[i].seam || from == to) continue;
            // An upright line has no top but its tip, which the next line may continue.
            const double rise = dot(normal_of(from, to), up);
            if (rise > (part.is_line() ? -parallel_tolerance : parallel_tolerance))
                edges.push_back({from, to, rise});
        }
    }
}

// The surfaces about a shape, at the place where it meets one of them.
class Landing {
public:
    Landing(const PlacedShape& shape, const OneWay& way, NearbyObstacles surroundings)
        : shape_(shape), up_(unit(way.facing)), lifted_(shape.moved(up_ * resting_depth)),
          least_rise_(heading(way.max_slope).x - 1e-6), surroundings_(surroundings) {}

    // Whether the surface that it meets on a part is one that it has sunk into further along.
    bool is_sunk(const PlacedShape& part, Vec2 normal) {
        if (!any_overlapped([](const PlacedShape&) { return true; })) return false;
        const Rect& bounds = shape_.bounds();
        each_part(grown(bounds, Vec2(longer_side(bounds.size()))),
                  [&](const PlacedShape& near) { list_top_edges(near, up_, edges_); });
        Scratch<TopEdge> own;
        list_top_edges(part, up_, own);
        const PlacedShape pressed = shape_.moved(normal * -resting_depth);
        return std::ranges::any_of(own, [&](const TopEdge& met) {
            return met.crosses(pressed) && (leads_in(met, &TopEdge::to, &TopEdge::from) ||
                                            leads_in(met, &TopEdge::from, &TopEdge::to) || is_butt(met));
        });
    }

private:
    using End = Vec2 TopEdge::*;

    template <class Fn> void each_part(const Rect& region, const Fn& fn) const {
        surroundings_(region, [&](const PlacedShape& obstacle) {
            if (!obstacle.is_compound()) return fn(obstacle);
            Parts(obstacle).each(region, [&](const PlacedShape& part) {
                fn(part);
                return Visit::next;
            });
        });
    }

    template <class Test> bool any_overlapped(const Test& test) const {
        bool any = false;
        each_part(lifted_.bounds(),
                  [&](const PlacedShape& part) { any = any || (overlaps(lifted_, part) && test(part)); });
        return any;
    }

    // Follows the surface in one direction only, so that a floor still holds beneath stairs that rise from
    // it.
    bool leads_in(const TopEdge& first, End leaving, End entering) {
        // Shapes that were drawn by hand meet only nearly.
        const double slack = std::min(1.0, longer_side(shape_.bounds().size()) / 16);
        const bool is_floor = first.rise >= least_rise_;
        for (TopEdge& edge : edges_) edge.reached = false;
        Scratch<Vec2> joints;
        joints.push_back(first.*leaving);
        while (!joints.empty()) {
            const Vec2 joint = joints.back();
            joints.pop_back();
            for (TopEdge& edge : edges_) {
                if (edge.reached || longer_side(edge.*entering - joint) > slack) continue;
                if (is_floor && edge.rise < least_rise_) continue;
                if (edge.crosses(lifted_)) return true;
                edge.reached = true;
                joints.push_back(edge.*leaving);
            }
        }
        return false;
    }

    // Whether it is the end of a tilted plank, which the next plank covers. A level top counts even if it is
    // covered, as in a stack of tiles.
    bool is_butt(const TopEdge& edge) const {
        if (edge.rise > 1 - parallel_tolerance) return false;
        const Vec2 outside = (edge.from + edge.to) * 0.5 + normal_of(edge.from, edge.to) * resting_depth;
        const auto shares = [](const PlacedShape& part, Vec2 corner) {
            const Rect point{corner, corner};
            const auto depth = penetration(PlacedShape::box(grown(point, Vec2(resting_depth))), part);
            return depth && depth->depth < 4 * resting_depth;
        };
        return any_overlapped([&](const PlacedShape& part) {
            return contains(part, outside) && shares(part, edge.from) && shares(part, edge.to);
        });
    }

    PlacedShape shape_;
    Vec2 up_;
    PlacedShape lifted_;
    double least_rise_;
    NearbyObstacles surroundings_;
    Scratch<TopEdge> edges_;
};

}  // namespace

std::optional<Impact> one_way_sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& obstacle,
                                    const OneWay& way, NearbyObstacles surroundings) {
    if (motion == Vec2{0, 0} || !touch(swept(moving.bounds(), motion), obstacle.bounds()))
        return std::nullopt;
    if (obstacle.is_compound()) {
        return first_part_impact(moving, motion, obstacle, [&](const PlacedShape& part) {
            return one_way_sweep(moving, motion, part, way, surroundings);
        });
    }
    if (overlaps(moving, obstacle)) return std::nullopt;
    const std::optional<Impact> impact = sweep(moving, motion, obstacle);
    if (!impact || !opposes(impact->normal, -way.facing)) return std::nullopt;
    Landing landing(moving.moved(motion * impact->fraction), way, surroundings);
    return landing.is_sunk(obstacle, impact->normal) ? std::nullopt : impact;
}

}  // namespace strata::detail
