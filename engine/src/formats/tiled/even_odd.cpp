#include "formats/tiled/even_odd.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace strata::detail::tiled {

namespace {

// Goes from left to right in slabs, within which no edge ends or crosses another.
class SlabSweep {
public:
    explicit SlabSweep(std::span<const Vec2> outline) {
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
            stops_.insert(a.x);
            if (a.x != b.x) edges_.push_back(a.x < b.x ? Edge{a, b} : Edge{b, a});
        }
        std::ranges::stable_sort(edges_, {}, [](const Edge& edge) { return edge.left.x; });
    }

    std::vector<Shape> fill() {
        auto next = edges_.begin();
        double x = *stops_.begin();
        for (const double stop : stops_) {
            while (x < stop) {
                std::erase_if(active_, [&](const Edge* edge) { return edge->right.x <= x; });
                for (; next != edges_.end() && next->left.x <= x; ++next) active_.push_back(&*next);
                const double end = sort_slab(x, stop);
                pair_edges(std::exchange(x, end));
            }
        }
        active_.clear();
        pair_edges(x);
        return std::move(parts_);
    }

private:
    struct Edge {
        Vec2 left, right;

        double y_at(double x) const {
            return x == right.x ? right.y
                                : left.y + ((right.y - left.y) * ((x - left.x) / (right.x - left.x)));
        }
    };
    using Band = std::pair<const Edge*, const Edge*>;  // its top and its bottom

    static constexpr double sliver = 1e-9;
    static constexpr std::size_t most_steps = 1 << 22;

    // Narrows a slab until its edges keep one order, and puts them in that. Returns where it ends.
    double sort_slab(double from, double to) {
        for (double before = -1; to != before;) {
            before = to;
            steps_ += active_.size();
            if (steps_ > most_steps) fail(ErrorCode::limit_exceeded, "a polygon is too tangled");
            std::ranges::stable_sort(active_, {},
                                     [&](const Edge* edge) { return edge->y_at((from + before) / 2); });
            for (std::size_t i = 1; i < active_.size(); ++i) {
                const double first = active_[i]->y_at(from) - active_[i - 1]->y_at(from);
                const double last = active_[i]->y_at(before) - active_[i - 1]->y_at(before);
                if (first * last >= 0) continue;
                const double crossing = from + ((before - from) * first / (first - last));
                if (crossing > from + sliver && crossing < to - sliver) to = crossing;
            }
        }
        return to;
    }

    // A band goes on through as many slabs as it keeps its two edges.
    void pair_edges(double x) {
        std::map<Band, double> bands;
        for (std::size_t i = 1; i < active_.size(); i += 2) {
            const Band band{active_[i - 1], active_[i]};
            const auto earlier = open_.extract(band);
            bands[band] = earlier ? earlier.mapped() : x;
        }
        for (const auto& [band, start] : open_) add_trapezoid(*band.first, *band.second, start, x);
        open_ = std::move(bands);
    }

    void add_trapezoid(const Edge& top, const Edge& bottom, double left, double right) {
        const auto height_at = [&](double x) { return bottom.y_at(x) - top.y_at(x); };
        std::vector<Vec2> corners{{left, top.y_at(left)}, {right, top.y_at(right)}};
        for (const double x : {right, left}) {
            if (height_at(x) > sliver) corners.emplace_back(x, bottom.y_at(x));
        }
        if (corners.size() > 2 && right - left > sliver) parts_.push_back(Shape::polygon(std::move(corners)));
        if (parts_.size() > Shape::max_parts) fail(ErrorCode::limit_exceeded, "a polygon is too tangled");
    }

    std::vector<Edge> edges_;
    std::set<double> stops_;
    std::vector<const Edge*> active_;  // from top to bottom
    std::map<Band, double> open_;      // where each began
    std::vector<Shape> parts_;
    std::size_t steps_ = 0;
};

}  // namespace

std::vector<Shape> fill_even_odd(std::span<const Vec2> outline) {
    return SlabSweep(outline).fill();
}

}  // namespace strata::detail::tiled
