#include "replay/random_game/random_game.hpp"

namespace strata::test {
namespace {

const Rect arena{{0, 0}, {640, 480}};

// A component of the game's own, with handles of several kinds.
struct Rival {
    Instance of{};
    Timer grudge{};
    Sight sight{.range = 200, .cone = 120};
};

void note(Layout layout, const std::string& event) {
    ++layout.state<Chronicle>().events[event];
}

// Keys that stay down for a while, as a function of the tick, so that a new process presses the same.
InputSnapshot keys_at(std::uint64_t seed, int tick) {
    InputSnapshot input;
    for (const Key key : {Key::left, Key::right, Key::up, Key::down, Key::space}) {
        const auto held_at = [&](int when) {
            return Random(seed * 1'000'003 +
                          static_cast<std::uint64_t>(when / 13 * 256 + static_cast<int>(key)))
                .chance(0.4);
        };
        if (held_at(tick)) input.keys.held.insert(key);
        if (held_at(tick) && !held_at(tick - 1)) input.keys.pressed.insert(key);
        if (!held_at(tick) && held_at(tick - 1)) input.keys.released.insert(key);
    }
    return input;
}

Instance spawn(Layout layout, std::string_view type) {
    return layout.layer("main").spawn(layout.engine().type(type),
                                      layout.random().point_in({{40, 40}, {600, 420}}));
}

Instance any_of(Layout layout, const Filter& filter) {
    const std::size_t count = layout.count(filter);
    std::size_t left = count == 0 ? 0 : layout.random().index(count);
    Instance chosen;
    layout.each(filter, [&](Instance each) {
        chosen = each;
        return left-- == 0 ? Visit::stop : Visit::next;
    });
    return chosen;
}

void add_walker(Layout layout) {
    Random& random = layout.random();
    const Instance walker = spawn(layout, "walker");
    if (random.chance(0.6)) {
        walker.add(Platformer{.air_jumps = random.integer(0, 1),
                              .jump_sustain = 0.1,
                              .jump_cut = 0.5,
                              .walk = random.uniform(-0.5, 0.5)});
    } else {
        walker.add(TopDown{.directions = Directions::four, .turn_speed = random.chance(0.5) ? 300.0 : 0.0});
    }
    walker.add(KeepInside{});
    walker.add(Rival{any_of(layout, layout.engine().family("actors")),
                     repeat_timer(walker, random.uniform(0.2, 1), "grudge")});
    play_clip(walker, random.chance(0.5) ? "run" : "hop");
    const Instance label = spawn(layout, "decor");
    label.add(Text("walker"));
    attach_to_point(label, walker, "head");
    if (layout.count<CameraFollow>() < 2)
        walker.add(CameraFollow{.dead_zone = {20, 20}, .smoothing = 0.2, .look_ahead = {0.3, 0}});
}

void order_unit(Layout layout, Instance unit) {
    Random& random = layout.random();
    auto& follower = unit.get<PathFollower>();
    if (random.chance(0.5)) {
        follower.go_to(random.point_in(arena));
    } else {
        follower.flow_to({random.integer(1, 3) * 150, 200});
    }
}

void add_platform(Layout layout) {
    Random& random = layout.random();
    const Instance platform = spawn(layout, "platform");
    if (random.chance(0.5)) {
        platform.add<JumpThrough>();
    } else {
        platform.add<Solid>();
    }
    const Sine sway{.period = random.uniform(1, 4), .magnitude = 40, .random_phase = true};
    switch (random.integer(0, 3)) {
    case 0: platform.add(sway); break;
    case 1: platform.add(Sines{{sway, {.property = SineProperty::angle, .magnitude = 15}}}); break;
    case 2:
        start_tween(platform, {.y = -60, .relative = true, .ease = Ease::sine_in_out},
                    {.tag = "lift", .times = 3, .ping_pong = true});
        break;
    default: platform.add(Fade{.in = 0.3, .wait = 1});
    }
}

void add_drifter(Layout layout) {
    Random& random = layout.random();
    const Instance drifter = spawn(layout, "decor");
    drifter.add(Bullet{.speed = 300, .direction = random.direction(), .at_solid = AtSolid::pass});
    if (random.chance(0.3)) {
        drifter.add(Wrap{});
        drifter.add(Fade{.wait = 2});
    } else {
        drifter.add(DestroyOutside{});
    }
    switch (random.integer(0, 5)) {
    case 0: drifter.add(RectGraphic({.fill = {200, 0, 0}})); break;
    case 1: drifter.add(CircleGraphic({.outline_width = 2})); break;
    case 2: drifter.add(LineGraphic({.points = {{0, 0}, random.direction()}})); break;
    case 3: drifter.add(NinePatch({.borders = {1, 1, 1, 1}})); break;
    case 4: drifter.add(TiledBackground()).scroll_by({3, 1}); break;
    default: drifter.add(ParticleEmitter({.rate = 20, .lifetime = {0.1, 0.4}}));
    }
}

void change_something(Layout layout) {
    Engine& engine = layout.engine();
    Random& random = layout.random();
    const auto is_short_of = [&](std::string_view type, std::size_t count) {
        return layout.count(engine.type(type)) < count;
    };
    if (is_short_of("walker", 8)) add_walker(layout);
    if (is_short_of("platform", 6)) add_platform(layout);
    if (is_short_of("unit", 12)) order_unit(layout, spawn(layout, "unit"));
    if (is_short_of("turret", 2)) spawn(layout, "turret");
    if (random.chance(0.1)) add_drifter(layout);
    if (random.chance(0.03))
        any_of(layout, Filter::any_of({engine.family("actors"), engine.type("platform")})).destroy();
    if (random.chance(0.05)) any_of(layout, Filter::all()).move_to_top();

    const Instance ground = any_of(layout, engine.type("ground"));
    // Compilers evaluate a call's arguments in different orders, so only one of them may draw random numbers.
    if (random.chance(0.05)) {
        const auto tile = static_cast<std::uint32_t>(random.integer(0, 2));
        ground.get<Tilemap>().set_tile({random.integer(1, 38), random.integer(1, 28)}, {tile});
    }
    if (random.chance(0.02)) {
        const double cost = random.uniform(0.5, 4);
        ground.get<NavGrid>().set_cost(Rect::around(random.point_in(arena), {60, 60}), cost);
    }
    if (random.chance(0.02)) layout.set_time_scale(random.uniform(0.5, 1.5));
}

void watch_rivals(Layout layout) {
    layout.each<Rival>([&](Instance walker, Rival& rival) {
        if (!can_see(walker, rival.of, rival.sight)) return;
        note(layout, "sight");
        rival.grudge.set_paused(!rival.grudge.paused());
    });
}

void shoot(Instance turret, Instance /*target*/) {
    const Layout layout = turret.layout();
    note(layout, "shot");
    const Instance shot =
        turret.layer().spawn(layout.engine().type("shot"), turret.position(), {.angle = turret.angle()});
    shot.add(Bullet{.speed = 700,
                    .gravity = {0, 200},
                    .range = 900,
                    .at_solid = layout.random().chance(0.5) ? AtSolid::bounce : AtSolid::destroy,
                    .restitution = 0.8,
                    .targets = layout.engine().family("actors"),
                    .pierce = 1,
                    .shooter = turret});
}

}  // namespace

void feed_input(Layout layout) {
    const Chronicle& chronicle = layout.state<Chronicle>();
    layout.engine().input().inject(keys_at(chronicle.seed, chronicle.ticks));
}

void prepare_random_game(Engine& engine) {
    const FrameGrid sheet{.image = engine.make_image({48, 12}, std::vector<Color>(48 * 12, {90, 160, 220})),
                          .cell_size = {12, 12},
                          .frame = {.points = {{"head", {0.5, 0}}}}};
    const ClipSet clips = define_clips(
        engine, "walker",
        {{"run", sheet.range(0, 3, 11)}, {"hop", sheet.range(1, 3, 7), ClipDirection::ping_pong, 3}});
    const Family actors = engine.family("actors");
    engine.define({.name = "ground", .components = {Solid{}}});
    engine.define({.name = "platform", .size = {70, 10}});
    engine.define(
        {.name = "walker", .size = {12, 12}, .families = {actors}, .components = {Animator(clips)}});
    engine.define({.name = "unit",
                   .size = {10, 10},
                   .shape = Shape::circle(),
                   .families = {actors},
                   .components = {PathFollower{}, Crowd{}}});
    engine.define({.name = "turret",
                   .size = {10, 10},
                   .components = {Turret{
                       .targets = actors, .reload_time = 0.2, .shot_speed = 700, .needs_sight = true}}});
    engine.define({.name = "shot", .size = {6, 2}});
    engine.define({.name = "decor", .image = sheet.image, .size = {8, 8}, .collides = false});
    register_component<Rival>(engine, "Rival",
                              {{"of", &Rival::of}, {"grudge", &Rival::grudge}, {"sight", &Rival::sight}});
    register_state<Chronicle>(
        engine, "Chronicle",
        {{"seed", &Chronicle::seed}, {"ticks", &Chronicle::ticks}, {"events", &Chronicle::events}});
    engine.on_tick_end([&engine] { feed_input(engine.current()); });
}

Layout start_random_game(Engine& engine, std::uint64_t seed) {
    const Layout layout = engine.add_layout({.name = "arena", .bounds = arena});
    layout.random() = Random(seed);
    layout.state<Chronicle>().seed = seed;
    layout.camera().set_zoom(2);
    const Instance ground = layout.add_layer({.name = "main"}).spawn(engine.type("ground"), {0, 0});
    const TileDef slope{.shapes = {{Shape::polygon({{0, 1}, {1, 0}, {1, 1}})}}};
    Tilemap& map = ground.add(Tilemap({.tileset = Tileset({"rock", {{.cell_collides = true}, slope}})}));
    map.fill({{0, 29}, {40, 1}}, {1});
    for (int ledge = 0; ledge < 8; ++ledge) {
        const glm::ivec2 corner{layout.random().integer(2, 32), layout.random().integer(4, 28)};
        map.fill({corner, {5, 1}}, {1});
        map.set_tile(corner - glm::ivec2{1, 0}, {2});
    }
    // So small a budget that most ticks end in the middle of a search.
    ground.add(NavGrid({.area = arena, .cell_size = 16, .budget = 150}));
    return layout;
}

void subscribe_random_game(Layout layout) {
    Engine& engine = layout.engine();
    const Family actors = engine.family("actors");
    const auto noting = [layout](const char* event) { return [=](auto&&...) { note(layout, event); }; };
    layout.on_tick([layout](double) {
        ++layout.state<Chronicle>().ticks;
        change_something(layout);
        watch_rivals(layout);
    });
    layout.on_collision(actors, Filter::with<Solid>(), noting("contact"));
    layout.on_separation(actors, actors, noting("parting"));
    layout.on_collision(engine.type("shot"), actors, [layout](Instance, Instance actor) {
        note(layout, "wound");
        actor.add(CameraShake{});
        start_tween(actor, {.flash = Color{255, 255, 255, 200}, .duration = 0.2},
                    {.tag = "flash", .ping_pong = true});
    });
    layout.on_destroyed(actors, noting("death"));
    on_shoot(layout, Filter::all(), shoot);
    on_bullet_hit(layout, Filter::all(), noting("hit"));
    on_jump(layout, actors, noting("jump"));
    on_landed(layout, actors, noting("landing"));
    on_fade_stage(layout, Filter::all(), noting("fade"));
    on_timer(layout, actors, "grudge", noting("timer"));
    on_tween_finished(layout, Filter::all(), {}, noting("tween"));
    on_clip_finished(layout, actors, "hop", [layout](Instance walker) {
        note(layout, "clip");
        play_clip(walker, "run");
    });
    on_arrived(layout, actors, [layout](Instance unit) {
        note(layout, "arrival");
        order_unit(layout, unit);
    });
}

void run_random_game(Layout layout) {
    subscribe_random_game(layout);
    layout.engine().go_to(layout);
    feed_input(layout);
}

}  // namespace strata::test
