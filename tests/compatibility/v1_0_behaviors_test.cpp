#include "compatibility/v1_0.hpp"

namespace v1_0 {

// A hash covers every field, so this fixes the defaults of what has no `==`.
template <class Behavior> bool is_default(const Behavior& spelt_out) {
    const auto hash = [](const Behavior& behavior) {
        Game game;
        game.layer.spawn(game.box, {}).add(behavior);
        return state_hash(game.layout);
    };
    return hash(spelt_out) == hash(Behavior{});
}

TEST_CASE("1.0: the behaviours' fields and defaults") {
    // clang-format off
    HOLDS(is_default(Platformer{.max_speed = 330, .acceleration = 1500, .deceleration = 1500, .air_control = 1,
        .jump_speed = 650, .gravity = 1500, .max_fall_speed = 1000, .gravity_direction = GravityDirection::down,
        .max_slope = 50, .air_jumps = 0, .jump_sustain = 0, .jump_cut = 0, .coyote_time = 0.1,
        .jump_buffer = 0.1, .read_input = true, .move_action = "move", .jump_action = "jump", .drop_action = "",
        .walk = 0, .jump = false, .end_jump = false, .drop = false, .velocity = {}, .floor = {}, .wall = 0,
        .facing = 1, .jumping = false, .falling = false, .crushed = false, .landing_speed = 0,
        .air_jumps_used = 0}));
    HOLDS(is_default(TopDown{.max_speed = 200, .acceleration = 600, .deceleration = 500,
        .directions = Directions::any, .turn_speed = 0, .read_input = true, .move_action = "move", .steer = {},
        .velocity = {}, .facing = {1, 0}, .crushed = false}));
    HOLDS(is_default(Bullet{.speed = 400, .direction = {}, .acceleration = 0, .gravity = {}, .range = {},
        .face_motion = true, .at_solid = AtSolid::destroy, .restitution = 1, .targets = {}, .pierce = 0,
        .shooter = {}, .stopped = false, .distance = 0}));
    HOLDS(is_default(Turret{.targets = {}, .choice = TargetChoice::first, .range = 300, .reload_time = 1,
        .turn_speed = 180, .tolerance = 1, .shot_speed = 0, .needs_sight = false, .hold_fire = false,
        .target = {}, .cooldown = 0}));
    HOLDS(is_default(PathFollower{.max_speed = 200, .acceleration = 1000, .deceleration = 2000, .turn_speed = 0,
        .width = {}, .partial = true, .grid = {}, .goal = {}, .by_flow = false, .status = FollowStatus::idle,
        .falls_short = false, .velocity = {}, .path = {}, .next = 0}));
    HOLDS(is_default(CameraFollow{.camera = {}, .offset = {}, .dead_zone = {}, .smoothing = 0, .look_ahead = {},
        .look_ahead_smoothing = 0.3, .bounds = {}}));
    HOLDS(is_default(CameraShake{.magnitude = 8, .duration = 0.4, .frequency = 25, .camera = {}, .elapsed = 0,
        .seed = {}}));
    HOLDS(is_default(Crowd{.radius = 0, .mass = 1, .immovable = false, .stiffness = 0.5, .group = 0,
        .avoid_solids = true}));
    HOLDS(is_default(Sine{.property = SineProperty::x, .waveform = Waveform::sine, .period = 4, .magnitude = 50,
        .phase = 0, .random_phase = false, .paused = false, .value = 0}));
    HOLDS(is_default(Fade{.in = 0, .wait = 0, .out = 1, .destroy = true, .peak = {}, .stage = FadeStage::in,
        .elapsed = 0}));
    // clang-format on
    HOLDS(is_default(Sines{.waves = {}}) && is_default(JumpThrough{}) && !is_default(Crowd{.mass = 2}));
    HOLDS(is_default(Wrap{.edges = Edges::layout, .rect = {}, .margin = 0, .by_position = false}));
    HOLDS(is_default(KeepInside{.edges = Edges::layout, .rect = {}, .margin = 0, .by_position = false}));
    HOLDS(
        is_default(DestroyOutside{.edges = Edges::layout, .rect = {}, .margin = 0, .wait_for_entry = false}));

    HOLDS(count_up(
        {GravityDirection::down, GravityDirection::left, GravityDirection::up, GravityDirection::right}));
    HOLDS(count_up({Directions::any, Directions::eight, Directions::four, Directions::horizontal,
                    Directions::vertical}));
    HOLDS(count_up({AtSolid::destroy, AtSolid::stop, AtSolid::bounce, AtSolid::pass}));
    HOLDS(count_up({TargetChoice::first, TargetChoice::nearest}) && count_up({Edges::layout, Edges::view}));
    HOLDS(count_up({FollowStatus::idle, FollowStatus::waiting, FollowStatus::moving, FollowStatus::arrived,
                    FollowStatus::no_path}));
    HOLDS(count_up({SineProperty::x, SineProperty::y, SineProperty::forward, SineProperty::width,
                    SineProperty::height, SineProperty::size, SineProperty::scale, SineProperty::angle,
                    SineProperty::opacity, SineProperty::value}));
    HOLDS(count_up({Waveform::sine, Waveform::triangle, Waveform::square, Waveform::sawtooth,
                    Waveform::reverse_sawtooth}));
    HOLDS(count_up({FadeStage::in, FadeStage::wait, FadeStage::out, FadeStage::done}));
    HOLDS(count_up({ContactKind::wall, ContactKind::floor, ContactKind::ceiling}));
    HOLDS(Bullet::max_bounces_per_tick >= 16 && Turret::max_shots_per_tick >= 100);
}

TEST_CASE_FIXTURE(Game, "1.0: moving among solids") {
    const Instance ground = layer.spawn(wall, {0, 50}, {.size = {500, 10}}), body = layer.spawn(box, {0, 0});
    const SlideResult slid =
        move_and_slide(body, {5, 90}, SlideOptions{.up = {0, -1}, .max_slope = 50, .snap = 0});
    HOLDS(slid.blocked() && about(slid.motion, {5, 40}) &&
          slid.contacts().size() <= SlideResult::max_contacts);
    HOLDS(SlideResult(slid).contacts().size() == slid.contacts().size());
    const SlideContact floor = *slid.find(ContactKind::floor);
    HOLDS(floor.instance == ground && floor.normal == Vec2{0, -1} && floor.kind == ContactKind::floor);
    body.move_by({0, 2});
    HOLDS(push_out_of_solids(body, 10) && !body.overlaps(ground));

    std::string story;
    on_jump(body, [&] { story += 'j'; }), on_jump(layout, box, [&](Instance) { story += 'J'; });
    on_fall(body, [&] { story += 'f'; }), on_fall(layout, box, [&](Instance) { story += 'F'; });
    on_landed(body, [&] { story += 'l'; }), on_landed(layout, box, [&](Instance) { story += 'L'; });
    on_crushed(body, [&](Instance) { story += 'c'; });
    on_crushed(layout, box, [&](Instance, Instance) { story += 'C'; });
    Platformer& legs = body.add(Platformer{});
    tick(2), story.clear();
    legs.jump = true, tick(20);
    HOLDS(story == "jJfFlL" && legs.on_floor() && legs.floor_normal() == legs.up() &&
          legs.floor_velocity() == Vec2{});
    layer.spawn(wall, body.position(), {.size = {9000, 9000}}), tick();
    HOLDS(story.ends_with("cC"));
}

TEST_CASE_FIXTURE(Game, "1.0: seeing and shooting") {
    const Instance gun = layer.spawn(box, {0, 0}), target = layer.spawn(wall, {95, 0});
    const Sight sight{.range = 100, .cone = 90, .any_part = false};
    HOLDS(can_see(gun, target, sight) && !can_see(gun, Vec2{-5, 0}, sight, Filter::with<Solid>()));
    HOLDS(!line_is_clear(layout, {0, 0}, {200, 0}));
    HOLDS(!TypeOrFamily() && TypeOrFamily(things).family == things && TypeOrFamily(wall).type == wall);
    HOLDS(layout.count(TypeOrFamily(wall).filter()) == 1 && TypeOrFamily(wall) != TypeOrFamily(things));

    int shots = 0, hits = 0;
    gun.add(Turret{.targets = wall, .reload_time = 60});
    on_shoot(layout, box, [&](Instance, Instance) { ++shots; });
    on_shoot(gun, [&](Instance) {
        const Instance shot = layer.spawn(box, gun.position());
        shot.add(Bullet{});
        on_bullet_hit(shot, [&](BulletHit hit) {
            hits += hit.instance == target && about(hit.position, {85, 0}) && hit.normal == Vec2{-1, 0};
        });
    });
    on_bullet_hit(layout, box, [&](Instance, BulletHit) { ++hits; });
    tick(9);
    HOLDS(shots == 1 && hits == 2);
}

TEST_CASE_FIXTURE(Game, "1.0: following and fading") {
    const Instance unit = layer.spawn(box, {15, 15});
    std::string story;
    on_arrived(unit, [&] { story += 'a'; }), on_arrived(layout, box, [&](Instance) { story += 'A'; });
    on_no_path(unit, [&] { story += 'n'; }), on_no_path(layout, box, [&](Instance) { story += 'N'; });
    PathFollower& follower = unit.add(PathFollower{});
    follower.go_to({75, 15}), tick(2);
    layer.spawn(box, {}).add(NavGrid({.area = {{0, 0}, {300, 90}}}));
    follower.flow_to({75, 15}), tick(20);
    HOLDS(story == "nNaA" && about(unit.position(), {75, 15}));
    follower.go_to({15, 15}), follower.stop();
    HOLDS(!follower.busy());

    CameraFollow& follow = unit.add(CameraFollow{.smoothing = 9});
    tick(), follow.offset = {10, 0}, follow.cut(), tick();
    HOLDS(about(layout.camera().center(), {85, 15}));

    int stages = 0;
    on_fade_stage(unit, [&](FadeStage) { ++stages; });
    on_fade_stage(layout, box, [&](Instance, FadeStage) { ++stages; });
    unit.add(Fade{.out = 0.2}), tick(4);
    HOLDS(stages == 6 && !unit);
}

}  // namespace v1_0
