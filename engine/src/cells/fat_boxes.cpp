#include "cells/fat_boxes.hpp"

#include "base/scratch.hpp"

#include <limits>

namespace strata::detail {

const PackedGrid& FatBoxes::index() {
    if (!std::exchange(is_indexed_, true)) index_.build(fat_);
    return index_;
}

bool FatBoxes::follow(std::span<const Rect> boxes, std::vector<Proxy>& strays) {
    constexpr double endless = std::numeric_limits<double>::infinity();
    ++age_;
    // The index goes on reading the fat boxes that are cut off, so they only stop overlapping or holding.
    const bool is_cut = boxes.size() < starts_.size();
    for (; starts_.size() > boxes.size(); starts_.pop_back())
        fat_[starts_.size() - 1] = {Vec2(endless), Vec2(-endless)};
    const Proxy known = size32(starts_);
    const Rect* const fat = fat_.data();
    for (Proxy proxy = 0; proxy < known; ++proxy) {
        if (!native::box_holds(fat[proxy], boxes[proxy])) strays.push_back(proxy);
    }
    for (Proxy proxy = known; proxy < boxes.size(); ++proxy) strays.push_back(proxy);
    // Past a quarter, this one search would be slower than one that starts again.
    constexpr double fits_as_dear_as_stray = 1.5;
    const double share = static_cast<double>(strays.size()) / static_cast<double>(boxes.size() + 1);
    debt_ += share > 0.25 ? 1 : fits_as_dear_as_stray * share;
    return is_cut;
}

void FatBoxes::fit(const FatBoxes& last, std::span<const Rect> boxes, std::size_t kept) {
    constexpr double longest_age = 48;
    // Boxes that left early have turned, or wander.
    const double change = last.planned_age_ == 0 ? 1 : last.age_ < last.planned_age_ / 2 ? 2 : 0.75;
    leeway_ = std::clamp(last.leeway_ * change, 1.0 / 32, 0.5);
    // More room makes fits rarer, and overlaps more.
    const double room_in_sides = kept < 2 * last.fat_.size() ? 1 : 0.45;

    const std::size_t known = std::min(last.starts_.size(), boxes.size());
    const double per_search = 1 / std::max(last.age_, 1.0);
    const double side =
        upper_quartile(boxes.size(), [&](std::uint32_t at) { return longer_side(boxes[at].size()); });
    const double speed = per_search * upper_quartile(known, [&](std::uint32_t at) {
                             return longer_side(boxes[at].min - last.starts_[at]);
                         });
    planned_age_ = speed * longest_age <= side * room_in_sides ? longest_age : side * room_in_sides / speed;
    planned_age_ *= share_of_room_;
    most_move_ = speed > 0;
    if (!(planned_age_ >= 1.5)) planned_age_ = 0;  // they are too fast for any room to pay

    resize_with_room(fat_, boxes.size());
    resize_with_room(starts_, boxes.size());
    const Double2 ahead(planned_age_ * per_search), none_ahead(0.0);
    const double leeway = leeway_;
    for (std::size_t at = 0; at < boxes.size(); ++at) {
        const Double2 min(boxes[at].min), max(boxes[at].max);
        const Double2 travel = at < known ? (min - Double2(last.starts_[at])) * ahead : none_ahead;
        // Room far beyond its own size would overlap ever more of its like. In this order, NaN becomes 0.
        const double own_side = std::min(1e300, std::max(0.0, longer_side(boxes[at].size())));
        const Double2 most(4 * room_in_sides * own_side);
        const Double2 forward = lower(most, upper(none_ahead, travel));
        const Double2 backward = lower(most, upper(none_ahead, none_ahead - travel));
        const Double2 margin(leeway * (longer_side(Vec2(forward + backward)) + std::min(own_side, side) / 4));
        fat_[at] = {Vec2(min - backward - margin), Vec2(max + forward + margin)};
        starts_[at] = boxes[at].min;
    }
    is_indexed_ = false;
    age_ = 0;
    debt_ = 0;
}

void FatBoxes::make_thin(std::span<const Rect> boxes) {
    std::ranges::copy(boxes, fat_.begin());
    is_indexed_ = false;
    planned_age_ = 0;
}

}  // namespace strata::detail
