// One court: its walls, its pool, and everything in it that gives light or casts a shadow.
#include "scenes/lights/cloister.hpp"

#include <array>

namespace sandbox::cloister {
namespace {

constexpr Color firelight{255, 128, 36}, moonlight{96, 140, 255};
constexpr Color aqua{70, 225, 255}, rose{255, 90, 200}, lime{150, 255, 110}, violet{170, 110, 255};
constexpr Vec2 pool{232, 168};  // where the paving's rings have their middle
constexpr std::array<std::pair<const char*, Color>, 4> crystals{{{"blue crystal", {60, 190, 255}},
                                                                 {"violet crystal", violet},
                                                                 {"green crystal", {110, 230, 110}},
                                                                 {"red crystal", {255, 80, 90}}}};
constexpr SleepWhenFar out_of_sight{.distance = 160};

class Court {
public:
    Court(const Stage& stage, glm::ivec2 court)
        : stage_(stage), random_(stage.layout.random()), corner_(Vec2(court) * court_size),
          first_cell_(glm::ivec2(corner_) / tile) {}

    void build() const {
        add_walls();
        add_pool();
        add_colonnade();
        add_garden();
        for (const double x : {56, 184, 280, 408}) add_torch({x, 44});
        for (const double x : {104, 360}) add_window({x, 56});
        for (const Vec2 at : {Vec2{78, 140}, {378, 206}}) add_brazier(at);
        for (const Vec2 at : {Vec2{146, 76}, {360, 124}, {300, 238}}) add_candles(at);
        for (const Vec2 at : {Vec2{40, 232}, {92, 240}}) add_mushrooms(at, aqua);
        for (const Vec2 at : {Vec2{420, 164}, {112, 100}}) add_mushrooms(at, violet);
        add_wisp(stage_, Rect::around(corner_ + pool - Vec2{0, 16}, {190, 100}), rose);
        add_wisp(stage_, Rect::around(corner_ + Vec2{372, 130}, {130, 90}), lime);
        add_wisp(stage_, Rect::around(corner_ + Vec2{70, 104}, {110, 56}), aqua);
        add_ghost({408, 140});
    }

private:
    Instance add(Layer layer, std::string_view clip, Vec2 foot) const {
        return stage_.add(layer, clip, corner_ + foot);
    }

    // Only its foot is in the way of walkers and of light.
    Instance add_obstacle(std::string_view clip, Vec2 foot, Vec2 base) const {
        const Instance thing = add(stage_.things, clip, foot);
        const Vec2 share = base / thing.size();
        std::vector<Vec2> corners;
        corners.reserve(8);
        for (int corner = 0; corner < 8; ++corner)
            corners.push_back(Vec2{0.5, 1 - share.y / 2} + heading(22.5 + 45 * corner) * share / 2.0);
        thing.set_shape(Shape::polygon(std::move(corners)));
        thing.set_collides(true);
        thing.add(Solid{});
        thing.add(Occluder{});
        return thing;
    }

    // Shows a thing upside down in any water below it. It stands `lift` pixels above the water.
    Instance reflect(Instance thing, double lift) const {
        const Instance reflection = stage_.reflections.spawn(
            stage_.prop, thing.position() + Vec2{0, 2 * lift}, {.size = thing.size()});
        reflection.set_image(thing.image());
        reflection.set_scale({1, -1});
        reflection.set_tint({110, 185, 255});
        return reflection;
    }

    // Capstones, over a face that is `height` tiles high.
    void add_wall(TileRange top, int height) const {
        for (int x = top.corner.x; x < top.corner.x + top.size.x; ++x) {
            const auto block = [&](int row) { return Tile{static_cast<std::uint32_t>(1 + row * 8 + x % 8)}; };
            const glm::ivec2 cell = first_cell_ + glm::ivec2{x, top.corner.y};
            stage_.wall_tops.get<Tilemap>().fill({cell, {1, top.size.y}}, block(0));
            for (int row = 0; row < height; ++row) {
                stage_.wall_faces.get<Tilemap>().set_tile(cell + glm::ivec2{0, top.size.y + row},
                                                          block(4 - height + row));
            }
        }
    }

