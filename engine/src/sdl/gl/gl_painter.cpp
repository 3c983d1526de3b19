#include "sdl/gl/gl_painter.hpp"

#include "base/fail.hpp"
#include "base/scope_guard.hpp"
#include "sdl/gl/quad_shader.hpp"
#include "sdl/gl/quad_stream.hpp"
#include "sdl/gl/textures.hpp"
#include "sdl/render_state_guard.hpp"

#include <SDL_hints.h>

#include <algorithm>

namespace strata::detail {
namespace {

// An area of the framebuffer that is bound.
struct GlArea {
    PixelRect rect;  // as OpenGL counts rows
    bool rows_run_up = false;
    bool swaps_red_and_blue = false;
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

std::array<GLenum, 4> blend_factors(BlendOp blend_op) {
    constexpr GLenum uncovered = GL_ONE_MINUS_SRC_ALPHA;
    switch (blend_op) {
    case BlendOp::multiply: return {GL_DST_COLOR, uncovered, GL_ZERO, GL_ONE};
    case BlendOp::shade: return {GL_ZERO, uncovered, GL_ZERO, GL_ONE};
    case BlendOp::light: return {GL_ONE, GL_ONE, GL_ONE, uncovered};
    case BlendOp::over: break;
    }
    return {GL_ONE, uncovered, GL_ONE, uncovered};
}

class GlPainter final : public Painter {
public:
    GlPainter(SDL_Renderer* sdl, int page_side) : sdl_(sdl), gl_(sdl), pages_(gl_, page_side) {
        state_.reset();
    }
    GlPainter(const GlPainter&) = delete;
    GlPainter& operator=(const GlPainter&) = delete;
    ~GlPainter() override { gl_.enter_to_free(); }

    bool can_lose_device() const override { return false; }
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

    void begin(const PixelRect& area, std::optional<Color> background) override {
        area_ = area_of_target(sdl_, area, gl_.features);
        draw_into(area_, background);
    }

    void take(const QuadBuffer& quads) override {
        list_ = quads.begin();
        list_place_ = stream_.take(quads);
    }

    std::uint64_t draw(std::span<const Quad> quads, BlendOp blend_op) override {
        std::uint64_t calls = 0;
        for (; !quads.empty(); ++calls) {
            const GlPageRun run = pages_.first_run(quads);
            GlQuadShader& shader =
                *std::ranges::lower_bound(shaders_, run.page_count, {}, &GlQuadShader::units);
            // A spare unit might otherwise hold the texture that is being drawn into.
            for (std::size_t unit = 0; unit < shader.units(); ++unit)
                state().bind_texture(unit, pages_.texture(run.pages[unit < run.page_count ? unit : 0]));
            shader.use(globals_, std::span{run.pages}.first(run.page_count));
            const auto skipped = static_cast<std::size_t>(quads.data() - list_);
            draw_quads({list_place_.buffer, list_place_.index + skipped}, run.quad_count, blend_op);
            quads = quads.subspan(run.quad_count);
        }
        return calls;
    }

    void begin_group(Color fill) override {
        group_.bind(state(), area_.rect.size);
        draw_into({.rect = {{}, area_.rect.size}}, fill);
    }

    void end_group(BlendOp blend_op, std::uint8_t opacity) override {
        gl_.bind_framebuffer(gl_.draw_framebuffer(), state().framebuffer());
        draw_into(area_, std::nullopt);
        const glm::vec2 size{area_.rect.size};
        const Quad whole{.corners = {{{0, 0}, {size.x, 0}, size, {0, size.y}}},
                         .uv_from = {0, 0},
                         .uv_to = size / glm::vec2{group_.size()},
                         .color = {opacity, opacity, opacity, opacity},
                         .page = 0};
        state().bind_texture(0, group_.texture());
        shaders_.front().use(globals_, {});
        draw_quads(upload_quads(gl_, group_quad_, {&whole, 1}), 1, blend_op);
    }

    void end() override { stream_.advance(); }

private:
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): its callers run inside `with_device`
    GlStateGuard& state() { return *state_; }

    void draw_into(const GlArea& area, std::optional<Color> fill) {
        const auto [corner, size] = area.rect;
        gl_.viewport(corner.x, corner.y, size.x, size.y);
        gl_.scissor(corner.x, corner.y, size.x, size.y);
        const float down = area.rows_run_up ? -1 : 1;
        globals_ = {.scale = glm::vec2{2, 2 * down} / glm::vec2{size},
                    .offset = {-1, -down},
                    .swaps_red_and_blue = area.swaps_red_and_blue ? 1.0F : 0.0F};
        if (!fill) return;
        if (area.swaps_red_and_blue) std::swap(fill->r, fill->b);
        const auto share = [](std::uint8_t channel) { return static_cast<GLfloat>(channel) / 255; };
        gl_.clear_color(share(fill->r), share(fill->g), share(fill->b), share(fill->a));
        gl_.clear(GL_COLOR_BUFFER_BIT);
    }

    void draw_quads(GlQuadPlace first, std::size_t count, BlendOp blend_op) const {
        const std::array<GLenum, 4> factors = blend_factors(blend_op);
        gl_.blend_func_separate(factors[0], factors[1], factors[2], factors[3]);
        array_.draw(first, count);
    }

    SDL_Renderer* sdl_;
    GlContext gl_;
    std::optional<GlStateGuard> state_{std::in_place, gl_};  // also while the members below are made
    std::array<GlQuadShader, 4> shaders_{{{gl_, 1}, {gl_, 2}, {gl_, 4}, {gl_, GlStateGuard::texture_units}}};
    GlQuadArray array_{gl_};
    GlQuadStream stream_{gl_};
    GlPages pages_;
    GlTarget group_{gl_};
    GlObject group_quad_{gl_, GlObject::Kind::buffer};

    GlArea area_;
    GlGlobals globals_;
    const Quad* list_ = nullptr;
    GlQuadPlace list_place_;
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
