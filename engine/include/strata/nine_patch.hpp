/// @file
/// Panels and buttons whose corners keep their shape at any size.
#pragma once

#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>

namespace STRATA_ONE_PER_PROGRAM strata {

/// The widths of an image's four borders, in its pixels. None is negative.
struct Borders {
    int left = 0;    ///< From the left edge.
    int top = 0;     ///< From the top edge.
    int right = 0;   ///< From the right edge.
    int bottom = 0;  ///< From the bottom edge.

    bool operator==(const Borders&) const = default;
};

/// How a part of a NinePatch covers its room.
enum class PatchFill : std::uint8_t {
    stretch,  ///< With one copy.
    tile,     ///< With copies from the top left, the last of them cut off.
};

/// What a NinePatch starts as.
struct NinePatchDef {
    Borders borders{};                      ///< What reaches beyond the image is left out.
    PatchFill edges = PatchFill::stretch;   ///< For the four sides between the corners.
    PatchFill center = PatchFill::stretch;  ///< For the middle.
    double scale = 1;                       ///< A factor on corners and tiles. Positive.

    bool operator==(const NinePatchDef&) const = default;
};
template <> inline constexpr bool detail::only_describes_a_component<NinePatchDef> = true;

/// Cuts the instance's image into three by three parts, and fits them to its box. In a box too small for
/// the borders, they all shrink alike. A value out of range throws `invalid_argument`.
class NinePatch : public Drawable {
public:
    /// With no borders, or as defined.
    NinePatch() = default;
    explicit NinePatch(const NinePatchDef& def);

    /// What reaches beyond the image is left out.
    Borders borders() const { return def_.borders; }
    void set_borders(Borders borders);
    /// How the four sides between the corners are covered.
    PatchFill edges() const { return def_.edges; }
    void set_edges(PatchFill fill);
    /// How the middle is covered.
    PatchFill center() const { return def_.center; }
    void set_center(PatchFill fill);
    /// A factor on corners and tiles. Positive.
    double scale() const { return def_.scale; }
    void set_scale(double scale);

    /// Draws any image in any box, with or without an instance. A null image draws nothing.
    void draw(Canvas& canvas, const Image& image, const Rect& box) const;

    void draw(Canvas& canvas) const override;

private:
    friend class Archive;

    void fields(Archive& archive);

    NinePatchDef def_;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
