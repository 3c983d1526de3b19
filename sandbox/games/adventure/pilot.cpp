// Autoplay in the world. It remembers nothing but its path, and so can take over any saved game.
#include "games/adventure/menus.hpp"

#include <strata/formats/world.hpp>

namespace sandbox::adventure {
namespace {

class Pilot {
public:
    explicit Pilot(Screens& screens)
        : screens_(&screens), regions_(level_infos(assets_of(screens.hud).folder / "overworld.ldtk")) {}

    void operator()(double /*dt*/) {
        place_ = screens_->place();
        hero_ = screens_->hero();
        steer({});
        const int health = hero_.get<const Health>().points;
        if (is_in_scene(place_) || health == 0 || place_.engine().transition_progress()) return;
        if (health <= 2 && has("potion") && screens_->pages.empty()) return tap(bag_action);

        const Assets& assets = assets_of(place_);
        const bool is_outside = place_.name() == island_name;
        if (const Instance warden = fighting_warden(place_)) return fight_warden(warden);
        if (const Instance enemy = nearest(assets.enemies, is_outside ? 56 : 400)) return fight(enemy);
        if (const Instance loot = nearest(assets.pickup, 48)) return walk_to(loot.position());
        is_outside ? roam_island() : search_room();
    }

private:
    bool has(const std::string& item) const { return hero_.get<const Hero>().count(item) > 0; }
    bool has_done(const std::string& deed) const { return hero_.get<const Hero>().has_done(deed); }
    Vec2 way_to(Instance it) const { return it.position() - hero_.position(); }
    const NavGrid& grid() const { return find_nav_grid(place_).get<const NavGrid>(); }
    void steer(Vec2 way) const { place_.engine().input().drive(move_action, way); }

    void tap(const char* action) const {
        place_.engine().input().press(action);
        place_.engine().input().release(action);
    }

    // Of those that he can walk up to.
    Instance nearest(const Filter& filter, double within = 400) const {
        const auto is_at_hand = [&](Instance it) {
            const Path path =
                grid().find_path(hero_.position(), it.position(), {.width = 10, .partial = true});
            return path && path.length() < 1.5 * within &&
                   portable::distance(path.points.back(), it.position()) < 20;
        };
        return place_.nearest(hero_.position(), filter.where(is_at_hand), within);
    }

    Instance find(ObjectType type, std::string_view field, std::string_view value) const {
        return first_of(place_,
                        Filter(type).where([&](Instance it) { return field_of(it, field) == value; }));
    }

    void walk_to(Vec2 goal) {
        const Vec2 here = hero_.position();
        if (std::exchange(goal_, goal) != goal || place_.engine().tick_count() % 20 == 0) {
            const Path path = grid().find_path(here, goal, {.width = 10, .partial = true});
            path_.assign(path.points.rbegin(), path.points.rend());
        }
        while (!path_.empty() && portable::distance(path_.back(), here) < 4) path_.pop_back();
        const Instance bush =
            path_.empty() ? place_.nearest(here, assets_of(place_).breakables, 26) : Instance();
        bush ? strike(bush) : steer(direction(here, path_.empty() ? goal : path_.back()));
    }

    void use(Instance it) {
        if (usable_by(hero_) == it) return tap(use_action);
        portable::length(way_to(it)) < 24 ? steer(direction({}, way_to(it))) : walk_to(it.position());
    }

    void fight(Instance foe) {
        portable::length(way_to(foe)) > (foe.has<Warden>() ? 32 : 26) ? walk_to(foe.position()) : strike(foe);
    }

    void strike(Instance it) const {
        const Vec2 ahead = direction({}, way_to(it));
        steer(ahead * 0.3);
        if (glm::dot(hero_.get<const TopDown>().facing, ahead) > 0.9) tap(sword_action);
    }

    // It draws a slam, backs away from it, and strikes while he is stunned.
    void fight_warden(Instance warden) {
        const Instance orb = place_.nearest(hero_.position(), assets_of(place_).orb, 26);
        if (plays(warden, "warden_stunned")) return fight(warden);
        if (plays(warden, "warden_slam") && portable::length(way_to(warden)) < 70)
            return steer(direction(warden.position() + Vec2{0, 16}, hero_.position()));
        if (orb) return fight(orb);
        if (plays(warden, "warden_walk") && portable::length(way_to(warden)) > 70) walk_to(warden.position());
    }

    // What lies in a part that is not placed cannot be found, so it heads for the region first.
    void run_errand(std::string_view region, Instance it) {
        if (!it) return walk_to(std::ranges::find(regions_, region, &LevelInfo::name)->bounds.center());
        it.has<Usable>() ? use(it) : walk_to(it.position());
    }

    void roam_island() {
        const Assets& assets = assets_of(place_);
        if (!has_done("asked the way")) return run_errand("Village", find(assets.person, "who", "keeper"));
        if (!has_done("gave the shell")) {
            if (!has("shell")) return run_errand("Woods", find(assets.chest, "item", "shell"));
            const Instance chest = find(assets.chest, "item", "coins");
            if (chest && chest.has<Usable>()) return use(chest);
            return run_errand("Village", find(assets.person, "who", "child"));
        }
        if (!has_done("met the fisher")) return run_errand("Strand", find(assets.person, "who", "fisher"));
        run_errand("Barrow_mouth", first_of(place_, assets.door));
    }

    // Along one axis and then the other, each time from behind the crate.
    void push(Instance crate, Vec2 plate) {
        const Vec2 rest = plate - crate.position();
        const Vec2 along = std::abs(rest.y) > 3 ? Vec2{0, glm::sign(rest.y)} : Vec2{glm::sign(rest.x), 0};
        const Vec2 way = way_to(crate), aside = way - along * glm::dot(way, along);
        const bool is_behind =
            glm::dot(way, along) > 0 && portable::length(way) < 22 && portable::length(aside) < 5;
        is_behind ? steer(along + aside * 0.2) : walk_to(crate.position() - along * 18.0);
    }

    std::string next_room() const {
        const std::string_view room = place_.name();
        if (room == "Gallery") return "Lair";
        if (room != "Guardroom") return "Guardroom";
        if (!has("key") && first_of(place_, Filter::with<Usable>().where(is_lock))) return "Crates";
        return place_.engine().find_layout("Treasury") ? "Gallery" : "Treasury";
    }

    static bool is_lock(Instance it) { return it.is(assets_of(it.layout()).lock); }

    void search_room() {
        const Assets& assets = assets_of(place_);
        const auto is_usable = [](Instance it) { return it.has<Usable>(); };
        const auto is_up = [](Instance plate) { return plays(plate, "plate_up"); };
        if (const Instance crate = first_of(place_, Filter::with<Crate>()))
            return push(crate,
                        place_.nearest(crate.position(), Filter(assets.plate).where(is_up)).position());
        if (const Instance chest = nearest(Filter(assets.chest).where(is_usable))) return use(chest);
        if (const Instance warden = first_of(place_, assets.warden)) return walk_to(warden.position());
        if (const Instance altar = first_of(place_, assets.altar)) return use(altar);
        const Instance lock = first_of(place_, Filter(assets.lock).where(is_usable));
        if (lock && next_room() == "Gallery") return use(lock);
        walk_to(find(assets.door, "to", next_room()).position());
    }

    Screens* screens_;
    std::vector<LevelInfo> regions_;
    Layout place_;
    Instance hero_;
    Vec2 goal_{};
    std::vector<Vec2> path_;  // from its end to its start
};

}  // namespace

void run_pilot(Screens& screens) {
    screens.hud.on_tick(Pilot(screens), Phase::late);
}

}  // namespace sandbox::adventure
