#include "sdl/geometry_painter.hpp"

#include <algorithm>

namespace strata::detail {
namespace {

SDL_BlendMode blend_mode(BlendOp blend_op) {
    const auto of = [](BlendFactor factor) {
        constexpr std::array all{SDL_BLENDFACTOR_ZERO,
                                 SDL_BLENDFACTOR_ONE,
                                 SDL_BLENDFACTOR_SRC_COLOR,
                                 SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                 SDL_BLENDFACTOR_SRC_ALPHA,
                                 SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                 SDL_BLENDFACTOR_DST_COLOR,
                                 SDL_BLENDFACTOR_DST_ALPHA,
                                 SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA};
        return all[static_cast<std::size_t>(factor)];
    };
    const BlendFactors by = factors_of(blend_op);
    return SDL_ComposeCustomBlendMode(of(by.source), of(by.destination), SDL_BLENDOPERATION_ADD,
                                      of(by.source_for_alpha), of(by.destination_for_alpha),
                                      SDL_BLENDOPERATION_ADD);
}

// SDL refuses texture coordinates beyond 0 and 1, where the tie break takes those of a target, which has no
// border. The quad gives up that sliver.
Quad cut_to_page(Quad quad) {
    const glm::vec2 span = quad.uv_to - quad.uv_from;
    const std::array sides{quad.corners[1] - quad.corners[0], quad.corners[3] - quad.corners[0]};
    for (int axis = 0; axis < 2; ++axis) {
        const auto cut = [&](float& uv, std::size_t one, std::size_t other) {
            const float inside = std::clamp(uv, 0.0F, 1.0F);
            const float share = span[axis] == 0 ? 0 : (inside - uv) / span[axis];
            quad.corners[one] += sides[static_cast<std::size_t>(axis)] * share;
            quad.corners[other] += sides[static_cast<std::size_t>(axis)] * share;
            uv = inside;
        };
        cut(quad.uv_from[axis], 0, axis == 0 ? 3 : 1);
        cut(quad.uv_to[axis], 2, axis == 0 ? 1 : 3);
    }
    return quad;
}

}  // namespace

bool GeometryPainter::works_on(SDL_Renderer* sdl) {
    const SDL_RendererInfo info = renderer_info(sdl);
    if ((info.flags & SDL_RENDERER_SOFTWARE) != 0 || (info.flags & SDL_RENDERER_TARGETTEXTURE) == 0)
        return false;
    ScratchTexture probe{SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC};
    for (std::size_t op = 0; op < blend_op_count; ++op) {
        if (SDL_SetTextureBlendMode(probe.at_least(sdl, {1, 1}), blend_mode(static_cast<BlendOp>(op))) != 0)
            return false;
    }
    return true;
}

SDL_Texture* GeometryPainter::make_page(PageIndex page, glm::ivec2 size, Filtering filtering,
                                        SDL_TextureAccess access) {
    if (page >= pages_.size()) pages_.resize(page + 1);
    pages_[page] = {must_own(SDL_CreateTexture(sdl_, SDL_PIXELFORMAT_RGBA32, access, size.x, size.y),
                             access == SDL_TEXTUREACCESS_TARGET ? "create a target" : "create an atlas page"),
                    filtering, access == SDL_TEXTUREACCESS_TARGET};
    SDL_Texture* texture = pages_[page].texture.get();
    SDL_SetTextureScaleMode(texture,
                            filtering == Filtering::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return texture;
}

void GeometryPainter::upload(const Upload& upload) {
    if (upload.page >= pages_.size() || !pages_[upload.page].texture ||
        pages_[upload.page].filtering != upload.filtering)
        make_page(upload.page, glm::ivec2{page_side_}, upload.filtering, SDL_TEXTUREACCESS_STATIC);
    const SDL_Rect rect = to_sdl({upload.corner, upload.pixels.size});
    must(SDL_UpdateTexture(pages_[upload.page].texture.get(), &rect, upload.pixels.row(0),
                           upload.pixels.pitch()),
         "copy an image to its atlas page");
}

void GeometryPainter::release(PageIndex page) {
    if (page < pages_.size()) pages_[page] = {};
}

void GeometryPainter::open_target(PageIndex page, const Bitmap& pixels, Filtering filtering) {
    SDL_Texture* texture = make_page(page, pixels.size, filtering, SDL_TEXTUREACCESS_TARGET);
    if (!pixels.pixels.empty())
        return must(SDL_UpdateTexture(texture, nullptr, pixels.row(0), pixels.pitch()), "fill a target");
    SDL_Texture* found = SDL_GetRenderTarget(sdl_);
    set_target(texture);
    fill_viewport({0, 0, 0, 0});
    set_target(found);
}

void GeometryPainter::read_target(PageIndex page, Bitmap& pixels) {
    SDL_Texture* found = SDL_GetRenderTarget(sdl_);
    set_target(pages_[page].texture.get());
    read_pixels(sdl_, {{}, output_size(sdl_)}, pixels);
    set_target(found);
}

void GeometryPainter::begin(const DrawList& list, PageIndex target, const PixelRect& area,
                            std::optional<Color> background) {
    list_ = &list;
    found_target_ = SDL_GetRenderTarget(sdl_);
    target_ = target == none ? found_target_ : pages_[target].texture.get();
    area_ = area;
    draw_into(none, {{}, area.size}, background);
}

void GeometryPainter::draw_into(PictureIndex picture, const PixelRect& clip, std::optional<Color> fill) {
    while (picture != none && picture >= pictures_.size())
        pictures_.emplace_back(SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET);
    set_target(picture == none ? target_ : pictures_[picture].at_least(sdl_, area_.size));
    set_viewport(sdl_, picture == none ? area_ : PixelRect{{}, area_.size});
    SDL_RenderSetClipRect(sdl_, nullptr);
    if (fill) fill_viewport(*fill);
    const SDL_Rect rect = to_sdl(clip);
    if (clip.size != area_.size) must(SDL_RenderSetClipRect(sdl_, &rect), "clip a layer");
}

std::uint64_t GeometryPainter::draw(const Batch& batch) {
    const auto texture_of = [&](PageIndex page) {
        SDL_Texture* texture = pages_[page].texture.get();
        must(SDL_SetTextureBlendMode(texture, blend_mode(batch.blend_op)), "set a blend mode");
        return texture;
    };
    if (batch.kind == Batch::Kind::triangles) {
        const Vertex& first = list_->vertices[batch.first];
        must(SDL_RenderGeometryRaw(sdl_, texture_of(batch.with), &first.place.x, sizeof first,
                                   reinterpret_cast<const SDL_Color*>(&first.color), sizeof first,
                                   &first.uv.x, sizeof first, static_cast<int>(batch.count), nullptr, 0, 0),
             "draw triangles");
        return 1;
    }
    std::uint64_t calls = 0;
    for (std::span<const Quad> quads = list_->quads_of(batch); !quads.empty(); ++calls) {
        const PageIndex page = quads.front().page;
        SDL_Texture* texture = texture_of(page);
        while (!quads.empty() && quads.front().page == page) {
            if (pages_[page].is_target) {
                triangles_.fill(std::array{cut_to_page(quads.front())}, page);
                quads = quads.subspan(1);
            } else {
                quads = triangles_.fill(quads, page);
            }
            triangles_.draw(sdl_, texture);
        }
    }
    return calls;
}

void GeometryPainter::mix(PictureIndex picture, BlendOp blend_op, Color tint) {
    SDL_Texture* texture = pictures_[picture].get();
    SDL_SetTextureBlendMode(texture, blend_mode(blend_op));
    SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(texture, tint.a);
    const SDL_Rect all = to_sdl({{}, area_.size});
    must(SDL_RenderCopy(sdl_, texture, &all, &all), "mix in a layer");
}

void GeometryPainter::end() {
    set_target(found_target_);
}

void GeometryPainter::set_target(SDL_Texture* texture) {
    if (SDL_GetRenderTarget(sdl_) != texture)
        must(SDL_SetRenderTarget(sdl_, texture), "switch the render target");
}

// SDL_RenderClear would fill the whole target.
void GeometryPainter::fill_viewport(Color color) {
    SDL_SetRenderDrawColor(sdl_, color.r, color.g, color.b, color.a);
    SDL_SetRenderDrawBlendMode(sdl_, SDL_BLENDMODE_NONE);
    must(SDL_RenderFillRect(sdl_, nullptr), "clear a view");
}

}  // namespace strata::detail
