#include "sdl/gl/gl_painter.hpp"

#include "base/fail.hpp"
#include "base/scope_guard.hpp"
#include "sdl/gl/material_programs.hpp"
#include "sdl/gl/own_programs.hpp"
#include "sdl/gl/quad_stream.hpp"
#include "sdl/gl/textures.hpp"
#include "sdl/render_state_guard.hpp"

#include <SDL_hints.h>

#include <algorithm>
#include <bit>

namespace strata::detail {
namespace {

// An area of a framebuffer.
struct GlArea {
    PixelRect rect;  // as OpenGL counts rows
    bool rows_run_up = false;
    bool swaps_red_and_blue = false;
    GLuint framebuffer = 0;
};

// SDL keeps a texture's top row first, and OpenGL a window's last. On ES, SDL holds every texture as RGBA,
// and swaps the channels of what it draws into one that claims another order.
GlArea area_of_target(SDL_Renderer* sdl, const PixelRect& area, const GlFeatures& features) {
    SDL_Texture* target = SDL_GetRenderTarget(sdl);
    if (target == nullptr)
        return {{{area.corner.x, output_size(sdl).y - area.corner.y - area.size.y}, area.size}, true, false};
    Uint32 format = 0;
    must(SDL_QueryTexture(target, &format, nullptr, nullptr, nullptr), "query the render target");
    return {area, false,
            features.is_es && format != SDL_PIXELFORMAT_ABGR8888 && format != SDL_PIXELFORMAT_BGR888};
}

GLenum gl_factor(BlendFactor factor) {
    constexpr std::array<GLenum, 9> all{GL_ZERO,
                                        GL_ONE,
                                        GL_SRC_COLOR,
                                        GL_ONE_MINUS_SRC_COLOR,
                                        GL_SRC_ALPHA,
                                        GL_ONE_MINUS_SRC_ALPHA,
                                        GL_DST_COLOR,
                                        GL_DST_ALPHA,
                                        GL_ONE_MINUS_DST_ALPHA};
    return all[static_cast<std::size_t>(factor)];
}

std::array<glm::vec2, 4> corners_from_origin(glm::vec2 size) {
    return {{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

class GlPainter final : public Painter, public ShadingPainter {
public:
    GlPainter(SDL_Renderer* sdl, int page_side) : sdl_(sdl), gl_(sdl), pages_(gl_, page_side) {
        state_.reset();
    }
    GlPainter(const GlPainter&) = delete;
    GlPainter& operator=(const GlPainter&) = delete;
    ~GlPainter() override { gl_.enter_to_free(); }

    ShadingPainter* shading() override { return this; }
    void release(PageIndex page) override { pages_.release(page); }
    std::span<Quad> room() override { return stream_.room(); }

    void with_device(FunctionRef<void()> work) override {
        if (!enter_gl_context(sdl_)) sdl_failed("use the OpenGL context");
        state_.emplace(gl_);
        const ScopeGuard restore{[&] { state_.reset(); }};
        pages_.free_released();
        work();
    }

    void upload(const Upload& upload) override { pages_.upload(state(), upload); }

    void open_target(PageIndex page, const Bitmap& pixels, Filtering filtering) override {
        pages_.set(page, GlTexture::to_draw_into(gl_, state(), pixels, filtering));
        if (pixels.pixels.empty())
            select(area_of(pages_[page], {{}, pixels.size}), {{}, pixels.size}, Color{0, 0, 0, 0});
    }

    void read_target(PageIndex page, Bitmap& pixels) override {
        pixels.resize(pages_[page].size);
        state().read_pixels(pages_[page].framebuffer.name(), pixels);
    }

    void begin(const DrawList& list, PageIndex target, const PixelRect& area,
               std::optional<Color> background) override {
        list_ = &list;
        area_ = target == none ? area_of_target(sdl_, area, gl_.features) : area_of(pages_[target], area);
        if (target == none) area_.framebuffer = state().framebuffer();
        if (area.size.x > picture_size_.x || area.size.y > picture_size_.y)
            picture_size_ =
                grown_texture_size(picture_size_, area.size, glm::ivec2{gl_.integer(GL_MAX_TEXTURE_SIZE)});
        quads_ = stream_.take(list.quads);
        if (!list.vertices.empty()) upload_records<Vertex>(gl_, vertices_, list.vertices);
        if (!list.shaded_quads.empty()) upload_records<ShadedQuad>(gl_, shaded_quads_, list.shaded_quads);
        draw_into(none, {{}, area.size}, background);
    }

    void draw_into(PictureIndex picture, const PixelRect& clip, std::optional<Color> fill) override {
        if (picture == none) return select(area_, clip, fill);
        if (picture >= pictures_.size()) pictures_.resize(picture + 1);
        if (pictures_[picture].size != picture_size_)
            pictures_[picture] =
                GlTexture::to_draw_into(gl_, state(), {picture_size_, {}}, Filtering::nearest);
        select(area_of(pictures_[picture], {{}, area_.rect.size}), clip, fill);
    }

    std::uint64_t draw(const Batch& batch) override { return draw(batch, Output::colors); }
    std::uint64_t draw_normals(const Batch& batch) override { return draw(batch, Output::normals); }
    std::uint64_t draw_light(const Batch& batch, PictureIndex normals) override {
        bind_picture(1, normals, Filtering::nearest);
        return draw(batch, Output::light);
    }

    void mix(PictureIndex picture, BlendOp blend_op, Color tint) override {
        const glm::vec2 size{area_.rect.size};
        const Quad whole{corners_from_origin(size), {0, 0}, size * globals_.picture_texel, tint, 0};
        bind_picture(0, picture, Filtering::nearest);
        programs_.for_quads(1, Output::colors).use(globals_);
        set_blend(blend_op);
        quad_array_.draw(upload_records<Quad>(gl_, one_quad_, {&whole, 1}), 1);
    }

    std::uint64_t draw_through(const Shading& shading, PictureIndex picture, PictureIndex original) override {
        const glm::vec2 size{area_.rect.size};
        const glm::vec2 end = size * globals_.picture_texel, inset = globals_.picture_texel * 0.5F;
        const ShadedQuad whole{.corners = corners_from_origin(size),
                               .uvs = corners_from_origin({1, 1}),
                               .image_box = {0, 0, end.x, end.y},
                               .tile_box = {inset.x, inset.y, end.x - inset.x, end.y - inset.y},
                               .size = list_->screen_size,
                               .is_endless = 1,
                               .values = shading.instance_values};
        bind_picture(0, picture, Filtering::linear);
        bind_picture(material_other_unit, original, Filtering::linear);
        use_material(shading, MaterialUse::picture);
        set_blend(BlendOp::over);
        shaded_array_.draw(upload_records<ShadedQuad>(gl_, one_quad_, {&whole, 1}), 1);
        return 1;
    }

    void clear_clip() override {
        gl_.clear_color(0, 0, 0, 0);
        gl_.clear(GL_COLOR_BUFFER_BIT);
    }

    std::uint64_t draw_whole(const Whole& whole, BlendOp blend_op, PictureIndex picture) override {
        bind_picture(0, picture, Filtering::nearest);
        use_material(list_->shadings[whole.shading], MaterialUse::whole);
        set_blend(blend_op);
        shaded_array_.draw(upload_records<ShadedQuad>(gl_, one_quad_, {&whole.quad, 1}), 1);
        return 1;
    }

    // Drivers put off most of their work until a program is first drawn with.
    std::optional<std::string> prepare(const MaterialData& material) override {
        const GlTexture scrap = GlTexture::to_draw_into(gl_, state(), {{1, 1}, {}}, Filtering::nearest);
        const GlTexture blank =
            GlTexture::to_draw_into(gl_, state(), {{1, 1}, {Color{}}}, Filtering::nearest);
        select(area_of(scrap, {{}, scrap.size}), {{}, scrap.size}, Color{});
        for (std::size_t unit = 0; unit < GlStateGuard::texture_units; ++unit)
            state().bind_texture(unit, blank.texture.name());
        set_blend(BlendOp::over);
        const ShadedQuad quad{.corners = corners_from_origin({1, 1})};
        for (const MaterialUse use :
             {MaterialUse::picture, MaterialUse::one_page, MaterialUse::several_pages, MaterialUse::whole}) {
            if (use == MaterialUse::whole && !material.whole) continue;
            if (material.passes > 1 && use != MaterialUse::picture) continue;
            materials_.get(material, use).use(globals_);
            shaded_array_.draw(upload_records<ShadedQuad>(gl_, one_quad_, {&quad, 1}), 1);
        }
        return materials_.mistake(material);
    }

    void end() override { stream_.advance(); }

private:
    using Output = GlOwnPrograms::Output;

    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): its callers run inside `with_device`
    GlStateGuard& state() { return *state_; }

    static GlArea area_of(const GlTexture& texture, const PixelRect& rect) {
        return {.rect = rect, .framebuffer = texture.framebuffer.name()};
    }

    void select(const GlArea& area, PixelRect clip, std::optional<Color> fill) {
        const auto [corner, size] = area.rect;
        gl_.bind_framebuffer(gl_.draw_framebuffer(), area.framebuffer);
        gl_.viewport(corner.x, corner.y, size.x, size.y);
        const float down = area.rows_run_up ? -1 : 1;
        globals_ = {.scale = glm::vec2{2, 2 * down} / glm::vec2{size},
                    .offset = {-1, -down},
                    .picture_texel = 1.0F / glm::vec2{picture_size_},
                    .swaps_red_and_blue = area.swaps_red_and_blue ? 1.0F : 0.0F};
        if (fill) {
            if (area.swaps_red_and_blue) std::swap(fill->r, fill->b);
            const auto share = [](std::uint8_t channel) { return static_cast<GLfloat>(channel) / 255; };
            gl_.scissor(corner.x, corner.y, size.x, size.y);
            gl_.clear_color(share(fill->r), share(fill->g), share(fill->b), share(fill->a));
            gl_.clear(GL_COLOR_BUFFER_BIT);
        }
        if (area.rows_run_up) clip.corner.y = size.y - clip.corner.y - clip.size.y;
        gl_.scissor(corner.x + clip.corner.x, corner.y + clip.corner.y, clip.size.x, clip.size.y);
    }

    void bind_picture(std::size_t unit, PictureIndex picture, Filtering filtering) {
        state().bind_texture(unit, pictures_[picture].texture.name());
        set_texture_filtering(gl_, filtering);
    }

    void set_blend(BlendOp blend_op) const {
        const BlendFactors by = factors_of(blend_op);
        gl_.blend_func_separate(gl_factor(by.source), gl_factor(by.destination),
                                gl_factor(by.source_for_alpha), gl_factor(by.destination_for_alpha));
    }

    GlProgram& use_material(const Shading& shading, MaterialUse use) {
        for (std::size_t unit = material_first_image_unit; const PageIndex page : shading.pages) {
            if (page != none) state().bind_texture(unit++, pages_.texture(page));
        }
        GlProgram& program = materials_.get(*shading.material, use);
        program.use(globals_);
        program.set_values(
            std::span{list_->shading_values}.subspan(shading.first_value, shading.value_count));
        return program;
    }

    // A spare unit might otherwise hold the texture that is being drawn into.
    static PageIndex page_for(const GlPageRun& run, std::size_t unit) {
        return run.pages[unit < run.page_count ? unit : 0];
    }

    std::uint64_t draw(const Batch& batch, Output output) {
        set_blend(batch.blend_op);
        if (batch.kind == Batch::Kind::quads) return draw_quads(batch, output);
        if (batch.kind == Batch::Kind::shaded) return draw_shaded(batch, output);
        state().bind_texture(0, pages_.texture(batch.with));
        programs_.for_triangles(output).use(globals_);
        vertex_array_.draw({vertices_.name(), batch.first}, batch.count);
        return 1;
    }

    std::uint64_t draw_quads(const Batch& batch, Output output) {
        std::uint64_t calls = 0;
        for (std::size_t done = 0; done < batch.count; ++calls) {
            const GlPageRun run =
                pages_.first_run(list_->quads_of(batch).subspan(done), GlStateGuard::texture_units);
            const std::size_t units = std::bit_ceil(run.page_count);
            std::array<glm::vec4, GlStateGuard::texture_units> has_twins{};
            for (std::size_t unit = 0; unit < units; ++unit) {
                const GLuint twin = output == Output::normals ? pages_.twin(page_for(run, unit)) : 0;
                state().bind_texture(unit, twin != 0 ? twin : pages_.texture(page_for(run, unit)));
                has_twins[unit].x = twin != 0 ? 1 : 0;
            }
            GlProgram& program = programs_.for_quads(units, output);
            program.use(globals_);
            program.set_pages(run.bound());
            if (output == Output::normals) program.set_values(has_twins);
            quad_array_.draw(quads_ + batch.first + done, run.quad_count);
            done += run.quad_count;
        }
        return calls;
    }

    std::uint64_t draw_shaded(const Batch& batch, Output output) {
        const std::span quads = std::span{list_->shaded_quads}.subspan(batch.first, batch.count);
        const bool is_normals = output == Output::normals;
        std::uint64_t calls = 0;
        for (std::size_t done = 0; done < quads.size(); ++calls) {
            const GlPageRun run = pages_.first_run(quads.subspan(done), is_normals ? 1 : material_page_units);
            for (std::size_t unit = 0; unit < (run.page_count > 1 ? material_page_units : 1); ++unit)
                state().bind_texture(unit, pages_.texture(page_for(run, unit)));
            MaterialUse use = run.page_count > 1 ? MaterialUse::several_pages : MaterialUse::one_page;
            if (is_normals) {
                const GLuint twin = pages_.twin(run.pages[0]);
                state().bind_texture(material_other_unit, twin != 0 ? twin : pages_.texture(run.pages[0]));
                globals_.has_twin = twin != 0 ? 1 : 0;
                use = MaterialUse::normals;
            }
            use_material(list_->shadings[batch.with], use).set_pages(run.bound());
            shaded_array_.draw({shaded_quads_.name(), batch.first + done}, run.quad_count);
            done += run.quad_count;
        }
        return calls;
    }

    SDL_Renderer* sdl_;
    GlContext gl_;
    std::optional<GlStateGuard> state_{std::in_place, gl_};  // also while the members below are made
    GlOwnPrograms programs_{gl_};
    GlMaterialPrograms materials_{gl_};
    GlRecordArray quad_array_{gl_, quad_layout}, shaded_array_{gl_, shaded_quad_layout},
        vertex_array_{gl_, vertex_layout};
    GlQuadStream stream_{gl_};
    GlObject vertices_{gl_, GlObject::Kind::buffer}, shaded_quads_{gl_, GlObject::Kind::buffer};
    GlObject one_quad_{gl_, GlObject::Kind::buffer};
    GlPages pages_;
    // They all have the size of the largest area so far, and the part in use starts at their corner.
    std::vector<GlTexture> pictures_;
    glm::ivec2 picture_size_{1, 1};

    const DrawList* list_ = nullptr;
    GlPlace quads_;
    GlArea area_;
    GlGlobals globals_;
};

}  // namespace

bool shaders_are_allowed() {
    return SDL_GetHintBoolean(SDL_HINT_RENDER_OPENGL_SHADERS, SDL_TRUE) == SDL_TRUE;
}

std::unique_ptr<Painter> make_gl_painter(SDL_Renderer* sdl, int page_side) {
    if (!shaders_are_allowed())
        fail(ErrorCode::platform, "the hint " SDL_HINT_RENDER_OPENGL_SHADERS " is off");
    if (!has_gl_driver(sdl))
        fail(ErrorCode::platform,
             "the render driver is \"" + std::string{renderer_info(sdl).name} + "\", not OpenGL");
    const RenderStateGuard found{sdl};
    if (!enter_gl_context(sdl)) sdl_failed("use the OpenGL context");
    return std::make_unique<GlPainter>(sdl, page_side);
}

bool has_gl_driver(SDL_Renderer* sdl) {
    return std::ranges::find(gl_drivers, renderer_info(sdl).name) != gl_drivers.end();
}

}  // namespace strata::detail
