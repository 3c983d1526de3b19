#include "formats/aseprite/flatten.hpp"

#include "formats/aseprite/blend.hpp"
#include "formats/aseprite/bytes.hpp"

#include <glm/common.hpp>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <tuple>

namespace strata::detail::aseprite {

namespace {

constexpr Color no_color{0, 0, 0, 0};

struct PaintStep {
    enum Kind : std::uint8_t { open_group, paint_cel, close_group } kind;
    const SpriteLayer* layer = nullptr;
    const Cel* cel = nullptr;
};

// Back to front. A z-index moves a cel among all layers, or only within its group if groups are composed.
std::vector<PaintStep> plan_frame(const Sprite& sprite, const SpriteFrame& frame) {
    using Rank = std::tuple<bool, int, int, std::size_t>;  // ends in the layer
    std::map<std::vector<Rank>, const Cel*> ordered;       // by its composed groups, and then by itself
    for (const auto& [index, cel] : frame.cels) {
        const SpriteLayer* layer = &sprite.layers[index];
        std::vector<Rank> ranks{{!layer->is_background, layer->place + cel.z_index, cel.z_index, index}};
        for (; sprite.composes_groups && layer->group; layer = &sprite.layers[*layer->group])
            ranks.emplace_back(true, sprite.layers[*layer->group].place, 0, *layer->group);
        ordered.emplace(std::vector(ranks.rbegin(), ranks.rend()), &cel);
    }

    std::vector<PaintStep> steps;
    std::vector<Rank> open;
    const auto layer_of = [&](const Rank& rank) { return &sprite.layers[std::get<std::size_t>(rank)]; };
    const auto close_down_to = [&](std::ptrdiff_t depth) {
        for (; std::ssize(open) > depth; open.pop_back())
            steps.push_back({PaintStep::close_group, layer_of(open.back())});
    };
    for (const auto& [ranks, cel] : ordered) {
        close_down_to(std::mismatch(open.begin(), open.end(), ranks.begin(), ranks.end() - 1).first -
                      open.begin());
        while (open.size() + 1 < ranks.size()) {
            open.push_back(ranks[open.size()]);
            steps.push_back({PaintStep::open_group});
        }
        steps.push_back({PaintStep::paint_cel, layer_of(ranks.back()), cel});
    }
    close_down_to(0);
    return steps;
}

const SpriteTileset& tileset_of(const Sprite& sprite, const SpriteLayer& layer) {
    return sprite.tilesets.at(layer.tileset.value_or(0));
}

// The part of the canvas that a cel covers.
struct CelArea {
    CelArea(const Sprite& sprite, const PaintStep& step) : first(glm::max(step.cel->corner, 0)) {
        const glm::ivec2 cell = step.cel->tiles ? tileset_of(sprite, *step.layer).tile_size : glm::ivec2(1);
        end = glm::max(first, glm::min(step.cel->corner + step.cel->grid.size * cell, sprite.size));
    }

    glm::ivec2 first, end{};
};

// Numbers the frames, alike where they are made of the same cels.
std::vector<std::size_t> number_pictures(const Sprite& sprite) {
    std::map<std::string_view, std::int64_t> by_content;
    std::map<std::size_t, std::int64_t> by_offset;  // so that linked cels are not compared byte by byte
    std::map<std::vector<std::int64_t>, std::size_t> pictures;
    std::vector<std::size_t> shown;
    for (const SpriteFrame& frame : sprite.frames) {
        std::vector<std::int64_t> facts{static_cast<std::int64_t>(frame.palette)};
        for (const auto& [layer, cel] : frame.cels) {
            const auto [content, is_new] = by_offset.try_emplace(cel.grid.offset);
            if (is_new)
                content->second = by_content.emplace(cel.grid.bytes, std::ssize(by_content)).first->second;
            const TileBits bits = cel.tiles.value_or(TileBits{.bytes = 0});
            facts.insert(facts.end(),
                         {static_cast<std::int64_t>(layer), cel.corner.x, cel.corner.y, cel.opacity,
                          cel.z_index, cel.grid.size.x, cel.grid.size.y, cel.grid.is_deflated ? 1 : 0,
                          content->second, static_cast<std::int64_t>(bits.bytes), bits.index, bits.flip_x,
                          bits.flip_y, bits.transpose});
        }
        shown.push_back(pictures.emplace(std::move(facts), pictures.size()).first->second);
    }
    return shown;
}

void check_painting(const Sprite& sprite, const std::vector<const SpriteFrame*>& frames) {
    const auto check = [&](std::uint64_t pixels, std::uint64_t limit, const char* what) {
        if (pixels <= limit) return;
        fail(ErrorCode::limit_exceeded,
             sprite.name + ": the limit on the pixels of " + what + " is " + std::to_string(limit));
    };
    const std::uint64_t canvas = pixel_count(sprite.size);
    check(canvas * frames.size(), max_canvas_pixels, "all frames that differ");
    std::uint64_t painted = 0, depth = 0;
    for (const SpriteFrame* frame : frames) {
        for (const PaintStep& step : plan_frame(sprite, *frame)) {
            if (step.kind == PaintStep::open_group) {
                check(canvas * ++depth, max_canvas_pixels, "groups that lie in each other");
            } else if (step.kind == PaintStep::close_group) {
                --depth;
                painted += canvas;
            } else {
                const CelArea area(sprite, step);
                painted += std::max(pixel_count(step.cel->grid.size), pixel_count(area.end - area.first));
            }
            check(painted, max_painted_pixels, "the layers of all frames");
        }
    }
}

class FramePainter {
public:
    explicit FramePainter(const Sprite& sprite) : sprite_(sprite) {
        has_background_ = std::ranges::any_of(
            sprite.layers, [](const SpriteLayer& layer) { return layer.is_background && layer.visible; });
    }

