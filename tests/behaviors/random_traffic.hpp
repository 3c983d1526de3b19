// The bullets, followers and crowd of a random level, and what the model has to say about their ticks.
#pragma once

#include "random_level.hpp"

#include <string>

namespace strata::test {

class RandomTraffic {
public:
    struct Tally {
        int hits_by_movers = 0;
        int crossings = 0;
        int arrivals = 0;
        int crushed = 0;
        int all = 0;
    };

    RandomTraffic(RandomLevel& level, Tally& tally) : level_(level), dice_(level.dice), tally_(tally) {
        const Layout layout = level.layout;
        const Rect area = Rect::between(level.to_layer({0, 0}), level.to_layer(RandomLevel::room));
        level.layer.spawn(level.engine.define({.name = "map", .collides = false}), {})
            .add(NavGrid({.area = area, .cell_size = 16}));
        for (const Kind kind : {Kind::ball, Kind::ball, Kind::dart, Kind::ghost, Kind::follower,
                                Kind::follower, Kind::member, Kind::member, Kind::member})
            respawn(things_.emplace_back(Thing{kind}));

        const Moment when = level.any_moment();
        const auto walk_members = [this](double dt) {
            for (const Thing& thing : things_) {
                if (thing.kind == Kind::member) thing.instance.move_by(thing.velocity * dt);
            }
        };
        layout.on_tick(walk_members, when.phase, when.order);
        on_crushed(layout, type_, [this](Instance instance, Instance) { find(instance).was_crushed = true; });
        on_arrived(layout, type_, [&tally](Instance) { ++tally.arrivals; });
        on_bullet_hit(layout, type_, [this](Instance instance, BulletHit hit) {
            const bool moves = std::ranges::find(level_.pieces, hit.instance, &ModelPiece::instance)->moves();
            tally_.hits_by_movers += moves;
            find(instance).stuck_in_mover = moves;
        });
        layout.on_collision(type_, level.blue, [this](Instance instance, Instance piece) {
            find(instance).touching.push_back(piece);
        });
        layout.on_separation(type_, level.blue, [this](Instance instance, Instance piece) {
            if (instance.alive()) std::erase(find(instance).touching, piece);
        });
    }

    void give_orders() {
        for (Thing& thing : things_) {
            const bool is_lost = !Rect{{0, 0}, RandomLevel::room}.contains(place(thing));
            const bool has_stuck = thing.kind == Kind::dart && thing.instance.get<Bullet>().stopped;
            if (is_lost || has_stuck) respawn(thing);
            if (thing.kind == Kind::member && dice_.one_in(30)) thing.velocity = dice_.vector(900);
            if (thing.kind != Kind::follower) continue;
            PathFollower& follower = thing.instance.get<PathFollower>();
            if (!follower.busy()) follower.go_to(level_.to_layer(level_.any_place()));
            if (dice_.one_in(60)) follower.velocity = dice_.vector(900);
        }
    }

    void before_tick() {
        for (Thing& thing : things_) {
            thing.from = place(thing);
            thing.touched = thing.touching;
            thing.was_crushed = is_crushed(thing);
            thing.was_stopped = thing.kind == Kind::dart && thing.instance.get<Bullet>().stopped;
        }
    }

    // "" if the tick was sound.
    std::string fault() {
        for (Thing& thing : things_) {
            ++tally_.all;
            tally_.crushed += thing.was_crushed;
            const std::string fault = thing.kind == Kind::ghost ? missed_event(thing) : solid_fault(thing);
            if (fault.empty()) continue;
            return "thing " + std::to_string(&thing - things_.data()) + " of half size " +
                   std::to_string(thing.half) + ", from " + doctest::toString(thing.from).c_str() + " to " +
                   doctest::toString(place(thing)).c_str() + (level_.paused() ? " in a pause, " : ", ") +
                   fault;
        }
        return "";
    }

private:
    enum class Kind { ball, dart, ghost, follower, member };
    struct Thing {
        Kind kind;
        Instance instance{};
        double half = 0;
        Vec2 velocity{};
        Vec2 from{};
        bool was_crushed = false;
        bool was_stopped = false;
        bool stuck_in_mover = false;
        Instances touched{};
        Instances touching{};                      // as the collision events have it
        std::vector<const ModelPiece*> awaited{};  // what it has crossed too late for the last tick's events
    };

    Thing& find(Instance instance) { return *std::ranges::find(things_, instance, &Thing::instance); }
    Vec2 place(const Thing& thing) const { return level_.to_room(thing.instance.position()); }
    static bool is_crushed(const Thing& thing) {
        if (const auto* bullet = thing.instance.find<Bullet>()) return bullet->crushed;
        if (const auto* follower = thing.instance.find<PathFollower>()) return follower->crushed;
        return thing.instance.get<Crowd>().crushed;
    }

