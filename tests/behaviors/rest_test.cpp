// What behaviours cost while they have nothing to do.
#include "course.hpp"

using namespace strata;
using namespace strata::test;

namespace {

// The visits of a tick in which a hero runs, far from so many others.
std::size_t visits_beside(int count, const std::function<void(Course&, Instance)>& equip) {
    Course course;
    course.layout.set_bounds(Rect{{-1e5, -1e5}, {1e5, 1e5}});
    course.solid({{-500, 0}, {2000, 10}});
    const Instance hero = course.body({0, 0});
    hero.add(Platformer{});
    course.layout.on_separation(course.red, course.blue, [](Instance, Instance) {});
    for (int nth = 0; nth < count; ++nth) {
        const Vec2 feet{5000 + nth * 100, 0};
        course.solid({feet - Vec2{40, 0}, feet + Vec2{40, 10}});
        equip(course, course.body(feet));
    }
    course.tick(25);
    course.engine.input().press(Key::right);
    course.tick(5);
    REQUIRE(hero.position().x > 0);
    return course.layout.stats().instances_ticked;
}

}  // namespace

TEST_CASE("a tick visits no behaviour that has nothing to do") {
    const auto is_free = [](const auto&... behaviors) {
        const auto equip = [&](Course&, Instance it) { (it.add(behaviors), ...); };
        return visits_beside(40, equip) == visits_beside(80, equip);
    };
    CHECK(is_free(Platformer{.read_input = false}));
    CHECK(is_free(Platformer{.gravity = 0, .move_action = ""}));
    CHECK(is_free(TopDown{.read_input = false}, Solid{}));
    CHECK(is_free(PathFollower{}, Crowd{}));
    CHECK(is_free(Pushable{}));
    CHECK(is_free(Velocity{}));
    CHECK(is_free(Sine{.paused = true}, Sines{}));
    CHECK(is_free(Wrap{}, KeepInside{}, DestroyOutside{}));
    CHECK(is_free(DestroyOutside{.edges = Edges::view, .wait_for_entry = true}));
    CHECK(is_free(Bullet{.stopped = true}));
    CHECK(is_free(Bullet{.direction = {0, 1}, .face_motion = false, .at_solid = AtSolid::stop}));
    CHECK(is_free(Fade{.out = 0.1, .destroy = false}));
    CHECK(is_free(Fade{.in = 0.1, .wait = 60}));
    CHECK(is_free(Wrap{.edges = Edges::view, .margin = 2e4}, KeepInside{.edges = Edges::view, .margin = 2e4},
                  DestroyOutside{.edges = Edges::view, .margin = 2e4}));
    CHECK(is_free(ParticleEmitter({.rate = 0})));
    CHECK_FALSE(is_free(Sine{}));

    const auto turret = [](Course& course, Instance it) {
        it.add(Turret{.targets = course.blue, .range = 3});
    };
    CHECK(visits_beside(40, turret) == visits_beside(80, turret));
    const auto stack = [](Course& course, Instance it) {
        for (const Instance crate : {it, course.body(it.position() - Vec2{0, 30})}) {
            crate.add(Platformer{.read_input = false});
            crate.add(Pushable{});
        }
    };
    CHECK(visits_beside(40, stack) == visits_beside(80, stack));
    const auto hedge = [](Course& course, Instance it) {
        for (const Instance bush : {it, course.body(it.position() + Vec2{3, 0})})
            bush.add(Crowd{.immovable = true});
    };
    CHECK(visits_beside(40, hedge) == visits_beside(80, hedge));
    const auto on_parallax = [](Course& course, Instance it) {
        if (course.layout.count<Platformer>() == 1)
            course.layout.add_layer({.name = "far", .parallax = {0.5, 1}});
        it.move_to_layer(course.layout.layer("far"));
        it.add(Platformer{.read_input = false});
    };
    CHECK(visits_beside(40, on_parallax) == visits_beside(80, on_parallax));
}

