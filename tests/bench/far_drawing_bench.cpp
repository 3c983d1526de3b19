// What things that are too far away or too small to see cost a frame, with default settings.
#include "screen.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

struct FarStage {
    explicit FarStage(SharedScreen on) : screen(std::move(on)), renderer(engine, screen->sdl) {}

    std::uint64_t step() {
        engine.tick();
        renderer.draw(layout);
        renderer.draw(overlay);
        screen->finish();
        return layout.stats().instances_drawn;
    }

    SharedScreen screen;
    Engine engine{{.viewport = Screen::size}};
    Layout layout = engine.add_layout({.name = "race"});
    Layer layer = layout.add_layer({.name = "all"});
    Image sheet = engine.make_image({image_side * image_count, image_side}, strip(0, image_count));
    Renderer renderer;
    DebugOverlay overlay{engine};
};

enum class Far { sprites, texts, outlined };

// 200 in view, and the rest far away.
struct FarThings : FarStage {
    FarThings(SharedScreen on, Far kind, int count) : FarStage(std::move(on)) {
        const ObjectType type =
            engine.define({.name = "thing", .image = sheet.region({0, 0}, {image_side, image_side})});
        for (int at = -200; at < count; ++at) {
            const Instance thing = layer.spawn(type, at < 0 ? Vec2(-at % 20, -at / 20) * 30.0 + 30.0
                                                            : Vec2(at % 1000, at / 1000) * 64.0 + 5000.0);
            if (kind == Far::texts) thing.add(Text("Shop"));
        }
        overlay.set_parts({.panel = false, .shapes = true});
        overlay.set_visible(kind == Far::outlined);
    }
};

// The whole map is in view, and one tile changes in each frame.
struct WholeMap : FarStage {
    WholeMap(SharedScreen on, int side) : FarStage(std::move(on)) {
        const Instance map = layer.spawn(engine.define({.name = "map"}), {0, 0});
        map.add(Tilemap({.tileset = Tileset({"tiles", cut_tiles(sheet, {})})}))
            .fill({{0, 0}, {side, side}}, {1});
        layout.camera().set_center(Vec2(side * 8));
        layout.camera().set_zoom(Screen::size.y / (side * 16.0));
        layout.on_tick([this, map, side](double) {
            map.get<Tilemap>().set_tile(glm::ivec2(static_cast<int>(engine.tick_count()) * 7 % side), {2});
        });
    }
};

bool add_far_race(const std::string& name, Far kind) {
    const auto sizes = [kind] {
        const SharedScreen shared = std::make_shared<const Screen>();
        return std::vector{contender<FarThings>("10,000", shared, kind, 10'000),
                           contender<FarThings>("1,000,000", shared, kind, 1'000'000)};
    };
    return add_race(
        {.name = name, .contenders = sizes, .goals = {{"1,000,000", 1.3, Goal::times_the_time, {"10,000"}}}});
}

std::vector<Contender> whole_maps() {
    const SharedScreen shared = std::make_shared<const Screen>();
    return {contender<WholeMap>("1,024 by 1,024 tiles", shared, 1024),
            contender<WholeMap>("4,096 by 4,096 tiles", shared, 4096)};
}

const bool added_far_drawing = add_far_race("Drawn frame among far sprites", Far::sprites) &&
                               add_far_race("Drawn frame among far texts", Far::texts) &&
                               add_far_race("The overlay's shapes among far sprites", Far::outlined) &&
                               add_race({.name = "Tilemap zoomed out", .contenders = whole_maps});

}  // namespace
}  // namespace bench
