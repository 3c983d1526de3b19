// What the hero can own, and what lies about for him to pick up.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

void heal(Instance hero, int points) {
    auto& health = hero.get<Health>();
    health.points = std::min(health.points + points, health.most);
}

}  // namespace

const std::vector<Item>& items() {
    static const std::vector<Item> all{
        {"sword", "sword", tr("Old sword"), tr("It cuts bushes, pots and worse.")},
        {"lantern", "lantern", tr("Lantern"), tr("It lights your way in the dark.")},
        {"potion", "potion", tr("Potion"), tr("When you are hurt, drink it from your bag.")},
        {"key", "key", tr("Iron key"), tr("It fits a door in the barrow.")},
        {"shell", "shell", tr("Singing shell"), tr("You can hear the sea in it.")},
        {"flame", "flame", tr("The flame"), tr("It belongs in the lighthouse.")},
        {"heart", "heart_full", tr("A new heart"), tr("You feel stronger.")},
        {"coins", "coin", tr("Twenty coins"), tr("The fisher would like those.")}};
    return all;
}

void give(Instance hero, const std::string& item) {
    if (item == "heart") {
        heal(hero, hero.get<Health>().most += 2);
    } else if (item == "coins") {
        hero.get<Hero>().bag["coin"] += 20;
    } else {
        ++hero.get<Hero>().bag[item];
    }
    if (item == "lantern")
        add_light(hero, {0, -2}, {.radius = 104, .color = {255, 214, 150}, .intensity = 0.75, .softness = 3});
}

bool drink_potion(Instance hero) {
    const auto& health = hero.get<const Health>();
    if (hero.get<const Hero>().count("potion") == 0 || health.points == health.most) return false;
    --hero.get<Hero>().bag["potion"];
    heal(hero, health.most);
    burst(hero.layout(), hero.position() + Vec2{0, -10}, ink::green, 16);
    play_sound(hero.layout(), "potion");
    return true;
}

void drop_loot(Instance source) {
    const Layout place = source.layout();
    if (!place.random().chance(0.6)) return;
    const std::string item = place.random().chance(0.3) ? "heart" : "coin";
    const Instance loot = place.layer("Things").spawn(assets_of(place).pickup, source.position());
    loot.add(Pickup{item});
    play_clip(loot, item);
    start_tween(loot, {.y = -8, .relative = true, .duration = 0.15, .ease = Ease::quad_out},
                {.ping_pong = true});
}

void run_pickups(Layout place) {
    place.on_collision(assets_of(place).hero, assets_of(place).pickup,
                       [place](Instance hero, Instance found) {
                           if (hero.get<const Health>().points == 0) return;
                           const std::string item = found.get<const Pickup>().item;
                           item == "heart" ? heal(hero, 2) : give(hero, item);
                           burst(place, found.position(), item == "heart" ? ink::red : ink::gold, 6);
                           play_sound(place, item == "coin" ? "coin" : "heart");
                           found.destroy();
                       });
}

}  // namespace sandbox::adventure
