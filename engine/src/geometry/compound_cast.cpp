#include "geometry/compound.hpp"
#include "geometry/convex.hpp"
#include "geometry/overlap.hpp"

namespace strata::detail {
namespace {

// The first impact of a moving shape on a compound's parts.
class CompoundSweep {
public:
    using Test = FunctionRef<std::optional<Impact>(const PlacedShape& part)>;

    CompoundSweep(const PlacedShape& compound, const PlacedShape& moving, Vec2 motion, Test test)
        : compound_(compound), moving_(moving), motion_(motion), test_(test) {}

    std::optional<Impact> first_impact() {
        if (first_part_impact()) first_->normal = outer_normal(*first_);
        return first_;
    }

    // With the part's own normal, even if a neighbour covers that face.
    std::optional<Impact> first_part_impact() {
        // Only the part of the motion that lies within the compound's bounds.
        double enter = 0;
        double leave = 1;
        const Rect bounds = grown(compound_.bounds(), Vec2(hair_at(compound_.bounds())));
        for (const int axis : {0, 1}) {
            if (motion_[axis] == 0) continue;
            const double a = (bounds.min[axis] - moving_.bounds().max[axis]) / motion_[axis];
            const double b = (bounds.max[axis] - moving_.bounds().min[axis]) / motion_[axis];
            enter = std::max(enter, std::min(a, b));
            leave = std::min(leave, std::max(a, b));
        }
        // In stretches that double, so that a hit nearby costs the same however far the motion would go.
        constexpr double first_stretch = 256;  // pixels
        const double way =
            std::max(first_stretch * Parts(compound_).pixel(), 2 * longer_side(moving_.bounds().size()));
        double stretch = std::max(way / longer_side(motion_), 0x1p-64);
        for (bool more = enter <= leave; more; stretch *= 2) {
            const double end = std::min(enter + stretch, leave);
            search(enter, end, 0);
            enter = end;
            more = end < leave && !(first_ && first_->fraction < end);
        }
        return first_;
    }

private:
    // Halves a stretch of the motion, nearer half first, until it is as short as the parts or has none. So
    // the cost follows the parts along the way, and empty space of any length is crossed in a few steps.
    void search(double enter, double leave, int depth) {
        constexpr int deepest = 64;
        if (first_ && first_->fraction < enter) return;
        Rect region =
            merged(shifted(moving_.bounds(), motion_ * enter), shifted(moving_.bounds(), motion_ * leave));
        region = grown(region, Vec2(2 * hair_at(merged(region, moving_.bounds()))));

        const double way = longer_side(motion_) * (leave - enter);
        double side = longer_side(moving_.bounds().size()) + hair_at(merged(region, moving_.bounds()));
        if (way > 2 * side) {
            const std::optional<double> part = Parts(compound_).size_near(region);
            if (!part) return;
            side = std::max(side, *part);
        }
        if (way > 2 * side && depth < deepest) {
            const double middle = (enter + leave) / 2;
            search(enter, middle, depth + 1);
            search(middle, leave, depth + 1);
            return;
        }
        Parts(compound_).each(region, [this](const PlacedShape& part) {
            if (const std::optional<Impact> impact = test_(part)) keep_earlier(first_, *impact, motion_);
            return Visit::next;
        });
    }

    // Meeting a part exactly at its corner, the normal can be that of a face which a neighbour covers. A real
    // surface is one that a push goes into.
    Vec2 outer_normal(const Impact& impact) const {
        const PlacedShape at_impact = moving_.moved(motion_ * impact.fraction);
        const double hair = hair_at(at_impact.bounds());
        const auto is_surface = [&](Vec2 normal) {
            return overlaps(compound_, at_impact.moved((unit(motion_) + normal * 4.0) * (-16 * hair)));
        };
        if (is_surface(impact.normal)) return impact.normal;
        Vec2 other{impact.normal.y + 0.0, 0 - impact.normal.x};
        if (!opposes(other, motion_)) other = opposite(other);
        return opposes(other, motion_) && is_surface(other) ? other : impact.normal;
    }

    const PlacedShape& compound_;
    const PlacedShape& moving_;
    Vec2 motion_;
    Test test_;
    std::optional<Impact> first_;
};

std::optional<Impact> reversed(std::optional<Impact> impact) {
    if (impact) impact->normal = opposite(impact->normal);
    return impact;
}

// A part that a shape with no width only grazes still stops it, if there is solid on its other side too.
std::optional<Impact> seam_impact(const PlacedShape& compound, const PlacedShape& part,
                                  const PlacedShape& moving, Vec2 motion) {
    const double hair = hair_at(merged(part.bounds(), moving.bounds()));
    const Vec2 ahead = unit(motion);
    for (const double side : {hair, -hair}) {
        const std::optional<Impact> impact =
            sweep(moving.moved(Vec2{-ahead.y, ahead.x} * side), motion, part);
        if (impact && overlaps(compound, moving.moved(motion * impact->fraction + ahead * (64 * hair))))
            return impact;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Impact> compound_raycast(const PlacedShape& compound, Vec2 from, Vec2 motion) {
    const PlacedShape point = PlacedShape::box({from, from});
    const auto test = [&](const PlacedShape& part) {
        const std::optional<Impact> impact = raycast(part, from, motion);
        return impact ? impact : seam_impact(compound, part, point, motion);
    };
    return CompoundSweep(compound, point, motion, test).first_impact();
}

std::optional<Impact> first_part_impact(const PlacedShape& moving, Vec2 motion, const PlacedShape& compound,
                                        CompoundSweep::Test test) {
    return CompoundSweep(compound, moving, motion, test).first_part_impact();
}

std::optional<Impact> compound_sweep(const PlacedShape& moving, Vec2 motion, const PlacedShape& obstacle) {
    if (!obstacle.is_compound()) return reversed(compound_sweep(obstacle, -motion, moving));

    if (!overlaps(moving, obstacle)) {
        const bool has_width =
            !moving.is_upright_box() || dot(magnitudes({motion.y, motion.x}), moving.bounds().size()) > 0;
        const auto test = [&](const PlacedShape& part) {
            const std::optional<Impact> impact = sweep(moving, motion, part);
            return impact || has_width ? impact : seam_impact(obstacle, part, moving, motion);
        };
        return CompoundSweep(obstacle, moving, motion, test).first_impact();
    }

    const Penetration way_out = compound_penetration(moving, obstacle);
    const double hair = hair_at(moving.bounds());
    const PlacedShape surfaced = moving.moved(way_out.normal * (way_out.depth + hair));
    if (opposes(way_out.normal, motion)) {
        // The way out of a nook is the normal of neither of its surfaces.
        const std::optional<Impact> met = overlaps(surfaced, obstacle)
                                              ? std::nullopt
                                              : sweep(surfaced, unit(motion) * (64 * hair), obstacle);
        return Impact{0, met ? met->normal : way_out.normal};
    }
    // Sunk into a floor, it would run into the side of every tile. Only those count that it would meet on
    // top.
    const auto test = [&](const PlacedShape& part) {
        return sweep(surfaced, motion, part) ? sweep(moving, motion, part) : std::nullopt;
    };
    return CompoundSweep(obstacle, moving, motion, test).first_impact();
}

}  // namespace strata::detail
