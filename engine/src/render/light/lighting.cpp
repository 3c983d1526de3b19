#include "render/light/lighting.hpp"

#include "geometry/shape_data.hpp"
#include "render/canvas_batcher.hpp"
#include "render/textured_polygon.hpp"
#include "render/view_batcher.hpp"
#include "world/world.hpp"

namespace strata::detail {

struct Lighting::PlacedLight {
    const SeenLight* seen = nullptr;
    LayerIndex layer = none;
    Pose pose{};         // of its own space, in its layer
    Affine to_pixels{};  // from that space
    Rect reach{};        // the part of its layer in which occluders matter
    Color color{};       // half of its light
};

namespace {

// With fewer, a penumbra shows its steps.
constexpr int soft_samples = 8;
// In a light's own space. A soft light's square is drawn over its fans, and has to cover them whatever the
// rounding.
constexpr double soft_square_reach = 1.01, falloff_reach = 1.02;

Color light_color(const LightDef& def, const Appearance& look, double layer_opacity) {
    const double strength =
        def.intensity / 2 * look.opacity * layer_opacity * (def.color.a / 255.0) * (look.tint.a / 255.0);
    const auto channel = [&](int own, int tint) {
        return to_channel(own / 255.0 * (tint / 255.0) * strength);
    };
    return {channel(def.color.r, look.tint.r), channel(def.color.g, look.tint.g),
            channel(def.color.b, look.tint.b), 0};
}

// Only what lies between a huge light and the view can shade the view. That goes by whole views, so a camera
// that scrolls seldom changes it.
Rect reach_towards(const Rect& seen, Rect reach, Vec2 source) {
    const double step = power_of_two_from(longer_side(seen.size()));
    if (longer_side(reach.size()) <= 2 * step) return reach;
    const Rect between = merged(seen, grown({reach.center(), reach.center()}, source));
    for (int axis = 0; axis < 2; ++axis) {
        reach.min[axis] = std::max(reach.min[axis], std::floor(between.min[axis] / step) * step);
        reach.max[axis] = std::min(reach.max[axis], std::ceil(between.max[axis] / step) * step);
    }
    return reach;
}

double distance_to_nearest(std::span<const ShadowEdge> edges) {
    double least = 1;
    for (const auto& [from, to] : edges) {
        const Vec2 way = to - from;
        const Vec2 nearest = from + way * std::clamp(-dot(from, way) / dot(way, way), 0.0, 1.0);
        least = std::min(least, dot(nearest, nearest));
    }
    return std::sqrt(least);
}

// Writes triangles of a light's own space into the light map.
struct FanWriter {
    Batcher& batcher;
    const AtlasTile& falloff;
    Affine to_pixels;
    double height;  // in pixels of the area

    // Unless it `fades`, it has the falloff's middle everywhere.
    void add(std::span<const glm::vec2> corners, Color color, BlendOp blend_op, bool fades = true) const {
        const glm::vec2 middle = (falloff.uv_min + falloff.uv_max) * 0.5F;
        const glm::vec2 spread =
            (falloff.uv_max - middle) * static_cast<float>(fades ? 1 / falloff_reach : 0);
        const double per_height = 1 / height;
        const auto vertex = [&](Vec2 own, Vec2 place) {
            return Vertex{place, middle + glm::vec2{own} * spread, color,
                          (to_pixels.origin - place) * per_height};
        };
        if (corners.empty()) return;
        if (longer_side(magnitudes(to_pixels.across) + magnitudes(to_pixels.down)) <= longest_uncropped / 2) {
            std::ranges::transform(corners,
                                   batcher.new_vertices(corners.size(), falloff.page, blend_op).begin(),
                                   [&](Vec2 own) { return vertex(own, to_pixels(own)); });
            return;
        }
        for (; !corners.empty(); corners = corners.subspan(3)) {
            const auto point = [&](Vec2 own) { return TexturedPoint{to_pixels(own), own}; };
            TexturedPolygon cut{std::array{point(corners[0]), point(corners[1]), point(corners[2])}};
            cut.keep(&TexturedPoint::place, grown({{0, 0}, batcher.half_view() * 2.0}, {1, 1}));
            const std::span<const TexturedPoint> points = cut.points();
            for (std::size_t at = 2; at < points.size(); ++at) {
                std::ranges::transform(
                    std::array{points[0], points[at - 1], points[at]},
                    batcher.new_vertices(3, falloff.page, blend_op).begin(),
                    [&](const TexturedPoint& each) { return vertex(each.uv, each.place); });
            }
        }
    }

