// The OpenGL painter's pictures, and how it is chosen.
#include "sdl/gl_rig.hpp"

namespace strata::test {
namespace {

struct HintFor {
    HintFor(const char* hint, const char* value) : name(hint) { SDL_SetHint(name, value); }
    HintFor(const HintFor&) = delete;
    HintFor& operator=(const HintFor&) = delete;
    ~HintFor() { SDL_ResetHint(name); }

    const char* name;
};

}  // namespace

TEST_CASE("shaders draw what triangles do, in a part of the window or of a texture of any format") {
    on_each_gl_painter([](Studio& s) {
        scatter(s, 200);
        const auto shoot = [&] {
            SDL_SetRenderDrawColor(s.sdl, 9, 8, 7, 255);
            SDL_RenderClear(s.sdl);
            const SDL_Rect viewport{3, 2, 56, 42};
            const SDL_Rect clip{4, 1, 45, 30};
            SDL_RenderSetViewport(s.sdl, &viewport);
            SDL_RenderSetClipRect(s.sdl, &clip);
            s.renderer.draw(s.layout);
            SDL_RenderSetViewport(s.sdl, nullptr);
            return read_picture(s.sdl);
        };
        CHECK(unless_painters_agree(s, shoot) == "");
        for (const Uint32 format :
             {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_ABGR8888, SDL_PIXELFORMAT_RGB888,
              SDL_PIXELFORMAT_BGR888, SDL_PIXELFORMAT_RGBA8888, SDL_PIXELFORMAT_RGB565}) {
            INFO(std::string{SDL_GetPixelFormatName(format)});
            const detail::Owned<SDL_Texture> target{
                SDL_CreateTexture(s.sdl, format, SDL_TEXTUREACCESS_TARGET, 70, 60)};
            REQUIRE(SDL_SetRenderTarget(s.sdl, target.get()) == 0);
            CHECK(unless_painters_agree(s, shoot) == "");
            SDL_SetRenderTarget(s.sdl, nullptr);
        }
    });
}

TEST_CASE("one draw call takes sprites from up to eight pages, in any order") {
    Studio s{gl_painter};
    // Too wide and too tall to share a page.
    std::vector<Color> pixels(1030 * 1030);
    std::vector<Image> images;
    const auto color_of = [](std::size_t image) {
        return Color{static_cast<std::uint8_t>(image * 25), 99, 0};
    };
    for (const std::size_t pages : {1U, 2U, 3U, 8U, 9U}) {
        CAPTURE(pages);
        while (images.size() < pages) {
            std::ranges::fill(pixels, color_of(images.size()));
            images.push_back(s.engine.make_image({1030, 1030}, pixels));
        }
        const auto image_at = [&](int x) { return static_cast<std::size_t>(16 - x) % pages; };
        std::vector<Instance> row;
        row.reserve(16);
        for (int x = 0; x < 16; ++x) row.push_back(s.put(images[image_at(x)], {{x * 4, 0}, {x * 4 + 4, 48}}));
        s.engine.tick();
        CHECK(s.shoot().mismatch([&](int x, int) { return color_of(image_at(x / 4)); }) == "");
        CHECK(s.layout.stats().draw_calls == (pages <= 8 ? 1 : 2));
        for (const Instance sprite : row) sprite.destroy();
    }
}

TEST_CASE("lists that swell, shrink and follow each other unread all reach the picture") {
    on_each_gl_painter([](Studio& s) {
        Dice random(3);
        const auto color_of = [](int x, int y) {
            return Color{static_cast<std::uint8_t>(x * 4), static_cast<std::uint8_t>(y * 5), 200};
        };
        for (int y = 0; y < 48; ++y) {
            const int count = y == 30 ? 9000 : random.among({64, 100, 1500});
            s.renderer.draw_on_screen([&](Canvas& canvas) {
                for (int i = 0; i < count; ++i)
                    canvas.fill_rect({{i % 64, y}, {i % 64 + 1, y + 1}}, color_of(i % 64, y));
            });
        }
        CHECK(read_picture(s.sdl).mismatch(color_of) == "");
    });
}

TEST_CASE("SDL's own drawing before and after comes out as it does round triangles") {
    on_each_gl_painter([](Studio& s) {
        scatter(s, 30);
        // A video's planes lie on three texture units.
        for (const Uint32 format : {SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_IYUV}) {
            const detail::Owned<SDL_Texture> texture{
                SDL_CreateTexture(s.sdl, format, SDL_TEXTUREACCESS_STATIC, 2, 2)};
            SDL_UpdateTexture(texture.get(), nullptr, quarter_colors.data(),
                              format == SDL_PIXELFORMAT_IYUV ? 2 : 8);
            SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_ADD);
            const auto stamp = [&](SDL_Rect where) { SDL_RenderCopy(s.sdl, texture.get(), nullptr, &where); };
            CHECK(unless_painters_agree(s, [&] {
                      SDL_SetRenderDrawColor(s.sdl, 0, 0, 90, 255);
                      SDL_RenderClear(s.sdl);
                      stamp({0, 0, 30, 30});
                      s.renderer.draw(s.layout, {.target = Rect{{10, 5}, {50, 30}}});
                      stamp({34, 20, 30, 28});
                      return read_picture(s.sdl);
                  }) == "");
        }
    });
}

