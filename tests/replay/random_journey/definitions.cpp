// What the journey defines in every engine, before it starts or loads.
#include "replay/random_journey/journey.hpp"
#include "support/text_files.hpp"

#include <strata/formats.hpp>

namespace strata::test {
namespace {

constexpr int part_side = 256;

// A step of the game's own, which sleeps between its letters.
struct Recite {
    bool update(StepContext& step) {
        step.wait(0.04);
        return ++letters >= 6;
    }
    void skip(StepContext& /*step*/) { letters = 6; }
    void fields(Archive& archive) { archive("letters", letters); }

    int letters = 0;
};

}  // namespace

// Five by five copies of one map, but for one whose file is missing.
void write_journey_maps(const std::filesystem::path& folder) {
    write_text(folder / "rock.tga", {"\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\x40\x80\x60", 21});
    write_text(folder / "field.tmx", R"(<map width="4" height="4" tilewidth="64" tileheight="64">
<tileset firstgid="1" name="rock" tilewidth="1" tileheight="1" tilecount="1" columns="1">
<image source="rock.tga" width="1" height="1"/></tileset>
<layer name="ground"><data encoding="csv">0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0</data></layer>
<objectgroup name="main"><object id="1" type="crate" x="40" y="30"/><object id="2" type="critter" x="250" y="90"/>
<object id="3" type="torch" x="90" y="200"/><object id="4" type="villager" x="10" y="120"/></objectgroup></map>)");
    std::string maps;
    for (int at = 0; at < 25; ++at) {
        maps += std::string(at == 0 ? "" : ",") + R"({"width": 256, "height": 256, "fileName": ")" +
                (at == 19 ? "lost" : "field") + R"(.tmx", "x": )" + std::to_string((at % 5 - 2) * part_side) +
                R"(, "y": )" + std::to_string((at / 5 - 2) * part_side) + "}";
    }
    write_text(folder / "land.world", R"({"type": "world", "maps": [)" + maps + "]}");
}

Journey::Journey(Engine& engine, JourneyOptions options) : engine_(engine), options_(std::move(options)) {
    register_component<Bond>(engine, "Bond", {{"with", &Bond::with}, {"fuse", &Bond::fuse}});
    register_state<Saga>(engine, "Saga",
                         {{"dice", &Saga::dice},
                          {"trace", &Saga::trace},
                          {"world", &Saga::world},
                          {"hud", &Saga::hud},
                          {"menu", &Saga::menu},
                          {"hero", &Saga::hero},
                          {"marks", &Saga::marks},
                          {"scene", &Saga::scene},
                          {"wants_to_travel", &Saga::wants_to_travel}});
    engine.input().define_action("attack", {Key::x, PadButton::south});
    define_types();
    define_world();
    define_scenes();
    engine.on_tick_end([this] { hear("tick end", engine_.current()); });
}

void Journey::define_types() {
    const Image skin = engine_.make_image({16, 4}, std::vector<Color>(64, {200, 160, 90}));
    const FrameGrid sheet{.image = skin, .cell_size = {4, 4}, .frame = {.points = {{"hand", {1, 0.5}}}}};
    const Animator animator(define_clips(engine_, "folk",
                                         {{"walk", sheet.range(0, 3, 9)},
                                          {"bow", sheet.range(1, 3, 12), ClipDirection::forward, 1}}),
                            "walk");
    const Family things = engine_.family("things"), folk = engine_.family("folk");
    const auto define = [&](const char* name, const std::vector<Family>& families, auto... components) {
        engine_.define({.name = name,
                        .image = skin,
                        .size = {12, 12},
                        .families = families,
                        .components = {components...}});
    };
    define("hero", {things, folk}, TopDown{.max_speed = 400, .acceleration = 3000}, animator);
    define("villager", {things, folk}, animator, SleepWhenFar{20});
    define("critter", {things, folk}, PathFollower{}, animator, SleepWhenFar{40});
    define("hopper", {things, folk}, Platformer{.gravity = 200, .read_input = false}, animator);
    define("crate", {things}, Solid{}, Pushable{}, Occluder{});
    define("lift", {things}, Solid{}, Sine{.period = 1, .magnitude = 30}, SleepWhenFar{0});
    define("torch", {things}, Light({.radius = 50, .color = {255, 200, 120}}));
    define("sparks", {things}, ParticleEmitter({.rate = 8, .lifetime = {0.2, 0.5}}));
    define("arrow", {things},
           Bullet{.speed = 300, .range = 400, .at_solid = AtSolid::bounce, .targets = folk});
    define("door", {});
    engine_.define({.name = "ground", .origin = {0, 0}, .components = {Solid{}, Occluder{}}});
    engine_.define({.name = "fixture", .size = {40, 40}, .collides = false});
}

void Journey::define_world() {
    const StreamOptions stream{
        .distance = 200,
        .budget = 20,
        // It runs again after a load, so it only subscribes.
        .on_enter = [this](Instance it) { on_timer(it, "own", [=, this] { note("own timer", it); }); },
        .on_placed = [this](const Part& part) { hear("part placed", part.layout); },
        .on_leaving = [this](const Part& part) { hear("part leaving", part.layout); },
        .on_error = [this](const Part& part, const Error&) { hear("part broken", part.layout); }};
    if (options_.has_maps) {
        define_stream(engine_, "land", options_.folder / "land.world",
                      {.stream = stream, .levels = {.solid_layers = {"ground"}}});
        return;
    }
    const Tileset rock({.name = "rock", .tiles = {{.cell_collides = true}}});
    const auto generate = [this, rock](const GeneratedPart& part) {
        Random& random = part.layout.random();
        if (part.step == 2 && part.cell == glm::ivec2{2, 1}) throw Accident();
        if (part.step > 0) {
            for (int left = 2; left > 0; --left)
                spawn_thing(part.layout, random.point_in(part.bounds), random);
            return;
        }
        Tilemap map({.tileset = rock, .grid = {.cell_size = {32, 32}}});
        map.fill({{random.integer(0, 5), random.integer(0, 7)}, {3, 1}}, {1});
        part.layout.layer("main").spawn(engine_.type("ground"), part.bounds.min).add(std::move(map));
    };
    define_stream(engine_, "land", {.part_size = Vec2(part_side), .generate = generate, .steps = 3}, stream);
}

void Journey::define_scenes() {
    using namespace steps;
    const auto say = [this](const char* kind) {
        return run([this, kind](Layout layout) { hear(kind, layout); });
    };
    const auto ask = [this](Layout layout) {
        open_dialog(dice().chance(0.5) ? layout : saga().hud,
                    {.name = "question", .text = "Go on?", .answers = {"Yes", "No"}});
    };
    define_sequence(engine_, "bow", {steps::play("who", "bow"), say("scene step")});
    define_sequence(engine_, "greet",
                    {first_of({walk_to("who", "hero"), wait(0.3)}), run(ask), call("bow"),
                     first_of({wait_for("answered"), wait(0.4)}), say("scene step")});
    define_sequence(
        engine_, "tour",
        {without_input("hero", {move_camera("who", {.duration = 0.2, .zoom = 1.5}),
                                custom("recite", Recite{}), return_camera(0.2)}),
         together({walk_to("hero", {"who", {20, 0}}), tween("who", {.angle = 90, .duration = 0.3})}),
         run([this] { saga().wants_to_travel = true; })});
    define_sequence(engine_, "patrol",
                    {repeat(3, {move_to("who", {"who", {150, 0}}, 0.3), say("scene step"),
                                first_of({wait_for_action("attack"), wait(0.2)})})});
}

}  // namespace strata::test
