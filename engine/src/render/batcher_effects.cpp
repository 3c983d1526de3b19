// The Batcher's part in materials: gathering an effect's values, and the quads that go through it.
#include "geometry/shape_data.hpp"
#include "render/batcher.hpp"

namespace strata::detail {
namespace {

glm::vec4 shader_value(const ParamValue& value) {
    const std::array<double, 4>& numbers = EffectAccess::numbers(value);
    const double unit = value.kind() == ParamValue::Kind::color ? 255 : 1;
    const auto at = [&](std::size_t index) { return std::clamp(numbers[index] / unit, -3e38, 3e38); };
    return {at(0), at(1), at(2), at(3)};
}

glm::vec4 box_of(glm::vec2 first, glm::vec2 last) {
    return {first.x, first.y, last.x, last.y};
}

// Where the whole image would lie on the page, of which a tile may be only a part.
Rect whole_image(const AtlasTile& tile) {
    const Vec2 size = Vec2{tile.uv_max - tile.uv_min} / tile.part.size();
    const Vec2 first = Vec2{tile.uv_min} - tile.part.min * size;
    return {first, first + size};
}

}  // namespace

// It appends the shared values.
Shading Batcher::shading_of(const Effect& effect, const LayerToPixels& mapping, int pass) {
    std::vector<glm::vec4>& values = list_.shading_values;
    const MaterialData& material = EffectAccess::data(effect);
    Shading shading{.material = &material, .first_value = size32(values)};
    const Vec2 origin = mapping.back({0, 0});
    values.push_back(box_of(turn_back({1, 0}, mapping.axis) / mapping.scale,
                            turn_back({0, 1}, mapping.axis) / mapping.scale));
    values.emplace_back(origin.x, origin.y, facts_.time, pass);
    values.push_back(box_of(Vec2{1 / facts_.scale}, facts_.corner));

    std::size_t floats = 0, images = 0;
    for (std::size_t index = 0; index < material.params.size(); ++index) {
        const ParamValue& value = EffectAccess::value(effect, index);
        if (is_per_instance(material.params[index])) {
            const glm::vec4 numbers = shader_value(value);
            for (std::size_t at = 0; at < float_count(value.kind()); ++at)
                shading.instance_values[floats++] = numbers[static_cast<int>(at)];
        } else if (value.kind() != ParamValue::Kind::image) {
            values.push_back(shader_value(value));
        } else {
            const ImageId image = EffectAccess::image(value);
            const AtlasTile tile =
                image == none ? white().tile() : atlas_.tiles(image, Variant::colors).front();
            shading.pages[images++] = tile.page;
            values.push_back(box_of(tile.uv_min, tile.uv_max));
            values.push_back(box_of(image == none ? glm::ivec2{1} : atlas_.images().size(image), {}));
        }
    }
    shading.value_count = size32(values) - shading.first_value;
    return shading;
}

Chain Batcher::add_chain(std::span<const Effect> effects, const LayerToPixels& mapping) {
    has_left_out_effects_ |= !has_shaders_ && !effects.empty();
    if (!has_shaders_) return {};
    const std::uint32_t first = size32(list_.shadings);
    for (const Effect& effect : effects) {
        for (int pass = 0; pass < EffectAccess::data(effect).passes; ++pass)
            list_.shadings.push_back(shading_of(effect, mapping, pass));
    }
    return {first, size32(list_.shadings) - first};
}

void Batcher::begin_effect(const Effect& effect) {
    has_left_out_effects_ |= !has_shaders_;
    if (!has_shaders_) return;
    const Shading shading = shading_of(effect, from_corner_, 0);
    instance_values_ = shading.instance_values;
    const auto values_of = [this](const Shading& of) {
        return std::span{list_.shading_values}.subspan(of.first_value, of.value_count);
    };
    const Shading* const last = list_.shadings.empty() ? nullptr : &list_.shadings.back();
    if (last != nullptr && last->material == shading.material && last->pages == shading.pages &&
        std::ranges::equal(values_of(*last), values_of(shading))) {
        list_.shading_values.resize(shading.first_value);
    } else {
        list_.shadings.push_back(shading);
    }
    shading_ = size32(list_.shadings) - 1;
}

bool Batcher::add_shaded(ImageId image, const MappedSprite& sprite, const Paint& paint) {
    const Vec2 size{atlas_.images().size(image)};
    const Vec2 extent(sprite.extent), beyond = margin() / size;
    if (!mapper_.is_in_view(SpriteMapper::oriented(sprite.corner, sprite.axis,
                                                   Double2(extent * (beyond * 2.0 + 1.0)),
                                                   Double2(beyond / (beyond * 2.0 + 1.0)))))
        return false;
    const VertexColors ink{paint};
    if (!ink.shows) return true;
    const std::span<const AtlasTile> tiles = atlas_.tiles(image, Variant::colors, extent);
    if (tiles.size() == 1 && longer_side(extent) <= longest_uncropped) {
        Quad quad{};
        mapper_.write(quad, sprite, tiles.front(), {});
        add_shaded(with_margin(quad, tiles.front(), size), tiles.front(), size, ink);
        return true;
    }
    if (tiles.size() > 1 && shades_whole()) {  // each tile could read only itself
        const Affine to_pixels{Vec2(sprite.corner) + half_view_, Vec2(sprite.across) / size.x,
                               Vec2(sprite.down) / size.y};
        add_whole(to_pixels, {{}, size}, {{}, size}, paint,
                  [&] { add_tiles(tiles, sprite, {}, BlendOp::over); });
        return true;
    }
    // Cropping keeps what is in view, and a margin that is in view belongs to an edge that is not.
    const double slack = margin() * longer_side(extent / size);
    for (const AtlasTile& tile : tiles) {
        if (const std::optional<Quad> quad = cropped(tile, sprite, {}, slack))
            add_shaded(with_margin(*quad, tile, size), tile, size, ink);
    }
    return true;
}

void Batcher::add_whole(const Affine& to_pixels, const Rect& bounds, const Rect& box, const Paint& paint,
                        FunctionRef<void()> draw) {
    const Rect reach = grown(bounds, Vec2{margin()}), visible = to_pixels.source_of(Vec2{list_.size});
    const Rect shown{upper(reach.min, visible.min), lower(reach.max, visible.max)};
    const VertexColors ink{paint};
    Whole whole{.first_batch = size32(list_.inner_batches), .shading = shading_};

    // It comes first, so that no batch of its own runs on from one before it.
    add_to_batches({Batch::Kind::whole, ink.blend_op, size32(list_.wholes)});
    const std::uint32_t first = size32(list_.batches);
    {
        const auto unshaded = set_for_scope(shading_, none);
        draw();
    }
    close_batch();
    whole.batch_count = size32(list_.batches) - first;
    if (shown.overlaps(visible))
        whole.region = pixels_within(grown(mapped_bounds(shown, to_pixels), Vec2{2}), {{}, list_.size});
    const bool shows = whole.batch_count > 0 && ink.shows && !whole.region.empty();
    if (shows)
        list_.inner_batches.insert(list_.inner_batches.end(), list_.batches.begin() + first,
                                   list_.batches.end());
    const std::uint32_t kept = shows ? first : first - 1;
    list_.passes.back().batch_count -= size32(list_.batches) - kept;
    list_.batches.resize(kept);
    if (!shows) return;

    const Vec2 size = upper(box.size(), {1, 1});
    const Rect centers = grown(whole.region.rect(), Vec2{-0.5});
    whole.quad = {.tint = ink.own,
                  .flash = ink.flash,
                  .image_box = box_of(to_pixels.across * size.x, to_pixels.down * size.y),
                  .tile_box = box_of(centers.min, centers.max),
                  .size = size,
                  .is_endless = 1,
                  .values = instance_values_};
    for (std::size_t at = 0; const Vec2 corner : corners_of(shown)) {
        whole.quad.corners[at] = to_pixels(corner);
        whole.quad.uvs[at++] = (corner - box.min) / size;
    }
    list_.wholes.push_back(whole);
}

ShadedQuad Batcher::with_margin(const Quad& quad, const AtlasTile& tile, Vec2 size) const {
    const Rect whole = whole_image(tile);
    const Vec2 from = (Vec2{quad.uv_from} - whole.min) / whole.size();
    const Vec2 span = Vec2{quad.uv_to - quad.uv_from} / whole.size();

    // Only the sides that lie on the image's own edges move out. The tie break may have shifted them a
    // little.
    Rect shares{{0, 0}, {1, 1}};
    for (int axis = 0; axis < 2 && margin() > 0; ++axis) {
        const double close = std::min(0.3 / atlas_.page_side() / whole.size()[axis], 0.3);
        const double beyond = margin() / size[axis];
        const auto push = [&](double uv) { return uv < close ? -beyond : uv > 1 - close ? beyond : 0.0; };
        if (span[axis] == 0) continue;
        shares.min[axis] = std::min(push(from[axis]) / span[axis], 0.0);
        shares.max[axis] += std::max(push(from[axis] + span[axis]) / span[axis], 0.0);
    }

    ShadedQuad shaded{.corners = quad.corners, .colors = {quad.color, quad.color, quad.color}};
    const Vec2 across{quad.corners[1] - quad.corners[0]}, down{quad.corners[3] - quad.corners[0]};
    const std::array<Vec2, 4> wanted = corners_of(shares), own = corners_of(unit_square);
    for (std::size_t at = 0; at < 4; ++at) {
        const Vec2 move = wanted[at] - own[at];
        shaded.corners[at] += glm::vec2{across * move.x + down * move.y};
        shaded.uvs[at] = from + span * wanted[at];
    }
    return shaded;
}

void Batcher::add_shaded(ShadedQuad quad, const AtlasTile& tile, Vec2 size, const VertexColors& ink) {
    const Rect whole = whole_image(tile);
    quad.tint = ink.own;
    quad.flash = ink.flash;
    quad.image_box = box_of(whole.min, whole.max);
    quad.tile_box = box_of(tile.uv_min, tile.uv_max);
    quad.size = size;
    quad.page = static_cast<float>(tile.page);
    quad.values = instance_values_;
    add_to_batches({Batch::Kind::shaded, ink.blend_op, size32(list_.shaded_quads), 1, shading_});
    list_.shaded_quads.push_back(quad);
}

}  // namespace strata::detail
