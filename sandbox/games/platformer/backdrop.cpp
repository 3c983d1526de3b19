// The parallax layers: sky, mountains, reeds, and four depths of forest in which each tree is an instance.
#include "games/platformer/world.hpp"

#include <cmath>

namespace sandbox::fox {
namespace {

// Heights are from the middle of the opening view, downwards.
struct Forest {
    const char* trees;
    double parallax;
    double top, depth;  // of the hillside on which they stand
    double swell;       // how far its crest rises and falls
    double spacing;     // square pixels for each tree
    Color mist;
};

constexpr Forest forests[] = {
    {"far tree", 0.14, 2, 24, 7, 24, {151, 148, 189}},
    {"middle tree", 0.26, 22, 26, 9, 60, {112, 130, 170}},
    {"near tree", 0.44, 50, 26, 11, 150, {66, 104, 130}},
    {"close tree", 0.66, 96, 26, 20, 520, {36, 70, 86}},
};

// A layer behind the level, and what the camera can come to see of it.
struct Distance {
    Layer layer;
    double left, right;
    double middle;  // of the opening view

    Instance add_band(double top, double height) const {
        return add_decal(layer, {{left, middle + top}, {right, middle + top + height}});
    }
    Instance add_strip(Image image, double bottom) const {
        const Instance strip = add_band(bottom - image.size().y, image.size().y);
        strip.set_image(image);
        strip.add(TiledBackground());
        return strip;
    }
};

Distance add_distance(const Level& level, std::string name, double parallax) {
    const Layout layout = level.layout;
    const Vec2 factor{parallax, 0.4 * parallax};
    const Layer layer = layout.add_layer(
        {.name = std::move(name), .parallax = factor, .render_cells = RenderCells::on, .collides = false});
    layer.move_below(level.layers.front().layer);

    const Vec2 half = Vec2(layout.engine().config().viewport) / 2.0;
    const double eye = layout.state<Progress>().checkpoint.y - 40;
    const Vec2 first = glm::round(half + (Vec2{0, eye} - half) * factor);
    const double margin = std::ceil(half.x / zoom) + 16;
    return {layer, first.x - margin, first.x + std::ceil(level.bounds.size().x * parallax) + margin, first.y};
}

void plant_forest(const Level& level, const Forest& forest, Random& random) {
    const Assets& assets = assets_of(level.layout);
    const Distance hills = add_distance(level, forest.trees, forest.parallax);
    const std::vector<ObjectType>& kinds = assets.scenery.at(forest.trees);
    const double bottom = forest.top + forest.depth;
    const auto count = static_cast<int>((hills.right - hills.left) * forest.depth / forest.spacing);
    for (int tree = 0; tree < count; ++tree) {  // from the crest down, so that the nearer cover the farther
        const double x = random.uniform(hills.left, hills.right), along = x / forest.swell;
        const double crest =
            forest.swell * (0.7 * portable::sin(along / 7) + 0.3 * portable::sin(along / 2.9));
        const double y = hills.middle + forest.top + portable::lerp(crest, forest.depth, 1.0 * tree / count);
        hills.layer.spawn(random.pick(kinds), glm::round(Vec2{x, y}));
    }
    const Instance mist = hills.add_band(bottom - 34, 30);
    mist.set_image(assets.mist);
    mist.set_tint(forest.mist);
    // Just deep enough to meet the next forest's from the highest hilltop.
    hills.add_band(bottom - 4, std::round(24 + 120 * forest.parallax))
        .add(RectGraphic({.fill = forest.mist}));
}

// In front of the level, along the foot of the view, in clumps.
void plant_reeds(const Level& level, Random& random) {
    const Distance bank = add_distance(level, "Reeds", 2);
    bank.layer.set_parallax({2, 0});
    bank.layer.move_to_top();
    const double foot = level.layout.engine().config().viewport.y * (1 + 1 / zoom) / 2;
    for (double x = bank.left; x < bank.right; ++x) {
        const double sunk = 10 + 6 * portable::sin(x / 83) + 4 * portable::sin(x / 29);
        bank.layer.spawn(random.pick(assets_of(level.layout).scenery.at("reed")),
                         {x, std::round(foot + sunk)});
    }
}

}  // namespace

void add_backdrop(const Level& level) {
    const Layout layout = level.layout;
    const Assets& assets = assets_of(layout);
    layout.set_background(forests[3].mist);

    for (const auto& [name, image] : {std::pair{"Twilight", assets.twilight}, {"Sky", assets.sky}}) {
        const Layer layer = add_display_layer(layout, name);
        layer.move_to_bottom();
        add_decal(layer, {{0, 0}, Vec2(image.size()) * zoom}).set_image(image);
    }
    add_distance(level, "Clouds", 0.02).add_strip(assets.clouds, -14);
    add_distance(level, "Peaks", 0.04).add_strip(assets.peaks, 10);
    const Distance ridges = add_distance(level, "Ridges", 0.08);
    ridges.add_strip(assets.ridges, 12);
    ridges.add_band(12, 24).add(RectGraphic({.fill = forests[0].mist}));

    Random random(1);
    for (const Forest& forest : forests) plant_forest(level, forest, random);
    add_distance(level, "Sunbeams", 0.3).add_strip(assets.sunbeams, 70).set_blend(Blend::additive);
    plant_reeds(level, random);
}

}  // namespace sandbox::fox
