// What is drawn under and over the troops: shadows, rings, paths, health, and what the tool in hand would do.
#include "games/tactics/hud.hpp"

namespace sandbox::tactics {
namespace {

constexpr Color shadow_color{16, 19, 42, 70};

Color faint(Color color, std::uint8_t alpha) {
    color.a = alpha;
    return color;
}

template <class Fn> void each_in_view(const Canvas& canvas, const Battle& battle, const Fn& fn) {
    const Rect view = canvas.view_bounds();
    for (const Catalog::Faction& faction : battle.catalog.factions) {
        battle.layout.query_rect({view.min - 2 * cell, view.max + 2 * cell}, faction.everything, fn);
    }
}

Vec2 drawn_position(Instance thing) {
    return thing.drawn_point_at(thing.origin());
}

void draw_path(Canvas& canvas, Vec2 from, const PathFollower& follower) {
    // From the far end, so that the dots stand still.
    for (std::size_t index = follower.path.size(); index-- > follower.next;) {
        const Vec2 end = follower.path[index],
                   start = index == follower.next ? from : follower.path[index - 1];
        const int dots = static_cast<int>(glm::distance(start, end) / 6);
        for (int dot = 0; dot <= dots; ++dot) {
            canvas.fill_rect(Rect::around(end + direction(end, start) * (6.0 * dot), {1.5, 1.5}),
                             selection_color);
        }
    }
}

void draw_underfoot(Canvas& canvas, const Battle& battle) {
    const Image shadow = battle.catalog.symbol("shadow");
    const Image ring = battle.catalog.symbol("ring"), wide_ring = battle.catalog.symbol("wide ring");
    each_in_view(canvas, battle, [&](Instance thing) {
        if (const auto* troop = thing.find<Troop>()) {
            const double radius = breed_of(troop->kind).radius;
            const Vec2 feet = drawn_position(thing) + Vec2{0, 1};
            canvas.draw_image(shadow, Rect::around(feet + Vec2{1, 0}, {radius * 2, radius}),
                              {.tint = shadow_color});
            const Image fitting = radius > 8 ? wide_ring : ring;
            if (thing.has<Selected>())
                canvas.draw_image(fitting, Rect::around(feet, fitting.size()), {.tint = selection_color});
        } else if (thing.shape_bounds().size().x < 2 * cell) {
            canvas.fill_rect(Rect::around(thing.position() + Vec2{5, 2}, {cell, cell}), shadow_color);
        }
    });
    if (battle.layout.count<Selected>() > largest_squad) return;
    battle.layout.each<Selected, PathFollower>([&](Instance troop, Selected&, const PathFollower& follower) {
        draw_path(canvas, drawn_position(troop), follower);
    });
}

// In a crowd, a bar for every scratch would hide the fight.
void draw_health(Canvas& canvas, Instance thing) {
    const auto& health = thing.get<Health>();
    const auto* troop = thing.find<Troop>();
    if (thing.has<Selected>() && health.points == health.most) {
        // Its ring may be lost in the crowd.
        const Vec2 over_head = drawn_position(thing) - Vec2{0, thing.size().y * 0.58};
        canvas.fill_rect(Rect::around(over_head, {2, 2}), selection_color, 45);
    }
    const bool is_large = troop == nullptr || troop->kind == Kind::ogre;
    if (health.points == health.most || (!is_large && !thing.has<Selected>())) return;
    const double width = troop != nullptr ? breed_of(troop->kind).radius : thing.size().x * 0.6;
    const double height = troop != nullptr ? thing.size().y * 0.62 : thing.size().y * thing.origin().y + 2;
    const Vec2 left = drawn_position(thing) - Vec2{width / 2, height};
    canvas.fill_rect({left - 0.5, left + Vec2{width + 0.5, 1.5}}, ink::night);
    canvas.fill_rect({left, left + Vec2{width * health.points / health.most, 1}},
                     health.side == Side::crown ? ink::green : ink::red);
}

void draw_plan(Canvas& canvas, const Battle& battle, const char* building, Vec2 spot, bool possible) {
    const Image image = battle.catalog.buildings.clip(building).frames.front().image;
    const Vec2 size = image.size();
    canvas.fill_rect(Rect::around(spot, {cell, cell}), faint(possible ? selection_color : ink::red, 120));
    if (possible)
        canvas.draw_image(image, Rect::around(spot + Vec2{0, (cell - size.y) / 2}, size),
                          {.tint = faint({}, 170)});
}

void draw_tool(Canvas& canvas, const Battle& battle) {
    const Hands& hands = battle.hands;
    const Vec2 pointer = glm::clamp(battle.input().pointer(battle.field), valley.min, valley.max);
    const Vec2 from = hands.drag_from.value_or(pointer);
    const double line = 1 / battle.layout.camera().zoom();
    if (!hands.drag_from && is_on_hud(battle.layout, battle.input().pointer())) return;

    double gold = battle.campaign.gold;
    if (hands.tool == Tool::wall) {
        each_cell_along(battle, from, pointer, [&](Vec2 spot) {
            const bool free = obstacle_at(battle, spot).empty();
            if (free) gold -= wall_price;
            draw_plan(canvas, battle, "wall", spot, free && gold >= 0);
        });
    } else if (hands.tool == Tool::turret) {
        const Vec2 spot = battle.snapped(pointer);
        canvas.draw_ellipse(Rect::around(spot - Vec2{0, 18}, Vec2(2 * turret_range)),
                            {faint({}, 16), faint({}, 150), line});
        draw_plan(canvas, battle, "turret", spot, gold >= turret_price && obstacle_at(battle, spot).empty());
    } else if (hands.drag_from) {
        const Color color = hands.tool == Tool::remove ? ink::red : selection_color;
        canvas.draw_rect(Rect::between(from, pointer), {faint(color, 40), color, 2 * line});
    }
}

}  // namespace

void add_marks(const Battle& battle) {
    add_decal(battle.floor, {}).add(Painting([&battle](Canvas& canvas) { draw_underfoot(canvas, battle); }));
    add_decal(battle.air, {}).add(Painting([&battle](Canvas& canvas) {
        each_in_view(canvas, battle, [&](Instance thing) { draw_health(canvas, thing); });
        draw_tool(canvas, battle);
    }));
}

}  // namespace sandbox::tactics