    void add_walls() const {
        add_wall({{0, 0}, {13, 1}}, 3);
        add_wall({{16, 0}, {12, 1}}, 3);
        add_wall({{0, 1}, {1, 6}}, 3);
        add_wall({{0, 13}, {1, 3}}, 0);
        add(stage_.things, "gate", {232, 64});
        stage_
            .add_light(
                corner_ + Vec2{232, -6},
                {.radius = 150, .color = violet, .intensity = 0.9, .cone = 44, .height = 70, .softness = 3})
            .set_angle(90);
        for (const double x : {148, 316}) add(stage_.floor, "banner", {x, 55});
        for (const double x : {26, 78, 128, 338, 386, 434}) {
            if (random_.chance(0.8)) add(stage_.floor, "ivy", {x, 58});
        }
    }

    void add_pool() const {
        add(stage_.water, "water", pool + Vec2{0, 42}).add(Effect(stage_.ripples));
        const Instance kerb = add(stage_.things, "basin", pool - Vec2{0, 45});
        kerb.set_origin({0.5, 0});  // so that it sorts behind whatever stands beside it
        kerb.set_shape(Shape::circle());
        kerb.set_collides(true);
        kerb.add(Solid{});
        for (const Vec2 at : {Vec2{-48, 8}, {-38, 20}, {-52, -6}, {44, 16}, {52, 0}, {24, 29}})
            add(stage_.things, "lily", pool + at + glm::round(random_.direction() * 2.0));

        reflect(add(stage_.things, "pedestal", pool + Vec2{0, -2}), -7);
        const auto [clip, color] = random_.pick(crystals);
        const Instance crystal = add(stage_.glows, clip, pool - Vec2{0, 26});
        crystal.add(Effect(stage_.layout.engine().material("shine"), {{"period", 2.5}}));
        crystal.add(Sine{.property = SineProperty::y, .period = 3, .magnitude = 2, .random_phase = true});
        crystal.add(out_of_sight);
        reflect(crystal, 17).set_tint({});
        stage_.add_halo(crystal.bounds().center(), 64, color).set_opacity(0.45);
        stage_.add_light(corner_ + pool - Vec2{0, 14},
                         {.radius = 175, .color = color, .intensity = 0.95, .height = 56, .softness = 3});
    }

    void add_colonnade() const {
        constexpr std::array<Vec2, 8> places{
            {{-44, -42}, {44, -42}, {-98, -14}, {98, -14}, {-104, 40}, {104, 40}, {-50, 70}, {50, 70}}};
        for (const Vec2 place : places) {
            // Those in front are broken, and so leave the pool in view.
            const bool whole = place.y < 0 || (place.y < 50 && random_.chance(0.5));
            const Instance pillar = add_obstacle(whole ? "pillar" : "stump", pool + place, {16, 12});
            if (place.y < -20) reflect(pillar, -2);
        }
    }

    void add_garden() const {
        for (const Vec2 at : {Vec2{34, 128}, {436, 250}, {18, 254}}) add_obstacle("tree", at, {9, 6});
        for (const Vec2 at : {Vec2{372, 112}, {396, 108}, {430, 122}, {384, 142}, {364, 250}})
            add_obstacle("grave", at + glm::round(random_.direction() * 2.0), {13, 14});
        for (const Vec2 at : {Vec2{170, 76}, {296, 74}, {307, 79}}) add_obstacle("urn", at, {11, 12});
        for (const Vec2 at :
             {Vec2{30, 80}, {76, 78}, {432, 82}, {338, 80}, {66, 252}, {120, 256}, {400, 256}})
            add(stage_.things, "shrub", at);
        const Instance fireflies = stage_.glows.spawn(stage_.lamp, corner_ + court_size / 2.0);
        fireflies.add(ParticleEmitter({.rate = 12,
                                       .burst = 36,
                                       .area = court_size,
                                       .speed = {2, 8},
                                       .gravity = {1, -1},
                                       .lifetime = {2, 4},
                                       .size = 1,
                                       .color = {220, 255, 150},
                                       .other_color = aqua,
                                       .end_opacity = 0}));
        fireflies.add(out_of_sight);
    }

