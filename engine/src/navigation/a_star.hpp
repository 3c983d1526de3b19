// A* that can stop after any node and go on later. Without targets it floods, which makes a flow field.
#pragma once

#include "navigation/cost_grid.hpp"

#include <strata/fwd.hpp>

#include <memory>
#include <optional>
#include <span>

namespace strata::detail {

// The open nodes, as a radix heap: keys never fall, so sorting them by the highest bit in which they differ
// from the last one taken is enough. Of equal keys the newest comes first, which runs straight for the goal.
class OpenNodes {
public:
    void clear();
    void push(std::uint64_t key, NavNode node);
    // Makes `key` and `pop` ready. False if none is left.
    bool settle();
    std::uint64_t key() const { return key_; }
    NavNode pop();

private:
    static constexpr int node_bits = 24;

    std::array<std::vector<std::uint64_t>, 64 - node_bits + 1> buckets_;
    std::uint64_t key_ = 0;
};

class AStar {
public:
    // In `moves`, besides the indices of nav_moves.
    static constexpr std::uint8_t at_source = 8;
    static constexpr std::uint8_t not_reached = 9;

    // `targets` are in rising order, and no node of the cost grid costs less than `cheapest`.
    void start(std::shared_ptr<const CostGrid> cost_grid, NavCost cheapest, std::span<const NavNode> sources,
               std::vector<NavNode> targets);
    // Takes one from `allowance` for each node. Returns whether the search is over.
    bool run(int& allowance);
    // Lets go of the cost grid, and keeps the memory.
    void stop() { cost_grid_.reset(); }
    bool active() const { return cost_grid_ != nullptr; }

    // The results of a search that is over, and not yet stopped.
    const CostGrid& cost_grid() const { return *cost_grid_; }
    int nodes() const { return nodes_; }
    bool has_targets() const { return !targets_.empty(); }
    // From a source to the cheapest target.
    std::vector<glm::ivec2> way() const;
    // For each node, the move that leads towards a source.
    void moves(std::vector<std::uint8_t>& out) const;

    // As a field of a grid of a size, which is absent unless it is active.
    void transfer(Archive& archive, glm::ivec2 size);

private:
    // The cost grid as it was at the start: its owner copies it before a change, if it is still held here.
    std::shared_ptr<const CostGrid> cost_grid_;
    std::size_t source_count_ = 0;  // at the front of `marked_`
    std::vector<NavNode> targets_;
    CellBlock target_box_;
    NavCost cheapest_ = 0;

    std::vector<std::uint64_t> marks_;  // by node: the cost so far, whether it is closed, the move into it
    std::vector<NavNode> marked_;
    OpenNodes open_;
    std::optional<NavNode> best_target_;
    int nodes_ = 0;
};

}  // namespace strata::detail