TEST_CASE_FIXTURE(Course, "crushed bodies rest until they have room") {
    ground();
    const Instance press = solid({{-5000, -90}, {5000, -40}});
    for (int nth = 0; nth < 40; ++nth) {
        const auto put = [&](int place) { return body({nth * 100 + place * 25, 0}); };
        put(0).add(Platformer{});
        put(1).add(TopDown{});
        put(2).add(PathFollower{});
        put(3).add(Crowd{});
    }
    const auto crushed = [&]<class... Behaviors>(const Behaviors&...) {
        int count = 0;
        (layout.each<Behaviors>([&](Instance, const Behaviors& it) { count += it.crushed ? 1 : 0; }), ...);
        return count;
    };
    tick(2);
    in_tick([&] { press.move_by({0, 20}); });
    tick(20);
    CHECK(layout.stats().instances_ticked == 0);
    CHECK(crushed(Platformer{}, TopDown{}, PathFollower{}, Crowd{}) == 160);
    press.destroy();
    tick();
    CHECK(crushed(Platformer{}, TopDown{}, PathFollower{}, Crowd{}) == 0);
}

TEST_CASE("a resting fade counts the very seconds of one that is stepped, and ends in the same tick") {
    std::array<std::vector<double>, 2> seen;
    for (const bool rests : {false, true}) {
        std::vector<double>& log = seen[rests ? 1 : 0];
        Course course;
        course.layout.set_rest(rests);
        Instances all;
        for (int nth = 0; nth < 90; ++nth)
            all.emplace_back(course.body({})).add(Fade{.wait = 2.0 + nth, .out = {}, .elapsed = nth * 0.013});
        on_fade_stage(course.layout, course.red,
                      [&](Instance, FadeStage) { log.push_back(course.layout.time()); });
        course.layout.on_removed<Fade>([&](Instance, const Fade& fade) { log.push_back(fade.elapsed); });
        for (std::size_t nth = 89; nth > 60; nth -= 3) {
            course.layout.set_time_scale(nth % 2 == 0 ? 0.75 : 1.1);
            course.tick(150);
            const Fade& held = all[nth].get<const Fade>();
            course.in_tick([&] { log.push_back(held.elapsed); });
            all[nth - 1].add(Fade{.wait = 50});
            all[nth - 2].destroy();
        }
        course.layout.each<Fade>([&](Instance, const Fade& fade) { log.push_back(fade.elapsed); });
    }
    CHECK(seen[0].size() > 200);
    CHECK(seen[0] == seen[1]);
}

TEST_CASE_FIXTURE(Course, "the contact with a floor lasts until a platformer leaves it") {
    const Instance floor = ground();
    Instances all;
    for (int nth = 0; nth < 40; ++nth) all.emplace_back(body({nth * 50, 0})).add(Platformer{});
    tick(20);
    Pairs met, met_by_one, parted;
    layout.on_collision(red, Filter::with<Solid>(), into(met));
    layout.on_collision(Filter::picked({&all[7], 1}), blue, into(met_by_one));
    layout.on_separation(red, blue, into(parted));
    tick(3);
    floor.set_size(floor.size() + Vec2{10, 0});
    tick(20);
    CHECK(met.size() == 40);
    CHECK(met_by_one == Pairs{{all[7], floor}});
    CHECK(parted.empty());

    layout.set_time_scale(0);
    all[1].remove<Platformer>();
    all[2].get<Platformer>().jump = true;
    tick(2);
    CHECK(parted.empty());
    layout.set_time_scale(1);
    tick();
    CHECK(parted == Pairs{{all[1], floor}, {all[2], floor}});

    layout.set_time_scale(0);
    layer.set_collides(false);
    tick();
    layer.set_collides(true);
    layout.set_time_scale(1);
    tick();
    CHECK(met.size() == 78);
}
