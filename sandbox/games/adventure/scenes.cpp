// Starting conversations and cutscenes, and the steps that both use.
#include "games/adventure/world.hpp"

namespace sandbox::adventure {

void define_scene(Engine& engine, const std::string& name, std::vector<SequenceStep> steps) {
    define_sequence(engine, "adventure/" + name, {steps::without_input("hero", std::move(steps))});
}

void start_scene(Layout place, const std::string& name, Instance it) {
    const auto is_keeper = [](Instance person) { return field_of(person, "who") == "keeper"; };
    const Instance keeper = first_of(place, Filter(assets_of(place).person).where(is_keeper));
    start_sequence(place, "adventure/" + name, {{"hero", hero_of(place)}, {"it", it}, {"keeper", keeper}});
}

bool is_in_scene(Layout place) {
    return static_cast<bool>(find_sequence(place));
}

SequenceStep receive(const std::string& item) {
    const Item& known = *std::ranges::find(items(), item, &Item::id);
    const auto hold_up = [known](Layout place) {
        const Instance hero = hero_of(place);
        const Image icon = assets_of(place).icon(known.icon);
        const Instance prize = hero.get<Hero>().prize = place.layer("Glow").spawn(
            assets_of(place).marker, hero.position() + Vec2{0, -30}, {.size = icon.size()});
        prize.set_image(icon);
        hero.get<TopDown>().velocity = {};
        hero.get<TopDown>().facing = {0, 1};
        burst(place, prize.position(), ink::gold, 14);
        give(hero, known.id);
    };
    return steps::in_order({
        steps::run(hold_up),
        sound("treasure"),
        steps::play("hero", "hero_lift"),
        say("",
            tr("[color=gold]{name}![/color]\n{about}").with("name", known.name).with("about", known.about)),
        steps::run([](Layout place) { hero_of(place).get<Hero>().prize.destroy(); }),
    });
}

SequenceStep sound(const std::string& name) {
    return steps::run_unless_skipping([name](Layout place) { play_sound(place, name); });
}

}  // namespace sandbox::adventure
