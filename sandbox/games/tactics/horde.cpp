// The opponent: camps that keep a guard and send ever larger waves over the river.
#include "games/tactics/battle.hpp"

#include <limits>

namespace sandbox::tactics {
namespace {

constexpr double guards_per_camp = 60, largest_horde = 900;  // against the usual army

Kind draw_kind(Random& random, double share_of_ogres) {
    if (random.chance(share_of_ogres)) return Kind::ogre;
    return random.chance(0.28) ? Kind::raider : Kind::goblin;
}

void post_guards(const Battle& battle, Instance camp) {
    const auto count = static_cast<std::size_t>(guards_per_camp * battle.campaign.strength);
    for (std::size_t index = 0; index < count; ++index) {
        const Vec2 place = camp.position() + Vec2{-70, 24} + place_in_crowd(index, 14);
        spawn_troop(battle, draw_kind(battle.layout.random(), 0.03), place);
    }
}

// The first wave takes the middle bridge. After that, each camp picks a crossing of its own.
void call_wave(const Battle& battle) {
    Campaign& campaign = battle.campaign;
    campaign.next_wave_in = wave_interval;
    ++campaign.wave;
    const auto afield = static_cast<double>(battle.layout.count<Attacker>());
    const double size = std::min((120.0 + 10 * campaign.wave) * campaign.strength,
                                 largest_horde * campaign.strength - afield);
    battle.layout.each<Camp>([&](Instance, Camp& camp) {
        camp.owed = std::max(1, static_cast<int>(size / 3));
        camp.crossing =
            campaign.wave == 1 ? battle.crossings.at(1) : battle.layout.random().pick(battle.crossings);
    });
    announce(battle, "Wave " + std::to_string(campaign.wave) + " is on the march", ink::red);
    sound(battle, battle.catalog.sounds.horn);
}

void let_one_out(const Battle& battle, Instance building, Camp& camp) {
    Random& random = battle.layout.random();
    const Kind kind = draw_kind(random, std::min(0.08, 0.007 * battle.campaign.wave));
    spawn_troop(battle, kind, gate_of(building) + random.point_in({{-cell, 0}, {cell, 2 * cell}}))
        .add(Attacker{camp.crossing});
    --camp.owed;
}

// Of the cells that the horde can reach beside something of the player's, the nearest to the keep.
std::optional<Vec2> find_breach(const Battle& battle, Vec2 outside) {
    std::optional<Vec2> breach;
    double nearest = std::numeric_limits<double>::max();
    battle.layout.each<Solid, Health>([&](Instance work, Solid&, Health& health) {
        if (health.side != Side::crown) return;
        for (const double degrees : {0, 90, 180, 270}) {
            const Vec2 beside = work.position() + heading(degrees) * cell;
            const double distance = glm::distance(beside, battle.keep_gate);
            if (distance >= nearest || !battle.grid().reachable(outside, beside)) continue;
            nearest = distance;
            breach = beside;
        }
    });
    return breach;
}

}  // namespace

void steer_attacker(const Battle& battle, Vec2 position, Troop& troop, Attacker& attacker) {
    const NavGrid& grid = battle.grid();
    attacker.shut_out = !grid.reachable(position, battle.keep_gate);
    if (position.x < attacker.crossing.x + 4 * cell) attacker.crossing = {};
    troop.by_flow = true;
    if (attacker.crossing != Vec2{} && grid.reachable(position, attacker.crossing)) {
        troop.goal = attacker.crossing;
    } else {
        troop.goal = attacker.shut_out ? battle.campaign.breach.value_or(battle.keep_gate) : battle.keep_gate;
    }
}

void run_horde(const Battle& battle) {
    const Layout layout = battle.layout;
    layout.each(layout.engine().type("tactics.lookout"),
                [&](Instance tower) { mount_cannon(battle, tower); });
    layout.each<Camp>([&](Instance camp, Camp&) { post_guards(battle, camp); });

    layout.on_tick([&battle](double dt) {
        battle.campaign.next_wave_in -= dt;
        if (battle.campaign.next_wave_in <= 0 && !battle.campaign.winner) call_wave(battle);
    });
    repeat_timer(layout, 0.025 / std::max(1.0, battle.campaign.strength), "muster");
    on_timer(layout, "muster", [&battle] {
        battle.layout.each<Camp>([&](Instance building, Camp& camp) {
            if (camp.owed > 0) let_one_out(battle, building, camp);
        });
    });
    repeat_timer(layout, 1, "scout");
    on_timer(layout, "scout", [&battle] {
        battle.layout.each<Camp>([&](Instance camp, Camp&) {
            battle.campaign.breach = find_breach(battle, gate_of(camp));
            return Visit::stop;
        });
    });
}

}  // namespace sandbox::tactics
