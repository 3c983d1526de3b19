#include "formats/worlds/level_finder.hpp"

#include <algorithm>
#include <numeric>

namespace strata::detail {

namespace {

// So that each half of the list, as BoxTree halves it, lies on one side of a line.
void order_by_halves(std::span<std::size_t> order, std::span<const Rect> bounds) {
    if (order.size() < 2) return;
    Rect centers{bounds[order[0]].center(), bounds[order[0]].center()};
    for (const std::size_t index : order)
        centers = merged(centers, {bounds[index].center(), bounds[index].center()});
    const int axis = centers.size().x >= centers.size().y ? 0 : 1;
    std::ranges::nth_element(order, order.begin() + std::ssize(order) / 2, {},
                             [&](std::size_t index) { return bounds[index].center()[axis]; });
    order_by_halves(order.first(order.size() / 2), bounds);
    order_by_halves(order.subspan(order.size() / 2), bounds);
}

}  // namespace

LevelFinder::LevelFinder(std::span<const Rect> bounds) : order_(bounds.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    order_by_halves(order_, bounds);
    std::vector<Rect> ordered;
    ordered.reserve(bounds.size());
    for (const std::size_t index : order_) ordered.push_back(bounds[index]);
    tree_ = BoxTree(ordered);
}

std::vector<std::size_t> LevelFinder::find(const Rect& region) const {
    const auto meets = [&](const Rect& box) {
        return box.min.x <= region.max.x && box.max.x >= region.min.x && box.min.y <= region.max.y &&
               box.max.y >= region.min.y;
    };
    std::vector<std::size_t> found;
    tree_.each(meets, [&](std::size_t at) {
        found.push_back(order_[at]);
        return Visit::next;
    });
    std::ranges::sort(found);
    return found;
}

}  // namespace strata::detail
