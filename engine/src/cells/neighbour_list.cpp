#include "cells/neighbour_list.hpp"

#include "base/scratch.hpp"

namespace strata::detail {
namespace {

constexpr double margin_in_cells = 0.1;
// How many searches go straight to a grid that has just changed, and after the list has failed to pay.
constexpr int pause_after_change = 3, pause_after_loss = 60;
// For each region, on average. Beyond it the cells are faster, and the list could grow with the square.
constexpr std::size_t most_neighbours = 8;

bool holds(const Rect& outer, const Rect& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

}  // namespace

std::size_t NeighbourList::search(const Grid& grid, std::uint64_t revision, std::span<const Rect> regions,
                                  std::vector<SearchHit>& out) {
    if (std::exchange(revision_, revision) != revision || !grid.has_cells()) pause(pause_after_change);
    std::size_t tested = 0;
    if (paused_for_ == 0 && !update(grid, regions, tested)) pause(pause_after_loss);
    if (paused_for_ > 0) {
        --paused_for_;
        return tested + search_many(grid, regions, out);
    }

    // Whether a neighbour overlaps is a coin toss, so this writes each and keeps some.
    std::size_t count = out.size();
    resize_with_room(out, count + neighbours_.size());
    for (const Neighbour& neighbour : neighbours_) {
        out[count] = neighbour.find;
        count += native::boxes_overlap(neighbour.box, regions[neighbour.find.region]);
    }
    out.resize(count);
    return tested + neighbours_.size();
}

// Returns false if the regions are too fast or too crowded for a list to pay.
bool NeighbourList::update(const Grid& grid, std::span<const Rect> regions, std::size_t& tested) {
    const std::size_t known = std::min(surroundings_.size(), regions.size());
    Scratch<std::uint8_t> stays;
    stays.resize(surroundings_.size());
    resize_with_room(surroundings_, regions.size());

    const Vec2 margin = grid.tiling(0).cell_size() * margin_in_cells;
    Scratch<std::uint32_t> leavers;
    Scratch<Rect> wanted;
    for (std::uint32_t at = 0; at < regions.size(); ++at) {
        if (at < known && holds(surroundings_[at], regions[at])) {
            stays[at] = 1;
        } else {
            // One that has left on one side is likely to go on that way.
            const Vec2 drift = at < known ? regions[at].center() - surroundings_[at].center() : Vec2{};
            const Vec2 lead = lower(margin, upper(-margin, drift)) * 0.75;
            surroundings_[at] = {regions[at].min - (margin - lead), regions[at].max + (margin + lead)};
            wanted.push_back(surroundings_[at]);
            leavers.push_back(at);
        }
    }
    // The list is given up if over a third keep leaving. Many may leave at once, if only now and then.
    excess_leavers_ += leavers.size() - (regions.size() - known);
    excess_leavers_ -= std::min(excess_leavers_, known / 3);
    if (excess_leavers_ > known) return false;

    for (std::size_t at = 0; at < neighbours_.size();) {
        if (stays[neighbours_[at].find.region] != 0) {
            ++at;
        } else {
            neighbours_[at] = neighbours_.back();
            neighbours_.pop_back();
        }
    }

    constexpr std::size_t at_once = 256;
    Scratch<SearchHit> finds;
    for (std::size_t first = 0; first < wanted.size(); first += at_once) {
        finds.clear();
        tested += search_many(
            grid, std::span(wanted).subspan(first, std::min(at_once, wanted.size() - first)), finds);
        if (neighbours_.size() + finds.size() > most_neighbours * regions.size()) return false;
        for (const SearchHit& find : finds) prefetch(grid.box(find.proxy));
        for (SearchHit find : finds) {
            find.region = leavers[first + find.region];
            neighbours_.push_back({grid.box(find.proxy), find});
        }
    }
    return true;
}

void NeighbourList::pause(int searches) {
    surroundings_.clear();
    neighbours_.clear();
    excess_leavers_ = 0;
    paused_for_ = std::max(paused_for_, searches);
}

}  // namespace strata::detail