TEST_CASE("windows with contexts of their own are drawn, and closed, in any order") {
    on_each_gl_painter([](Studio& s) {
        s.put(s.solid(red), {{0, 0}, {64, 48}});
        s.layer.set_opacity(0.5);
        s.layout.set_background(black);
        for (int round = 0; round < 2; ++round) {
            std::optional<App> other{std::in_place, s.engine,
                                     WindowConfig{.driver = std::string{s.app.driver()}, .headless = true}};
            Renderer second{s.engine, other->sdl_renderer()};
            s.renderer.draw(s.layout);
            other->renderer().draw(s.layout);
            second.draw(s.layout);
            CHECK(unless_all(read_picture(other->sdl_renderer()), {128, 0, 0}) == "");
            if (round == 1)
                other.reset();  // too soon for `second`, whose names are also in use in this context
            CHECK(unless_all(s.shoot(), {128, 0, 0}) == "");
        }
        CHECK(unless_all(s.shoot(), {128, 0, 0}) == "");
    });
}

TEST_CASE("a game has shaders unless it, its driver or the player says otherwise") {
    Engine engine;
    const auto has_shaders = [&](WindowConfig config) {
        config.headless = true;
        return App{engine, config}.renderer().has_shaders();
    };
    CHECK(has_shaders({}));
    CHECK_FALSE(has_shaders({.shaders = Shaders::off}));
    CHECK_FALSE(has_shaders({.driver = "software"}));
    CHECK_ERROR(platform, "required, but the render driver is \"software\"",
                has_shaders({.driver = "software", .shaders = Shaders::required}));
    CHECK_ERROR(invalid_argument, "shaders", has_shaders({.shaders = Shaders{9}}));
    {
        const HintFor driver{SDL_HINT_RENDER_DRIVER, "software"};
        CHECK(App{engine, {.headless = true}}.driver() == "software");
    }
    const HintFor shaders{SDL_HINT_RENDER_OPENGL_SHADERS, "0"};
    CHECK_FALSE(has_shaders({}));
    CHECK_ERROR(platform, "SDL_RENDER_OPENGL_SHADERS", has_shaders({.shaders = Shaders::required}));
}

TEST_CASE("a refusal of shaders changes nothing, and a change in the middle of a draw waits for the next") {
    Studio plain{"software"};
    CHECK_ERROR(platform, "Renderer::set_shaders", plain.renderer.set_shaders(Shaders::required));
    CHECK((plain.renderer.shaders() == Shaders::automatic));

    Studio s{"opengl"};
    s.shoot();
    for (const Shaders shaders : {Shaders::off, Shaders::required}) {
        const Color color = shaders == Shaders::off ? red : green;
        const Picture picture = sketch(s, [&](Canvas& canvas) {
            canvas.fill_rect({{0, 0}, {32, 48}}, color);
            s.renderer.set_shaders(shaders);
            CHECK(s.renderer.has_shaders() == (shaders == Shaders::off));
            canvas.fill_rect({{32, 0}, {64, 48}}, color);
        });
        CHECK(unless_all(picture, color) == "");
        CHECK(s.renderer.has_shaders() == (shaders != Shaders::off));
    }
}

}  // namespace strata::test