    // The fans add up in the map's alpha, which the square then uses and clears. The light is so rounded
    // once.
    void add_soft(std::span<const glm::vec2> fans, Color color) const {
        add(fans, {0, 0, 0, 256 / soft_samples}, BlendOp::add, false);
        const auto [a, b, c, d] = corners_of(Rect{Vec2{-soft_square_reach}, Vec2{soft_square_reach}});
        add(std::array<glm::vec2, 6>{a, b, c, a, c, d}, color, BlendOp::add_where_seen);
    }
};

}  // namespace

void Lighting::begin_frame() {
    casters_.begin_frame();
    fans_.begin_frame();
}

void Lighting::add_light_map(World& world, const ViewSpec& view, const Shot& shot, Color ambient,
                             Batcher& batcher) {
    if (std::ranges::none_of(batcher.list().passes, &Pass::is_lit)) return;
    batcher.begin_light_map(ambient);

    const Rect area{{0, 0}, batcher.half_view() * 2.0};
    Scratch<PlacedLight> lights;
    for (const SeenLight& seen : batcher.lights()) {
        const Slot slot = slot_of(seen.key);
        const LayerIndex layer = world.data(slot).layer;
        const Pose frame = world.drawn_frame(slot, shot.share).pose;
        const Pose pose{frame.position, frame.axis, frame.extent * seen.def.radius};
        const Vec2 axis = turn(pose.axis, seen.mapping.axis), extent = pose.extent * seen.mapping.scale;
        const Affine to_pixels{seen.mapping(pose.position) - tie_break, axis * extent.x,
                               Vec2{-axis.y, axis.x} * extent.y};
        const Color color = light_color(seen.def, world.appearance(slot), world.layer(layer).opacity);
        const Rect square{{-1, -1}, {1, 1}};
        if (!std::isnormal(extent.x * extent.y) || color == Color{0, 0, 0, 0} ||
            !mapped_bounds(square, to_pixels).overlaps(area))
            continue;
        const Rect in_view = mapped_bounds(area, [&](Vec2 pixel) { return seen.mapping.back(pixel); });
        const Vec2 radius{longer_side(pose.extent)};
        const Rect reach = reach_towards(in_view, {pose.position - radius, pose.position + radius},
                                         radius * std::min(seen.def.softness / seen.def.radius, 1.0));
        lights.push_back({&seen, layer, pose, to_pixels, reach, color});
    }
    world.stats.lights_drawn += lights.size();
    if (lights.empty()) return;

    const AtlasTile tile = falloff(batcher.atlas());
    for (std::span<const PlacedLight> rest = lights; !rest.empty();) {
        const LayerIndex layer = rest.front().layer;
        const std::span<const PlacedLight> run{
            rest.begin(),
            std::ranges::find_if(rest, [&](const PlacedLight& light) { return light.layer != layer; })};
        rest = rest.subspan(run.size());
        std::optional<Rect> region;
        for (const PlacedLight& light : run) {
            if (light.seen->def.shadows) region = merged(region.value_or(light.reach), light.reach);
        }
        if (region) casters_.gather(world, view, shot, layer, *region);
        for (const PlacedLight& light : run) {
            const Fan& fan = trace(world, view, light);
            const FanWriter writer{batcher, tile, light.to_pixels,
                                   light.seen->def.height * light.seen->mapping.scale};
            fan.is_soft ? writer.add_soft(fan.corners, light.color)
                        : writer.add(fan.corners, light.color, BlendOp::add);
        }
    }
}

const Lighting::Fan& Lighting::trace(World& world, const ViewSpec& view, const PlacedLight& light) {
    const LightDef& def = light.seen->def;
    const std::uint64_t casters = def.shadows ? casters_.pick(slot_of(light.seen->key), light.reach) : 0;
    const std::uint64_t name = digest_of(join(world.serial(), view.camera), light.seen->key);
    Digest digest;
    digest.add(name);
    digest.add(casters);
    add_to_digest(digest, {{def.cone, def.softness / def.radius}});
    // With nothing in its way, it is the same wherever it goes.
    if (casters != 0) add_to_digest(digest, {light.pose.position, light.pose.axis, light.pose.extent});
    Fan& fan = fans_[name];
    if (fan.digest == digest.value()) return fan;

    Scratch<ShadowEdge> edges;
    if (casters != 0) casters_.list_edges(light.pose, edges);
    fan.digest = digest.value();
    fan.corners.clear();
    fan.is_soft = def.softness > 0 && (!edges.empty() || def.cone < 360);
    ++world.stats.lights_traced;
    if (!fan.is_soft) {
        add_fan({0, 0}, def.cone, edges, fan.corners);
        return fan;
    }
    // A point of the ring inside a wall would shine through it.
    const double ring = std::min(def.softness / def.radius, 0.9 * distance_to_nearest(edges));
    // Off the axes by a quarter of a step, no two points line up along the usual walls.
    for (int sample = 0; sample < soft_samples; ++sample)
        add_fan(heading((sample + 0.25) * 360 / soft_samples) * ring, def.cone, edges, fan.corners);
    return fan;
}

AtlasTile Lighting::falloff(Atlas& atlas) {
    if (falloff_ == none) {
        const int side = std::min(256, atlas.page_side() - 2 * Atlas::border);
        std::vector<Color> pixels;
        pixels.reserve(pixel_count({side, side}));
        for (int at = 0; at < side * side; ++at) {
            const Vec2 way =
                ((Vec2{glm::ivec2{at % side, at / side}} + 0.5) * (2.0 / side) - 1.0) * falloff_reach;
            const double root = std::max(1 - dot(way, way), 0.0);
            pixels.push_back({255, 255, 255, to_channel(root * root)});
        }
        falloff_ = images_.make({side, side}, pixels, {.filtering = Filtering::linear});
        images_.mark_as_cache(falloff_);
        kept_falloff_ = AssetRef(images_.asset(falloff_));
    }
    return atlas.tiles(falloff_, Variant::colors).front();
}

}  // namespace strata::detail
