#include "behaviors/bullet_targets.hpp"

#include "behaviors/behavior_system.hpp"
#include "geometry/vector.hpp"

namespace strata::detail {
namespace {

// A longer step counts as a jump, which meets nothing on its way. Otherwise one such target would widen the
// search of every bullet.
constexpr double longest_target_step = 64;

}  // namespace

Vec2 swept_step(Instance target, Layer seen_from) {
    const Vec2 now = target.position();
    const Vec2 before = target.previous_position();
    if (now == before || longer_side(now - before) > longest_target_step) return {};
    return across_layers(now, target.layer(), seen_from) - across_layers(before, target.layer(), seen_from);
}

double farthest_step(Layout layout, const Filter& filter) {
    double farthest = 0;
    layout.each_moved(filter, [&](Instance target) {
        const double step = longer_side(target.position() - target.previous_position());
        if (step <= longest_target_step) farthest = std::max(farthest, step);
    });
    return farthest;
}

const BulletTargets::Kind* BulletTargets::find(TypeOrFamily targets) const {
    const auto found = std::ranges::find(kinds_, targets, &Kind::targets);
    return found == kinds_.end() ? nullptr : &*found;
}

void BulletTargets::obstacles(TypeOrFamily targets) {
    if (!targets || find(targets) != nullptr) return;
    Kind kind{targets, targets.filter(), layout_.count(targets.filter()) > 0};
    if (kind.any) kind.farthest_step = farthest_step(layout_, kind.filter);
    kinds_.push_back(kind);
}

void BulletTargets::note_flight(Instance instance) {
    if (kinds_.empty()) return;
    instance.each_child([&](Instance) { empty_space_.forget(); });
    const ObjectType type = instance.type();
    if (std::ranges::find(harmless_types_, type) != harmless_types_.end()) return;
    if (std::ranges::any_of(kinds_, [&](const Kind& kind) { return instance.is(kind.filter); })) {
        empty_space_.forget();
    } else {
        harmless_types_.push_back(type);
    }
}

// Most bullets are on the same layer as the one before, and most layers have the world's coordinates.
Rect BulletTargets::in_world(const Rect& box, Layer layer) {
    if (std::exchange(last_layer_, layer) != layer) last_layer_is_world_ = layer.has_world_coordinates();
    return last_layer_is_world_ ? box : box_in_world(box, layer);
}

// A long way is searched in pieces, since one box around a diagonal would be mostly beside it.
void BulletTargets::gather(Instance instance, Vec2 motion, const Kind& kind) {
    constexpr double piece_length = 128;
    constexpr double most_pieces = 64;
    const double breadth = std::min(std::abs(motion.x), std::abs(motion.y));
    const int pieces = static_cast<int>(std::min(breadth / piece_length + 1, most_pieces));
    const Vec2 piece = pieces == 1 ? motion : motion / static_cast<double>(pieces);
    const Rect body = instance.shape_bounds();
    const Rect first = merged(body, shifted(body, piece));
    const Layer layer = instance.layer();

    nearby_.clear();
    for (int nth = 0; nth < pieces; ++nth) {
        const Rect region = grown(in_world(shifted(first, piece * static_cast<double>(nth)), layer),
                                  Vec2(kind.farthest_step));
        if (empty_space_.is_clear(region, kind.filter, static_cast<std::size_t>(&kind - kinds_.data())))
            continue;
        layout_.query_rect(region, kind.filter, [&](Instance target) { nearby_.push_back(target); });
    }
    if (pieces == 1) return;
    std::ranges::sort(nearby_);
    nearby_.erase(std::unique(nearby_.begin(), nearby_.end()), nearby_.end());
}

std::span<const TargetCrossing> BulletTargets::crossings(Instance instance, const Bullet& bullet,
                                                         const BulletSegment& leg) {
    const Kind* kind = find(bullet.targets);
    if (kind == nullptr || !kind->any) return {};
    gather(instance, leg.motion, *kind);

    if (nearby_.empty()) return {};
    crossings_.clear();
    for (const Instance target : nearby_) {
        if (target == instance || target == bullet.shooter) continue;
        // As the target sees it: the target stands where it is now, and the bullet has both motions.
        const Vec2 step = swept_step(target, instance.layer());
        const Vec2 motion = leg.motion - step * (leg.to - leg.from);
        if (const auto hit = instance.sweep(motion, target, {.offset = step * (1 - leg.from)})) {
            crossings_.push_back({hit->fraction, target, hit->normal});
        } else if (const std::optional<Penetration> inside = instance.penetration(target)) {
            crossings_.push_back({0, target, inside->normal});
        }
    }
    std::ranges::sort(crossings_, {},
                      [](const TargetCrossing& c) { return std::pair(c.fraction, c.target); });
    return crossings_;
}

}  // namespace strata::detail
