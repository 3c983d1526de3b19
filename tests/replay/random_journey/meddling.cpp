// The random changes that any of the journey's callbacks may make.
#include "base/scope_guard.hpp"
#include "replay/random_journey/journey.hpp"

namespace strata::test {
namespace {

Instance pick_one(Layout level, const Filter& filter, Random& dice) {
    std::vector<Instance> all;
    level.each(filter, [&](Instance each) { all.push_back(each); });
    return all.empty() ? Instance() : dice.pick(all);
}

bool is_below(Instance instance, Instance ancestor) {
    while (instance && instance != ancestor) instance = instance.parent();
    return instance == ancestor;
}

}  // namespace

Instance Journey::any_thing(Layout level) const {
    return pick_one(level, engine_.family("things"), dice());
}

Instance Journey::spawn_thing(Layout level, Vec2 place, Random& random) const {
    constexpr std::array kinds{"villager", "critter", "hopper", "crate", "lift", "torch", "sparks"};
    const Layer layer = level.layer("main");
    const Instance thing = layer.spawn(engine_.type(random.pick(kinds)), place);
    if (random.chance(0.2)) layer.spawn(engine_.type("torch"), place + 5.0).set_parent(thing);
    return thing;
}

void Journey::spawn_hero(Layout level) {
    const Layer layer = level.layer("main");
    const Instance hero = saga().hero = layer.spawn(engine_.type("hero"), level.camera().center());
    hero.add(CameraFollow{.smoothing = 0.05});
    attach_to_point(layer.spawn(engine_.type("torch"), {}), hero, "hand");
}

void Journey::meddle(Layout level) {
    if (is_meddling_) return;
    const auto meddling = detail::set_for_scope(is_meddling_, true);
    Random& random = dice();
    const Vec2 nearby = level.camera().center() + random.point_in({{-200, -200}, {200, 200}});
    const Stream stream = find_stream(level);
    switch (random.integer(0, 24)) {
    case 0:
    case 1: spawn_thing(level, nearby, random); return;
    case 2:
        if (saga().hero) saga().hero.teleport(random.point_in({{-500, -500}, {700, 700}}));
        return;
    case 3:
        level.set_time_scale(random.integer(0, 4) / 2.0);
        start_timer(level, 0.15, {.tag = "normal time", .unscaled = true});
        return;
    case 4:
        if (const Layer extra = level.find_layer("extra")) {
            if (random.chance(0.5)) return;
            note("layer removed");
            level.remove_layer(extra);
        } else {
            level.add_layer(
                {.name = "extra", .parallax = Vec2(random.chance(0.3) ? 0.5 : 1), .y_sort = true});
        }
        return;
    case 5:
        if (const Instance ground = pick_one(level, Filter::with<Tilemap>(), random)) {
            const auto tile = static_cast<std::uint32_t>(random.integer(0, 1));
            ground.get<Tilemap>().set_tile({random.integer(0, 3), random.integer(0, 3)}, {tile});
        }
        return;
    case 6:
    case 7: direct_scenes(level); return;
    case 8:
        if (!stream || random.chance(0.7)) return;
        if (const auto part = stream.part_at(random.point_in({{-500, -500}, {700, 700}}));
            part && !stream.is_placed(part->name))
            stream.forget_changes(part->name);
        return;
    default:
        if (const Instance thing = any_thing(level)) meddle_with(thing);
    }
}

void Journey::meddle_with(Instance thing) {
    Random& random = dice();
    const Layout level = thing.layout();
    const Instance other = any_thing(level);
    const Vec2 step = random.point_in({{-150, -150}, {150, 150}});
    const double seconds = random.uniform(0.05, 1);
    switch (random.integer(0, 17)) {
    case 0: thing.destroy(); break;
    case 1:
        if (thing != saga().hero && !is_below(other, thing))
            thing.set_parent(thing.parent() ? Instance() : other, {.visibility = true});
        break;
    case 2: start_timer(thing, seconds, {.tag = "own", .unscaled = random.chance(0.3)}); break;
    case 3: repeat_timer(thing, seconds, "beat", random.chance(0.5) ? 3 : forever); break;
    case 4:
        start_tween(thing, {.position = step, .relative = true, .duration = seconds},
                    {.tag = "slide", .ping_pong = random.chance(0.5)});
        break;
    case 5: start_tween(thing, {.opacity = 0.3, .duration = seconds}).then_destroy(); break;
    case 6: thing.set_asleep(thing != saga().hero && !thing.asleep()); break;
    case 7: thing.add(Bond{other, start_timer(thing, seconds * 3, "fuse")}); break;
    case 8:
        if (saga().marks.size() >= 8) saga().marks.erase(saga().marks.begin());
        saga().marks.push_back(thing);
        break;
    case 9:
        if (const Layer extra = level.find_layer("extra"); extra && !thing.parent())
            thing.move_to_layer(extra);
        break;
    case 10: thing == other ? thing.move_to_bottom() : thing.move_above(other); break;
    case 11: add_progress_bar(thing, {}, seconds, {.anchor = Anchor::top, .size = {12, 3}}); break;
    case 12: thing.add(Fade{.wait = seconds, .out = 0.2, .destroy = random.chance(0.5)}); break;
    case 13: thing.move_by(step); break;
    case 14:
        if (const Instance torch = pick_one(level, Filter::with<Light>(), random))
            torch.get<Light>().set_definition(
                {.radius = 80 * seconds, .cone = 200, .softness = step.x > 100 ? 2.0 : 0.0});
        break;
    case 15: random.chance(0.5) ? void(thing.add(CameraShake{})) : thing.remove<Bond>(); break;
    default:
        if (const Instance critter = pick_one(level, Filter::with<PathFollower>(), random))
            critter.get<PathFollower>().go_to(critter.position() + step);
    }
}

void Journey::direct_scenes(Layout level) {
    Saga& all = saga();
    Random& random = dice();
    switch (random.integer(0, 7)) {
    case 0: all.scene.skip(); break;
    case 1: find_sequence(level).cancel(); break;
    case 2: all.scene.set_paused(!all.scene.paused()); break;
    default:
        constexpr std::array names{"greet", "tour", "patrol"};
        const Instance who = pick_one(level, engine_.family("folk"), random);
        const char* const name = random.pick(names);
        // One in an overlay goes on from room to room.
        const Layout stage = name != names[1] && random.chance(0.3) ? all.hud : level;
        if (all.hero && all.hero.layout() == level)
            all.scene = start_sequence(stage, name, {{"who", who}, {"hero", all.hero}});
    }
}

}  // namespace strata::test
