#include "render/canvas_batcher.hpp"

#include "render/pixel_snap.hpp"
#include "render/textured_polygon.hpp"

namespace strata::detail {
namespace {

// One axis of a stamp: where it lies, and the fractions of the image at its two ends.
struct Run {
    double from, to;
    double first, last;

    bool empty() const { return !(from < to); }

    void keep(double low, double high) {
        if (low <= from && to <= high) return;
        const double slope = (last - first) / (to - from);
        if (low > from) first += (low - std::exchange(from, low)) * slope;
        if (high < to) last -= (std::exchange(to, high) - high) * slope;
    }

    // Keeps what shows the fractions from `low` to `high`, and counts fractions from 0 to 1 between those.
    void keep_piece(double low, double high) {
        const auto place = [this](double share) {
            return from + (share - first) / (last - first) * (to - from);
        };
        const double a = place(low);
        const double b = place(high);
        keep(std::min(a, b), std::max(a, b));
        first = (first - low) / (high - low);
        last = (last - low) / (high - low);
    }

    // Drivers round corners to 1/256 of a pixel, and could then pick the texel beyond an end.
    void pull_in(double pixels_per_unit, int texels) {
        const double span = std::abs(last - first);
        const double inset = span / ((to - from) * pixels_per_unit * 128) + 1.0 / 2048 / texels;
        const double step = std::copysign(std::min(inset, span / 4), last - first);
        first += step;
        last -= step;
    }
};

std::array<Vec2, 4> corners_of(const Rect& rect, const Affine& map) {
    return {map(rect.min), map({rect.max.x, rect.min.y}), map(rect.max), map({rect.min.x, rect.max.y})};
}

// NaN in the first corner reaches the result; an overflow shows as a size that is not finite.
Rect box_around(const std::array<Vec2, 4>& c) {
    return {lower(lower(c[0], c[1]), lower(c[2], c[3])), upper(upper(c[0], c[1]), upper(c[2], c[3]))};
}

bool all_finite(const std::array<Vec2, 4>& c) {
    const Vec2 sum = c[0] + c[1] + c[2] + c[3];
    return std::abs(sum.x) + std::abs(sum.y) < 1e30;
}

}  // namespace

CanvasBatcher::CanvasBatcher(Batcher& batcher, const Pose& frame, Vec2 size, double share, const Paint& paint,
                             bool snaps)
    : batcher_(batcher), to_pixels_(), stretch_(frame.extent), view_size_(batcher.half_view() * 2.0),
      size_(size), share_(share), paint_(paint), ink_(paint), snaps_(snaps && frame.upright()) {
    const LayerToPixels& mapping = batcher.mapping();
    const Vec2 axis = turn(frame.axis, mapping.axis);
    const Vec2 extent = frame.extent * mapping.scale;
    to_pixels_.across = axis * extent.x;
    to_pixels_.down = Vec2{-axis.y, axis.x} * extent.y;
    to_pixels_.origin = mapping(frame.position) + batcher.half_view() - to_pixels_(frame.origin);
    scale_ = magnitudes(extent);
    visible_ = to_pixels_.source_of(view_size_);
    if (snaps_) visible_ = grown(visible_, 1.0 / magnitudes(stretch_));
}

bool CanvasBatcher::has_area() const {
    return std::isnormal(scale_.x * scale_.y) && std::isfinite(visible_.size().x + visible_.size().y);
}

void CanvasBatcher::set_blend(Blend blend) {
    paint_.blend = blend;
    inked_tint_ = {};
    ink_ = VertexColors{paint_};
}

void CanvasBatcher::push_clip(const Rect& rect) {
    const auto within = [](const Rect& inner, const Rect& outer) {
        const Vec2 min = lower(upper(inner.min, outer.min), outer.max);
        return Rect{min, upper(lower(inner.max, outer.max), min)};
    };
    // Beyond the view it makes no difference, and from there on it is finite.
    const Rect clip = snapped(within(rect, grown(visible_, 4.0 / scale_)));
    clips_.push_back({clips_.empty() ? clip : within(clip, clips_.back().rect), visible_});
    visible_ = within(clips_.back().rect, visible_);
}

bool CanvasBatcher::pop_clip() {
    if (clips_.empty()) return false;
    visible_ = clips_.back().visible_before;
    clips_.pop_back();
    return true;
}

inline const VertexColors& CanvasBatcher::vertex_colors_for(Color tint) {
    if (tint != inked_tint_) {
        Paint paint = paint_;
        paint.tint = times(paint.tint, tint);
        ink_ = VertexColors{paint};
        inked_tint_ = tint;
    }
    return ink_;
}

Vec2 CanvasBatcher::on_whole_pixels(Vec2 point) const {
    return whole_pixels(point * stretch_) / stretch_;
}

// What is thinner than a pixel keeps its size, as a sprite does.
Rect CanvasBatcher::on_whole_pixels(const Rect& rect) const {
    Rect result{on_whole_pixels(rect.min), on_whole_pixels(rect.max)};
    for (int axis = 0; axis < 2; ++axis) {
        if (result.min[axis] == result.max[axis]) result.max[axis] += rect.size()[axis];
    }
    return result;
}

// A turned piece has no edge to align, so only its pivot snaps.
Affine CanvasBatcher::turned(const Rect& rect, Vec2 axis, Vec2 pivot) const {
    const Vec2 fixed = rect.min + rect.size() * pivot;
    Affine map{{},
               to_pixels_.across * axis.x + to_pixels_.down * axis.y,
               to_pixels_.down * axis.x - to_pixels_.across * axis.y};
    map.origin = to_pixels_(snaps_ ? on_whole_pixels(fixed) : fixed) - map(fixed);
    return map;
}

bool CanvasBatcher::in_view(const Rect& box) const {
    return box.overlaps({{0, 0}, view_size_});
}

inline Quad CanvasBatcher::textured(const AtlasTile& tile, const Corners& corners, glm::vec2 from,
                                    glm::vec2 to, Color color) const {
    if (tile.filtering == Filtering::linear) {
        const glm::vec2 shift = batcher_.mapper().tie_break_in_uv(
            to - from, Double2(Vec2(corners[1] - corners[0])), Double2(Vec2(corners[3] - corners[0])));
        from += shift;
        to += shift;
    }
    return {{corners[0], corners[1], corners[2], corners[3]}, from, to, color, tile.page};
}

template <class TilesOf>
void CanvasBatcher::add_stamp(const ImageRect& stamp, Vec2 texels, Color tint, const TilesOf& tiles_of) {
    const bool upright = stamp.axis == Vec2{1, 0};
    const Affine map = upright ? to_pixels_ : turned(stamp.rect, stamp.axis, stamp.pivot);
    const Rect rect = upright ? snapped(stamp.rect) : stamp.rect;
    Run x{rect.min.x, rect.max.x, stamp.first.x, stamp.last.x};
    Run y{rect.min.y, rect.max.y, stamp.first.y, stamp.last.y};
    const auto keep = [&](const Rect& limit) {
        x.keep(limit.min.x, limit.max.x);
        y.keep(limit.min.y, limit.max.y);
    };
    if (stamp.clip != nullptr) keep(upright ? snapped(*stamp.clip) : *stamp.clip);
    // What stays a rectangle is cut here, and anything else as a polygon.
    const bool is_cut_later = !clips_.empty() && !upright;
    if (!clips_.empty() && !is_cut_later) keep(clips_.back().rect);
    if (longer_side(rect.size()) * longer_side(scale_) > longest_uncropped) {
        keep(grown(map.source_of(view_size_), 2.0 / scale_));
    }
    if (x.empty() || y.empty()) return;
    const Corners all = corners_of({{x.from, y.from}, {x.to, y.to}}, map);
    if (!in_view(box_around(all)) || !all_finite(all)) return;
    drew_ = true;

    const auto add_tiles = [&](std::span<const AtlasTile> tiles, Color color) {
        for (const AtlasTile& tile : tiles) {
            Run u = stamp.transposed ? y : x;
            Run v = stamp.transposed ? x : y;
            Corners corners = all;
            if (tiles.size() > 1) {
                u.keep_piece(tile.part.min.x, tile.part.max.x);
                v.keep_piece(tile.part.min.y, tile.part.max.y);
                if (u.empty() || v.empty()) continue;
                corners = corners_of(stamp.transposed ? Rect{{v.from, u.from}, {v.to, u.to}}
                                                      : Rect{{u.from, v.from}, {u.to, v.to}},
                                     map);
            }
            if (stamp.transposed) std::swap(corners[1], corners[3]);
            const glm::vec2 uv_size = tile.uv_max - tile.uv_min;
            if (stamp.is_part && tile.filtering == Filtering::nearest) {
                const glm::ivec2 own{uv_size * static_cast<float>(batcher_.atlas().page_side())};
                u.pull_in(scale_[stamp.transposed ? 1 : 0], own.x);
                v.pull_in(scale_[stamp.transposed ? 0 : 1], own.y);
            }
            // In this order, NaN becomes 0: nothing may lead off the tile.
            const auto uv = [&](Vec2 share) {
                return tile.uv_min + uv_size * glm::vec2{lower({1, 1}, upper({0, 0}, share))};
            };
            const Quad quad = textured(tile, corners, uv({u.first, v.first}), uv({u.last, v.last}), color);
            if (is_cut_later) {
                add_clipped(quad, tile, texels);
            } else if (batcher_.is_shading()) {
                batcher_.add_shaded(batcher_.with_margin(quad, tile, texels), tile, texels, ink_);
            } else {
                batcher_.new_quad(ink_.blend_op) = quad;
            }
        }
    };
    // To a material, a piece's tint is a part of its image.
    if (batcher_.is_shading()) {
        if (vertex_colors_for({}).shows) add_tiles(tiles_of(Variant::colors), premultiplied(tint));
        return;
    }
    const VertexColors& colors = vertex_colors_for(tint);
    if (colors.shows) add_tiles(tiles_of(Variant::colors), colors.own);
    if (colors.flashes) add_tiles(tiles_of(Variant::silhouette), colors.flash);
}

// A tilemap's or a text's usual quad: upright, whole, small and in one piece. False if it is anything else.
inline bool CanvasBatcher::add_simple(ImageId image, const ImageRect& stamp, Color tint) {
    if (stamp.axis != Vec2{1, 0} || stamp.is_part || stamp.clip != nullptr || images().mipmaps(image) ||
        batcher_.is_shading())
        return false;
    const Rect rect = snapped(stamp.rect);
    if (!clips_.empty() && merged(rect, clips_.back().rect) != clips_.back().rect) return false;
    const Vec2 pixels = rect.size() * scale_;
    const VertexColors& colors = vertex_colors_for(tint);
    if (!(longer_side(pixels) <= longest_uncropped) || colors.flashes || !colors.shows) return false;

    Corners corners = corners_of(rect, to_pixels_);
    const Vec2 off_center = magnitudes(corners[0] + corners[2] - view_size_);
    const Vec2 reach =
        upper(magnitudes(corners[2] - corners[0]), magnitudes(corners[3] - corners[1])) + view_size_;
    if (!(off_center.x < reach.x && off_center.y < reach.y) || pixels.x * pixels.y == 0) return true;
    const std::span<const AtlasTile> tiles = batcher_.atlas().tiles(image, Variant::colors);
    if (tiles.size() > 1) return false;

    drew_ = true;
    const AtlasTile& tile = tiles.front();
    const auto uv = [&](Vec2 share) {
        if (stamp.transposed) std::swap(share.x, share.y);
        return tile.uv_min + (tile.uv_max - tile.uv_min) * glm::vec2{share};
    };
    if (stamp.transposed) std::swap(corners[1], corners[3]);
    Quad& quad = batcher_.new_quad(colors.blend_op);
    quad = textured(tile, corners, uv(stamp.first), uv(stamp.last), colors.own);
    return true;
}

void CanvasBatcher::image(ImageId image, const ImageRect& stamp, Color tint) {
    if (add_simple(image, stamp, tint)) return;
    add_stamp(stamp, images().size(image), tint, [&](Variant variant) {
        Atlas& atlas = batcher_.atlas();
        if (!atlas.images().mipmaps(image)) return atlas.tiles(image, variant);
        const Vec2 pixels = stamp.rect.size() * scale_ / (stamp.last - stamp.first);
        return atlas.tiles(image, variant, stamp.transposed ? Vec2{pixels.y, pixels.x} : pixels);
    });
}

void CanvasBatcher::image(ImageId image, const ImageVariant& variant_image, const ImageRect& stamp,
                          Color tint) {
    add_stamp(stamp, variant_image.size, tint,
              [&](Variant variant) { return batcher_.atlas().tiles(image, variant, variant_image); });
}

void CanvasBatcher::rect(const Rect& rect, Vec2 axis, Color color) {
    if (rect.min.x >= rect.max.x || rect.min.y >= rect.max.y) return;
    if (axis != Vec2{1, 0}) {
        add_plain(corners_of(rect, turned(rect, axis, {0.5, 0.5})), color);
        return;
    }
    // However far it reaches, its corners must not overflow.
    const Rect limit = clips_.empty() ? grown(visible_, longest_uncropped / scale_) : clips_.back().rect;
    const Rect shown = snapped(rect);
    if (!shown.overlaps(limit)) return;
    add_plain(corners_of({upper(shown.min, limit.min), lower(shown.max, limit.max)}, to_pixels_), color);
}

void CanvasBatcher::quad(const Corners& corners, Color color) {
    add_plain(
        {to_pixels_(corners[0]), to_pixels_(corners[1]), to_pixels_(corners[2]), to_pixels_(corners[3])},
        color);
}

void CanvasBatcher::light(InstanceKey key, const LightDef& def) {
    batcher_.note_light(key, def);
    drew_ = true;
}

void CanvasBatcher::add_plain(const Corners& corners, Color color) {
    const Rect box = box_around(corners);
    if (!in_view(box) || !all_finite(corners)) return;
    drew_ = true;
    if (!vertex_colors_for(batcher_.is_shading() ? Color{} : color).shows) return;
    const Rect limit = grown({{0, 0}, view_size_}, Vec2{longest_uncropped / 4});
    if (clips_.empty() && limit.contains(box.min) && limit.contains(box.max)) {
        add_plain_uncut(corners, color);
        return;
    }
    TexturedPolygon polygon{
        std::array<TexturedPoint, 4>{{{corners[0]}, {corners[1]}, {corners[2]}, {corners[3]}}}};
    cut(polygon);
    const std::span<const TexturedPoint> points = polygon.points();
    for (std::size_t i = 1; i + 1 < points.size(); i += 2) {
        const std::size_t last = std::min(i + 2, points.size() - 1);
        add_plain_uncut({points[0].place, points[i].place, points[i + 1].place, points[last].place}, color);
    }
}

void CanvasBatcher::add_plain_uncut(const Corners& corners, Color color) {
    const WhiteTexel white = batcher_.white();
    if (batcher_.is_shading()) {
        // The instance's box stands for the image.
        const Vec2 size = upper(size_, {1, 1});
        ShadedQuad shaded{.is_endless = 1};
        shaded.colors.fill(premultiplied(color));
        for (std::size_t at = 0; at < corners.size(); ++at) {
            shaded.corners[at] = corners[at];
            shaded.uvs[at] = to_pixels_.back(corners[at]) / size;
        }
        return batcher_.add_shaded(shaded, white.tile(), size, ink_);
    }
    batcher_.new_quad(ink_.blend_op) = {
        {corners[0], corners[1], corners[2], corners[3]}, white.uv, white.uv, ink_.plain(), white.page};
}

}  // namespace strata::detail
