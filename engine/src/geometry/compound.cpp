#include "geometry/compound.hpp"

#include "base/scratch.hpp"
#include "geometry/convex.hpp"
#include "geometry/overlap.hpp"
#include "geometry/shape_data.hpp"

#include <array>

namespace strata::detail {
namespace {

bool is_thin(const PlacedShape& placed) {
    return placed.is_upright_box() && (placed.bounds().size().x == 0 || placed.bounds().size().y == 0);
}

bool any_part_overlaps(const PlacedShape& compound, const PlacedShape& other, bool& any_near) {
    return Parts(compound).each(other.bounds(), [&](const PlacedShape& part) {
        any_near = true;
        return overlaps(part, other) ? Visit::stop : Visit::next;
    });
}

// The directions that are worth trying: the axes, the ways out of the first few parts, and those that leave
// two surfaces at once, as in the nook between a floor and a wall. Ties go upwards.
void list_directions(const PlacedShape& placed, const PlacedShape& compound, std::vector<Vec2>& directions) {
    constexpr std::size_t most_ways = 8;
    Scratch<Penetration> ways;  // the deepest along each normal
    Parts(compound).each(placed.bounds(), [&](const PlacedShape& part) {
        if (const std::optional<Penetration> way = penetration(placed, part)) {
            const auto same = std::ranges::find(ways, way->normal, &Penetration::normal);
            if (same == ways.end()) {
                ways.push_back(*way);
            } else {
                same->depth = std::max(same->depth, way->depth);
            }
        }
        return ways.size() < most_ways ? Visit::next : Visit::stop;
    });

    directions.assign({{0, -1}, {-1, 0}, {1, 0}, {0, 1}});
    for (const Penetration& way : ways) {
        if (std::ranges::count(directions, way.normal) == 0) directions.push_back(way.normal);
    }
    // The margin keeps a depth as slight as rounding from being lost beside a greater one.
    const double margin = 2 * hair_at(placed.bounds());
    for (std::size_t i = 0; i < ways.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const auto move = out_of_both({ways[i].normal, ways[i].depth + margin},
                                          {ways[j].normal, ways[j].depth + margin});
            if (move) directions.push_back(unit(*move));
        }
    }
}

}  // namespace

bool Parts::each(const Rect& region, FunctionRef<Visit(const PlacedShape&)> fn) const {
    return offer(region, [&](const PlacedShape& part) {
               return touch(part.bounds(), region) ? fn(part) : Visit::next;
           }) == Visit::stop;
}

std::optional<double> Parts::size_near(const Rect& region) const {
    const Rect around = grown(region, Vec2(longer_side(region.size())));
    std::optional<double> size;
    offer(region, [&](const PlacedShape& part) {
        const Rect& bounds = part.bounds();
        if (!touch(bounds, around)) return Visit::next;
        size = std::max(longer_side(bounds.size()), 4 * pixel());
        return Visit::stop;
    });
    return size;
}

Visit Parts::offer(const Rect& region, Visitor fn) const {
    if (!touch(region, compound_.bounds())) return Visit::next;
    if (compound_.joined_ != nullptr) {
        for (const PlacedShape& member : *compound_.joined_) {
            if (offer_part(member.moved(compound_.pose_.position), region, fn) == Visit::stop)
                return Visit::stop;
        }
        return Visit::next;
    }
    if (compound_.parts_ == nullptr) return offer_shape_parts(region, fn);
    const Pose& frame = compound_.pose_;
    if (frame.extent.x == 0 || frame.extent.y == 0) return Visit::next;
    const Rect within{upper(region.min, compound_.bounds().min), lower(region.max, compound_.bounds().max)};
    const Rect in_pixels = mapped_bounds(grown(within, Vec2(hair_at(within))),
                                         [&](Vec2 corner) { return frame.fraction_at(corner); });
    Visit last = Visit::next;
    compound_.parts_->each_part(
        in_pixels, [&](const ShapePart& part) { return last = offer_part(place(part), region, fn); });
    return last;
}

