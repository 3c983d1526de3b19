// The opening, the warden's waking and fall, and the end. A skip leaves the world as watching would have.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {
namespace {

using steps::move_camera;
using steps::return_camera;
using steps::wait;

constexpr Vec2 to_lamp{0, -92};  // from the foot of the lighthouse

SequenceStep with_it(void (*fn)(Instance it)) {
    return steps::run([fn](StepContext& step) { fn(step.actor("it")); });
}

SequenceStep quake(double magnitude) {
    return steps::run_unless_skipping([magnitude](Layout place) { shake(place, magnitude); });
}

void end_fight(Instance warden) {
    find_timer(warden, "stunned").cancel();
    warden.layout().each(assets_of(warden.layout()).orb, [](Instance orb) { orb.destroy(); });
}

void crumble(Instance warden) {
    burst(warden.layout(), warden.position() + Vec2{0, -12}, ink::stone, 60);
    warden.destroy();
}

void take_flame(Instance altar) {
    altar.remove<Usable>();
    for (const Instance flame : altar.children()) flame.destroy();
}

void carry_flame_home(Layout lair) {
    const auto begin_ending = [](const std::vector<Instance>& arrived) {
        const Layout island = arrived.front().layout();
        find_stream(island).fill();
        start_scene(island, "ending", first_of(island, assets_of(island).lighthouse));
    };
    travel(hero_of(lair), island_name, "home",
           {.transition = Transition::fade(1.6, ink::white), .on_arrival = begin_ending});
}

void kindle(Instance lighthouse) {
    const Layout island = lighthouse.layout();
    hero_of(island).get<Hero>().bag.erase("flame");
    play_clip(lighthouse, "lighthouse_lit");
    burst(island, lighthouse.position() + to_lamp, ink::gold, 60);
    add_light(lighthouse, to_lamp, {.radius = 150, .color = ink::gold, .intensity = 1.3, .shadows = false});
    add_light(lighthouse, to_lamp,
              {.radius = 420, .color = ink::white, .intensity = 2, .cone = 24, .softness = 8})
        .add(Velocity{.angular = 50});
}

}  // namespace

// clang-format off
void define_cutscenes(Engine& engine) {
    define_scene(engine, "opening", {
        move_camera({"it", to_lamp * 0.6}, {.duration = 0}),
        wait(1.2),
        say("", tr("For three hundred years the lighthouse has burned. Tonight it is [color=cyan]dark[/color].")),
        steps::together({move_camera("keeper", {.duration = 1.5}), steps::walk_to("hero", {"keeper", {22, 0}}, {.speed = 50})}),
        say("keeper", tr("The [shake]stone warden[/shake] has taken our [color=orange][wave]flame[/wave][/color] into the barrow, and the boats are still out.")),
        say("keeper", tr("My legs are too old for the hill. Take these, and bring it home.")),
        receive("sword"),
        receive("lantern"),
        return_camera(0.6),
    });

    define_scene(engine, "warden wakes", {
        move_camera({"it", {0, -12}}, {.zoom = 3}),
        sound("roar"), quake(6),
        steps::play("it", "warden_wake"),
        say("warden", tr("[shake]I was cold for so long. The flame is mine.[/shake]")),
        return_camera(0.6),
        with_it(rouse),
    });

    define_scene(engine, "warden falls", {
        with_it(end_fight),
        sound("crumble"), quake(8),
        steps::play("it", "warden_die"),
        wait(0.5),
        with_it(crumble),
        sound("fanfare"),
    });

    define_scene(engine, "altar", {
        steps::when([](Layout lair) { return lair.count<Warden>() > 0; },
                    {say("", tr("The warden's will holds the flame fast."))},
                    {with_it(take_flame), receive("flame"), steps::run(carry_flame_home)}),
    });

    define_scene(engine, "ending", {
        steps::walk_to("hero", {"keeper", {22, 0}}, {.speed = 50}),
        say("keeper", tr("You have it! Quick, up to the lamp.")),
        move_camera({"it", to_lamp / 2.0}, {.duration = 1.5}),
        sound("kindle"), with_it(kindle),
        wait(3),
        say("keeper", tr("There! The boats have seen it. They are all coming home.")),
        sound("fanfare"),
        steps::run([](Layout island) { hero_of(island).get<Hero>().deeds.insert("won"); }),
    });
}
// clang-format on

Sequence cutscene_of(Layout place) {
    for (const char* const name : {"adventure/opening", "adventure/warden wakes", "adventure/ending"}) {
        if (const Sequence cutscene = find_sequence(place, name)) return cutscene;
    }
    return {};
}

}  // namespace sandbox::adventure
