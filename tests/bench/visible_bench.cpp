// Finding what is in view among still scenery.
#include "race.hpp"

#include <strata/strata.hpp>

#include <cmath>
#include <random>

namespace bench {
namespace {

using namespace strata;

// A full-HD view circles over the first 30,000 sprites, which fill 6400 by 6400. Further ones lie beside
// those at the same density, so every size of world shows the same picture.
class Scenery {
public:
    Scenery(int count, RenderCells cells) {
        const ObjectType sprite = engine_.define({.name = "sprite", .size = {32, 32}});
        layout_ = engine_.add_layout({.name = "race"});
        layer_ = layout_.add_layer({.name = "scenery", .render_cells = cells});
        std::mt19937_64 random(1);
        std::uniform_real_distribution<double> along(0, side);
        for (int made = 0; made < count; ++made) {
            const int block = made / per_block;
            const int row = block / 6;
            const Vec2 corner = Vec2(block % 6, row) * side;
            layer_.spawn(sprite, corner + Vec2{along(random), along(random)});
        }
        layout_.on_tick([this](double) {
            layout_.camera().set_center(Vec2(side / 2) + heading(layout_.time() * 10) * 2000.0);
        });
    }

    std::uint64_t step() {
        engine_.tick();
        std::uint64_t digest = 0;
        for (const Instance& instance : layer_.draw_order()) digest = digest * 31 + instance.id();
        return digest;
    }

private:
    static constexpr int per_block = 30'000;
    static constexpr double side = 6400;

    Engine engine_{{.viewport = {1920, 1080}}};
    Layout layout_;
    Layer layer_;
};

std::vector<Contender> sizes_and_modes() {
    return {contender<Scenery>("30,000, render cells on", 30'000, RenderCells::on),
            contender<Scenery>("30,000, render cells off", 30'000, RenderCells::off),
            contender<Scenery>("1,000,000, render cells on", 1'000'000, RenderCells::on),
            contender<Scenery>("1,000,000, render cells off", 1'000'000, RenderCells::off)};
}

const bool added = add_race({"Visible list, still sprites", sizes_and_modes, 10, 200});

}  // namespace
}  // namespace bench
