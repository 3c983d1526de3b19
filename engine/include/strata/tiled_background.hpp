/// @file
/// Ground, walls and skies made of one repeated image.
#pragma once

#include <strata/detail/component_type.hpp>
#include <strata/detail/visibility.hpp>
#include <strata/drawable.hpp>

#include <optional>

namespace STRATA_ONE_PER_PROGRAM strata {

/// What a TiledBackground starts as.
struct TiledBackgroundDef {
    Vec2 offset{};           ///< Where one copy's top-left corner lies in the instance's box.
    Vec2 tile_scale{1, 1};   ///< A factor on the image's size. Positive.
    bool endless_x = false;  ///< Goes on for ever to the left and right of the box.
    bool endless_y = false;  ///< Goes on for ever above and below the box.
    /// The part of the world whose sky it is. Of those that have one and overlap on a layer, only that whose
    /// territory is nearest to the main camera is drawn.
    std::optional<Rect> territory{};

    bool operator==(const TiledBackgroundDef&) const = default;
};
template <> inline constexpr bool detail::only_describes_a_component<TiledBackgroundDef> = true;

/// Repeats the instance's image over its box instead of stretching it. Only what is in view costs anything.
/// A value out of range throws `invalid_argument`.
class TiledBackground : public Drawable {
public:
    /// At the image's size from the box's corner, or as defined.
    TiledBackground() = default;
    explicit TiledBackground(const TiledBackgroundDef& def);

    /// Where one copy's top-left corner lies in the instance's box, in pixels.
    Vec2 offset() const { return def_.offset; }
    void set_offset(Vec2 offset);
    /// A factor on the image's size. Positive.
    Vec2 tile_scale() const { return def_.tile_scale; }
    void set_tile_scale(Vec2 scale);
    /// Whether it goes on for ever beyond the box, sideways (x) and up and down (y).
    glm::bvec2 endless() const { return {def_.endless_x, def_.endless_y}; }
    void set_endless(bool x, bool y);
    void set_endless(glm::bvec2 endless) { set_endless(endless.x, endless.y); }

    /// Adds to the offset. Unlike `set_offset`, it is drawn interpolated, so call it in a tick.
    void scroll_by(Vec2 distance);

    void draw(Canvas& canvas) const override;
    Rect bounds(Vec2 size) const override;

private:
    friend class Archive;

    void fields(Archive& archive);
    Vec2 scrolled_in_latest_tick() const;
    bool gives_way() const;

    TiledBackgroundDef def_;
    Vec2 scrolled_{};
    std::uint64_t scrolled_tick_ = 0;
};

}  // namespace STRATA_ONE_PER_PROGRAM strata