    void respawn(Thing& thing) {
        thing.instance.destroy();
        thing = {.kind = thing.kind, .half = dice_.among({2.0, 4.0, 6.5})};
        thing.instance =
            level_.layer.spawn(type_, level_.to_layer(level_.any_place()), {.size = Vec2(2 * thing.half)});
        push_out_of_solids(thing.instance);
        Bullet bullet{
            .speed = dice_.among({60.0, 400.0, 5000.0}), .direction = dice_.vector(1), .face_motion = false};
        switch (thing.kind) {
        case Kind::ball:
            bullet.speed = std::min(bullet.speed, 600.0);
            bullet.gravity = dice_.vector(dice_.among({0.0, 1500.0}));
            bullet.restitution = dice_.among({0.0, 0.6, 1.0});
            bullet.at_solid = AtSolid::bounce;
            break;
        case Kind::dart: bullet.at_solid = AtSolid::stop; break;
        case Kind::ghost: bullet.at_solid = AtSolid::pass; break;
        case Kind::follower:
            thing.instance.add(PathFollower{.max_speed = dice_.among({200.0, 700.0})});
            [[fallthrough]];
        case Kind::member: thing.instance.add(Crowd{}); return;
        }
        thing.instance.add(bullet);
    }

    bool is_near(const ModelPiece& piece, const Thing& thing) const {
        if (piece.moves()) return true;
        const Rect way = Rect::between(thing.from, place(thing));
        return way.overlaps(Rect::around(piece.home, glm::abs(piece.shape.corners[0]) * 2.0 + 20.0));
    }

    // Its middle has crossed the piece, and too far from every corner for it to have gone round.
    bool passed_through(const ModelPiece& piece, const Thing& thing) const {
        const Vec2 from = piece.local(thing.from, level_.now - 1);
        const Vec2 to = piece.local(place(thing), level_.now);
        const double step = glm::distance(thing.from, place(thing)) + glm::distance(from, to);
        const auto is_near_way = [&](Vec2 corner) {
            return glm::distance(corner, (from + to) / 2.0) < step * 0.6;
        };
        return from != to && ModelShape{{from, to}}.depth_in(piece.shape) > 0 &&
               std::ranges::none_of(piece.shape.corners, is_near_way);
    }

    std::string solid_fault(const Thing& thing) const {
        if (is_crushed(thing) && !thing.was_crushed) return "is crushed without an event";
        if (thing.was_crushed || thing.was_stopped) return "";
        const double h = thing.half;
        const ModelShape shape = ModelShape{{{-h, -h}, {h, -h}, {h, h}, {-h, h}}}.moved(place(thing));
        // A dart that has stuck goes wherever its solid does, and minds no other.
        const Bullet* bullet = thing.instance.find<Bullet>();
        const bool has_stuck = bullet != nullptr && bullet->stopped;
        if (has_stuck && thing.stuck_in_mover) return "";
        // A fast ball can bounce round a thin piece within a tick.
        const bool is_fast_ball = thing.kind == Kind::ball && bullet->speed > 1200;
        for (const ModelPiece& piece : level_.pieces) {
            if (piece.one_way || !is_near(piece, thing) || (has_stuck && piece.moves())) continue;
            if (!has_stuck && shape.depth_in(piece.at(level_.now)) > 1e-4)
                return "is inside" + level_.describe(piece);
            if (!is_fast_ball && passed_through(piece, thing))
                return "has passed through" + level_.describe(piece);
        }
        return "";
    }

    std::string missed_event(Thing& thing) {
        const auto has_event = [&](Instance piece) { return std::ranges::count(thing.touching, piece) > 0; };
        for (const ModelPiece* piece : std::exchange(thing.awaited, {})) {
            if (!has_event(piece->instance))
                return "crossed in the tick before, unheard," + level_.describe(*piece);
        }
        for (const ModelPiece& piece : level_.pieces) {
            const Vec2 from = piece.local(thing.from, level_.now - 1);
            const Vec2 to = piece.local(place(thing), level_.now);
            if (piece.tilt != 0 || from == to || !is_near(piece, thing)) continue;
            const bool starts_in = std::ranges::count(thing.touched, piece.instance) > 0 ||
                                   ModelShape{{from}, 1.5 * thing.half}.depth_in(piece.shape) > 0;
            if (starts_in || ModelShape{{from, to}}.depth_in(piece.shape) <= 0) continue;
            ++tally_.crossings;
            if (!has_event(piece.instance)) thing.awaited.push_back(&piece);
        }
        return "";
    }

    RandomLevel& level_;
    Dice& dice_;
    Tally& tally_;
    ObjectType type_ = level_.engine.define({.name = "traffic"});
    std::vector<Thing> things_;
};

}  // namespace strata::test
