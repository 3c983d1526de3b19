// Renderer inside a game's own use of SDL.
#include "sdl/studio.hpp"

#include <SDL.h>

using namespace strata;
using namespace strata::test;

namespace {

std::vector<double> state_of(SDL_Renderer* sdl) {
    SDL_Rect view{};
    SDL_Rect clip{};
    glm::vec2 scale{};
    glm::ivec2 logical{};
    Color color;
    SDL_BlendMode blend{};
    SDL_RenderGetViewport(sdl, &view);
    SDL_RenderGetClipRect(sdl, &clip);
    SDL_RenderGetScale(sdl, &scale.x, &scale.y);
    SDL_RenderGetLogicalSize(sdl, &logical.x, &logical.y);
    SDL_GetRenderDrawColor(sdl, &color.r, &color.g, &color.b, &color.a);
    SDL_GetRenderDrawBlendMode(sdl, &blend);
    std::vector<double> state{scale.x, scale.y};
    state.insert(state.end(), {double(blend), double(SDL_RenderIsClipEnabled(sdl))});
    for (const int value : {view.x, view.y, view.w, view.h, clip.x, clip.y, clip.w, clip.h, logical.x,
                            logical.y, int(color.r), int(color.g), int(color.b), int(color.a)}) {
        state.push_back(value);
    }
    return state;
}

void clear(SDL_Renderer* sdl, Color color) {
    SDL_SetRenderDrawColor(sdl, color.r, color.g, color.b, color.a);
    SDL_RenderClear(sdl);
}

}  // namespace

TEST_CASE("drawing leaves SDL's state as it was, on the window and on a texture") {
    on_each_driver([](Studio& s) {
        s.put(s.solid(red), {{0, 0}, {64, 48}});
        s.layer.set_opacity(0.5);  // switches targets
        const detail::Owned<SDL_Texture> texture{
            SDL_CreateTexture(s.sdl, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 100, 70)};
        for (SDL_Texture* target : {static_cast<SDL_Texture*>(nullptr), texture.get()}) {
            const auto check_draw = [&] {
                const std::vector<double> before = state_of(s.sdl);
                s.renderer.draw(s.layout);
                CHECK((state_of(s.sdl) == before));
                CHECK(SDL_GetRenderTarget(s.sdl) == target);
            };
            const SDL_Rect part{3, 5, 21, 17};
            SDL_SetRenderTarget(s.sdl, target);
            SDL_SetRenderDrawColor(s.sdl, 1, 2, 3, 4);
            SDL_SetRenderDrawBlendMode(s.sdl, SDL_BLENDMODE_ADD);
            check_draw();
            SDL_RenderSetLogicalSize(s.sdl, 30, 30);
            check_draw();
            SDL_RenderSetScale(s.sdl, 1.5F, 1.25F);
            SDL_RenderSetViewport(s.sdl, &part);
            SDL_RenderSetClipRect(s.sdl, &part);
            check_draw();
        }
    });
}

TEST_CASE("the screen is fitted into the current target's viewport, within its clip") {
    on_each_driver([](Studio& s) {
        const detail::Owned<SDL_Texture> texture{
            SDL_CreateTexture(s.sdl, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET, 200, 120)};
        SDL_SetRenderTarget(s.sdl, texture.get());
        clear(s.sdl, green);
        SDL_SetRenderDrawColor(s.sdl, 0, 0, 255, 255);
        const SDL_Rect viewport{20, 10, 148, 96};
        const SDL_Rect clip{0, 0, 148, 50};
        SDL_RenderFillRect(s.sdl, &viewport);
        SDL_RenderSetViewport(s.sdl, &viewport);
        SDL_RenderSetClipRect(s.sdl, &clip);
        s.put(s.solid(red), {{-50, -50}, {32, 99}});
        s.layer.set_opacity(0.5);
        CHECK(s.renderer.screen_area() == Rect{{30, 10}, {158, 106}});
        s.renderer.draw(s.layout, {.clear = false});
        SDL_RenderSetViewport(s.sdl, nullptr);
        CHECK(read_picture(s.sdl).mismatch([](int x, int y) {
            if (Rect{{30, 10}, {94, 60}}.contains({x + 0.5, y + 0.5})) return Color{128, 0, 127};
            return Rect{{20, 10}, {168, 106}}.contains({x + 0.5, y + 0.5}) ? blue : green;
        }) == "");
    });
}

