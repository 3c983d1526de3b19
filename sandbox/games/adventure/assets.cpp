// All that is loaded, defined and registered once, before any game is begun or loaded.
#include "games/adventure/world.hpp"

#include <strata/formats/sheet.hpp>

namespace sandbox::adventure {
namespace {

void load_art(Engine& engine, Assets& assets) {
    assets.sprites = load_sheet(engine, assets.folder / "sprites.json", {.name = "adventure/sprites"}).clips;
    assets.icons = load_sheet(engine, assets.folder / "icons.json", {.name = "adventure/icons"}).clips;
    for (const std::string name : {"sprites", "scenery", "barrow"}) {
        engine.set_normal_map(engine.load_image(assets.folder / (name + ".png")),
                              engine.load_image(assets.folder / (name + "-normals.png")));
    }
}

void load_sounds(Audio& audio, Assets& assets) {
    assets.audio = &audio;
    for (const std::string name :
         {"swing", "hit",      "hurt",   "fall",    "defeat", "cut",    "shatter", "coin", "heart",
          "chest", "treasure", "unlock", "gate",    "plate",  "push",   "stairs",  "talk", "potion",
          "slam",  "cast",     "roar",   "crumble", "kindle", "secret", "fanfare"})
        assets.sounds[name] = audio.load_sound(assets.folder / (name + ".wav"));
    assets.island_music = audio.load_music(assets.folder / "island.wav");
    assets.barrow_music = audio.load_music(assets.folder / "barrow.wav");
    assets.warden_music = audio.load_music(assets.folder / "warden.wav");
}

void define_actions(Input input) {
    input.define_vector(move_action, VectorDef::standard());
    input.define_action(sword_action, {Key::space, PadButton::west});
    input.define_action(use_action, {Key::e, PadButton::south});
    input.define_action(bag_action, {Key::i, PadButton::north});
    input.define_action(skip_action, {Key::x, PadButton::east});
}

void register_for_saving(Engine& engine) {
    register_unsaved<Assets>(engine, "adventure.Assets");
    register_component<Hero>(engine, "adventure.Hero",
                             {{"bag", &Hero::bag},
                              {"deeds", &Hero::deeds},
                              {"entrance", &Hero::entrance},
                              {"prize", &Hero::prize},
                              {"play_time", &Hero::play_time}});
    register_component<Health>(engine, "adventure.Health",
                               {{"points", &Health::points}, {"most", &Health::most}});
    register_component<Enemy>(engine, "adventure.Enemy",
                              {{"sight", &Enemy::sight}, {"hunts", &Enemy::hunts}});
    register_component<Warden>(engine, "adventure.Warden",
                               {{"awake", &Warden::awake}, {"attacks", &Warden::attacks}});
    register_component<Usable>(engine, "adventure.Usable", {{"scene", &Usable::scene}});
    register_component<Pickup>(engine, "adventure.Pickup", {{"item", &Pickup::item}});
    register_component<Crate>(engine, "adventure.Crate", {{"home", &Crate::home}});
    register_state<Starts>(engine, "adventure.Starts", {{"by_name", &Starts::by_name}});
    register_state<Dialogue>(engine, "adventure.Dialogue",
                             {{"box", &Dialogue::box}, {"answer", &Dialogue::answer}});
}

}  // namespace

const Assets& load_assets(const GameContext& context) {
    Engine& engine = context.engine;
    auto& assets = engine.state<Assets>();
    if (assets.audio != nullptr) return assets;

    assets.folder = context.assets / "adventure";
    load_art(engine, assets);
    load_sounds(context.audio, assets);
    load_translations(engine, assets.folder / "de.po");
    define_actions(engine.input());
    register_for_saving(engine);
    define_types(engine, assets);
    define_island(engine);
    define_conversations(engine);
    define_cutscenes(engine);
    return assets;
}

}  // namespace sandbox::adventure
