#include "files/commands.hpp"
#include "files/document.hpp"
#include "files/picture.hpp"

#include <spdlog/fmt/fmt.h>

#include <stdexcept>

using namespace strata;

namespace sandbox {
namespace {

void show_only(Layout layout, const std::string& name) {
    if (!layout.find_layer(name)) {
        std::string names;
        for (const Layer layer : layout.layers())
            names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", layer.name());
        throw std::invalid_argument(
            fmt::format("--layer: there is no layer \"{}\"; the layers are {}", name, names));
    }
    for (const Layer layer : layout.layers()) layer.set_visible(layer.name() == name);
}

}  // namespace

void render_file(const Options& options) {
    Engine engine({.viewport = picture_piece});
    const Document document = open_document(engine, options.file, {.level = options.level, .art_only = true});
    if (options.layer) show_only(document.layout, *options.layer);
    if (options.background) document.layout.set_background(*options.background);
    const Region region = region_around(options.region.value_or(document.area));
    save_picture(document.layout, region, options.renderer, options.out);
    fmt::print("Saved {}x{} pixels from {},{} to {}\n", region.size.x, region.size.y, region.corner.x,
               region.corner.y, options.out);
}

}  // namespace sandbox
