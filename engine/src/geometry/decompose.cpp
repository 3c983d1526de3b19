// Ear clipping, then Hertel and Mehlhorn's merge, which leaves at most two seams for each reflex corner.
#include "geometry/decompose.hpp"

#include "geometry/predicates.hpp"

#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace strata::detail {
namespace {

using Outline = std::span<const Vec2>;
using Ring = std::vector<std::size_t>;  // indices into the outline
using Cut = std::pair<std::size_t, std::size_t>;

constexpr double not_an_ear = std::numeric_limits<double>::infinity();

std::size_t before(const Ring& ring, std::size_t i) {
    return ring[(i + ring.size() - 1) % ring.size()];
}

std::size_t after(const Ring& ring, std::size_t i) {
    return ring[(i + 1) % ring.size()];
}

int turning_at(Outline outline, const Ring& ring, std::size_t i) {
    return turning(outline[before(ring, i)], outline[ring[i]], outline[after(ring, i)]);
}

// The length of the cut that takes off the ring's i-th corner.
double ear_cost(Outline outline, const Ring& ring, std::size_t i) {
    if (turning_at(outline, ring, i) <= 0) return not_an_ear;
    const Vec2 a = outline[before(ring, i)];
    const Vec2 b = outline[ring[i]];
    const Vec2 c = outline[after(ring, i)];
    const Rect reach = merged(Rect::between(a, b), {c, c});
    for (const std::size_t other : ring) {
        const Vec2 p = outline[other];
        if (!touch(reach, {p, p}) || p == a || p == b || p == c) continue;
        if (turning(a, b, p) >= 0 && turning(b, c, p) >= 0 && turning(c, a, p) >= 0) return not_an_ear;
    }
    return length(c - a);
}

// Takes the shortest cut first, which avoids slivers.
std::vector<Ring> triangulate(Outline outline, Ring ring) {
    std::vector<double> costs(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) costs[i] = ear_cost(outline, ring, i);

    std::vector<Ring> triangles;
    while (ring.size() >= 3) {
        auto best = std::ranges::min_element(costs) - costs.begin();
        if (costs[static_cast<std::size_t>(best)] == not_an_ear) {
            // Only a remnant as thin as rounding has no ear. Any corner that is not reflex will do.
            std::size_t corner = 0;
            while (corner + 1 < ring.size() && turning_at(outline, ring, corner) < 0) ++corner;
            best = static_cast<std::ptrdiff_t>(corner);
        }
        const auto i = static_cast<std::size_t>(best);
        if (turning_at(outline, ring, i) > 0) triangles.push_back({before(ring, i), ring[i], after(ring, i)});
        ring.erase(ring.begin() + best);
        costs.erase(costs.begin() + best);
        for (const std::size_t neighbor : {(i + ring.size() - 1) % ring.size(), i % ring.size()}) {
            costs[neighbor] = ear_cost(outline, ring, neighbor);
        }
    }
    return triangles;
}

// A corner rather than the centroid, so that a patch is exact wherever the outline is.
Vec2 farthest_corner(Outline outline, const Ring& ring, Cut seam) {
    const Vec2 from = outline[seam.first];
    const Vec2 along = rescaled(outline[seam.second] - from);
    return outline[std::ranges::max(ring, {},
                                    [&](std::size_t i) { return cross(along, outline[i] - from); })];
}

// A convex quadrilateral with the seam as a diagonal, reaching towards a corner of each neighbouring piece.
std::vector<Corner> patch(Vec2 from, Vec2 to, Vec2 right, Vec2 left) {
    const Vec2 middle = from * 0.5 + to * 0.5;
    for (int halvings = 0; halvings < std::numeric_limits<double>::digits; ++halvings) {
        if (turning(right, from, left) > 0 && turning(left, to, right) > 0) break;
        right = right * 0.5 + middle * 0.5;
        left = left * 0.5 + middle * 0.5;
    }
    return {{from, true}, {left, true}, {to, true}, {right, true}};
}

// Convex rings, which know their neighbours.
class ConvexPartition {
public:
    ConvexPartition(Outline outline, std::vector<Ring> rings) : outline_(outline), rings_(std::move(rings)) {
        for (std::size_t ring = 0; ring < rings_.size(); ++ring) claim_edges(ring);
    }

    // Removes every seam that convexity does not need, longest first.
    void merge() {
        std::vector<Cut> cuts = seams();
        std::ranges::stable_sort(
            cuts, {}, [&](Cut cut) { return -length(outline_[cut.first] - outline_[cut.second]); });
        for (const auto& [from, to] : cuts) try_merge(from, to);
    }

    Decomposition result() const {
        Decomposition result;
        for (const Ring& ring : rings_) {
            if (ring.empty()) continue;
            std::vector<Corner>& piece = result.pieces.emplace_back();
            for (std::size_t i = 0; i < ring.size(); ++i) {
                piece.push_back({outline_[ring[i]], after(ring, i) != (ring[i] + 1) % outline_.size()});
            }
        }
        for (const auto& [from, to] : seams()) {
            result.patches.push_back(
                patch(outline_[from], outline_[to],
                      farthest_corner(outline_, rings_[owners_.at({from, to})], {from, to}),
                      farthest_corner(outline_, rings_[owners_.at({to, from})], {to, from})));
        }
        return result;
    }

private:
    void claim_edges(std::size_t owner) {
        const Ring& ring = rings_[owner];
        for (std::size_t i = 0; i < ring.size(); ++i) owners_[{ring[i], after(ring, i)}] = owner;
    }

    std::vector<Cut> seams() const {
        std::vector<Cut> cuts;
        for (const auto& [edge, owner] : owners_) {
            if (edge.first < edge.second && owners_.contains({edge.second, edge.first})) cuts.push_back(edge);
        }
        return cuts;
    }

    void try_merge(std::size_t from, std::size_t to) {
        std::size_t kept = owners_.at({from, to});
        std::size_t added = owners_.at({to, from});
        if (rings_[kept].size() < rings_[added].size()) {
            std::swap(kept, added);
            std::swap(from, to);
        }
        Ring& large = rings_[kept];
        Ring& small = rings_[added];
        std::ranges::rotate(large, std::ranges::find(large, to));    // to ... from
        std::ranges::rotate(small, std::ranges::find(small, from));  // from ... to
        if (turning(outline_[large[large.size() - 2]], outline_[from], outline_[small[1]]) < 0) return;
        if (turning(outline_[small[small.size() - 2]], outline_[to], outline_[large[1]]) < 0) return;

        for (std::size_t i = 0; i + 1 < small.size(); ++i) owners_[{small[i], small[i + 1]}] = kept;
        owners_.erase({from, to});
        owners_.erase({to, from});
        large.insert(large.end(), small.begin() + 1, small.end() - 1);
        small.clear();
    }

    Outline outline_;
    std::vector<Ring> rings_;
    std::map<Cut, std::size_t> owners_;  // the ring on the right of each directed edge
};

}  // namespace

Decomposition decompose(std::span<const Vec2> outline) {
    Ring whole(outline.size());
    std::iota(whole.begin(), whole.end(), std::size_t{0});
    if (std::ranges::all_of(whole, [&](std::size_t i) { return turning_at(outline, whole, i) >= 0; })) {
        return ConvexPartition(outline, {whole}).result();
    }
    ConvexPartition tiling(outline, triangulate(outline, whole));
    tiling.merge();
    return tiling.result();
}

}  // namespace strata::detail
