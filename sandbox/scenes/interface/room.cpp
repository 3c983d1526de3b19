// One court of the cloister, with the hero, the elder and the embers in it.
#include "art.hpp"
#include "scenes/interface/tale.hpp"

namespace sandbox::ember {

void build_room(Tale& tale, Engine& engine) {
    const cloister::Stage stage = cloister::set_stage(engine, "interface", cloister::court_size);
    cloister::build_court(stage, {0, 0});
    tale.room = stage.layout;
    tale.room.camera().teleport(cloister::court_size / 2.0);

    const auto add_person = [&](const std::string& name, Image image, Vec2 foot) {
        const ObjectType type = define_type(
            engine,
            {.name = name, .image = image, .origin = {0.5, 1}, .shape = Shape::box({{0.2, 0.75}, {0.8, 1}})});
        const Instance person = stage.things.spawn(type, foot);
        person.add(TopDown{.max_speed = walking_speed, .move_action = name == "hero" ? "steer" : ""});
        stage.add_light(foot, {.radius = 52, .color = {255, 214, 160}, .intensity = 0.3}).set_parent(person);
        return person;
    };
    tale.hero = add_person("hero", stage.picture("pilgrim"), {232, 68});
    tale.hero.add(Animator(stage.clips, "pilgrim"));
    tale.hero.add(KeepInside{.rect = Rect{{16, 48}, cloister::court_size - 12.0}});
    tale.elder = add_person("elder", tale.icon("witch"), {318, 96});
    tale.elder.add(Animator(tale.icons, "witch"));

    tale.room.on_tick(
        [&tale](double) {
            for (const auto& [person, clip] : {std::pair{tale.hero, "pilgrim"}, {tale.elder, "witch"}}) {
                const Vec2 velocity = person.get<TopDown>().velocity;
                play_clip(person, clip + std::string(velocity == Vec2{} ? "" : " walking"));
                if (velocity.x != 0) person.set_scale({velocity.x < 0 ? -1 : 1, 1});
            }
        },
        Phase::late);

    tale.ember = define_type(engine, {.name = "ember", .image = tale.icon("bolt icon")});
    for (const Vec2 at : std::array<Vec2, ember_count>{{{150, 92}, {96, 196}, {372, 170}}}) {
        const Instance ember = stage.glows.spawn(tale.ember, at);
        stage.add_halo(at, 36, {110, 50, 10}).set_parent(ember);
        ember.add(Sine{.property = SineProperty::y, .period = 2, .magnitude = 2, .random_phase = true});
    }
    tale.room.on_collision(tale.hero.type(), tale.ember, [&tale](Instance, Instance ember) {
        ember.destroy();
        put_in_bag(tale, "bolt icon", tr("An ember. It is still warm."));
    });
}

}  // namespace sandbox::ember
