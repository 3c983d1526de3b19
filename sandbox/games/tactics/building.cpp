// Walls and turrets. They are Solids, so the navigation grid follows them with no word from here.
#include "games/tactics/battle.hpp"

namespace sandbox::tactics {
namespace {

// In the order of the bits that number the wall's frames.
constexpr std::array<Vec2, 4> wall_sides{{{cell, 0}, {-cell, 0}, {0, -cell}, {0, cell}}};

Instance wall_at(const Battle& battle, Vec2 spot) {
    return battle.layout.nearest(spot, battle.catalog.wall, 1);
}

void join_wall(const Battle& battle, Instance wall) {
    if (!wall) return;
    std::size_t joins = 0;
    for (std::size_t bit = 0; bit < wall_sides.size(); ++bit) {
        if (wall_at(battle, wall.position() + wall_sides.at(bit))) joins |= std::size_t{1} << bit;
    }
    wall.set_image(battle.catalog.buildings.clip("wall").frames.at(joins).image);
}

// The player's own troops step aside.
Instance erect(const Battle& battle, ObjectType type, Vec2 spot) {
    const Instance work = battle.field.spawn(type, spot);
    work.each_overlap(battle.catalog.of(Side::crown).troops,
                      [](Instance troop) { push_out_of_solids(troop); });
    work.set_flash(ink::white);
    start_tween(work, {.flash = Color{255, 255, 255, 0}, .duration = 0.4});
    burst(battle.dust, spot + Vec2{0, 6}, 6);
    sound(battle, battle.catalog.sounds.build);
    return work;
}

}  // namespace

void each_cell_along(const Battle& battle, Vec2 from, Vec2 to, const std::function<void(Vec2)>& fn) {
    const Vec2 first = battle.snapped(from), last = battle.snapped(to), way = last - first;
    const auto off_line = [&](Vec2 spot) {
        return std::abs((spot.x - first.x) * way.y - (spot.y - first.y) * way.x);
    };
    Vec2 spot = first;
    fn(spot);
    while (spot != last) {
        const Vec2 across = spot + Vec2{glm::sign(way.x) * cell, 0},
                   down = spot + Vec2{0, glm::sign(way.y) * cell};
        spot = spot.y == last.y || (spot.x != last.x && off_line(across) < off_line(down)) ? across : down;
        fn(spot);
    }
}

std::string_view obstacle_at(const Battle& battle, Vec2 spot) {
    const Catalog::Faction& horde = battle.catalog.of(Side::horde);
    if (battle.grid().blocked(battle.grid().cell_at(spot))) return "Nothing can be built there";
    if (battle.layout.nearest(spot, horde.buildings, turret_range + 2 * cell))
        return "That is too near a camp";
    if (battle.layout.nearest(spot, horde.troops, 1.5 * cell)) return "The enemy is in the way";
    return {};
}

bool pay(const Battle& battle, int price) {
    if (battle.campaign.gold < price) {
        refuse(battle, "Not enough gold");
        return false;
    }
    battle.campaign.gold -= price;
    return true;
}

void join_walls_around(const Battle& battle, Vec2 spot) {
    join_wall(battle, wall_at(battle, spot));
    for (const Vec2 side : wall_sides) join_wall(battle, wall_at(battle, spot + side));
}

void build_walls(const Battle& battle, Vec2 from, Vec2 to) {
    bool any_room = false;
    each_cell_along(battle, from, to, [&](Vec2 spot) {
        if (!obstacle_at(battle, spot).empty()) return;
        any_room = true;
        if (!pay(battle, wall_price)) return;
        erect(battle, battle.catalog.wall, spot);
        join_walls_around(battle, spot);
        ++battle.campaign.walls_built;
    });
    if (!any_room) refuse(battle, obstacle_at(battle, battle.snapped(to)));
}

void build_turret(const Battle& battle, Vec2 point) {
    const Vec2 spot = battle.snapped(point);
    if (const std::string_view obstacle = obstacle_at(battle, spot); !obstacle.empty()) {
        refuse(battle, obstacle);
    } else if (pay(battle, turret_price)) {
        mount_cannon(battle, erect(battle, battle.catalog.turret, spot));
        ++battle.campaign.turrets_built;
    }
}

void remove_works(const Battle& battle, const Rect& area) {
    const Catalog& catalog = battle.catalog;
    bool any = false;
    battle.layout.query_rect(
        {area.min - 0.5, area.max + 0.5}, Filter::any_of({catalog.wall, catalog.turret}), [&](Instance work) {
            any = true;
            battle.campaign.gold += (work.is(catalog.wall) ? wall_price : turret_price) / 2.0;
            work.destroy();
            join_walls_around(battle, work.position());
            burst(battle.dust, work.position(), 10);
        });
    any ? sound(battle, catalog.sounds.crumble) : refuse(battle, "There is no wall or turret there");
}

}  // namespace sandbox::tactics
