// In each quarter about the eye, turned so that it faces along x, a direction is u = y / x, from -1 to 1. The
// nearness 1 / x of a straight edge is linear in u, so what is seen is the upper envelope of some lines.
// Edges that cross need no special case.
#include "render/light/light_fan.hpp"

#include "base/scratch.hpp"
#include "geometry/shape_data.hpp"

namespace strata::detail {
namespace {

constexpr std::array<Vec2, 4> quarter_axes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

struct Nearness {
    double middle, slope;

    double at(double u) const { return middle + slope * u; }
    bool operator==(const Nearness&) const = default;
};
constexpr Nearness blinded{1e30, 0};

struct Direction {
    std::size_t quarter;
    double u;

    static Direction of(Vec2 way) {
        const std::size_t quarter =
            std::abs(way.x) >= std::abs(way.y) ? (way.x > 0 ? 0 : 2) : (way.y > 0 ? 1 : 3);
        const Vec2 turned = turn_back(way, quarter_axes[quarter]);
        return {quarter, turned.y / turned.x};
    }
};

class Envelope {
public:
    // It starts where the one before it ends, or at -1.
    struct Span {
        double end;
        Nearness nearness;
    };

    // It starts beyond the square, from wherever in that the eye is.
    Envelope() { spans_.push_back({1, {0.25, 0}}); }

    std::span<const Span> spans() const { return spans_; }

    void add(double from, double to, Nearness edge) {
        if (!(from < to) || is_hidden(from, to, edge)) return;
        next_.clear();
        double start = -1;
        for (const Span& span : spans_) {
            const double low = std::max(std::exchange(start, span.end), from), high = std::min(span.end, to);
            const double lead_low = edge.at(low) - span.nearness.at(low),
                         lead_high = edge.at(high) - span.nearness.at(high);
            if (low < high && (lead_low > 0 || lead_high > 0)) {
                const auto crossing = [&] {
                    return low + (high - low) * (lead_low / (lead_low - lead_high));
                };
                extend(lead_low > 0 ? low : crossing(), span.nearness);
                extend(lead_high > 0 ? high : crossing(), edge);
            }
            extend(span.end, span.nearness);
        }
        next_.back().end = 1;
        spans_.swap(next_);
    }

private:
    bool is_hidden(double from, double to, Nearness edge) const {
        for (auto span = std::ranges::upper_bound(spans_, from, {}, &Span::end); from < to; ++span) {
            const double end = std::min(span->end, to);
            if (edge.at(from) > span->nearness.at(from) || edge.at(end) > span->nearness.at(end))
                return false;
            from = end;
        }
        return true;
    }

    // A span as thin as rounding would be a crack between two edges that meet.
    void extend(double end, Nearness nearness) {
        if (end < (next_.empty() ? -1 : next_.back().end) + 1e-9) return;
        if (!next_.empty() && next_.back().nearness == nearness) next_.pop_back();
        next_.push_back({end, nearness});
    }

    Scratch<Span> spans_, next_;
};

class Horizon {
public:
    // Its ends are counted from the eye.
    void add(Vec2 from, Vec2 to) {
        const double offset = cross(from, to);
        if (!(offset > 1e-15)) return;
        const Vec2 normal = Vec2{to.y - from.y, from.x - to.x} / offset;
        cover(Direction::of(from), Direction::of(to), [&](std::size_t quarter) {
            const Vec2 turned = turn_back(normal, quarter_axes[quarter]);
            return Nearness{turned.x, turned.y};
        });
    }

    void keep_cone(double degrees) {
        const Vec2 side = heading(degrees / 2), behind{-1, 0};
        const auto blind = [](std::size_t) { return blinded; };
        cover(Direction::of(side), Direction::of(behind), blind);
        cover(Direction::of(behind), Direction::of({side.x, -side.y}), blind);
    }

    const Envelope& quarter(std::size_t index) const { return quarters_[index]; }

private:
    // Clockwise, over no more than half a turn.
    template <class NearnessIn> void cover(Direction from, Direction to, const NearnessIn& nearness_in) {
        // Rounding has swapped the ends of an edge that points at the eye.
        if ((to.quarter + 1) % 4 == from.quarter) return;
        for (; from.quarter != to.quarter; from = {(from.quarter + 1) % 4, -1})
            quarters_[from.quarter].add(from.u, 1, nearness_in(from.quarter));
        quarters_[to.quarter].add(from.u, to.u, nearness_in(to.quarter));
    }

    std::array<Envelope, 4> quarters_;
};

// What is seen of one edge. Its ends are counted from the eye.
struct Wedge {
    Vec2 first, last;
    bool is_dark;
};

void list_wedges(const Horizon& horizon, std::vector<Wedge>& wedges) {
    for (std::size_t quarter = 0; quarter < quarter_axes.size(); ++quarter) {
        double start = -1;
        for (const auto& [end, nearness] : horizon.quarter(quarter).spans()) {
            const auto point = [&](double u) {
                return turn(Vec2{1, u} / std::max(nearness.at(u), 0.25), quarter_axes[quarter]);
            };
            wedges.push_back({point(std::exchange(start, end)), point(end), nearness == blinded});
        }
    }
    // Ends that are one point but for rounding become so exactly.
    for (const Wedge* before = &wedges.back(); Wedge & wedge : wedges) {
        if (longer_side(wedge.first - before->last) < 1e-7) wedge.first = before->last;
        before = &wedge;
    }
}

}  // namespace

void add_fan(Vec2 eye, double cone, std::span<const ShadowEdge> edges, std::vector<glm::vec2>& corners) {
    Horizon horizon;
    const std::array<Vec2, 4> square = corners_of(Rect{Vec2{-1} - eye, Vec2{1} - eye});
    for (std::size_t side = 0; side < square.size(); ++side)
        horizon.add(square[side], square[(side + 1) % 4]);
    if (cone < 360) horizon.keep_cone(cone);
    for (const ShadowEdge& edge : edges) horizon.add(edge.from - eye, edge.to - eye);

    Scratch<Wedge> wedges;
    list_wedges(horizon, wedges);
    // Room for the most that there can be, which is quicker than growing for each.
    std::size_t count = corners.size();
    corners.resize(count + 9 * wedges.size());
    const auto add_triangle = [&](Vec2 a, Vec2 b, Vec2 c) {
        corners[count++] = eye + a;
        corners[count++] = eye + b;
        corners[count++] = eye + c;
    };
    const auto nearer = [](Vec2 own, Vec2 other, const Wedge& neighbour) {
        return !neighbour.is_dark && longer_side(other) < longer_side(own) ? other : own;
    };
    for (std::size_t at = 0; at < wedges.size(); ++at) {
        const Wedge& wedge = wedges[at];
        if (wedge.is_dark) continue;
        // A neighbour's corner in the middle of a side would leave stray pixels, so the side is split there.
        const Wedge& before = at == 0 ? wedges.back() : wedges[at - 1];
        const Wedge& after = at + 1 == wedges.size() ? wedges.front() : wedges[at + 1];
        const Vec2 first = nearer(wedge.first, before.last, before),
                   last = nearer(wedge.last, after.first, after);
        add_triangle({0, 0}, first, last);
        if (first != wedge.first) add_triangle(first, wedge.first, wedge.last);
        if (last != wedge.last) add_triangle(first, wedge.last, last);
    }
    corners.resize(count);
}

}  // namespace strata::detail
