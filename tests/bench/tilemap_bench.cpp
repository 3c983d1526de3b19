// What the size of a tilemap costs a frame.
#include "screen.hpp"

#include <strata/strata.hpp>

namespace bench {
namespace {

using namespace strata;

// The view circles over the first 128 by 128 tiles, so every size of map shows the same picture. A frame is a
// tick with a hundred rays into the map, and a draw.
class TileFrames {
public:
    TileFrames(SharedScreen on, int side) : screen_(std::move(on)), renderer_(engine_, screen_->sdl) {
        const Image sheet = engine_.make_image({image_side * image_count, image_side}, strip(0, image_count));
        std::vector<TileDef> tiles = cut_tiles(sheet, {});
        tiles[0].cell_collides = true;
        const std::size_t kinds = tiles.size();
        const ObjectType type = engine_.define({.name = "map"});
        Tilemap& map = layout_.add_layer({.name = "map"})
                           .spawn(type, {0, 0})
                           .add(Tilemap({.tileset = Tileset({"tiles", tiles})}));
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const std::uint64_t hash =
                    mix(mix(1, static_cast<std::uint64_t>(x)), static_cast<std::uint64_t>(y));
                map.set_tile({x, y}, {static_cast<std::uint32_t>(1 + hash % kinds)});
            }
        }
        layout_.on_tick([this, type](double) {
            const Vec2 center = Vec2(1024) + heading(layout_.time() * 30) * 300.0;
            layout_.camera().set_center(center);
            for (int ray = 0; ray < 100; ++ray) {
                const std::optional<RayHit> hit =
                    layout_.raycast(center, center + heading(ray * 3.6) * 500.0, type);
                digest_ = mix(digest_, hit ? static_cast<std::uint64_t>(hit->distance * 10) : 0);
            }
        });
    }

    std::uint64_t step() {
        engine_.tick();
        renderer_.draw(layout_);
        return mix(digest_, screen_->finish());
    }

private:
    SharedScreen screen_;
    Engine engine_{{.viewport = Screen::size}};
    Layout layout_ = engine_.add_layout({.name = "race"});
    Renderer renderer_;
    std::uint64_t digest_ = 0;
};

std::vector<Contender> sizes() {
    const SharedScreen shared = std::make_shared<const Screen>();
    return {contender<TileFrames>("128 by 128 tiles", shared, 128),
            contender<TileFrames>("4,096 by 4,096 tiles", shared, 4096)};
}

const bool added = add_race(
    {.name = "Tilemap frame", .contenders = sizes, .rounds = 20, .steps_per_turn = 10, .draws = true});

}  // namespace
}  // namespace bench
