// What happens when the hero touches a coin, a gem, a toadstool, a lantern or the beacon.
#include "games/kit/game_menu.hpp"
#include "games/platformer/effects.hpp"
#include "games/platformer/world.hpp"

#include <spdlog/fmt/fmt.h>

namespace sandbox::fox {
namespace {

void light_lantern(Instance lantern, Progress& progress) {
    const Layout layout = lantern.layout();
    const Vec2 flame = lantern.point_at({0.65, 0.33});
    lantern.add(Lit{});
    lantern.add(Animator(assets_of(layout).clips, "lantern.lit"));
    add_glow(layout.layer("Effects"), flame, 80, firelight)
        .add(Sine{.property = SineProperty::opacity, .period = 0.9, .magnitude = 0.06});
    if (flame.x > progress.nightfall) add_light(layout, flame, {.radius = 130, .color = ember_light});
    sparkle(layout, flame, ink::gold, 18);
    play_sound(layout, &Sounds::lantern);
    progress.checkpoint = lantern.position();
    progress.hearts = full_hearts;
    ++progress.lanterns;
}

void light_beacon(Instance beacon, Progress& progress) {
    const Layout layout = beacon.layout();
    progress.won = true;
    progress.hero.get<CameraFollow>().offset = {20, -74};
    add_fire(layout, beacon.point_at({0.5, 0.06}));
    play_sound(layout, &Sounds::fanfare);
    start_timer(layout, 3, "result");
}

std::string result_text(const Progress& progress) {
    return fmt::format("Time {}   Coins {}/{}   Gems {}/{}   Falls {}", clock_text(progress.seconds),
                       progress.coins, progress.all_coins, progress.gems, progress.all_gems, progress.falls);
}

}  // namespace

void run_things(Layout layout) {
    const Types& types = assets_of(layout).types;
    auto& progress = layout.state<Progress>();

    layout.on_collision(types.hero, types.coin, [=, &progress](Instance, Instance coin) {
        sparkle(layout, coin.position(), ink::gold, 5);
        play_sound(layout, &Sounds::coin, 1 + 0.06 * (progress.coins++ % 4));
        coin.destroy();
    });
    layout.on_collision(types.hero, types.gem, [=, &progress](Instance, Instance gem) {
        sparkle(layout, gem.position(), ink::blue, 24);
        play_sound(layout, &Sounds::gem);
        ++progress.gems;
        gem.destroy();
    });
    layout.on_collision(types.hero, types.toadstool, [=](Instance hero, Instance toadstool) {
        bounce(hero, 510);
        raise_dust(layout, toadstool.bounds().center(), 8);
        play_sound(layout, &Sounds::spring);
    });
    layout.on_collision(types.hero, types.lantern, [&progress](Instance, Instance lantern) {
        if (!lantern.has<Lit>()) light_lantern(lantern, progress);
    });
    layout.on_collision(types.hero, types.beacon, [&progress](Instance, Instance beacon) {
        if (!progress.won) light_beacon(beacon, progress);
    });
    on_timer(layout, "result", [=, &progress] {
        open_menu(layout, {"The beacon is lit", result_text(progress), {"New game", "Quit"}, false});
    });
}

}  // namespace sandbox::fox
