// The ground, the scenery and the forest that closes it in.
#include "games/survivors/night.hpp"

#include <cmath>

namespace sandbox::survivors {
namespace {

constexpr double path_spacing = 512;  // the size of the ground's picture

bool near_path(Vec2 at) {
    return std::abs(std::remainder(at.x, path_spacing)) < 44 ||
           std::abs(std::remainder(at.y, path_spacing)) < 40;
}

Image any_picture(const Night& night, std::string_view clip) {
    return night.random.pick(night.cast.clips.clip(clip).frames).image;
}

// Only its foot is in the way.
Instance add_obstacle(const Night& night, Image image, Vec2 at) {
    const Vec2 size = image.size();
    const Instance obstacle = night.actors.spawn(night.cast.obstacle, glm::round(at), {.size = size});
    obstacle.set_image(image);
    obstacle.set_shape(Shape::box(Rect::around(obstacle.origin(), Vec2{8, 5} / size)));
    add_prop(night.ground, night.cast.picture("shadow"), obstacle.position() + Vec2{2, 1}, 0.4 + size.x / 40)
        .set_opacity(0.4);
    return obstacle;
}

void add_lamp(const Night& night, Vec2 at) {
    add_prop(night.ground, night.cast.picture("glow"), at, 0.7).set_blend(Blend::additive);
    const Instance lamp = add_obstacle(night, night.cast.picture("lamp"), at);
    lamp.add(Animator(night.cast.clips, "lamp", night.random.uniform(0.8, 1.2)));
    attach_light(lamp, {.radius = 84, .color = {255, 170, 80}});
}

// A plot holds rows of graves, a few trees, a lamp or nothing.
void fill_plot(const Night& night, Vec2 middle) {
    Random& random = night.random;
    const double use = random.uniform();
    if (use < 0.08 && !near_path(middle)) return add_lamp(night, middle);
    const bool graves = use < 0.45;
    for (const Vec2 place : {Vec2{-28, -16}, {0, -16}, {28, -16}, {-28, 16}, {0, 16}, {28, 16}}) {
        const Vec2 at = middle + place * (graves ? 1 : 1.5) + random.direction() * (graves ? 2.0 : 7.0);
        if (near_path(at) || !random.chance(graves ? 0.6 : 0.2)) continue;
        add_obstacle(night, any_picture(night, graves ? "grave" : "tree"), at);
    }
}

// It stands on the ground's layer, where render cells make it free until it is seen.
void plant_forest(const Night& night) {
    const Rect woods{arena.min - 480.0, arena.max + 480.0};
    const Rect clearing{arena.min - Vec2{16, 4}, arena.max + Vec2{16, 52}};
    for (int row = 0; row < static_cast<int>(woods.size().y / 26); ++row) {
        for (int column = 0; column < static_cast<int>(woods.size().x / 30); ++column) {
            const Vec2 at =
                woods.min + Vec2{column * 30 + row % 2 * 15, row * 26} + night.random.direction() * 5.0;
            if (clearing.contains(at)) continue;
            const Image pine = night.cast.picture("tree", night.random.index(3));
            add_prop(night.ground, pine, glm::round(at)).set_origin({0.5, 1});
        }
    }
}

}  // namespace

void lay_out_graveyard(const Night& night) {
    add_prop(night.ground, night.cast.ground, {0, 0})
        .add(TiledBackground({.endless_x = true, .endless_y = true}));
    for (int scrap = 0; scrap < 2600; ++scrap) {
        const Vec2 at = glm::round(night.random.point_in(arena));
        if (!near_path(at)) add_prop(night.ground, any_picture(night, "litter"), at).set_origin({0, 0});
    }
    add_prop(night.ground, night.cast.picture("circle"), {0, 0});
    for (const Vec2 at : {Vec2{-62, -42}, {62, -42}, {-62, 48}, {62, 48}}) add_lamp(night, at);

    constexpr Vec2 plot{128, 102.4};
    for (int row = -8; row < 8; ++row) {
        for (int column = -8; column < 8; ++column) {
            const Vec2 middle = (Vec2{column, row} + 0.5) * plot;
            if (glm::length(middle) > 100) fill_plot(night, middle);
        }
    }
    plant_forest(night);
}

}  // namespace sandbox::survivors
