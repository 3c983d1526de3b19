#include "behaviors/bullets/collision_sweeps.hpp"

#include "base/scratch.hpp"

namespace strata::detail {

void CollisionSweeps::find_subscriptions(std::span<const ObjectType> types, std::size_t count,
                                         FunctionRef<Instance(std::size_t)> flown) {
    pairs_.clear();
    if (count == 0) return;
    const Layout layout = airspace_.layout;
    const auto has_bullets = [&](const CollisionGroup& group) {
        if (group.goes_by_type)
            return std::ranges::any_of(types, [&](ObjectType type) { return is_in_group(type, group); });
        bool found = false;
        const auto stop_if = [&](bool holds) { return (found = holds) ? Visit::stop : Visit::next; };
        if (layout.count(group.filter) < count) {
            layout.each(group.filter,
                        [&](Instance member) { return stop_if(member.has<Bullet>() && !member.asleep()); });
        } else {
            for (std::size_t nth = 0; nth < count && !found; ++nth) found = flown(nth).is(group.filter);
        }
        return found;
    };
    each_subscribed_pair(layout, [&](const CollisionGroup& bullets, const CollisionGroup& others) {
        const auto is_same = [&](const Pair& pair) {
            return pair.bullets.id == bullets.id && pair.others->members().id == others.id;
        };
        if (std::ranges::none_of(pairs_, is_same) && has_bullets(bullets))
            pairs_.push_back({bullets, &airspace_.group(others.filter)});
    });
}

void CollisionSweeps::sweep(Instance instance, const Bullet& bullet, const FlownWay& way) {
    const SweptGroup* const targets = bullet.targets ? &airspace_.targets_of(bullet) : nullptr;
    Scratch<std::pair<double, Instance>> met;
    for (const Pair& pair : pairs_) {
        SweptGroup* const others = pair.others;
        const bool flight_has_swept =
            others == targets || (bullet.at_solid != AtSolid::pass && airspace_.is_solids(others));
        if (flight_has_swept || (way.recent_only && others->recent().empty()) ||
            !instance.is(pair.bullets.filter))
            continue;
        const Footprint footprint = footprint_of(instance);
        for (const Leg& leg : way.legs) {
            const auto sweep_against = [&](Instance other) {
                const Move move = move_in(way.interval, *others, other, instance);
                const auto meeting = meet(instance, leg, move);
                if (meeting && (meeting->fraction > 0 || way.first_tick)) {
                    met.emplace_back(leg.share_at(meeting->fraction), other);
                } else if (meeting || way.catches_up) {
                    // An overlap that it starts in has had its event. After a late move it is kept up, or the
                    // sample between two such moves could find the pair apart and the next tick meet it anew.
                    const bool inside = starts_inside(instance, leg, move).has_value();
                    if (inside ? way.catches_up : meeting.has_value()) met.emplace_back(leg.from, other);
                }
            };
            if (!way.recent_only) {
                std::ranges::for_each(airspace_.gather(*others, instance, bullet, footprint, leg),
                                      sweep_against);
                continue;
            }
            others->recent().each_near(airspace_.box_of(footprint, leg), [&](const Move& move) {
                if (!is_kin(move.instance, instance, bullet)) sweep_against(move.instance);
            });
        }
    }
    if (met.empty()) return;
    std::ranges::sort(met);

    // The callback of one collision may destroy the bullet, which then never reaches the next.
    const auto is_another = [&](const auto& each) { return each.second != met.front().second; };
    const bool order_matters = way.touched || std::ranges::any_of(met, is_another);
    for (const auto& [share, other] : met) {
        instance.report_contact(other);
        if (order_matters) put_contact_first(instance, other);
    }
}

}  // namespace strata::detail
