#include "navigation/a_star.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace strata::detail {
namespace {

// Whole numbers make equal ways tie exactly. The ratio of these is within 2e-9 of the root of two.
constexpr std::uint64_t straight_length = 13'860;
constexpr std::uint64_t diagonal_length = 19'601;

constexpr std::uint64_t mark_move = 7;
constexpr std::uint64_t mark_closed = 8;
constexpr int mark_shift = 4;
constexpr std::uint64_t unmarked = ~std::uint64_t{0};

}  // namespace

void OpenNodes::clear() {
    for (std::vector<std::uint64_t>& bucket : buckets_) bucket.clear();
    key_ = 0;
}

inline void OpenNodes::push(std::uint64_t key, NavNode node) {
    buckets_[static_cast<std::size_t>(std::bit_width(key ^ key_))].push_back(key << node_bits | node);
}

inline bool OpenNodes::settle() {
    if (!buckets_[0].empty()) return true;
    const auto lowest = std::ranges::find_if(buckets_, [](const auto& bucket) { return !bucket.empty(); });
    if (lowest == buckets_.end()) return false;
    key_ = std::ranges::min(*lowest) >> node_bits;
    for (const std::uint64_t entry : *lowest) push(entry >> node_bits, entry & ((1U << node_bits) - 1));
    lowest->clear();
    return true;
}

inline NavNode OpenNodes::pop() {
    const std::uint64_t entry = buckets_[0].back();
    buckets_[0].pop_back();
    return entry & ((1U << node_bits) - 1);
}

void AStar::start(std::shared_ptr<const CostGrid> cost_grid, NavCost cheapest,
                  std::span<const NavNode> sources, std::vector<NavNode> targets) {
    cost_grid_ = std::move(cost_grid);
    targets_ = std::move(targets);
    cheapest_ = cheapest;
    best_target_.reset();
    nodes_ = 0;

    target_box_ = targets_.empty() ? cost_grid_->all() : CellBlock{cost_grid_->size, {0, 0}};
    for (const NavNode target : targets_) {
        const glm::ivec2 cell = cost_grid_->cell(target);
        target_box_ = {{std::min(target_box_.min.x, cell.x), std::min(target_box_.min.y, cell.y)},
                       {std::max(target_box_.max.x, cell.x + 1), std::max(target_box_.max.y, cell.y + 1)}};
    }

    for (const NavNode node : marked_) marks_[node] = unmarked;
    marks_.resize(cost_grid_->costs.size(), unmarked);
    marked_.assign(sources.begin(), sources.end());
    source_count_ = sources.size();
    open_.clear();
    for (const NavNode source : sources) {
        marks_[source] = 0;
        open_.push(0, source);
    }
}

// Estimates are sorted only to within half a step of the cheapest ground. On even ground a move raises the
// estimate by nothing or by more than that, so each node is still taken once. Elsewhere a node that improves
// is opened again, and the search ends only when nothing open could beat the best target.
bool AStar::run(int& allowance) {
    const NavCost* const costs = cost_grid_->costs.data();
    std::uint64_t* const marks = marks_.data();
    const int stride = cost_grid_->stride();
    const CellBlock box = target_box_;
    const std::uint64_t per_straight = straight_length * 2 * cheapest_;
    const std::uint64_t per_slant = (diagonal_length - straight_length) * 2 * cheapest_;
    const int key_shift = static_cast<int>(std::bit_width(per_straight / 2)) - 1;
    const auto gap = [&](int at, int axis) {
        return static_cast<std::uint64_t>(std::max(std::max(box.min[axis] - at, at + 1 - box.max[axis]), 0));
    };
    const auto estimate = [&](int x, int y) {
        const std::uint64_t across = gap(x, 0);
        const std::uint64_t down = gap(y, 1);
        return std::max(across, down) * per_straight + std::min(across, down) * per_slant;
    };

    while (open_.settle()) {
        const std::uint64_t to_beat = (best_target_ ? marks[*best_target_] : unmarked) >> mark_shift;
        if (open_.key() > to_beat >> key_shift) break;
        if (allowance <= 0) return false;
        const NavNode node = open_.pop();
        if ((marks[node] & mark_closed) != 0) continue;
        marks[node] |= mark_closed;

        const std::uint64_t so_far = marks[node] >> mark_shift;
        const glm::ivec2 cell = cost_grid_->cell(node);
        if (best_target_ && so_far + estimate(cell.x, cell.y) >= to_beat) continue;
        --allowance;
        ++nodes_;
        if (box.holds(cell) && std::ranges::binary_search(targets_, node)) {
            best_target_ = node;
            continue;
        }

        // Half of a move lies in each of its nodes. Returns whether the neighbour is free.
        const std::uint64_t own_cost = costs[node];
        const auto relax = [&]<std::size_t move>(std::integral_constant<std::size_t, move>) {
            constexpr glm::ivec2 step = nav_moves[move];
            const NavNode next = node + static_cast<NavNode>(step.y * stride + step.x);
            if (costs[next] == blocked_cost) return false;
            const std::uint64_t cost =
                so_far + (own_cost + costs[next]) * (move < 4 ? straight_length : diagonal_length);
            if (cost >= marks[next] >> mark_shift) return true;
            if (marks[next] == unmarked) marked_.push_back(next);
            marks[next] = cost << mark_shift | move;
            open_.push((cost + estimate(cell.x + step.x, cell.y + step.y)) >> key_shift, next);
            return true;
        };
        const bool right = relax(std::integral_constant<std::size_t, 0>());
        const bool below = relax(std::integral_constant<std::size_t, 1>());
        const bool left = relax(std::integral_constant<std::size_t, 2>());
        const bool above = relax(std::integral_constant<std::size_t, 3>());
        if (right && below) relax(std::integral_constant<std::size_t, 4>());
        if (left && below) relax(std::integral_constant<std::size_t, 5>());
        if (left && above) relax(std::integral_constant<std::size_t, 6>());
        if (right && above) relax(std::integral_constant<std::size_t, 7>());
    }
    return true;
}

std::vector<glm::ivec2> AStar::way() const {
    std::vector<glm::ivec2> cells{cost_grid_->cell(best_target_.value())};
    for (std::uint64_t mark = marks_[*best_target_]; mark >> mark_shift != 0;) {
        cells.push_back(cells.back() - nav_moves[mark & mark_move]);
        mark = marks_[cost_grid_->node(cells.back())];
    }
    std::ranges::reverse(cells);
    return cells;
}

void AStar::moves(std::vector<std::uint8_t>& out) const {
    out.assign(marks_.size(), not_reached);
    for (const NavNode node : marked_) {
        const std::uint64_t mark = marks_[node];
        out[node] = mark >> mark_shift == 0 ? at_source : static_cast<std::uint8_t>((mark & mark_move) ^ 2);
    }
}

}  // namespace strata::detail
