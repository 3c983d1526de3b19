// The same random game with Velocity, and with a component and a loop of the game's own.
#include "course.hpp"
#include "runtime/tick_order.hpp"
#include "support/dice.hpp"

namespace strata::test {
namespace {

struct OwnVelocity {
    Vec2 linear{};
    double angular = 0;

    static void install(Layout layout) {
        const auto move_all = [=](double dt) {
            if (dt == 0) return;
            layout.each<OwnVelocity>([=](Instance it, const OwnVelocity& velocity) {
                if (velocity.linear != Vec2{}) it.move_by(velocity.linear * dt);
                if (velocity.angular != 0) it.set_angle(it.angle() + velocity.angular * dt);
            });
        };
        layout.on_tick(move_all, Phase::movement, detail::tick_order::velocity);
    }
};

template <class Motion> class DriftingGame : Course {
public:
    explicit DriftingGame(std::uint64_t seed) : dice_(seed) {
        for (int made = 0; made < 150; ++made) spawn();
        layout.on_collision(red, blue, [this](Instance a, Instance b) { note(a), note(b); });
    }

    // All that a game can see of a tick.
    std::vector<double> play_tick() {
        seen_.clear();
        const Moment when =
            dice_.one_in(4) ? Moment{Phase::movement, -1000} : every_moment[dice_.below(every_moment.size())];
        const Subscription act = layout.on_tick([this](double) { meddle(); }, when.phase, when.order);
        if (dice_.one_in(3)) meddle();
        layout.set_time_scale(dice_.among({1.0, 1.0, 1.0, 0.3, 0.0}));
        engine.advance(dice_.real(0.5, 2) / 60);
        act.cancel();

        layout.each(Filter::all(), [this](Instance it) {
            note(it);
            for (const Vec2 point :
                 {it.position(), it.previous_position(), it.local_position(), it.bounds().max,
                  it.drawn_point_at({1, 1}), Vec2{it.angle(), it.previous_angle()}})
                seen_.insert(seen_.end(), {point.x, point.y});
        });
        const auto noted = [this](Instance it) { note(it); };
        layout.each_moved(Filter::all(), noted);
        layout.query_rect({{0, 0}, {300, 300}}, things, noted);
        for (const Layer each : {layer, with_cells_}) std::ranges::for_each(each.draw_order(), noted);
        return seen_;
    }

    // A hash that is kept up to date equals that of a copy only if every change was noted.
    bool hash_is_current() {
        Course other;
        return state_hash(layout) == state_hash(restore_snapshot(other.engine, take_snapshot(layout)));
    }

private:
    void note(Instance it) { seen_.push_back(static_cast<double>(it.id())); }

    Motion any_motion() {
        return {dice_.vector(400) * dice_.among({Vec2{1, 1}, Vec2{1, 1}, Vec2{0, 1}, Vec2{}}),
                dice_.one_in(2) ? dice_.real(-900, 900) : 0};
    }

    void spawn() {
        const Instance made = (dice_.one_in(3) ? with_cells_ : layer)
                                  .spawn(dice_.among({red, blue}), dice_.vector(500) + 300.0);
        if (!dice_.one_in(8)) made.add(any_motion());
        if (dice_.one_in(12)) made.add(Solid{});
        if (dice_.one_in(15)) made.add(TopDown{});
        if (dice_.one_in(15)) made.add(Wrap{});
    }

    void meddle() {
        const Instances all = every(Filter::all());
        for (int turn = 0; turn < 4; ++turn) {
            const Instance one = all[dice_.below(all.size())], other = all[dice_.below(all.size())];
            switch (dice_.below(14)) {
            case 0: spawn(); break;
            case 1: one.destroy(); break;
            case 2: one.add(any_motion()); break;
            case 3: one.remove<Motion>(); break;
            case 4: one.set_asleep(!one.asleep()); break;
            case 5: one.teleport(dice_.vector(500)); break;
            case 6: one.move_by(dice_.vector(5)); break;
            case 7: one.set_angle(dice_.among({0.0, 90.0, 17.5})); break;
            case 8: one.set_scale(dice_.among({Vec2{2, 1}, Vec2{-1, 1}})); break;
            case 9: one.set_parent(other.parent() || other == one ? Instance() : other); break;
            case 10: one.add(Sine{.period = 0.3}); break;
            case 11: start_tween(one, {.y = 40, .relative = true, .duration = 0.1}); break;
            case 12: layout.each<Motion>([](Instance, Motion& motion) { motion.linear.x *= -1; }); break;
            default:
                if (Motion* const motion = one.find<Motion>()) *motion = any_motion();
            }
        }
    }

    Dice dice_;
    Layer with_cells_ = layout.add_layer({.name = "with cells", .render_cells = RenderCells::on});
    std::vector<double> seen_;
};

TEST_CASE("Velocity gives exactly what a game's own loop does") {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        DriftingGame<Velocity> built_in(seed);
        DriftingGame<OwnVelocity> own(seed);
        for (int tick = 0; tick < 80; ++tick) {
            CAPTURE(seed);
            CAPTURE(tick);
            REQUIRE((built_in.play_tick() == own.play_tick()));
            if (tick % 16 < 2) REQUIRE(built_in.hash_is_current());
        }
    }
}

}  // namespace
}  // namespace strata::test
