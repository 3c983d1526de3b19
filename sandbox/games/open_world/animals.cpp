// Three ways for a creature to live in a stream. The dog belongs to no part. A sheep belongs to the part that
// it is in, and is kept once it has moved. Rabbits come and go with their parts, and leave nothing to keep.
#include "games/open_world/world.hpp"

namespace sandbox::wilds {
namespace {

constexpr Vec2 mapped_size{512, 384};  // around the hero, and within the stream's distance of the view

void show_gait(Instance animal, const std::string& clip, Vec2 velocity) {
    play_clip(animal, portable::length(velocity) > 4 ? clip + " walking" : clip);
    if (std::abs(velocity.x) > 4) animal.set_flip(velocity.x < 0, false);
}

void let_roam(Instance animal, double speed) {
    animal.add(TopDown{.max_speed = speed, .pushes = false, .read_input = false, .move_action = {}});
    animal.add(Roamer{});
}

void roam(Instance animal, Roamer& roamer, Vec2 hero, double dt) {
    const Layout layout = animal.layout();
    const bool is_rabbit = animal.is(assets_of(layout).rabbit);
    roamer.wait -= dt;
    if (roamer.wait <= 0) {
        Random& random = layout.random();
        Vec2& steer = animal.get<TopDown>().steer;
        steer = steer == Vec2{} ? random.direction() * 0.5 : Vec2{};
        if (portable::distance(animal.position(), hero) < 36) steer = (animal.position() - hero) / 8.0;
        roamer.wait = random.uniform(0.4, is_rabbit ? 1.2 : 3.0);
    }
    show_gait(animal, is_rabbit ? "rabbit" : "sheep", animal.get<const TopDown>().velocity);
}

void follow_hero(Layout layout) {
    const auto& journey = layout.state<Journey>();
    const Vec2 hero = journey.hero.position();
    auto& grid = find_nav_grid(layout).get<NavGrid>();
    if (portable::distance(grid.definition().area.center(), hero) > 48) grid.move_to(hero);

    // One that has been left behind water catches up.
    const double gap = portable::distance(journey.dog.position(), hero);
    if (gap > 240) journey.dog.teleport(hero);
    auto& follower = journey.dog.get<PathFollower>();
    if (gap < 22 && follower.busy()) follower.stop();
    if (gap > 36 && portable::distance(follower.goal, hero) > 12) follower.go_to(hero);
    show_gait(journey.dog, "dog", follower.velocity);
}

}  // namespace

void add_dog(Layout layout) {
    const Assets& assets = assets_of(layout);
    layout.layer("lights")
        .spawn(assets.prop, {0, 0})
        .add(NavGrid({.area = Rect::around({0, 0}, mapped_size), .cell_size = 8}));
    const Instance dog = layout.state<Journey>().dog = add_body(layout, assets.dog, {-22, 8});
    dog.add(Resident{});
    dog.add(PathFollower{.max_speed = 96});
}

// What is spawned here is no part of what the generator made, so destroying it is no change either.
void release_rabbits(const Part& part) {
    for (int tries = 0; tries < 3; ++tries) {
        const glm::ivec2 spot = glm::floor(part.layout.random().point_in(part.bounds) / tile_size);
        if (!covers(part.layout, Ground::grass, spot) || covers(part.layout, Ground::scree, spot)) continue;
        const Instance rabbit = add_body(part.layout, assets_of(part.layout).rabbit, Vec2(spot) * tile_size);
        let_roam(rabbit, 70);
    }
}

void remove_rabbits(const Part& part) {
    part.layout.each_including_asleep<Roamer>([&](Instance animal, const Roamer&) {
        const bool is_here = find_stream(part.layout).part_at(animal.position()).value().name == part.name;
        if (is_here && animal.is(assets_of(part.layout).rabbit)) animal.destroy();
    });
}

void wake_sheep(Instance sheep) {
    let_roam(sheep, 44);
}

void run_animals(Layout layout) {
    layout.on_tick([layout](double dt) {
        const Vec2 hero = layout.state<Journey>().hero.position();
        layout.each<Roamer>([&](Instance animal, Roamer& roamer) { roam(animal, roamer, hero, dt); });
        follow_hero(layout);
    });
}

}  // namespace sandbox::wilds