TEST_CASE("a view shows its own camera and layers, and only inside its target") {
    on_each_driver([](Studio& s) {
        s.layout.set_background(blue);
        s.put(s.solid(red), {{1000, 900}, {1100, 1000}});
        s.put(s.layout.add_layer({.name = "left out"}), s.solid(white), {{0, 0}, {2000, 2000}});
        const Camera second = s.layout.add_camera();
        second.set_center({1000, 1000});
        clear(s.sdl, green);
        const Picture picture =
            s.shoot({.camera = second, .target = Rect{{40, 8}, {60, 28}}, .layers = {s.layer}});
        CHECK(picture.box_of(blue) == Rect{{40, 8}, {60, 28}});
        CHECK(picture.box_of(red) == Rect{{50, 8}, {60, 18}});
        CHECK((s.shoot({.target = Rect{{1e30, 0}, {2e30, 9}}}).pixels == picture.pixels));
    });
}

TEST_CASE("a logical size or a scale of the game's own leaves the screen where it was, frame after frame") {
    on_each_driver(
        [](Studio& s) {
            s.put(s.solid(red), {{0, 0}, {8, 4}});
            const auto check = [&](const std::function<void()>& set_up) {
                clear(s.sdl, black);
                set_up();
                for (int frame = 0; frame < 3; ++frame) s.renderer.draw(s.layout);
                CHECK(s.renderer.screen_area() == Rect{{36, 0}, {164, 96}});
                SDL_RenderSetLogicalSize(s.sdl, 0, 0);
                SDL_RenderSetScale(s.sdl, 1, 1);
                CHECK(read_picture(s.sdl).box_of(red) == Rect{{36, 0}, {52, 8}});
            };
            check([&] { SDL_RenderSetLogicalSize(s.sdl, 32, 24); });
            check([&] { SDL_RenderSetLogicalSize(s.sdl, 128, 96); });
            check([&] { SDL_RenderSetScale(s.sdl, 3, 7); });
        },
        {64, 48}, {200, 96});
}

TEST_CASE("several renderers share an engine, and each picks up images made later") {
    on_each_driver([](Studio& s) {
        const App other{s.engine, {.driver = "software", .headless = true}};
        Renderer second{s.engine, other.sdl_renderer()};
        for (const Color color : {red, green}) {
            s.put(s.solid(color), {{0, 0}, {8, 8}});
            CHECK_COLOR(s.shoot().at(4, 4), (color));
            second.draw(s.layout);
            CHECK_COLOR(read_picture(other.sdl_renderer()).at(4, 4), (color));
        }
    });
}

TEST_CASE("a renderer refuses what it cannot draw") {
    Studio s{"software"};
    Engine other;
    CHECK_ERROR(invalid_argument, "SDL_Renderer is null", Renderer(other, nullptr));
    CHECK_ERROR(invalid_argument, "layout is null", s.renderer.draw({}));
    CHECK_ERROR(invalid_argument, "another engine", s.renderer.draw(other.add_layout({.name = "other"})));
    CHECK_ERROR(invalid_argument, "target", s.renderer.draw(s.layout, {.target = Rect{{0, 0}, {NAN, 1}}}));
}

TEST_CASE("a renderer draws the layout's views unless it is given one") {
    on_each_driver([](Studio& s) {
        s.put(s.solid(red), {{0, 0}, {64, 48}});
        s.layout.set_background(blue);
        const Rect inset{{32, 24}, {64, 48}};
        s.layout.set_views({{}, {.target = inset, .layers = {s.layout.add_layer({.name = "empty"})}}});
        s.renderer.draw(s.layout);
        CHECK(read_picture(s.sdl).box_of(blue) == inset);
        CHECK(s.shoot(View{}).box_of(blue) == Rect{});
    });
}
