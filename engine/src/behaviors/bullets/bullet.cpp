#include "behaviors/behavior_events.hpp"
#include "behaviors/bullets/bullet_system.hpp"

namespace strata {

using namespace detail;

void Bullet::install(Layout layout) {
    auto* airspace = &layout.state<BulletSystem>().airspace;
    layout.on_added<Bullet>([layout](Instance instance, const Bullet& bullet) {
        if (!layout.restoring()) face_first_direction(instance, bullet);
    });
    layout.on_removed<Bullet>([airspace](Instance, Bullet& bullet) {
        if (bullet.memory.piercing.capacity() > 0)
            airspace->spare_lists.push_back(std::exchange(bullet.memory.piercing, {}));
    });
}

void Bullet::validate() const {
    not_negative(speed, "Bullet::speed");
    finite(direction, "Bullet::direction");
    finite(acceleration, "Bullet::acceleration");
    finite(gravity, "Bullet::gravity");
    if (range) not_negative(*range, "Bullet::range");
    known(at_solid, AtSolid::pass, "Bullet::at_solid");
    between_0_and_1(restitution, "Bullet::restitution");
    if (max_bounce_speed) not_negative(*max_bounce_speed, "Bullet::max_bounce_speed");
    if (pierce < 0 && pierce != forever) reject("Bullet::pierce", "zero or more, or `forever`", pierce);
    finite(distance, "Bullet::distance");
}

Subscription on_bullet_hit(Instance bullet, std::function<void(BulletHit)> fn) {
    const ApiCall call;
    return BehaviorEvents::of(bullet.layout())
        .bullet_hits.subscribe(bullet, {}, ignoring_source(std::move(fn)));
}

Subscription on_bullet_hit(Layout layout, const Filter& bullets,
                           std::function<void(Instance, BulletHit)> fn) {
    const ApiCall call;
    return BehaviorEvents::of(layout).bullet_hits.subscribe(bullets, {}, std::move(fn));
}

}  // namespace strata
