#include "geometry/compound.hpp"

#include "base/scratch.hpp"
#include "geometry/convex.hpp"
#include "geometry/overlap.hpp"

#include <array>

namespace strata::detail {
namespace {

bool is_thin(const Figure& figure) {
    return figure.is_upright_box() && (figure.bounds().size().x == 0 || figure.bounds().size().y == 0);
}

bool any_part_overlaps(const Figure& compound, const Figure& other, bool& any_near) {
    return Parts(compound).each(other.bounds(), [&](const Figure& part) {
        any_near = true;
        return overlaps(part, other) ? Visit::stop : Visit::next;
    });
}

// How far a figure must go in a direction to be clear of a compound. Gives up at `limit`.
double distance_to_clear(const Figure& figure, Vec2 direction, const Figure& compound, double limit) {
    const double hair = hair_at(figure.bounds());
    double distance = 0;
    for (double start = -1; distance > start && distance < limit;) {
        start = distance;
        const Figure here = figure.moved(direction * (start + hair));
        Parts(compound).each(here.bounds(), [&](const Figure& part) {
            if (!overlaps(here, part)) return Visit::next;
            // Where it leaves the part is where it would meet it coming back.
            const double far = 2 * longer_side(merged(here.bounds(), part.bounds()).size()) + 1;
            if (const auto back = sweep(figure.moved(direction * (start + far)), direction * -far, part)) {
                distance = std::max(distance, start + far - far * back->fraction);
            }
            return Visit::next;
        });
    }
    return distance;
}

}  // namespace

bool Parts::each(const Rect& region, FunctionRef<Visit(const Figure&)> fn) const {
    const Pose& frame = compound_.pose_;
    if (!touch(region, compound_.bounds()) || frame.extent.x == 0 || frame.extent.y == 0) return false;
    const Rect within{upper(region.min, compound_.bounds().min), lower(region.max, compound_.bounds().max)};
    const Rect in_pixels = mapped_bounds(grown(within, Vec2(hair_at(within))),
                                         [&](Vec2 corner) { return frame.fraction_at(corner); });
    bool stopped = false;
    compound_.parts_->each_part(in_pixels, [&](const ShapePart& part) {
        const Figure figure = place(part);
        stopped = touch(figure.bounds(), region) && fn(figure) == Visit::stop;
        return stopped ? Visit::stop : Visit::next;
    });
    return stopped;
}

Figure Parts::place(const ShapePart& part) const {
    const Pose& frame = compound_.pose_;
    // From its two corners, so that neighbours share an edge to the last bit.
    if (part.angle == 0 && part.shape->is_whole_box() && compound_.quarter_turned()) {
        return Figure::box(Rect::between(frame.at(part.from), frame.at(part.to)));
    }
    Pose pose{frame.at(part.from), frame.axis, (part.to - part.from) * frame.extent, {0, 0}};
    if (part.angle != 0) {
        const bool mirrored = (frame.extent.x < 0) != (frame.extent.y < 0);
        pose.position = frame.at(part.pivot + rotated(part.from - part.pivot, part.angle));
        pose.axis = turn(frame.axis, heading(mirrored ? -part.angle : part.angle));
    }
    return {*part.shape, pose};
}

bool compound_overlaps(const Figure& a, const Figure& b) {
    if (!a.is_compound()) return compound_overlaps(b, a);
    bool any_near = false;
    if (any_part_overlaps(a, b, any_near)) return true;
    if (!any_near || !is_thin(b)) return false;

    // On a seam, it has solid on every side. No usual edge runs along one of these directions.
    constexpr std::array<Vec2, 4> sides{{{1, 0.618}, {-0.618, 1}, {-1, -0.618}, {0.618, -1}}};
    return std::ranges::all_of(sides, [&](Vec2 side) {
        return any_part_overlaps(a, b.moved(side * hair_at(b.bounds())), any_near);
    });
}

Penetration compound_penetration(const Figure& a, const Figure& b) {
    if (!b.is_compound()) {
        const Penetration way = compound_penetration(b, a);
        return {opposite(way.normal), way.depth};
    }
    const Figure figure = is_thin(a) ? Figure::box(grown(a.bounds(), Vec2(hair_at(a.bounds())))) : a;

    // Straight out, and the ways out of the first few parts. Ties go upwards.
    constexpr std::size_t most_directions = 12;
    Scratch<Vec2> directions;
    directions.assign({{0, -1}, {-1, 0}, {1, 0}, {0, 1}});
    Parts(b).each(figure.bounds(), [&](const Figure& part) {
        const std::optional<Penetration> way = penetration(figure, part);
        if (way && std::ranges::count(directions, way->normal) == 0) directions.push_back(way->normal);
        return directions.size() < most_directions ? Visit::next : Visit::stop;
    });

    // The limit doubles, so that a floor that is long but thin is not walked from end to end.
    for (double limit = 1; std::isfinite(limit); limit *= 2) {
        Penetration best{{}, limit};
        for (const Vec2 direction : directions) {
            const double distance = distance_to_clear(figure, direction, b, best.depth);
            if (distance < best.depth - hair_at(figure.bounds())) best = {direction, distance};
        }
        if (best.depth < limit) return best;
    }
    return {directions[0], 0};
}

}  // namespace strata::detail
