#include "behaviors/bullets/swept_group.hpp"

namespace strata::detail {

void MoveGrid::clear() {
    while (grid_.size() > 0) grid_.remove(grid_.size() - 1);
    moves_.clear();
}

void MoveGrid::add(const Move& move, const Rect& box) {
    bounds_ = empty() ? box : merged(bounds_, box);
    grid_.insert(moves_.size(), box);
    moves_.push_back(move);
}

void SweptGroup::survey() {
    margin_ = 0;
    fast_.clear();
    recent_.clear();
    widened_since_ = {};
    widen();
    recent_since_ = widened_since_;
}

void SweptGroup::widen() {
    constexpr double longest_slow_step = 8;
    any_ = layout_.count(members_.filter) > 0;
    WorldBoxes boxes;
    const auto place = [&](const Move& move) {
        const double step = longer_side(move.step()) + swing_of(move);
        if (step <= longest_slow_step && boxes.is_world(move.instance.layer())) {
            margin_ = std::max(margin_, step);
        } else if (step > 0) {
            fast_.add(move, boxes.of(swept_box(move), move.instance.layer()));
        }
    };
    const double slid = each_long_move(layout_, members_.filter, widened_since_, longest_slow_step, place);
    margin_ = std::max(margin_, slid);
    widened_since_ = mark_motion(layout_);
}

bool SweptGroup::find_recent(bool still_ones_too) {
    recent_.clear();
    WorldBoxes boxes;
    each_move(layout_, members_.filter, recent_since_, [&](const Move& move) {
        if (move.is_still() && !still_ones_too) return;
        const Rect box = merged(swept_box(move), swept_box(move_of(move.instance)));
        recent_.add(move, boxes.of(box, move.instance.layer()));
    });
    recent_since_ = mark_motion(layout_);
    widen();
    return !recent_.empty();
}

Move SweptGroup::recent_move(Instance member) const {
    const std::span<const Move> moves = recent_.moves();
    const auto found = std::ranges::lower_bound(moves, member, {}, &Move::instance);
    if (found != moves.end() && found->instance == member) return *found;
    return {member, member.position(), member.position()};
}

// A long way is searched in pieces, since one box around a diagonal would be mostly beside it.
void SweptGroup::gather(const Rect& body, Vec2 motion, Layer layer, WorldBoxes& boxes,
                        std::vector<Instance>& out) {
    constexpr double piece_length = 128;
    constexpr double most_pieces = 64;
    constexpr double rounding = 1e-6;
    out.clear();
    if (!any_) return;
    const double breadth = std::min(std::abs(motion.x), std::abs(motion.y));
    const int pieces =
        breadth < piece_length ? 1 : static_cast<int>(std::min(breadth / piece_length + 1, most_pieces));
    const Vec2 piece = pieces == 1 ? motion : motion / static_cast<double>(pieces);
    const Rect first = merged(body, shifted(body, piece));

    for (int nth = 0; nth < pieces; ++nth) {
        const Rect region = grown(boxes.of(shifted(first, piece * static_cast<double>(nth)), layer),
                                  Vec2(margin_ + rounding));
        fast_.each_near(region, [&](const Move& move) { out.push_back(move.instance); });
        if (!empty_space_.is_clear(region, members_.filter, members_.id))
            layout_.query_rect(region, members_.filter, [&](Instance member) { out.push_back(member); });
    }
    if (pieces == 1 && fast_.empty()) return;
    std::ranges::sort(out);
    out.erase(std::ranges::unique(out).begin(), out.end());
}

}  // namespace strata::detail
