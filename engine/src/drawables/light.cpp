#include "api/drawing_aids.hpp"
#include "base/check.hpp"
#include "geometry/vector.hpp"

#include <strata/archive.hpp>
#include <strata/instance.hpp>
#include <strata/light.hpp>

namespace strata {

using namespace detail;

Light::Light(const LightDef& def) {
    const ApiCall call;
    set_definition(def);
}

void Light::set_definition(const LightDef& def) {
    const ApiCall call;
    // Beyond this, rounding loses the shadows.
    if (not_negative(def.radius, "a light's radius") > 1e6)
        reject("a light's radius", "at most 1,000,000", def.radius);
    if (not_negative(def.intensity, "a light's intensity") > 2)
        reject("a light's intensity", "at most 2", def.intensity);
    if (not_negative(def.cone, "a light's cone") > 360) reject("a light's cone", "at most 360", def.cone);
    positive(def.height, "a light's height");
    not_negative(def.softness, "a light's softness");
    if (std::exchange(def_, def).radius != def_.radius) bounds_changed();
}

void Light::draw(Canvas& canvas) const {
    shine(canvas, instance(), def_);
}

Rect Light::bounds(Vec2 size) const {
    const Vec2 center = instance() ? instance().origin() * size : Vec2{};
    return grown({center, center}, Vec2{def_.radius});
}

void Light::fields(Archive& archive) {
    archive("radius", def_.radius);
    archive("color", def_.color);
    archive("intensity", def_.intensity);
    archive("cone", def_.cone);
    archive("height", def_.height);
    archive("softness", def_.softness);
    archive("shadows", def_.shadows);
    if (archive.loading()) set_definition(def_);
}

}  // namespace strata
