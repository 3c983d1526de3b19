/// @file
/// Lights and shadows. They show on the layers that are `lit`, and state hashes leave them out.
#pragma once

#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>
#include <strata/light_def.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// Shines from its instance's position on every lit layer of the view. It is a drawable, so give it an
/// instance of its own, and make that a child of whatever carries it. Its ancestors cast no shadow from it.
///
/// The instance's scale stretches it, its angle and flips aim its cone, and its tint and opacity multiply it.
/// Hiding the instance or its layer turns it off.
class Light : public Drawable {
public:
    /// Throws `invalid_argument` for a field out of its range.
    explicit Light(const LightDef& def = {});

    /// How it shines. Setting it throws as the constructor does.
    const LightDef& definition() const { return def_; }
    void set_definition(const LightDef& def);

    void draw(Canvas& canvas) const override;
    Rect bounds(Vec2 size) const override;

private:
    friend class Archive;

    void fields(Archive& archive);

    LightDef def_;
};
/// @cond
template <> inline constexpr detail::DrawingRole detail::drawing_role<Light> = DrawingRole::light;
/// @endcond

/// Makes an instance's Shape, or its tiles that collide, cast shadows. Light enters it and stops at its far
/// side. It may be hidden, and need not collide.
struct Occluder {};
/// @cond
template <> inline constexpr detail::DrawingRole detail::drawing_role<Occluder> = DrawingRole::occluder;
/// @endcond

}  // namespace STRATA_ONE_PER_PROGRAM strata
