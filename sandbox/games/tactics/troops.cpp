// Troops decide a few times a second whom to fight and where to go. PathFollower and Crowd do the walking.
#include "games/tactics/battle.hpp"

#include <cmath>

namespace sandbox::tactics {
namespace {

constexpr double thinking_time = 0.25;
constexpr double sight = 120;
constexpr double leash = 90;  // how far a guard strays from its post

bool in_reach(Instance self, const Breed& breed, Instance foe) {
    const auto* other = foe.find<Troop>();
    const double girth = other != nullptr ? breed_of(other->kind).radius : 0;
    return glm::distance(self.position(), nearest_point(foe, self.position())) <= breed.reach + girth;
}

bool can_charge(Instance self, const Troop& troop, Instance foe) {
    if (!troop.goal && glm::distance(self.position(), troop.post) > leash) return false;
    const auto hit = self.layout().raycast(self.position(), foe.position(), Filter::with<Solid>());
    return !hit || hit->instance == foe;
}

Instance choose_foe(const Battle& battle, Instance self, const Troop& troop) {
    const Breed& breed = breed_of(troop.kind);
    const Catalog::Faction& enemy = battle.catalog.of(opposite(breed.side));
    const Vec2 here = self.position();
    const Instance fighter = battle.layout.nearest(here, enemy.troops, sight);
    if (fighter && in_reach(self, breed, fighter)) return fighter;

    // Ogres smash any wall that they pass. The rest go round, if there is a way round.
    const auto* attacker = self.find<Attacker>();
    const bool smashes = attacker != nullptr && (attacker->shut_out || troop.kind == Kind::ogre);
    const Instance wall = smashes ? battle.layout.nearest(here, battle.catalog.wall, 4 * cell) : Instance();
    const Instance building = battle.layout.nearest(here, enemy.buildings, sight + cell);
    for (const Instance foe : {building, wall}) {
        if (foe && in_reach(self, breed, foe)) return foe;
    }
    for (const Instance foe : {fighter, building, wall}) {
        if (foe && can_charge(self, troop, foe)) return foe;
    }
    return {};
}

void face(Instance self, double rightwards) {
    if (std::abs(rightwards) > 2) self.set_flip(rightwards < 0, false);
}

void march(Instance self, const Troop& troop, PathFollower& follower) {
    if (troop.goal && troop.by_flow) {
        follower.flow_to(*troop.goal);
    } else if (troop.goal) {
        follower.go_to(*troop.goal);
    } else if (glm::distance(self.position(), troop.post) > leash / 2) {
        follower.go_to(troop.post);
    }
    if (!troop.foe) face(self, follower.velocity.x / 4);
}

// The blow lands later, on a frame of the clip: see combat.cpp.
void fight(Instance self, Troop& troop, PathFollower& follower) {
    const Breed& breed = breed_of(troop.kind);
    const Vec2 point = nearest_point(troop.foe, self.position());
    face(self, point.x - self.position().x);
    if (!in_reach(self, breed, troop.foe)) {
        follower.go_to(point + direction(point, self.position()) * 4.0);
        return;
    }
    // Bowmen on the march shoot as they go, or they would block the way for those behind.
    if (breed.shoots() && troop.goal && glm::distance(point, self.position()) > 2 * cell) {
        march(self, troop, follower);
    } else {
        follower.stop();
    }
    if (troop.reload > 0) return;
    troop.reload = breed.reload;
    play_clip(self, "attack", {.restart = true});
}

void think(const Battle& battle, Instance self, Troop& troop) {
    troop.reload -= thinking_time;
    troop.obey_for -= thinking_time;
    if (auto* attacker = self.find<Attacker>()) steer_attacker(battle, self.position(), troop, *attacker);

    auto& follower = self.get<PathFollower>();
    const NavGrid& grid = battle.grid();
    follower.max_speed = breed_of(troop.kind).speed / std::min(grid.cost(grid.cell_at(self.position())), 2.0);
    troop.foe = troop.obey_for > 0 ? Instance() : choose_foe(battle, self, troop);
    if (troop.foe) {
        fight(self, troop, follower);
    } else {
        march(self, troop, follower);
    }
    const Animation shown = animation_of(self);
    if (shown.clip().name != "attack" || shown.finished()) play_clip(self, follower.busy() ? "walk" : "idle");
}

}  // namespace

void run_troops(const Battle& battle) {
    battle.layout.on_tick([&battle](double dt) {
        battle.layout.each<Troop>([&](Instance self, Troop& troop) {
            troop.think_in -= dt;
            if (troop.think_in >= 0) return;
            troop.think_in += thinking_time;
            think(battle, self, troop);
        });
    });
    on_arrived(battle.layout, Filter::with<Troop>(), [](Instance self) {
        auto& troop = self.get<Troop>();
        const Vec2 reached = self.get<PathFollower>().goal;
        if (reached != troop.goal.value_or(troop.post)) return;  // it was only chasing
        troop.goal.reset();
        troop.post = self.position();
    });
}

Instance spawn_troop(const Battle& battle, Kind kind, Vec2 position) {
    const Instance self =
        battle.field.spawn(battle.catalog.troops.at(static_cast<std::size_t>(kind)), position);
    push_out_of_solids(self);
    self.set_flip(breed_of(kind).side == Side::horde, false);

    // So that they neither think in the same tick nor walk in step.
    Random& random = battle.layout.random();
    self.get<Troop>().think_in = random.uniform(0, thinking_time);
    self.get<Troop>().post = self.position();
    animation_of(self).set_speed(random.uniform(0.85, 1.15));
    return self;
}

Vec2 place_in_crowd(std::size_t index, double spacing) {
    constexpr double golden_angle = 137.508;
    const auto nth = static_cast<double>(index);
    return heading(nth * golden_angle) * std::sqrt(nth) * spacing * 0.55;
}

void raise_army(const Battle& battle, std::size_t count) {
    struct Company {
        Kind kind;
        std::size_t percent;
        Vec2 front;  // the middle of its first rank, from the muster
        Vec2 spacing;
        std::size_t files;
    };
    constexpr std::array<Company, 7> companies{{
        {Kind::knight, 8, {224, -4}, {24, 19}, 10},
        {Kind::soldier, 13, {124, -42}, {14, 13}, 5},
        {Kind::soldier, 13, {124, 42}, {14, 13}, 5},
        {Kind::archer, 18, {-62, -60}, {13, 13}, 8},
        {Kind::archer, 18, {-62, 60}, {13, 13}, 8},
        {Kind::soldier, 15, {-70, -168}, {14, 13}, 8},
        {Kind::soldier, 15, {-70, 168}, {14, 13}, 8},
    }};
    std::size_t raised = 0, percent = 0;
    for (const Company& company : companies) {
        percent += company.percent;
        // A larger army than usual stands closer, and its Crowd components spread it out.
        const double depth = std::min(1.0, usual_army / static_cast<double>(count));
        for (std::size_t index = 0; raised < count * percent / 100; ++index, ++raised) {
            const std::size_t rank = index / company.files, file = index % company.files;
            const Vec2 place{-static_cast<double>(rank) * depth,
                             static_cast<double>(file) - static_cast<double>(company.files - 1) / 2};
            spawn_troop(battle, company.kind, battle.muster + company.front + place * company.spacing);
        }
    }
}

void recruit(const Battle& battle) {
    if (battle.layout.count(battle.catalog.of(Side::crown).troops) + recruit_count > largest_army) {
        refuse(battle, "The keep can feed no more");
        return;
    }
    if (!pay(battle, recruit_price)) return;
    for (std::size_t index = 0; index < recruit_count; ++index) {
        const Kind kind = index == 0 ? Kind::knight : index % 3 == 0 ? Kind::archer : Kind::soldier;
        const Vec2 place = battle.keep_gate + Vec2{0, cell} + place_in_crowd(index, 8);
        auto& troop = spawn_troop(battle, kind, place).get<Troop>();
        troop.goal = battle.muster;
        troop.by_flow = true;
    }
    burst(battle.dust, battle.keep_gate, 12);
    sound(battle, battle.catalog.sounds.order);
    announce(battle, "Recruits are leaving the keep");
}

void order_selection(const Battle& battle, Vec2 goal) {
    const std::size_t count = battle.layout.count<Selected>();
    if (count == 0) {
        refuse(battle, "Select some troops first");
        return;
    }
    const bool by_flow = count > largest_squad;
    std::size_t index = 0;
    battle.layout.each<Selected, Troop, PathFollower>(
        [&](Instance self, Selected&, Troop& troop, PathFollower& follower) {
            troop.goal = by_flow ? goal : goal + place_in_crowd(index++, 19);
            troop.by_flow = by_flow;
            troop.obey_for = troop.foe ? 2 : 0;
            march(self, troop, follower);
        });
    ++(by_flow ? battle.campaign.flow_orders : battle.campaign.path_orders);
    ping(battle, goal, ink::white);
    sound(battle, battle.catalog.sounds.order);
}

}  // namespace sandbox::tactics
