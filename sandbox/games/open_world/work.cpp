// Felling, breaking, digging and building. None of it knows of parts: the stream notices what has changed.
#include "games/open_world/world.hpp"

namespace sandbox::wilds {
namespace {

constexpr int blows_to_break = 3;

void note_change(Layout layout, Vec2 at, Sound sound, Color chips) {
    auto& journey = layout.state<Journey>();
    ++journey.changes;
    journey.chips.teleport(at);
    journey.chips.set_tint(chips);
    journey.chips.get<ParticleEmitter>().burst(9);
    layout.engine().state<Style>().audio->play(sound);
}

Vec2 middle_of(glm::ivec2 spot) {
    return Vec2(spot) * tile_size;
}

bool is_occupied(Layout layout, glm::ivec2 spot) {
    bool found = false;
    layout.query_rect(Rect::around(middle_of(spot), Vec2(tile_size - 3)), assets_of(layout).bodies,
                      [&](Instance) { found = true; });
    return found;
}

void fell(Instance tree, double side) {
    const Layout layout = tree.layout();
    layout.layer("things").spawn(assets_of(layout).stump, tree.position() - Vec2{0, 1});
    tree.each_child([](Instance shadow) { shadow.destroy(); });
    tree.set_collides(false);
    tree.remove<Occluder>();
    start_tween_sequence(
        tree,
        {{.angle = 88 * side, .duration = 0.5, .ease = Ease::cubic_in}, {.opacity = 0, .duration = 0.3}},
        {.tag = "sway"})
        .then_destroy();
}

void hack_at(Instance thing, Journey& journey) {
    const Assets& assets = assets_of(thing.layout());
    const bool is_tree = thing.is(assets.trees);
    const double side = thing.position().x < journey.hero.position().x ? -1 : 1;
    note_change(thing.layout(), thing.position() - Vec2{0, 6}, is_tree ? assets.chop : assets.crack,
                is_tree ? Color{227, 187, 128} : ink::stone);
    Damage& damage = thing.has<Damage>() ? thing.get<Damage>() : thing.add<Damage>();
    if (++damage.blows < blows_to_break) {
        start_tween_sequence(thing, {{.angle = 5 * side, .duration = 0.05}, {.angle = 0, .duration = 0.15}},
                             {.tag = "sway"});
        return;
    }
    (is_tree ? journey.wood : journey.stone) += 2;
    is_tree ? fell(thing, side) : thing.destroy();
}

void dig(Layout layout, glm::ivec2 spot) {
    auto& journey = layout.state<Journey>();
    const auto strip = [&](Ground ground) {
        if (!covers(layout, ground, spot)) return false;
        set_cover(layout, ground, spot, false);
        return true;
    };
    if (is_occupied(layout, spot) || covers(layout, Ground::flood, spot)) return;
    if (strip(Ground::cliff)) {
        ++journey.stone;
        return note_change(layout, middle_of(spot), assets_of(layout).crack, ink::stone);
    }
    if (strip(Ground::planks)) {
        ++journey.wood;
    } else if (strip(Ground::grass)) {
        strip(Ground::forest);
        strip(Ground::scree);
    } else {
        strip(Ground::sand);
    }
    set_cover(layout, Ground::litter, spot, false);
    set_cover(layout, Ground::flood, spot, !covers(layout, Ground::sand, spot));
    note_change(layout, middle_of(spot), assets_of(layout).dig, {166, 111, 69});
}

void strike(Layout layout, glm::ivec2 spot) {
    const Assets& assets = assets_of(layout);
    auto& journey = layout.state<Journey>();
    const Vec2 reach = journey.hero.position() + journey.hero.get<const TopDown>().facing * 9.0;
    const Instance thing = layout.nearest(
        reach, Filter::any_of({assets.trees, assets.boulders, assets.sheep, assets.campfire}), 16);
    if (!thing) {
        if (covers(layout, Ground::cliff, spot)) dig(layout, spot);
    } else if (thing.is(assets.sheep)) {
        wake_sheep(thing);
        note_change(layout, thing.position() - Vec2{0, 8}, assets.bleat, ink::white);
    } else if (thing.is(assets.campfire)) {
        note_change(layout, thing.position(), assets.dig, ink::gold);
        journey.stone += fire_stone;
        thing.destroy();
    } else {
        hack_at(thing, journey);
    }
}

void lay_plank(Layout layout, glm::ivec2 spot) {
    auto& journey = layout.state<Journey>();
    if (journey.wood == 0 || covers(layout, Ground::planks, spot) || covers(layout, Ground::cliff, spot))
        return;
    --journey.wood;
    set_cover(layout, Ground::planks, spot, true);
    set_cover(layout, Ground::flood, spot, false);
    note_change(layout, middle_of(spot), assets_of(layout).chop, {227, 187, 128});
}

void light_fire(Layout layout, glm::ivec2 spot) {
    auto& journey = layout.state<Journey>();
    if (journey.wood < fire_wood || journey.stone < fire_stone || is_occupied(layout, spot) ||
        covers(layout, Ground::flood, spot) || covers(layout, Ground::cliff, spot))
        return;
    journey.wood -= fire_wood;
    journey.stone -= fire_stone;
    add_campfire(layout, middle_of(spot));
    note_change(layout, middle_of(spot), assets_of(layout).dig, ink::gold);
}

}  // namespace

glm::ivec2 aim_of(Instance hero) {
    return glm::round((hero.position() + hero.get<const TopDown>().facing * 18.0) / tile_size);
}

void add_campfire(Layout layout, Vec2 position) {
    const Instance fire = add_body(layout, assets_of(layout).campfire, position);
    fire.add(Solid{});
    add_light(fire, {.radius = 130, .color = {255, 140, 70}, .intensity = 1.3})
        .add(Sine{.property = SineProperty::scale, .period = 0.37, .magnitude = 0.025, .random_phase = true});
}

void run_work(Layout layout) {
    const Assets& assets = assets_of(layout);
    layout.on_collision(assets.hero, assets.coins, [layout, &assets](Instance, Instance coin) {
        ++layout.state<Journey>().coins;
        note_change(layout, coin.position() - Vec2{0, 4}, assets.coin, ink::gold);
        coin.destroy();
    });
    layout.on_tick([layout](double) {
        using Work = std::pair<const char*, void (*)(Layout, glm::ivec2)>;
        const Instance hero = layout.state<Journey>().hero;
        for (const auto& [action, work] : {Work{strike_action, strike}, Work{dig_action, dig},
                                           Work{plank_action, lay_plank}, Work{fire_action, light_fire}}) {
            if (layout.time_scale() == 0 || !layout.engine().input().pressed(action)) continue;
            pose_hero(hero, true);
            work(layout, aim_of(hero));
        }
    });
}

}  // namespace sandbox::wilds
