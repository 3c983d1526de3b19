// The simple drawables in a save. Loading goes through their constructors, for their checks.
#include <strata/detail/builtin_saving.hpp>
#include <strata/graphics.hpp>
#include <strata/nine_patch.hpp>
#include <strata/saving.hpp>
#include <strata/tiled_background.hpp>

namespace strata {

void FilledGraphic::fields(Archive& archive) {
    archive("fill", style_.fill);
    archive("outline", style_.outline);
    archive("outline_width", style_.outline_width);
    if (archive.loading()) set_outline_width(style_.outline_width);
}

void LineGraphic::fields(Archive& archive) {
    archive("points", def_.points);
    archive("width", def_.width);
    archive("color", def_.color);
    archive("closed", def_.closed);
    if (archive.loading()) *this = LineGraphic(def_);
}

void NinePatch::fields(Archive& archive) {
    archive("left", def_.borders.left);
    archive("top", def_.borders.top);
    archive("right", def_.borders.right);
    archive("bottom", def_.borders.bottom);
    archive("edges", def_.edges);
    archive("center", def_.center);
    archive("scale", def_.scale);
    if (archive.loading()) *this = NinePatch(def_);
}

void TiledBackground::fields(Archive& archive) {
    archive("offset", def_.offset);
    archive("tile_scale", def_.tile_scale);
    archive("endless_x", def_.endless_x);
    archive("endless_y", def_.endless_y);
    if (archive.loading()) *this = TiledBackground(def_);
}

void detail::register_drawables_saving(Engine& engine) {
    register_component<RectGraphic>(engine, "strata.RectGraphic");
    register_component<CircleGraphic>(engine, "strata.CircleGraphic");
    register_component<LineGraphic>(engine, "strata.LineGraphic");
    register_component<NinePatch>(engine, "strata.NinePatch");
    register_component<TiledBackground>(engine, "strata.TiledBackground");
}

}  // namespace strata