Visit Parts::offer_shape_parts(const Rect& region, Visitor fn) const {
    const Pose& pose = compound_.pose_;
    const ShapeData& data = *compound_.data_;
    const Rect reach = grown(region, Vec2(hair_at(compound_.bounds())));
    return data.tree.each(
        [&](const Rect& box) { return touch(pose.bounds(box), reach); },
        [&](std::size_t i) {
            return data.kind == Shape::Kind::polyline
                       ? fn(PlacedShape::line(pose.at(data.outline[i]), pose.at(data.outline[i + 1])))
                       : offer_part({data.parts[i], pose}, region, fn);
        });
}

Visit Parts::offer_part(const PlacedShape& part, const Rect& region, Visitor fn) {
    return part.is_compound() ? Parts(part).offer(region, fn) : fn(part);
}

PlacedShape Parts::place(const ShapePart& part) const {
    const Pose& frame = compound_.pose_;
    // From its two corners, so that neighbours share an edge to the last bit.
    if (part.angle == 0 && part.shape->is_whole_box() && compound_.quarter_turned()) {
        return PlacedShape::box(Rect::between(frame.at(part.from), frame.at(part.to)));
    }
    Pose pose{frame.at(part.from), frame.axis, (part.to - part.from) * frame.extent, {0, 0}};
    if (part.angle != 0) {
        const bool mirrored = (frame.extent.x < 0) != (frame.extent.y < 0);
        pose.position = frame.at(part.pivot + rotated(part.from - part.pivot, part.angle));
        pose.axis = turn(frame.axis, heading(mirrored ? -part.angle : part.angle));
    }
    return {*part.shape, pose};
}

// Bounds overlap where tiles stick out of their cells, and by a quarter between isometric maps.
bool lie_side_by_side(const Rect& a, const Rect& b) {
    const auto area = [](Vec2 size) { return size.x * size.y; };
    const Vec2 shared = lower(a.max, b.max) - upper(a.min, b.min);
    return std::min(shared.x, shared.y) >= -hair_at(a) &&
           2 * area(shared) <= std::min(area(a.size()), area(b.size()));
}

double distance_to_clear(const PlacedShape& placed, Vec2 direction, const PlacedShape& compound,
                         double limit) {
    const double hair = hair_at(placed.bounds());
    double distance = 0;
    for (double start = -1; distance > start && distance < limit;) {
        start = distance;
        const PlacedShape here = placed.moved(direction * (start + hair));
        Parts(compound).each(here.bounds(), [&](const PlacedShape& part) {
            if (!overlaps(here, part)) return Visit::next;
            // Where it leaves the part is where it would meet it coming back.
            const double far = 2 * longer_side(merged(here.bounds(), part.bounds()).size()) + 1;
            if (const auto back = sweep(placed.moved(direction * (start + far)), direction * -far, part)) {
                distance = std::max(distance, start + far - far * back->fraction);
            }
            return Visit::next;
        });
    }
    return distance;
}

std::optional<Vec2> out_of_both(const Penetration& p, const Penetration& q) {
    const double sine = cross(p.normal, q.normal);
    if (std::abs(sine) <= parallel_tolerance) return std::nullopt;
    return Vec2{p.depth * q.normal.y - q.depth * p.normal.y, q.depth * p.normal.x - p.depth * q.normal.x} /
           sine;
}

bool compound_overlaps(const PlacedShape& a, const PlacedShape& b) {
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

Penetration compound_penetration(const PlacedShape& a, const PlacedShape& b) {
    if (!b.is_compound()) {
        const Penetration way = compound_penetration(b, a);
        return {opposite(way.normal), way.depth};
    }
    const PlacedShape placed =
        is_thin(a) ? PlacedShape::box(grown(a.bounds(), Vec2(hair_at(a.bounds())))) : a;

    Scratch<Vec2> directions;
    list_directions(placed, b, directions);

    // The limit doubles, so that a floor that is long but thin is not walked from end to end.
    for (double limit = 1; std::isfinite(limit); limit *= 2) {
        Penetration best{{}, limit};
        for (const Vec2 direction : directions) {
            const double distance = distance_to_clear(placed, direction, b, best.depth);
            if (distance < best.depth - hair_at(placed.bounds())) best = {direction, distance};
        }
        if (best.depth < limit) return best;
    }
    return {directions[0], 0};
}

}  // namespace strata::detail
