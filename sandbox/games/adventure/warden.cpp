// The boss. He walks, and then slams the floor or casts orbs. A slam leaves him stunned, and open to the
// sword. His clip is his state, and a timer or the clip's end leads to the next.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

constexpr double waking_distance = 64, slamming_distance = 40;
constexpr int striking_frame = 3;

bool is_angry(Instance warden) {
    const auto& health = warden.get<const Health>();
    return health.points <= health.most / 2;
}

void attack(Instance warden, std::string_view clip) {
    find_timer(warden, "patience").cancel();
    warden.get<PathFollower>().stop();
    ++warden.get<Warden>().attacks;
    play_clip(warden, clip);
}

// His fists come down in front of him, so he keeps to the north of the hero.
void pursue(Instance warden, Instance hero) {
    warden.get<PathFollower>().go_to(hero.position() + Vec2{0, -24});
    const bool is_due_to_cast = warden.get<const Warden>().attacks % 3 == 1;
    if (!is_due_to_cast && portable::distance(warden.position(), hero.position()) < slamming_distance)
        attack(warden, "warden_slam");
}

void cast_orbs(Instance warden) {
    const Layout place = warden.layout();
    const double aim = angle_of(hero_of(place).position() - warden.position());
    const int each_side = is_angry(warden) ? 2 : 1;
    for (int step = -each_side; step <= each_side; ++step) {
        const Instance orb = place.layer("Glow").spawn(assets_of(place).orb, warden.position());
        orb.get<Bullet>().direction = heading(aim + 26.0 * step);
        orb.get<Bullet>().shooter = warden;
        add_light(orb, {}, {.radius = 40, .color = ink::red, .intensity = 0.4, .shadows = false});
    }
    play_sound(place, "cast");
}

void shake_floor(Instance warden) {
    const Layout place = warden.layout();
    const Vec2 middle = animation_of(warden).box("fist").value_or(warden.shape_bounds()).center();
    add_glow(place, "shockwave", middle);
    burst(place, middle, ink::stone, 24);
    shake(place, 6);
    play_sound(place, "slam");
}

}  // namespace

void run_warden(Layout place) {
    const ObjectType type = assets_of(place).warden;
    place.on_tick([place](double) {
        const Instance hero = hero_of(place);
        if (is_in_scene(place) || hero.get<const Health>().points == 0) return;
        place.each<const Warden>([&](Instance it, const Warden& warden) {
            if (!warden.awake && portable::distance(it.position(), hero.position()) < waking_distance)
                start_scene(place, "warden wakes", it);
            if (plays(it, "warden_walk")) pursue(it, hero);
        });
    });

    on_timer(place, type, "patience", [](Instance warden) { attack(warden, "warden_cast"); });
    on_frame(place, type, "warden_cast", [](Instance warden, int frame) {
        if (frame == striking_frame) cast_orbs(warden);
    });
    on_clip_finished(place, type, "warden_cast", rouse);

    on_frame(place, type, "warden_slam", [](Instance warden, int frame) {
        if (frame == striking_frame) shake_floor(warden);
    });
    on_clip_finished(place, type, "warden_slam", [](Instance warden) {
        play_clip(warden, "warden_stunned");
        start_timer(warden, is_angry(warden) ? 1.2 : 1.6, "stunned");
    });
    on_timer(place, type, "stunned", rouse);
}

void rouse(Instance warden) {
    auto& state = warden.get<Warden>();
    state.awake = true;
    warden.get<PathFollower>().max_speed = is_angry(warden) ? 58 : 40;
    play_clip(warden, "warden_walk");
    start_timer(warden, state.attacks % 3 == 1 ? 0.7 : 3.5, "patience");
}

Instance fighting_warden(Layout place) {
    const Instance warden = first_of(place, assets_of(place).warden);
    return warden && warden.get<const Warden>().awake ? warden : Instance();
}

}  // namespace sandbox::adventure
