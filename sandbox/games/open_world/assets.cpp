#include "games/open_world/world.hpp"

#include <strata/formats/sheet.hpp>

namespace sandbox::wilds {
namespace {

constexpr std::array ground_names{"sand",   "deep",   "grass", "forest", "scree",
                                  "litter", "planks", "flood", "cliff"};
constexpr std::size_t tiles_in_a_frame = 256;
constexpr int cliff_height = 14;

// Each covered corner blocks its quarter of the tile.
void block_corners(std::vector<TileDef>& tiles) {
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        TileDef& tile = tiles[index];
        tile.cell_collides = index % 16 == 15;
        const double top = tile.image ? tile.image.size().y - tile_size : 0;
        for (unsigned corner = 0; corner < 4 && !tile.cell_collides; ++corner) {
            const Vec2 least = Vec2{corner & 1, corner >> 1} * (tile_size / 2) + Vec2{0, top};
            if ((index >> corner & 1) != 0) tile.shapes.push_back({.area = {least, least + tile_size / 2}});
        }
    }
}

std::vector<TileDef> load_tiles(Engine& engine, Ground ground, const std::filesystem::path& file) {
    const glm::ivec2 size{tile_size, tile_size + (ground == Ground::cliff ? cliff_height : 0)};
    std::vector<TileDef> tiles =
        ground == Ground::flood ? std::vector<TileDef>(16) : cut_tiles(engine.load_image(file), {size});
    if (tiles.size() > tiles_in_a_frame) {
        for (std::size_t index = 0; index < tiles.size(); ++index)
            tiles[index % tiles_in_a_frame].frames.push_back({tiles[index].image, 0.3});
        tiles.resize(tiles_in_a_frame);
    }
    if (ground == Ground::flood || ground == Ground::cliff) block_corners(tiles);
    if (ground == Ground::litter) {
        for (TileDef& tile : tiles) tile.offset = Vec2(-tile_size / 2);
    }
    return tiles;
}

void define_grounds(Engine& engine, Assets& assets, const std::filesystem::path& folder) {
    for (std::size_t index = 0; index < ground_count; ++index) {
        const auto ground = static_cast<Ground>(index);
        const std::string name = ground_names.at(index);
        TypeDef def{.name = "wilds." + name, .origin = {0, 0}, .collides = ground >= Ground::flood};
        if (def.collides) def.components.emplace_back(Solid{});
        assets.tilesets.at(index) = Tileset({def.name, load_tiles(engine, ground, folder / (name + ".png"))});
        assets.grounds.at(index) = engine.define(def);
    }
}

// Its position is the middle of its foot, which is all that collides, and what y-sorting compares.
ObjectType define_body(Engine& engine, const Assets& assets, Image image, Vec2 foot, TypeDef def) {
    const Vec2 size = image.size();
    def.name = "wilds." + def.name;
    def.image = image;
    def.origin = Vec2{std::floor(size.x / 2), size.y - foot.y / 2} / size;
    def.shape = Shape::box(Rect::around(def.origin, foot / size));
    def.families.push_back(assets.bodies);
    return engine.define(def);
}

void define_things(Engine& engine, Assets& assets) {
    const auto define = [&](Kind kind, Vec2 foot, Family family, TypeDef def) {
        const auto index = static_cast<std::size_t>(kind);
        const std::string clip = kind_names.at(index);
        const bool is_animated = kind == Kind::coin || kind == Kind::sheep;
        def.families = {family};
        if (is_animated) def.components.emplace_back(Animator(assets.clips, clip));
        for (const Frame& frame : assets.clips.clip(clip).frames) {
            def.name = clip + " " + std::to_string(assets.kinds.at(index).size());
            assets.kinds.at(index).push_back(define_body(engine, assets, frame.image, foot, def));
            if (is_animated) break;
        }
    };
    const TypeDef obstacle{.name = {}, .components = {Solid{}, Occluder{}}};
    for (const Kind tree : {Kind::oak, Kind::maple, Kind::fir, Kind::palm})
        define(tree, {8, 6}, assets.trees, obstacle);
    define(Kind::boulder, {16, 10}, assets.boulders, obstacle);
    define(Kind::crate, {14, 12}, assets.crates,
           {.name = {}, .components = {Pushable{.max_speed = 40}, Occluder{}}});
    define(Kind::coin, {12, 8}, assets.coins, {});
    define(Kind::sheep, {12, 6}, assets.sheep, {});
}

void define_types(Engine& engine, Assets& assets) {
    assets.trees = engine.family("wilds.trees");
    assets.boulders = engine.family("wilds.boulders");
    assets.crates = engine.family("wilds.crates");
    assets.coins = engine.family("wilds.coins");
    assets.sheep = engine.family("wilds.sheep");
    assets.bodies = engine.family("wilds.bodies");
    define_things(engine, assets);

    const auto animated = [&](const char* name, const char* clip, Vec2 foot) {
        return define_body(engine, assets, assets.picture(clip), foot,
                           {.name = name, .components = {Animator(assets.clips, clip)}});
    };
    assets.hero = animated("hero", "down", {8, 6});
    assets.dog = animated("dog", "dog", {6, 6});
    assets.rabbit = animated("rabbit", "rabbit", {6, 4});
    assets.campfire = animated("campfire", "campfire", {12, 8});
    assets.stump =
        engine.define({.name = "wilds.stump", .image = assets.picture("stump"), .collides = false});
    assets.prop = engine.define({.name = "wilds.prop", .origin = {0, 0}, .collides = false});
    for (const Frame& frame : assets.clips.clip("shadow").frames) {
        assets.shadows.push_back(
            engine.define({.name = "wilds.shadow " + std::to_string(assets.shadows.size()),
                           .image = frame.image,
                           .collides = false}));
    }
}

void define_actions(Input input) {
    input.define_vector(move_action, VectorDef::standard());
    input.define_action(strike_action, {Key::space, Key::z, PadButton::south});
    input.define_action(dig_action, {Key::x, PadButton::west});
    input.define_action(plank_action, {Key::c, PadButton::east});
    input.define_action(fire_action, {Key::v, PadButton::north});
    input.define_action(borders_action, {Key::b, PadButton::right_shoulder});
}

}  // namespace

const Assets& load_assets(const GameContext& context) {
    Engine& engine = context.engine;
    auto& assets = engine.state<Assets>();
    if (assets.clips) return assets;

    const std::filesystem::path folder = context.assets / "open_world";
    load_style(context);
    assets.chop = context.audio.load_sound(folder / "chop.wav");
    assets.crack = context.audio.load_sound(folder / "crack.wav");
    assets.dig = context.audio.load_sound(folder / "dig.wav");
    assets.coin = context.audio.load_sound(folder / "coin.wav");
    assets.bleat = context.audio.load_sound(folder / "bleat.wav");
    assets.music = context.audio.load_music(folder / "music.wav");
    assets.clips = load_sheet(engine, folder / "sprites.json", {.name = "wilds"}).clips;
    define_grounds(engine, assets, folder);
    define_types(engine, assets);
    define_actions(engine.input());
    define_land(engine);

    register_unsaved<Assets>(engine, "wilds.Assets");
    register_unsaved<Gauge>(engine, "wilds.Gauge");
    register_state<Journey>(engine, "wilds.Journey");
    register_component<Damage>(engine, "wilds.Damage", {{"blows", &Damage::blows}});
    register_component<Roamer>(engine, "wilds.Roamer", {{"wait", &Roamer::wait}});
    register_component<Hud>(engine, "wilds.Hud");
    register_component<Border>(engine, "wilds.Border");
    return assets;
}

}  // namespace sandbox::wilds