    // Only its opacity flickers, so its shadows are worked out once.
    void add_firelight(Vec2 at, const LightDef& def) const {
        const Instance light = stage_.add_light(corner_ + at, def);
        light.set_opacity(0.88);
        const auto wave = [](double period, double magnitude) {
            return Sine{.property = SineProperty::opacity,
                        .period = period,
                        .magnitude = magnitude,
                        .random_phase = true};
        };
        light.add(Sines{{wave(0.83, 0.07), wave(0.19, 0.04)}});
        light.add(out_of_sight);
    }

    void add_flame(std::string_view clip, Vec2 foot) const {
        const Instance flame = add(stage_.glows, clip, foot);
        flame.add(Animator(stage_.clips, clip, random_.uniform(0.85, 1.15)));
        flame.add(out_of_sight);
    }

    void add_torch(Vec2 at) const {
        add(stage_.floor, "sconce", at + Vec2{0, 8});
        stage_.add_halo(corner_ + at - Vec2{0, 6}, 40, {90, 36, 6});
        add_flame("flame", at);
        add_firelight(at - Vec2{0, 4}, {.radius = 56, .color = firelight, .intensity = 1.9, .height = 30});
    }

    void add_brazier(Vec2 foot) const {
        add_obstacle("brazier", foot, {12, 6}).remove<Occluder>();
        stage_.add_halo(corner_ + foot - Vec2{0, 20}, 64, {96, 36, 6});
        add_flame("fire", foot - Vec2{0, 12});
        add_firelight(foot - Vec2{0, 10},
                      {.radius = 104, .color = firelight, .intensity = 1.7, .height = 44, .softness = 3});
        const Instance embers = stage_.glows.spawn(stage_.lamp, corner_ + foot - Vec2{0, 24});
        embers.add(ParticleEmitter({.rate = 9,
                                    .area = {10, 4},
                                    .spread = 50,
                                    .speed = {12, 34},
                                    .gravity = {6, -4},
                                    .lifetime = {0.7, 1.8},
                                    .size = 1,
                                    .color = {255, 232, 143},
                                    .end_color = Color{232, 71, 74}}));
        embers.add(out_of_sight);
    }

    void add_candles(Vec2 foot) const {
        add(stage_.things, "candles", foot);
        add_flame("wicks", foot - Vec2{0, 4});
        add_firelight(foot - Vec2{0, 4},
                      {.radius = 28, .color = {255, 160, 70}, .intensity = 1.1, .height = 18});
    }

    void add_mushrooms(Vec2 foot, Color color) const {
        add(stage_.glows, "mushrooms", foot);
        add(stage_.glows, "mushrooms", foot + Vec2{9, 4});
        stage_.add_light(corner_ + foot, {.radius = 30, .color = color, .intensity = 0.9, .height = 18});
    }

    // The moon shines through it, and slants across the floor.
    void add_window(Vec2 sill) const {
        add(stage_.floor, "window frame", sill);
        add(stage_.glows, "window", sill);
        const Instance shaft = add(stage_.glows, "shaft", sill + Vec2{16, 76});
        shaft.set_blend(Blend::additive);
        shaft.set_tint(moonlight);
        stage_
            .add_light(corner_ + sill - Vec2{0, 34}, {.radius = 150,
                                                      .color = moonlight,
                                                      .intensity = 0.8,
                                                      .cone = 26,
                                                      .height = 90,
                                                      .softness = 4})
            .set_angle(78);
    }

    // It comes and goes.
    void add_ghost(Vec2 foot) const {
        const Instance ghost = add(stage_.glows, "ghost", foot);
        ghost.set_opacity(0.7);
        ghost.add(Effect(stage_.layout.engine().material("dissolve"), {{"color", aqua}, {"grain", 3}}));
        ghost.add(Sine{.property = SineProperty::y, .period = 2.6, .magnitude = 3, .random_phase = true});
        ghost.add(out_of_sight);
        start_tween(ghost, {.duration = 3, .ease = Ease::quad_in, .params = {{"amount", 1}}},
                    {.times = forever, .ping_pong = true});
    }

    const Stage& stage_;
    Random& random_;
    Vec2 corner_;
    glm::ivec2 first_cell_;
};

}  // namespace

void build_court(const Stage& stage, glm::ivec2 court) {
    Court(stage, court).build();
}

}  // namespace sandbox::cloister
