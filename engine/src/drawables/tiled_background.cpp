#include "base/check.hpp"
#include "geometry/vector.hpp"

#include <strata/archive.hpp>
#include <strata/camera.hpp>
#include <strata/canvas.hpp>
#include <strata/engine.hpp>
#include <strata/filter.hpp>
#include <strata/instance.hpp>
#include <strata/layout.hpp>
#include <strata/tiled_background.hpp>

#include <limits>

namespace strata {

using namespace detail;

TiledBackground::TiledBackground(const TiledBackgroundDef& def) {
    const ApiCall call;
    set_offset(def.offset);
    set_tile_scale(def.tile_scale);
    set_endless(def.endless_x, def.endless_y);
    if (def.territory) def_.territory = well_formed(*def.territory, "a background's territory");
}

void TiledBackground::set_offset(Vec2 offset) {
    def_.offset = finite(offset, "a background's offset");
    scrolled_ = {};
}

void TiledBackground::set_tile_scale(Vec2 scale) {
    def_.tile_scale = positive(scale, "a background's tile scale");
}

void TiledBackground::set_endless(bool x, bool y) {
    def_.endless_x = x;
    def_.endless_y = y;
    bounds_changed();
}

void TiledBackground::scroll_by(Vec2 distance) {
    const ApiCall call;
    const Vec2 scrolled = scrolled_in_latest_tick() + distance;
    set_offset(def_.offset + distance);
    if (!instance()) return;
    scrolled_ = scrolled;
    scrolled_tick_ = instance().layout().engine().tick_count();
}

Vec2 TiledBackground::scrolled_in_latest_tick() const {
    return instance() && instance().layout().engine().tick_count() == scrolled_tick_ ? scrolled_ : Vec2{};
}

bool TiledBackground::gives_way() const {
    const Instance self = instance();
    if (!def_.territory || !self) return false;
    const Vec2 center = self.layout().camera().center();
    const auto rank = [&](Instance of, const Rect& territory) {
        const Vec2 gap = center - lower(upper(center, territory.min), territory.max);
        return std::pair(dot(gap, gap), of);
    };
    bool gives = false;
    self.layout().each(Filter::with<TiledBackground>().on(self.layer()), [&](Instance other) {
        const TiledBackground& its = other.get<const TiledBackground>();
        if (!its.def_.territory || !other.shown() ||
            rank(other, *its.def_.territory) >= rank(self, *def_.territory))
            return;
        const Rect a = self.bounds(), b = other.bounds();
        const auto meets = [&](int axis) {
            return endless()[axis] || its.endless()[axis] ||
                   (a.min[axis] < b.max[axis] && b.min[axis] < a.max[axis]);
        };
        gives = gives || (meets(0) && meets(1));
    });
    return gives;
}

void TiledBackground::draw(Canvas& canvas) const {
    if (!canvas.image() || gives_way()) return;
    const Vec2 size = Vec2{canvas.image().size()} * def_.tile_scale;
    const Vec2 offset = def_.offset - scrolled_in_latest_tick() * (1 - canvas.tick_fraction());
    // The copy nearest the box, whose size does not drown in a large offset.
    const Vec2 corner{std::fmod(offset.x, size.x), std::fmod(offset.y, size.y)};
    canvas.tile_image(canvas.image(), bounds(canvas.size()), {corner, corner + size});
}

Rect TiledBackground::bounds(Vec2 size) const {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const Vec2 beyond{def_.endless_x ? infinity : 0, def_.endless_y ? infinity : 0};
    return {-beyond, size + beyond};
}

void TiledBackground::fields(Archive& archive) {
    archive("offset", def_.offset);
    archive("tile_scale", def_.tile_scale);
    archive("endless_x", def_.endless_x);
    archive("endless_y", def_.endless_y);
    archive("territory", def_.territory, std::nullopt);
    if (archive.loading()) *this = TiledBackground(def_);
}

}  // namespace strata
