// What becomes of a sleeper's timers, tweens, clips and behaviours, and of sleepers in saves and replays.
#include "support/dice.hpp"
#include "support/scene.hpp"

namespace strata::test {
namespace {

struct Ward : Scene {
    static ClipSet blinking(Engine& engine) {
        const std::vector<Color> pixels(400);
        const FrameGrid sheet{.image = engine.make_image({40, 10}, pixels), .cell_size = {10, 10}};
        return define_clips(
            engine, "blinking",
            {{"loop", sheet.range(0, 3, 7)}, {.name = "once", .frames = sheet.range(0, 3, 7), .passes = 1}});
    }
    Instance platform(Vec2 position) {
        const Instance made = layer.spawn(blue, position, {.size = {100, 10}});
        made.add(Solid{});
        return made;
    }
    Instance walker(Vec2 position) {
        const Instance made = layer.spawn(red, position);
        made.add(Platformer{.read_input = false});
        made.add(SleepWhenFar{100});
        return made;
    }

    ClipSet clips = blinking(engine);
};

// What an instance shows in each of the first ticks that it is awake in.
std::vector<double> diary_of_a_sleeper(std::optional<Phase> by_hand, int nap, std::string_view clip) {
    Ward ward;
    const Instance it = ward.layer.spawn(ward.red, {400, 300});
    it.add(SleepWhenFar{});
    it.add(Animator(ward.clips, clip));
    it.add(Sine{.property = SineProperty::angle});
    it.add(ParticleEmitter({.rate = 45}));
    start_tween(it, {.x = 500, .duration = 0.4}, {.delay = 0.1});
    int firings = 0;
    repeat_timer(it, 0.05).then([&] { ++firings; });

    std::vector<double> diary;
    for (int tick = 0; tick < 40; ++tick) {
        if (nap > 0 && tick % 4 == 2 && by_hand) {
            ward.in_tick([&] { it.set_asleep(true); }, *by_hand);
            ward.tick(nap);
            ward.in_tick([&] { it.set_asleep(false); }, *by_hand);
        } else {
            if (nap > 0 && tick % 4 == 2) {
                ward.camera.set_center({9000, 0});
                ward.layout.set_time_scale(3);
                ward.tick(nap);
                ward.layout.set_time_scale(1);
                ward.camera.set_center({400, 300});
            }
            ward.tick();
        }
        diary.insert(diary.end(), {it.position().x, it.angle(), static_cast<double>(firings),
                                   static_cast<double>(animation_of(it).frame()),
                                   static_cast<double>(it.get<ParticleEmitter>().particle_count())});
    }
    return diary;
}

TEST_CASE("a sleeper goes on exactly where it was") {
    const auto is_same = [](double a, double b) { return near(a, b); };
    for (const std::string_view clip : {"loop", "once"}) {
        const std::vector<double> unbroken = diary_of_a_sleeper({}, 0, clip);
        for (const std::optional<Phase> by_hand :
             {std::optional<Phase>(), {Phase::early}, {Phase::movement}, {Phase::update}})
            CHECK(std::ranges::equal(diary_of_a_sleeper(by_hand, 7, clip), unbroken, is_same));
    }
}

TEST_CASE_FIXTURE(Ward, "what is started, paused or resumed on a sleeper waits for it to wake") {
    const Instance it = layer.spawn(red, {});
    const Timer paused = start_timer(it, 1);
    const Timer resumed = start_timer(it, 1);
    resumed.set_paused(true);
    it.set_asleep(true);
    const Timer started = start_timer(it, 1);
    start_tween(it, {.x = 60});
    it.add(Animator(clips, "loop"));
    CHECK(!paused.paused());
    paused.set_paused(true);
    resumed.set_paused(false);
    tick(100);
    CHECK(it.position().x == 0);
    CHECK(animation_of(it).frame() == 0);
    it.set_asleep(false);
    tick(30);
    CHECK(near(it.position().x, 30));
    CHECK(animation_of(it).frame() == 3);
    CHECK(near(paused.time_left(), 1));
    CHECK(near(resumed.time_left(), 0.5));
    CHECK(near(started.time_left(), 0.5));
}

TEST_CASE_FIXTURE(Ward, "a moving platform carries a sleeper, even one that was spawned on it far away") {
    const Instance lift = platform({400, 310});
    const Instance distant_lift = platform({5000, 310});
    platform({5000, 510});
    const Instance passing = platform({4895, 510});
    const Instance rider = walker({400, 300});
    const Instance newcomer = walker({5000, 298});
    const Instance bystander = walker({4960, 500});
    tick();
    for (const Instance each : {lift, distant_lift})
        start_tween(each, {.position = Vec2{300, 120}, .relative = true});
    start_tween(passing, {.x = 300, .relative = true});
    tick(10);
    const Vec2 seat = rider.position() - lift.position();
    camera.set_center({-9000, 0});
    tick(60);
    in_tick([&] { lift.teleport({-9000, 0}); });
    CHECK(rider.asleep());
    CHECK(near(rider.position(), lift.position() + seat, 1e-3));
    tick();
    CHECK(!rider.asleep());
    CHECK(rider.get<Platformer>().floor == lift);
    CHECK(near(newcomer.position(), {5300, 418}, 1e-3));
    CHECK(bystander.position() == Vec2{4960, 500});
}

TEST_CASE_FIXTURE(Ward, "a sleeper is pushed, aimed at and hit, and sleeps on") {
    const Instance it = walker({5000, 0});
    start_tween(platform({4900, 0}), {.x = 5000, .duration = 0.2});
    tick(15);
    CHECK(near(it.position(), {5055, 0}, 1e-3));
    const Instance gun = layer.spawn(blue, {5200, 0});
    gun.add(Turret{.targets = red, .range = 300});
    Instances hit;
    layout.on_collision(blue, red, [&](Instance other, Instance) { hit.push_back(other); });
    const Instance shot = layer.spawn(blue, {5056, -100}, {.size = {2, 2}, .angle = 90});
    shot.add(Bullet{.speed = 3000});
    tick(5);
    CHECK(gun.get<Turret>().target == it);
    CHECK(std::ranges::count(hit, shot) == 1);
    CHECK(it.asleep());
}

TEST_CASE_FIXTURE(Ward, "a sleeper's navigation grid and camera shake go on") {
    const Instance it = layer.spawn(red, {});
    it.add(NavGrid({.area = {{0, 0}, {100, 100}}}));
    it.add(CameraShake{.duration = 0.1});
    tick();
    it.set_asleep(true);
    CHECK(find_nav_grid(layout) == it);
    tick(10);
    CHECK(camera.shake_offset() == Vec2{});
}

// One random act on a random instance, which depends on the layout's state alone.
void meddle(Layout layout, ClipSet clips) {
    Random& random = layout.random();
    Instances all;
    layout.each(Filter::with<SleepWhenFar>(), into(all));
    const Instance it = all[random.index(all.size())];
    const Instance other = all[random.index(all.size())];
    const Vec2 somewhere{random.uniform(0, 4000), random.uniform(0, 280)};
    switch (random.integer(0, 19)) {
    case 0: it.set_asleep(random.chance(0.3)); break;
    case 1: it.teleport(somewhere); break;
    case 2: it.get<SleepWhenFar>().distance = random.uniform(0, 900); break;
    case 3: it.set_parent(other < it && random.chance(0.6) ? other : Instance()); break;
    case 4: random.chance(0.3) ? void(it.add(KeepAwake{100})) : it.remove<KeepAwake>(); break;
    case 5: start_timer(it, 0.3, "jump"); break;
    case 6: start_tween(it, {.opacity = random.uniform(), .duration = 0.3}, {.tag = "glow"}); break;
    case 7: find_tween(it, "glow").set_paused(random.chance(0.5)); break;
    case 8: it.add(Animator(clips, random.chance(0.5) ? "loop" : "once")); break;
    case 9: it.add(ParticleEmitter({.rate = 20})); break;
    case 10: it.layer().spawn(it.type(), somewhere).add(SleepWhenFar{}); break;
    case 11: layout.set_time_scale(random.chance(0.2) ? 0 : 1); break;
    case 12: it.add(Crowd{}); break;
    case 13: it.destroy(); break;
    case 14: it.add(Turret{.targets = it.type(), .range = 150}); break;
    case 15: {
        const Instance shot = it.layer().spawn(it.type(), somewhere, {.angle = 60});
        shot.add(Bullet{.at_solid = AtSolid::stop});
        shot.add(SleepWhenFar{0});
        break;
    }
    default: layout.camera().set_center(somewhere); break;
    }
}

void subscribe_ward(Layout layout, ClipSet clips) {
    for (const Phase phase : {Phase::early, Phase::update})
        layout.on_tick([=](double) { meddle(layout, clips); }, phase);
    on_wake(layout, Filter::all(), [=](Instance it) { it.set_opacity(layout.random().uniform()); });
    on_sleep(layout, Filter::all(), [=](Instance) { layout.random().next(); });
    on_timer(layout, Filter::with<Platformer>(), "jump",
             [](Instance it) { it.get<Platformer>().jump = true; });
}

struct BusyWard : Ward {
    explicit BusyWard(std::uint64_t seed) {
        Dice dice(seed);
        layout.random() = Random(seed);
        for (int nth = 0; nth < 40; ++nth) {
            const Instance floor = platform({nth * 100, 310});
            if (dice.one_in(2)) floor.add(Sine{.property = SineProperty::y, .period = 1, .magnitude = 20});
            if (dice.one_in(2)) floor.add(SleepWhenFar{200});
            walker({nth * 100, 300}).get<Platformer>().walk = dice.among({0.0, 0.0, 0.1});
        }
        subscribe_ward(layout, clips);
    }
};

TEST_CASE("sleepers save, load and replay exactly, with rest or without") {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        CAPTURE(seed);
        BusyWard unbroken(seed), reloaded(seed), restless(seed), replayed(seed);
        restless.layout.set_rest(false);
        const Recorder recorder(unbroken.engine);
        Dice dice(seed);
        std::size_t naps = 0;
        for (int tick = 0; tick < 150; ++tick) {
            CAPTURE(tick);
            if (dice.one_in(8)) {
                reloaded.layout =
                    restore_game(reloaded.engine, take_snapshot(reloaded.engine),
                                 [&](Layout loaded) { subscribe_ward(loaded, reloaded.clips); });
            }
            for (BusyWard* ward : {&unbroken, &reloaded, &restless}) ward->tick();
            REQUIRE(state_hash(reloaded.layout) == state_hash(unbroken.layout));
            REQUIRE(state_hash(restless.layout) == state_hash(unbroken.layout));
            naps += unbroken.layout.count_asleep<Platformer>();
        }
        CHECK(naps > 500);
        CHECK(!Replayer(replayed.engine, recorder.recording()).run());
    }
}

}  // namespace
}  // namespace strata::test