    Bitmap paint(const SpriteFrame& frame) {
        palette_ = &sprite_.palettes[frame.palette];
        // The clear index is a colour like any other in a background.
        open_canvas(sprite_.pixel_bytes == 1 && has_background_ ? (*palette_)[sprite_.clear_index]
                                                                : no_color);
        for (const PaintStep& step : plan_frame(sprite_, frame)) {
            if (step.kind == PaintStep::open_group) {
                open_canvas(no_color);
            } else if (step.kind == PaintStep::close_group) {
                const Bitmap group = close_canvas();
                std::vector<Color>& pixels = canvases_.back().pixels;
                for (std::size_t at = 0; at < pixels.size(); ++at)
                    pixels[at] = blend(pixels[at], group.pixels[at], step.layer->blend, step.layer->opacity);
            } else if (step.cel->tiles) {
                paint_tiles(step, *step.cel->tiles);
            } else {
                const std::string pixels = unpack(step.cel->grid, sprite_.pixel_bytes);
                paint_area(step,
                           [&](glm::ivec2 at) { return color_at(pixels, index_of(at, step.cel->grid)); });
            }
        }
        return close_canvas();
    }

private:
    static std::size_t index_of(glm::ivec2 at, const PackedGrid& grid) {
        return pixel_count({grid.size.x, at.y}) + static_cast<std::size_t>(at.x);
    }

    void open_canvas(Color color) {
        canvases_.push_back({sprite_.size, std::vector(pixel_count(sprite_.size), color)});
    }
    Bitmap close_canvas() {
        Bitmap canvas = std::move(canvases_.back());
        canvases_.pop_back();
        return canvas;
    }

    std::string unpack(const PackedGrid& grid, std::size_t item_bytes) const {
        Bytes packed(grid.bytes, sprite_.name, grid.offset);
        const std::size_t length = pixel_count(grid.size) * item_bytes;
        if (!grid.is_deflated) return std::string(packed.take(length).rest());
        std::string items(length, '\0');
        auto got = static_cast<uLongf>(length);
        const int status = uncompress(reinterpret_cast<Bytef*>(items.data()), &got,
                                      reinterpret_cast<const Bytef*>(grid.bytes.data()),
                                      static_cast<uLong>(grid.bytes.size()));
        if (status != Z_OK || got != length) packed.refuse("the compressed pixels are damaged");
        return items;
    }

    Color color_at(const std::string& pixels, std::size_t index) const {
        const auto* pixel =
            reinterpret_cast<const std::uint8_t*>(pixels.data()) + index * sprite_.pixel_bytes;
        if (sprite_.pixel_bytes == 4) return {pixel[0], pixel[1], pixel[2], pixel[3]};
        if (sprite_.pixel_bytes == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
        return *pixel == sprite_.clear_index ? no_color : (*palette_)[*pixel];
    }

    // `color` takes a place in the cel.
    template <class ColorAt> void paint_area(const PaintStep& step, const ColorAt& color) {
        const CelArea area(sprite_, step);
        const int opacity = scaled(step.cel->opacity, step.layer->opacity);
        for (int y = area.first.y; y < area.end.y; ++y) {
            Color* const row = canvases_.back().row(y);
            for (int x = area.first.x; x < area.end.x; ++x)
                row[x] =
                    blend(row[x], color(glm::ivec2(x, y) - step.cel->corner), step.layer->blend, opacity);
        }
    }

    void paint_tiles(const PaintStep& step, const TileBits& bits) {
        const SpriteTileset& tileset = tileset_of(sprite_, *step.layer);
        std::string& pixels = tile_pixels_[&tileset];
        if (pixels.empty()) pixels = unpack(tileset.pixels, sprite_.pixel_bytes);
        const std::string tiles = unpack(step.cel->grid, bits.bytes);
        const glm::ivec2 size = tileset.tile_size;
        paint_area(step, [&](glm::ivec2 at) {
            const std::size_t cell = index_of(at / size, step.cel->grid);
            const std::uint32_t tile =
                Bytes(std::string_view(tiles).substr(cell * bits.bytes), {}, 0).number(bits.bytes);
            const std::uint32_t index = (tile & bits.index) >> std::countr_zero(bits.index);
            glm::ivec2 within = at % size;
            if ((tile & bits.flip_x) != 0) within.x = size.x - 1 - within.x;
            if ((tile & bits.flip_y) != 0) within.y = size.y - 1 - within.y;
            if ((tile & bits.transpose) != 0) within = {within.y, within.x};
            if (index >= tileset.count || within.x >= size.x || within.y >= size.y) return no_color;
            return color_at(pixels, index * pixel_count(size) + index_of(within, tileset.pixels));
        });
    }

    const Sprite& sprite_;
    bool has_background_ = false;
    const Palette* palette_ = nullptr;
    std::vector<Bitmap> canvases_;  // the frame's, and those of the open groups
    std::map<const SpriteTileset*, std::string> tile_pixels_;
};

}  // namespace

std::vector<std::size_t> flatten(const Sprite& sprite, FunctionRef<void(const Bitmap&)> take) {
    std::vector<std::size_t> shown = number_pictures(sprite);
    std::vector<const SpriteFrame*> distinct;
    for (std::size_t at = 0; at < shown.size(); ++at) {
        if (shown[at] == distinct.size()) distinct.push_back(&sprite.frames[at]);
    }
    check_painting(sprite, distinct);
    FramePainter painter(sprite);
    for (const SpriteFrame* frame : distinct) take(painter.paint(*frame));
    return shown;
}

}  // namespace strata::detail::aseprite
