#include "art.hpp"

#include <spdlog/fmt/fmt.h>

#include <array>
#include <filesystem>

using namespace strata;

namespace sandbox {
namespace {

// Corners at even angles from the top. Every second one reaches only `inner` of the way out.
Shape ring(int corners, double inner) {
    std::vector<Vec2> points;
    for (int corner = 0; corner < corners; ++corner) {
        const double radius = corner % 2 == 0 ? 0.5 : 0.5 * inner;
        points.push_back(0.5 + radius * heading(360.0 * corner / corners - 90));
    }
    return Shape::polygon(std::move(points));
}

}  // namespace

std::filesystem::path assets_folder() {
    return (program_folder() / ASSETS_FROM_PROGRAM).lexically_normal();
}

ObjectType define_type(Engine& engine, TypeDef def) {
    def.name = fmt::format("{}/{}", engine.layouts().back().name(), def.name);
    return engine.define(def);
}

Image load_picture(Engine& engine, std::string_view name, const ImageDef& def) {
    return engine.load_image(assets_folder() / fmt::format("{}.png", name), def);
}

std::vector<Image> load_frames(Engine& engine, std::string_view name, int frame_width, const ImageDef& def) {
    const Image sheet = load_picture(engine, name, def);
    std::vector<Image> frames;
    for (int left = 0; left < sheet.size().x; left += frame_width) {
        frames.push_back(sheet.region({left, 0}, {frame_width, sheet.size().y}));
    }
    return frames;
}

std::vector<ObjectType> define_frames(Engine& engine, const TypeDef& model, int frame_width) {
    std::vector<ObjectType> types;
    for (const Image& frame : load_frames(engine, model.name, frame_width)) {
        TypeDef def = model;
        def.name = fmt::format("{} {}", model.name, types.size());
        def.image = frame;
        types.push_back(define_type(engine, def));
    }
    return types;
}

std::vector<ObjectType> define_gems(Engine& engine, std::string_view color, Family family) {
    const std::array shapes{Shape::circle(), Shape::box(), ring(6, 1), ring(10, 0.5)};
    const std::string sheet = fmt::format("gems-{}", color);
    std::vector<ObjectType> types;
    // Gems turn and come in any size, which nearest filtering would make shimmer.
    for (const Image& frame : load_frames(engine, sheet, 48, {.filtering = Filtering::linear})) {
        types.push_back(define_type(engine, {.name = fmt::format("{} {}", sheet, types.size()),
                                             .image = frame,
                                             .shape = shapes.at(types.size()),
                                             .families = {family}}));
    }
    return types;
}

void add_backdrop(Engine& engine, Layout layout, std::string_view name) {
    const ObjectType backdrop = define_type(engine, {.name = std::string(name),
                                                     .image = load_picture(engine, name),
                                                     .size = engine.config().viewport,
                                                     .origin = {0, 0}});
    layout.add_layer({.name = "backdrop", .parallax = {0, 0}, .zoom_rate = 0, .collides = false})
        .spawn(backdrop, {0, 0});
}

}  // namespace sandbox
