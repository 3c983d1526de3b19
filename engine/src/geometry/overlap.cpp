#include "geometry/overlap.hpp"

#include "geometry/chain_edge.hpp"
#include "geometry/compound.hpp"

namespace strata::detail {
namespace {

constexpr Vec2 up{0, -1};

// Ties go upwards, then sideways.
Penetration box_penetration(const Rect& a, const Rect& b) {
    Penetration best{up, a.max.y - b.min.y};
    for (const Penetration way :
         {Penetration{{-1, 0}, a.max.x - b.min.x}, Penetration{{1, 0}, b.max.x - a.min.x},
          Penetration{{0, 1}, b.max.y - a.min.y}}) {
        if (way.depth < best.depth) best = way;
    }
    return best;
}

// The ways out through the few nearest surfaces, nearest first.
class PenetrationCandidates {
public:
    struct Entry {
        Penetration way;
        double distance = infinity;
    };

    void offer(const Entry& entry) {
        const auto same_direction = [&](const Entry& other) {
            return longer_side(other.way.normal - entry.way.normal) < parallel_tolerance &&
                   std::abs(other.way.depth - entry.way.depth) <= parallel_tolerance * entry.way.depth;
        };
        auto replaced = std::ranges::find_if(entries_, same_direction);
        if (replaced == entries_.end()) --replaced;
        if (!(entry.distance < replaced->distance)) return;
        *replaced = entry;
        std::rotate(
            std::ranges::upper_bound(entries_.begin(), replaced, entry.distance, {}, &Entry::distance),
            replaced, replaced + 1);
    }

    double worst_distance() const { return entries_.back().distance; }
    std::span<const Entry> entries() const {
        return {entries_.begin(), std::ranges::find(entries_, infinity, &Entry::distance)};
    }

private:
    std::array<Entry, 6> entries_;
};

// `sign` is -1 if it is the concave body that moves.
void list_ways_out(const LocalShape& other, const LocalShape& concave, double sign,
                   PenetrationCandidates& list) {
    PieceBuffer buffer;
    for (std::size_t i = 0; i < other.piece_count(false); ++i) {
        const Piece piece = other.piece(i, buffer);
        for (std::size_t edge = 0; edge < concave.corner_count(); ++edge) {
            const Rect near = grown(piece.bounds, Vec2{list.worst_distance()});
            if (!touch(near, Rect::between(concave.corner(edge), concave.corner(edge + 1)))) continue;
            const ChainEdge surface(concave, edge, {0, 0});
            const Penetration way = surface.way_out(piece, {0, 0}, up * sign);
            // An overlap as slight as rounding may measure as none here.
            if (way.depth <
                -parallel_tolerance * longer_side(piece.bounds.size() + surface.segment().bounds.size()))
                continue;
            const double depth = std::max(0.0, way.depth);
            list.offer({{way.normal * sign + 0.0, depth}, depth + surface.gap(piece)});
        }
    }
}

// How far `a` must go in a direction to be clear of `b`. Gives up at `limit`.
double distance_to_clear(const ShapePair& bodies, Vec2 direction, double limit) {
    double distance = 0;
    for (double start = -1; start < distance && distance < limit;) {
        start = distance;
        each_pair(bodies.a, bodies.b, direction * start, direction * start,
                  [&](const Piece& a, const Piece& b) {
                      const std::optional<OverlapInterval> through = passage(a, direction, b);
                      // Going on would be needless for a piece that is merely met where another is left.
                      if (through && through->enter < distance * (1 - parallel_tolerance)) {
                          distance = std::max(distance, through->exit);
                      }
                      return distance < limit;
                  });
    }
    return distance;
}

Penetration concave_penetration(const ShapePair& bodies) {
    PenetrationCandidates list;
    if (bodies.b.is_concave()) list_ways_out(bodies.a, bodies.b, 1, list);
    if (bodies.a.is_concave()) list_ways_out(bodies.b, bodies.a, -1, list);

    Penetration best = box_penetration(bodies.a.bounds(), bodies.b.bounds());
    const Vec2 past_bounds = best.normal;
    const auto try_direction = [&](Vec2 direction) {
        if (!(dot(direction, direction) > 0)) return;
        const double distance = distance_to_clear(bodies, direction, best.depth);
        if (distance < best.depth) best = {direction, distance};
    };
    const auto entries = list.entries();
    for (const auto& entry : entries) try_direction(entry.way.normal);
    if (best.normal == past_bounds) try_direction(past_bounds);
    // In a nook, the way out leaves two surfaces at once.
    for (std::size_t i = 0; i < entries.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Penetration& p = entries[i].way;
            const Penetration& q = entries[j].way;
            const std::optional<Vec2> move = out_of_both(p, q);
            if (!move) continue;
            if (length(*move) < best.depth) try_direction(unit(*move));
            // Depths as slight as rounding give no direction, so this tries straight out of the nook.
            if (length(*move) < parallel_tolerance * best.depth) try_direction(unit(p.normal + q.normal));
        }
    }
    return best;
}

}  // namespace

bool pieces_overlap(const PlacedShape& a, const PlacedShape& b) {
    if (a.is_compound() || b.is_compound()) return compound_overlaps(a, b);
    const ShapePair bodies(a, b);
    return !each_pair(bodies.a, bodies.b, {0, 0}, {0, 0}, [](const Piece& first, const Piece& second) {
        return !(first.bounds.overlaps(second.bounds) && overlaps(first, second));
    });
}

std::optional<Penetration> penetration(const PlacedShape& a, const PlacedShape& b) {
    if (!overlaps(a, b)) return std::nullopt;
    if (a.is_upright_box() && b.is_upright_box()) return box_penetration(a.bounds(), b.bounds());
    if (a.is_compound() || b.is_compound()) return compound_penetration(a, b);
    const ShapePair bodies(a, b);
    if (bodies.a.is_concave() || bodies.b.is_concave()) return concave_penetration(bodies);
    PieceBuffer a_buffer;
    PieceBuffer b_buffer;
    return way_out(bodies.a.piece(0, a_buffer), bodies.b.piece(0, b_buffer));
}

}  // namespace strata::detail
